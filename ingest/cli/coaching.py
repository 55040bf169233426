"""The coach's commands: the roster, the audit, and homework."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from analysis.errors import StandpatError
from analysis.plurals import counted
from analysis.poker.games import GAMES
from analysis.report import findings, tables, wording
from analysis.results.hands import ListedHand
from analysis.results.leaks import LeakReport
from analysis.results.practice import MOST_SPOTS, PracticeAnswers
from analysis.results.selection import TYPICAL_FAULTS
from analysis.results.statistics import StatisticsReport
from analysis.results.students import Homework, Opens, Standing
from analysis.review.leaks import LEAKS, leaks_in
from analysis.zones import today
from ingest.cli.command import Run, command
from ingest.cli.options import (
    Filters,
    argument,
    chosen_game,
    chosen_leak,
    chosen_lesson,
    day,
    flag,
    needs_a_player,
    option,
)
from ingest.cli.results import print_findings, print_left_out, print_title, print_unreviewed
from ingest.cli.terminal import explain, print_rows, print_table, say
from ingest.files.finding import path_of

app = typer.Typer()

_WHOSE = ("player", "student")


@command(app, "students --game badugi --from 2026-01-01", without=_WHOSE)
def students(run: Run, filters: Filters) -> None:
    """Rank the students by their losses, and map their leaks."""
    workspace = run.workspace()
    found = workspace.results.standings(chosen := filters.of_anyone(workspace))
    run.answer(
        found,
        lambda: _print_standings(found, chosen.zone, workspace.storage.status().unreviewed_hands),
    )


@command(app, "compare Chaser Sound", without=_WHOSE)
def compare(
    run: Run,
    first: Annotated[str, typer.Argument(metavar="STUDENT")],
    second: Annotated[str, typer.Argument(metavar="STUDENT")],
    filters: Filters,
) -> None:
    """Set two students' leaks and statistics side by side."""
    workspace = run.workspace()
    both = workspace.filters.in_one_unit(
        [filters._replace(player=None, student=name).of_one(workspace) for name in (first, second)]
    )
    leaks = [workspace.leaks.report(each) for each in both]
    statistics = [workspace.statistics.statistics_report(each) for each in both]
    value = {"leaks": leaks, "statistics": statistics}
    run.answer(value, lambda: _print_side_by_side(leaks, statistics))


@command(app, 'student Chaser --add chaser_ftp --room "Full Tilt"')
def student(
    run: Run,
    name: Annotated[str, argument("NAME", "With --add, a new name joins the roster.")],
    add: Annotated[str | None, option("SCREEN_NAME", "File its hands under this student.")] = None,
    drop: Annotated[
        str | None, option("SCREEN_NAME", "It is nobody's again. Its hands stay.")
    ] = None,
    room: Annotated[str | None, option("NAME", "Only in this room.")] = None,
    rename: Annotated[str | None, option("NAME", "The student's new name.")] = None,
) -> None:
    """Show or change a student's screen names."""
    workspace = run.workspace()
    if add:
        workspace.roster.claim(name, workspace.roster.find_screen_names(add, room))
    name = workspace.roster.find_student(name)
    if drop:
        workspace.roster.give_screen_names(
            workspace.roster.find_screen_names(drop, room, name), None
        )
    if rename is not None:
        name = workspace.roster.rename_student(name, rename)
    theirs = [each for each in workspace.roster.screen_names() if each.student == name]
    lines = [f"  {each.name} on {each.room}: {counted(each.hands, 'hand')}" for each in theirs]
    value = {"student": name, "screen_names": theirs}
    run.answer(value, "\n".join([name, *(lines or ["  no screen name yet"])]))


