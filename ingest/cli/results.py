"""The commands that report on one player: the plan, leaks, statistics and sessions."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from analysis.plurals import counted
from analysis.report import findings, lessons, tables, wording
from analysis.report.opponents import as_a_group
from analysis.report.wording import estimate
from analysis.results.leaks import CostlyHand, LeakReport
from analysis.results.lessons import Plan
from analysis.results.selection import Selection
from analysis.results.sessions import Session, SessionsReport, Total
from analysis.results.statistics import FEW_CHANCES, StatisticsReport
from analysis.results.units import Rated
from analysis.review.leaks import LEAKS
from ingest.cli.command import Run, command
from ingest.cli.options import Filters, flag
from ingest.cli.terminal import explain, print_json, print_table, say

if TYPE_CHECKING:
    from ingest.workspace import Workspace

Report = TypeVar("Report")

app = typer.Typer()

_UNDER_LEAKS = f"{findings.LEGEND} {findings.LIMITS}"
_UNDER_STATISTICS = (
    "Baseline is what standpat's baseline would have done with your cards in the same spots. In "
    "the tables by seat and street, its figure is under yours, and a star marks fewer than "
    f"{FEW_CHANCES} chances. A difference is not yet a leak. For what it costs: standpat leaks"
)
_LATEST_SESSIONS = 30
_UNDER_SESSIONS = (
    f"{wording.SESSIONS} Luck is that of your own cards, split into Deal, Draws and All-ins. The "
    "result without it still holds the luck of your opponents' cards, which you seldom see. Lost "
    "is what your decisions gave up to the baseline's."
)


def _answer(
    run: Run,
    filters: Filters,
    ask: Callable[["Workspace", Selection], Report],
    show: Callable[[Report, Selection], None],
    *,
    with_other_games: bool = False,
) -> None:
    """A report on one player. Its text also names the filters, and the other players.

    `with_other_games` lets it be on someone who has played no draw game, if nobody has.
    """
    workspace = run.workspace()
    with workspace.storage.one_connection():
        selection = filters.of_one(workspace)
        if with_other_games and selection.player is None:
            heroes = workspace.roster.heroes_of_other_games()
            selection = selection._replace(player=next(iter(heroes), None))
        report = ask(workspace, selection)
        if not run.as_json and selection.player is not None:
            entered = 0 if selection.with_entered else workspace.filters.choices(selection).entered
            known = {} if filters.player or filters.student else workspace.roster.players()
    if run.as_json:
        print_json(report)
    elif selection.player is None:
        say("There are no hands with your cards yet. Start with: standpat import FOLDER")
    else:
        if words := selection._replace(game=None).described():
            say(f"Only: {', '.join(words)}.")
        show(report, selection)
        if entered:
            say(f"Left out: {counted(entered, 'hand')} from memory. To count them: --with-entered")
        if others := ", ".join(whose.player or "" for whose in [*known.values()][1:]):
            say(f"Also here, with --player NAME: {others}")


@command(app, "plan --student Chaser")
def plan(run: Run, filters: Filters) -> None:
    """Say what to study: a player's habits, with rules and hands."""
    _answer(run, filters, lambda workspace, whose: workspace.results.plan(whose), _print_plan)


def _print_plan(found: Plan, whose: Selection) -> None:
    hands = counted(found.hands, "hand")
    print_title(f"What {found.player} should study, from the latest {hands}", found.simulated)
    for number, lesson in enumerate(found.lessons, start=1):
        say()
        explain(f"{number}. {lesson.title} ({lessons.subject(lesson)})", style="bold")
        explain(f"{lessons.evidence(lesson)} {lessons.cost(lesson)}", indent=3)
        explain(f"Rule: {lesson.rule}", indent=3)
        for hand in lesson.hands:
            story = f"{wording.what_went_wrong(hand)} ({wording.situation(hand)})"
            explain(f"#{hand.hand_no} [{hand.cards}] {story}", indent=5)
        say(f"   Lesson: {lesson.id}", style="dim")
    say()
    for habit in found.mended:
        explain(lessons.mended(habit, whose.zone))
    if found.lessons:
        say("To go through a hand: standpat hand NUMBER")
        say("To practise a lesson, follow its link on the Overview of: standpat dashboard")
    else:
        explain(lessons.nothing_to_learn(found))
    print_left_out(found)
    print_unreviewed(found.unreviewed_hands)


@command(app, "leaks --player Hero --game badugi")
def leaks(run: Run, filters: Filters) -> None:
    """Print a player's leaks by cost, with the worst hands of each."""
    _answer(run, filters, lambda workspace, whose: workspace.leaks.report(whose), _print_leaks)


