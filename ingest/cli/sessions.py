"""The command that prints a player's sessions."""

from typing import Annotated

import typer

from analysis.plurals import counted
from analysis.report import tables, wording
from analysis.report.wording import estimate
from analysis.results.sessions import Session, SessionsReport, Total
from ingest.cli.command import Run, command
from ingest.cli.filters import Filters
from ingest.cli.terminal import explain, print_table, say

app = typer.Typer()

_LATEST_SESSIONS = 30
_SMALL_PRINT = (
    f"{wording.SESSIONS} Luck is that of your own cards, split into Deal, Draws and All-ins. The "
    "result without it still holds the luck of your opponents' cards, which you seldom see. Lost "
    "is what your decisions gave up to the baseline's."
)


@command(app, "sessions --player Hero")
def sessions(
    run: Run,
    filters: Filters,
    list_all: Annotated[
        bool, typer.Option("--all", help=f"List every session, not the latest {_LATEST_SESSIONS}.")
    ] = False,
) -> None:
    """Print a player's sessions, split into luck and skill."""
    run.answer_for_a_player(
        filters,
        lambda workspace, whose: workspace.sessions_report(whose),
        lambda report, whose: _print(report, whose.zone, None if list_all else _LATEST_SESSIONS),
    )


def _print(report: SessionsReport, zone: str, latest: int | None) -> None:
    """Only the `latest` sessions are listed, but the totals are of them all."""
    if report.simulated:
        explain(wording.SIMULATED, style="yellow")
    count = counted(len(report.sessions), "session")
    say(f"Sessions of {report.player}: {count}, {wording.games(report.game)}", style="bold")
    if report.unreviewed_hands:
        explain(wording.unreviewed(report.unreviewed_hands), style="yellow")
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
        _print_total(total)
    say()
    explain(_SMALL_PRINT, style="dim")


def _remarks(session: Session) -> list[str]:
    remarks = []
    if session.tournament:
        finish = wording.finish(session.place, session.prize) or "no finish in these hands"
        remarks.append(f"{wording.tournament(session.tournament, session.buy_in)}: {finish}.")
    if session.tournament and session.priced_hands:
        luck = wording.luck_in_money(session.net_luck, session.net_luck_error, session.currency)
        remarks[0] += f" Luck: {luck}."
    if session.rejected_hands:
        remarks.append(wording.rejected(session.rejected_hands, "of this session"))
    return remarks


def _print_total(total: Total) -> None:
    say()
    hands = counted(total.hands, "hand")
    say(f"{wording.net(total.net, total.currency)} in {hands}", style="bold")
    if total.tournaments:
        lost = estimate(total.loss_per_100, total.loss_per_100_error)
        say(f"{counted(total.tournaments, 'tournament')}. Lost by decisions, per 100 hands: {lost}")
        return
    if total.priced_hands:
        say(f"In big bets per 100, over {counted(total.priced_hands, 'priced hand')}:")
        adjusted = estimate(total.adjusted_win_rate, total.adjusted_win_rate_error, "+")
        lost = estimate(total.loss_per_100, total.loss_per_100_error)
        say(f"  Win rate           {estimate(total.win_rate, total.win_rate_error, '+')}")
        say(f"  Luck-adjusted      {adjusted}")
        say(f"  Lost by decisions  {lost}")
    if total.big_blind_hands:
        rate = estimate(total.big_blind_win_rate, total.big_blind_win_rate_error, "+")
        others = counted(total.big_blind_hands, "pot-limit or no-limit hand")
        say(f"In big blinds per 100, over {others}: {rate}")