@command(app, "audit --student Chaser")
def audit(
    run: Run,
    filters: Filters,
    hands: Annotated[int, typer.Option(min=1, max=1000, metavar="N", help="Of the queue.")] = 10,
    baseline: Annotated[
        bool, flag("--baseline", "Compare the opens with its chart, even if you have one.")
    ] = False,
) -> None:
    """Print a student's leaks, typical mistakes, opens and practice."""
    workspace = run.workspace()
    needs_a_player(selection := filters.of_one(workspace))
    report = workspace.leaks.report(selection)
    entries = workspace.coaching.opens(selection, baseline=baseline)
    left, queue = workspace.hands.list_hands(
        selection, TYPICAL_FAULTS._replace(ticked=False), hands
    )
    practised = workspace.study.practice_answers(selection, 0).total
    missed = workspace.study.practice_answers(selection, hands, only_faults=True)
    value = {
        **{"leaks": report, "queue": queue, "queued": left, "opens": entries},
        "practice": {"answers": practised, "mistakes": missed.total, "latest": missed.answers},
    }

    def in_words() -> None:
        _print_audit(report, selection.described(), queue, left, entries)
        _print_practice(practised, missed)

    run.answer(value, in_words)


@command(app, "my-chart data/charts/badugi-opens.txt")
def my_chart(
    run: Run,
    file: Annotated[Path | None, argument("FILE", "Default: list the charts in use.")] = None,
    forget: Annotated[str | None, option("GAME", "Go back to the baseline's chart.")] = None,
) -> None:
    """Use your own chart of starting hands, from a text file."""
    workspace = run.workspace()
    forgotten, loaded = chosen_game(forget), None
    # The file comes first, so that a faulty one leaves every chart as it is.
    if file:
        try:
            content = path_of(file).read_bytes()
        except OSError as error:
            raise StandpatError(f"Cannot read {file}: {error.strerror}. Check the path.") from error
        loaded = workspace.coaching.use_chart(file.name, content)
    if forgotten and forgotten != loaded:
        workspace.coaching.forget_chart(forgotten)
    in_use = {game: name for game, (name, _) in workspace.coaching.charts().items()}
    lines = [f"Audits of {game} use your chart, from {name}." for game, name in in_use.items()]
    run.answer(in_use, "\n".join(lines) or "Audits use the baseline's chart.")


@command(
    app,
    "homework --student Chaser --assign chasing --since 2026-01-10",
    without=("player", "first_day", "last_day"),
)
def homework(
    run: Run,
    filters: Filters,
    assign: Annotated[
        str | None, option("LEAK", "Such as chasing, or the id of a lesson from: standpat plan")
    ] = None,
    since: Annotated[
        date | None, day("--since", "Its first day: in UTC, or in --zone. Default: today.")
    ] = None,
    practice: Annotated[
        int | None,
        typer.Option(min=1, max=MOST_SPOTS, metavar="N", help="The number of spots to practise."),
    ] = None,
    cancel: Annotated[str | None, option("LEAK", "Take it off the list.")] = None,
) -> None:
    """Assign a leak or a lesson, and see whether that worked."""
    workspace = run.workspace()
    selection = filters.of_anyone(workspace)
    if (assign or cancel) and not selection.player:
        raise typer.BadParameter("Say whose homework it is, with --student NAME.")
    if (since or practice) and not assign:
        raise typer.BadParameter(f"--{'since' if since else 'practice'} goes with --assign LEAK.")
    # Both names are checked first, so that a misspelt one changes nothing.
    cancelled, assigned = (
        name and (chosen_lesson if "." in name else chosen_leak)(name) for name in (cancel, assign)
    )
    if selection.player and cancelled:
        workspace.coaching.cancel(selection.player, cancelled)
    if selection.player and assigned:
        zone = selection.zone_of_days
        workspace.coaching.assign(selection.player, assigned, since or today(zone), practice, zone)
    found = [
        work
        for name in ([selection.player] if selection.player else workspace.roster.students())
        for work in workspace.coaching.homework(selection._replace(player=name, is_student=True))
    ]
    run.answer(found, lambda: _print_homework(found, selection.described()))