def print_title(title: str, simulated: bool) -> None:
    if simulated:
        explain(wording.SIMULATED, style="yellow")
    say(title, style="bold")


def print_unreviewed(hands: int) -> None:
    if hands:
        explain(f"Not yet reviewed: {counted(hands, 'hand')}. Run: standpat review", style="yellow")


def print_left_out(rated: Rated, whose: str = "") -> None:
    if unjudged := findings.unjudged(rated.unjudged):
        explain(f"{whose}{unjudged}", style="yellow")
    _print_other_hands(rated, whose)


def _print_other_hands(rated: Rated, whose: str = "") -> None:
    if play_money := findings.play_money(rated):
        advice = " To see them: --play-money" if rated.play_money_hands else ""
        explain(f"{whose}{play_money}{advice}", style="yellow")
    if left_out := findings.other_unit(rated):
        kind = "big-blinds" if rated.in_limit else "limit"
        explain(f"{whose}{left_out} To see them: --betting {kind}", style="yellow")


def _print_leaks(report: LeakReport, _: Selection) -> None:
    print_title(f"Leaks of {report.player}: {findings.scope(report)}", report.simulated)
    print_findings(report, with_strength=True)
    if report.hands:
        say()
        clear = [at for at, leak in enumerate(report.leaks) if leak.is_current]
        print_table(tables.leaks(report), bold=clear)
        _print_worst_hands(report)
        say()
        if report.snows:
            say(findings.snows(report))
        for field in report.fields:
            explain(as_a_group(field))
        say("To go through a hand: standpat hand NUMBER")
        say("For the habits behind these, and what to study: standpat plan")
        margin = findings.strength_margin(report)
        explain(f"Cost is in {report.unit}. {margin} {_UNDER_LEAKS}", style="dim")


def print_findings(report: LeakReport, *, with_strength: bool = False) -> None:
    explain(findings.headline(report))
    if with_strength and report.hands:
        explain(findings.strength(report))
        for adjustment in findings.adjustments(report):
            explain(f"An adjustment: {adjustment}")
    for caveat in findings.caveats(report):
        explain(caveat, style="yellow")
    print_left_out(report)
    print_unreviewed(report.unreviewed_hands)


def _print_worst_hands(report: LeakReport) -> None:
    for leak in report.leaks:
        if leak.worst_hands:
            say()
            say(
                f"{LEAKS[leak.id].name}, worst hands (its cost over the whole hand, "
                f"in {leak.unit}):",
                style="bold",
            )
            for hand in leak.worst_hands:
                say(f"  {hand.cost:4.2f}  #{hand.hand_no}  {_story(hand)}")
                if leak.significant:
                    explain(hand.explanation, style="dim", indent=8)
            if leak.significant and (named := findings.patterns(leak)):
                explain(named, indent=2)
            for rule in findings.rules(leak):
                explain(f"Rule: {rule}", indent=2)


def _story(hand: CostlyHand) -> str:
    return f"[{hand.cards}] {wording.what_went_wrong(hand)} ({wording.situation(hand)})"


@command(app, "stats --game 27td --definitions")
def stats(
    run: Run,
    filters: Filters,
    definitions: Annotated[bool, flag("--definitions", "Say what each statistic means.")] = False,
) -> None:
    """Print a player's statistics, beside the baseline's."""
    _answer(
        run,
        filters,
        lambda workspace, whose: workspace.statistics.statistics_report(whose),
        lambda report, _: _print_statistics(report, definitions=definitions),
    )


def _print_statistics(report: StatisticsReport, *, definitions: bool) -> None:
    hands = counted(report.hands, "hand")
    print_title(
        f"Statistics of {report.player}: {hands}, {wording.games(report.game)}", report.simulated
    )
    print_unreviewed(report.unreviewed_hands)
    print_left_out(report)
    if report.other_hands:
        others = counted(report.other_hands, "hand")
        explain(
            f"Left out: {others} of games that are not priced. To see one, choose it with "
            "--game ID and --betting KIND."
        )
    if report.hands and not any(statistic.chances for statistic in report.statistics):
        explain("There is nothing to count. Games with a board or open cards have no statistics.")
    elif report.hands:
        splits = (tables.statistics_split(report.statistics, by_seat=by) for by in (True, False))
        for table in (tables.statistics(report.statistics), *splits):
            if table.rows:
                say()
                print_table(table)
        say()
        explain(_UNDER_STATISTICS, style="dim")
    if definitions:
        for statistic in report.statistics:
            say()
            say(statistic.name, style="bold")
            explain(statistic.definition, indent=2)
    else:
        say("For what each statistic means: standpat stats --definitions")


