"""The commands that list a player's opponents, and set a read on one."""

from collections.abc import Sequence
from typing import Annotated

import typer

from analysis.errors import StandpatError
from analysis.opponents.read import SET_READS
from analysis.plurals import counted
from analysis.poker.games import GAMES
from analysis.report import opponents as words
from analysis.report import tables
from analysis.results.opponents import Opponent
from ingest.cli.command import NoReview, Run, command
from ingest.cli.options import Filters, Room, argument, chosen_room, needs_a_player, option
from ingest.cli.terminal import explain, print_table, say

app = typer.Typer()

_LISTED = 25
_NO_READ = "none"
_OTHER_FILTERS = set(Filters._fields) - {"player", "student"}


@command(app, "opponents --player Hero --game badugi")
def opponents(
    run: Run,
    filters: Filters,
    name: Annotated[str | None, option("TEXT", "Only those whose name has it, in full.")] = None,
) -> None:
    """List a player's opponents, with their tendencies."""
    workspace = run.workspace()
    selection = filters.of_one(workspace)
    found = workspace.reads.opponents(selection) if selection.player else []
    found = [each for each in found if (name or "").casefold() in each.opponent.casefold()]
    run.answer(found, lambda: _print(selection.player, found, in_full=bool(name)))


def _print(player: str | None, found: Sequence[Opponent], *, in_full: bool) -> None:
    if not found:
        say("No opponent matches." if player else "There are no hands with your cards yet.")
        return
    say(f"Opponents of {player}", style="bold")
    print_table(tables.opponents(found[:_LISTED]))
    if len(found) > _LISTED:
        say(f"These are the {_LISTED} met most, of {len(found):,}.")
    if not in_full:
        say("For one in full, with what to do about them: standpat opponents --name NAME")
        return
    for opponent in (each for each in found[:_LISTED] if each.tendencies):
        say()
        hands = counted(opponent.read_hands, "hand")
        say(f"{opponent.opponent} at {GAMES[opponent.game].name}, from {hands}", style="bold")
        for told in words.tendencies(opponent):
            name = f"{told.name.capitalize()}. " * bool(told.name)
            explain(f"{name}{told.sentence} {told.advice}", "" if name else "dim", indent=2)
    say()
    explain(words.METHOD, style="dim")


@command(app, "read tri:corn never-snows", without=_OTHER_FILTERS)
def read(
    run: Run,
    opponent: Annotated[str, argument("OPPONENT", "Their screen name.")],
    reads: Annotated[
        list[str], argument("READ...", f"{', '.join(SET_READS)}. Or {_NO_READ}, to take them back.")
    ],
    filters: Filters,
    room: Room = None,
    no_review: NoReview = False,
) -> None:
    """Set what you know of an opponent, and price their hands again."""
    workspace = run.workspace()
    needs_a_player(whose := filters.of_one(workspace))
    wanted = [each for each in reads if each.strip().lower() != _NO_READ]
    if wanted and len(wanted) < len(reads):
        raise StandpatError(
            f"{_NO_READ} and {wanted[0]} contradict each other. Choose one of them."
        )
    done = workspace.reads.set_read(
        whose._replace(room=chosen_room(workspace, room)), opponent, wanted
    )
    job = run.job()
    if not no_review:
        workspace.review(job)
    repriced = job.reviewed.repriced if job.reviewed else 0
    first = done[0]
    text = f"{first.opponent} on {first.room}, for {whose.player}: "
    text += f"{', '.join(first.reads) or 'only what the hands show'}. "
    text += (
        "Run: standpat review" if no_review else f"{counted(repriced, 'hand')} changed in price."
    )
    run.answer(first._asdict() | {"repriced": repriced}, text)