def _print_audit(
    report: LeakReport,
    filters: Sequence[str],
    queue: Sequence[ListedHand],
    left: int,
    opens: Sequence[Opens],
) -> None:
    print_title(f"Audit of {report.player}: {findings.scope(report)}", report.simulated)
    if filters:
        say(f"Only: {', '.join(filters)}.")
    print_findings(report)
    for leak in report.leaks[:3] if report.hands else ():
        bounds = f" ({findings.interval(leak)})" if findings.interval(leak) else ""
        say(
            f"  {LEAKS[leak.id].name}: {wording.figure(leak.cost_per_100, 2)} "
            f"{tables.per_100(leak.in_limit)}{bounds}, {findings.finding(leak)}"
        )
    say()
    say(
        f"To go through: {counted(left, 'hand')} with a sure mistake, the most typical first",
        style="bold",
    )
    for hand in queue:
        say(
            f"  {hand.loss or 0:5.2f} {hand.unit}  #{hand.hand_no}  [{hand.cards}] "
            f"{wording.what_went_wrong(hand)} ({wording.situation(hand)})"
        )
    if queue:
        whose = f'--player "{report.player}"'
        say(f"To see one: standpat hand NUMBER {whose}", style="dim")
        say(f"To tick it off: standpat note NUMBER --tick {whose}", style="dim")
    for game in opens:
        say()
        say(f"{GAMES[game.game].name}, starting hands, against {game.chart}", style="bold")
        if game.chart_fault:
            explain(game.chart_fault, "yellow")
        for table in tables.against_a_chart(game):
            print_table(table)
    if opens:
        explain(findings.OPENS, style="dim")


def _print_practice(practised: int, missed: PracticeAnswers) -> None:
    if not practised:
        return
    # Loading it would slow the start of every other command.
    from analysis.study.answered_spots import describe_spot

    say()
    say(
        f"Practice: {counted(practised, 'answer')}, with {counted(missed.total, 'mistake')}",
        style="bold",
    )
    for answer in missed.answers:
        say(
            f"  {answer.loss:5.2f} {answer.unit}  {GAMES[answer.game].name}  [{answer.cards}] "
            f"{answer.action}, where {answer.best_action} is better"
        )
        for line in describe_spot(answer):
            say(f"        {line}", style="dim")
    say("For every answer: standpat export --table practice --out practice.csv", style="dim")


def _print_homework(assigned: Sequence[Homework], filters: Sequence[str]) -> None:
    if assigned and filters:
        say(f"Only: {', '.join(filters)}.")
    for work in assigned:
        name = f"“{work.title}”" if work.title else LEAKS[work.leak].name.lower()
        say(f"{work.student}: {name}, from {work.since}", style="bold")
        if work.lesson:
            say(f"Lesson: {work.lesson}", style="dim")
        explain(findings.did_it_work(work))
        print_table(tables.before_and_after(work))
        print_left_out(work)
        if practised := findings.practice_done(work.practice):
            explain(practised)
        say()
    if assigned:
        explain(findings.HOMEWORK, style="dim")
    else:
        say("No homework. Assign some with: standpat homework --student NAME --assign LEAK")


def _marked(cost: tables.Cell) -> str:
    mark = findings.LEAK if cost.tone else cost.note
    return f"{mark}: {cost.text}" if mark else cost.text


def _print_standings(standings: Sequence[Standing], zone: str, unreviewed_hands: int) -> None:
    if not standings:
        say("There are no students yet. Start with: standpat import FOLDER --student NAME")
        return
    print_unreviewed(unreviewed_hands)
    for ranked in tables.by_unit(standings):
        print_table(tables.standings(ranked, zone))
        if not (costs := tables.leak_map(ranked)):
            continue
        say()
        in_limit = ranked[0].in_limit
        rows = [
            [
                leak.name,
                *(_marked(theirs[leak.id]) for theirs in costs.values()),
            ]
            for leak in leaks_in(in_limit).values()
        ]
        headings = [f"Leak, {tables.per_100(in_limit)}", *costs]
        print_rows(headings, rows, right=range(1, len(headings)))
        say()
    if any(standing.unjudged.hands for standing in standings):
        explain(findings.UNJUDGED, style="dim")
    if any(standing.play_money_hands for standing in standings):
        explain("To rank the play-money hands: --play-money", "yellow")
    if any(standing.other_unit_hands for standing in standings):
        explain("To rank all the hands that count in big blinds: --betting big-blinds", "yellow")
    if any(standing.hands for standing in standings):
        explain(findings.TREND, style="dim")


def _print_side_by_side(
    leaks: Sequence[LeakReport], statistics: Sequence[StatisticsReport]
) -> None:
    for table in (tables.leaks_side_by_side(leaks), tables.statistics_side_by_side(statistics)):
        print_table(table)
        say()
    for report in leaks:
        print_left_out(report, f"{report.player}. ")
    explain(findings.SIDE_BY_SIDE, style="dim")
