"""The commands for prize money: what stacks are worth, and what a tournament pays."""

from dataclasses import asdict
from decimal import Decimal
from typing import Annotated

import typer

from analysis.errors import StandpatError
from analysis.plurals import counted
from analysis.poker.prizes import read_amounts, read_prizes
from analysis.report import tables, wording
from analysis.results.selection import EVERYONE
from ingest.cli.command import Run, command
from ingest.cli.options import Room, WhoseHand, argument, as_wrong_usage, chosen_room, flag, option
from ingest.cli.terminal import explain, print_table, say

app = typer.Typer()

# The work doubles with each player.
_MOST_PLAYERS = 22


@command(app, "icm --stacks 5000,3000,2000 --prizes 50,30,20", without=["db"])
def icm(
    run: Run,
    stacks: Annotated[str, option("LIST", "The chips of everyone who is left.")],
    prizes: Annotated[str, option("LIST", "From first place down.")],
) -> None:
    """Show what each stack is worth in prize money, by ICM."""
    with as_wrong_usage():
        chips, paid = read_amounts(stacks, "5000,3000,2000"), read_prizes(prizes)
        if not 2 <= len(chips) <= _MOST_PLAYERS or not all(chips):
            raise StandpatError(
                f"Give the stacks of 2 to {_MOST_PLAYERS} players, and leave out any who are out."
            )
    assert paid
    import numpy as np

    from analysis.kernels.prizes import icm

    left = paid.for_the_last(len(chips))
    worths = icm(np.array(chips, float), np.array(left, float)).tolist()
    rows = [
        [
            wording.money(stack, "").strip(),
            f"{share:.1%}",
            paid.in_money(worth),
            f"{worth / sum(left):.1%}",
        ]
        for each, worth in zip(chips, worths, strict=True)
        for stack, share in [(Decimal(each).scaleb(-2), each / sum(chips))]
    ]
    columns = [*map(tables.number, ("Stack", "Of the chips", "Worth", "Of the prizes left"))]
    value = {"equity": [worth / 100 for worth in worths]}
    run.answer(value, lambda: print_table(tables.Table(columns, rows)))


@command(app, "prizes 730000001 10.40 5.60")
def prizes(
    run: Run,
    tournament: Annotated[str, argument("TOURNAMENT", "Its number, from: standpat sessions")],
    amounts: Annotated[
        list[str] | None, argument("PRIZE", "From first place down. Without any, it shows them.")
    ] = None,
    entrants: Annotated[
        int | None,
        typer.Option(min=2, max=10**7, metavar="N", help="Tells when your table was the last."),
    ] = None,
    alike: Annotated[
        bool, flag("--all-like-it", "Also for all with the same buy-in and chips in play.")
    ] = False,
    forget: Annotated[bool, flag("--forget", "Forget what was typed.")] = False,
    player: WhoseHand = None,
    room: Room = None,
) -> None:
    """Show or set what a tournament pays, to price its last table."""
    with as_wrong_usage():
        typed = read_prizes(" ".join(amounts or ()))
        if forget and (typed or entrants):
            raise StandpatError("Give --forget alone, or the new prizes without it.")
        if alike and not (typed or forget):
            raise StandpatError("With --all-like-it, give the prizes, or --forget.")
    workspace, job, number = run.workspace(), run.job(), tournament.removeprefix("#")
    whose = workspace.roster.find_player(player) if player else EVERYONE
    whose = whose._replace(room=chosen_room(workspace, room))
    # An unknown number is told before a database is made.
    workspace.results.payouts(whose, number)
    if typed or entrants or forget:
        workspace.results.set_prizes(whose, number, typed, entrants=entrants, for_all_like_it=alike)
        workspace.review(job)
    found, repriced = (
        workspace.results.payouts(whose, number),
        job.reviewed.repriced if job.reviewed else 0,
    )

    def show() -> None:
        say(f"Tournament #{number}, on {found.room}", style="bold")
        explain(wording.payouts(found))
        if not found.prizes:
            say(f"To set them, from first place down: standpat prizes {number} PRIZE PRIZE...")
        if job.reviewed:
            say(f"Priced {counted(job.reviewed.hands, 'hand')}, of which {repriced:,} changed.")

    run.answer(asdict(found) | {"repriced": repriced}, show)