@command(app, "sessions --player Hero")
def sessions(
    run: Run,
    filters: Filters,
    list_all: Annotated[
        bool, flag("--all", f"List every session, not the latest {_LATEST_SESSIONS}.")
    ] = False,
) -> None:
    """Print a player's sessions, with their results and luck."""
    _answer(
        run,
        filters,
        lambda workspace, whose: workspace.results.sessions_report(whose),
        lambda report, whose: _print_sessions(
            report, whose.zone, None if list_all else _LATEST_SESSIONS
        ),
        with_other_games=True,
    )


def _print_sessions(report: SessionsReport, zone: str, latest: int | None) -> None:
    """Only the `latest` sessions are listed, but the totals are of them all."""
    count = counted(len(report.sessions), "session")
    print_title(
        f"Sessions of {report.player}: {count}, {wording.games(report.game)}", report.simulated
    )
    print_unreviewed(report.unreviewed_hands)
    if not report.sessions:
        return
    listed = report.sessions[-latest:] if latest else report.sessions
    say()
    print_table(tables.sessions(listed, zone, split_luck=True))
    if len(listed) < len(report.sessions):
        say(f"These are the latest {len(listed)}. For the rest: standpat sessions --all")
    for session in listed:
        for remark in _remarks(session):
            explain(f"{wording.when(session.start, zone)}: {remark}")
    if report.rejected_hands:
        explain(
            f"{wording.rejected(report.rejected_hands, 'of yours')} See: standpat rejects",
            style="yellow",
        )
    if repriced := [session.repriced_at for session in listed if session.repriced_at]:
        explain(wording.repriced(max(repriced), zone))
    for total in report.totals:
        _print_total(total, report.in_limit)
    say()
    _print_other_hands(report)
    if report.unjudged.hands:
        explain(findings.UNJUDGED, style="dim")
    explain(_UNDER_SESSIONS, style="dim")


def _remarks(session: Session) -> list[str]:
    remarks = []
    if session.tournament:
        finish = (
            wording.finish(session.place, session.prize)
            or "no finish in these hands, and no summary"
        )
        # A prize in money is told once.
        finish = wording.place(session.place) if session.place and session.won else finish
        told = "; ".join(filter(None, [finish, wording.paid_and_won(session)]))
        remarks.append(f"{wording.tournament(session.tournament, session.buy_in)}: {told}.")
    if session.tournament and session.priced_hands:
        luck = wording.luck_in_money(session.net_luck, session.net_luck_error, session.currency)
        remarks[0] += f" Luck: {luck}."
    if session.other_hands and not session.tournament:
        nets = (f"{wording.game_name(g.game)} {g.net:+,}" for g in session.by_game)
        remarks.append(f"{', '.join(nets)}.")
    if session.may_be_partial:
        remarks.append(wording.PARTIAL)
    if session.rejected_hands:
        remarks.append(wording.rejected(session.rejected_hands, "of this session"))
    return remarks


def _lost(total: Total) -> str:
    if round(total.loss_per_100 or 0, 1) <= 0:
        return wording.lost(total.loss_per_100)
    return estimate(total.loss_per_100, total.loss_per_100_error)


def _print_total(total: Total, in_limit: bool) -> None:
    say()
    unit = tables.per_100(in_limit)
    result = " ".join(wording.total_result(total))
    say(result if total.returns or not total.tournaments else f"Result {result}", style="bold")
    for each in total.returns:
        say(wording.returned(each))
    if len(total.by_game) > 1:
        print_table(tables.by_game(total.by_game, total.currency))
    if unjudged := findings.unjudged(total.unjudged):
        explain(unjudged, style="yellow")
    if total.tournaments:
        lost = _lost(total)
        if total.priced_hands:
            say(f"Lost by decisions in the draw games, {unit}: {lost}")
        return
    if total.priced_hands:
        say(f"In {unit}, over {counted(total.priced_hands, 'priced hand')}:")
        adjusted = estimate(total.adjusted_win_rate, total.adjusted_win_rate_error, "+")
        lost = _lost(total)
        say(f"  Win rate           {estimate(total.win_rate, total.win_rate_error, '+')}")
        say(f"  Luck-adjusted      {adjusted}")
        say(f"  Lost by decisions  {lost}")
    if total.big_blind_hands > (0 if in_limit else total.priced_hands):
        rate = estimate(total.big_blind_win_rate, total.big_blind_win_rate_error, "+")
        others = counted(total.big_blind_hands, "hand")
        say(f"Win rate in big blinds per 100, over {others} of pot-limit and no-limit: {rate}")
