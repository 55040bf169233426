"""The commands that show one hand, and write and list notes."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from analysis.errors import StandpatError
from analysis.report.findings import what_is_noted
from analysis.report.wording import estimate, hand_caption, in_several_rooms, luck, occasion
from analysis.results.hands import (
    ListedNote,
    Note,
    ReviewedDecision,
    ReviewedHand,
    StoredNote,
    Subject,
    tags_from,
)
from analysis.review.patterns import fault_name
from ingest.cli.command import Run, command
from ingest.cli.options import (
    Filters,
    Room,
    WhoseHand,
    Zone,
    argument,
    chosen_room,
    chosen_zone,
    option,
)
from ingest.cli.terminal import explain, note, say

app = typer.Typer()

_ENGINE = "engine"


@command(app, "hand 900000000103")
def hand(
    run: Run,
    number: Annotated[str, argument("NUMBER", "As the leak report prints it.")],
    player: WhoseHand = None,
    room: Room = None,
    zone: Zone = None,
) -> None:
    """Print one hand, with each verdict and its reasons."""
    workspace = run.workspace()
    number, room, hero = number.removeprefix("#"), chosen_room(workspace, room), None
    rooms = [room] if room else workspace.rooms_with(number)
    if player:
        theirs = workspace.holders(number, player, room)
        (room, _, hero), rooms = theirs[0], sorted({room for room, _, _ in theirs})
    found = workspace.reviewed_hand(number, hero, room)
    whose = [] if player or not found.player else workspace.holders(number, None, found.room)
    others = [name for _, _, name in whose if name != found.player]
    shown_in = chosen_zone(workspace, zone)
    run.answer(found, lambda: _print(found, others, shown_in))
    if len(rooms) > 1:
        note(f"{in_several_rooms(number, rooms)} This is the one on {found.room}.")


@command(app, 'note 900000000103 "Fold this." --decision 7 --tag chase')
def annotate(
    run: Run,
    number: Annotated[str, argument("NUMBER", "The hand's number.")],
    text: Annotated[str | None, argument("TEXT", 'It replaces the note; "" deletes it.')] = None,
    decision: Annotated[
        int,
        typer.Option(
            min=0,
            metavar="N",
            help="As standpat hand numbers them. Default: the whole hand.",
            show_default=False,
        ),
    ] = 0,
    tag: Annotated[
        list[str] | None, option("WORD", 'They replace the tags; "" deletes them.')
    ] = None,
    verdict: Annotated[
        str | None,
        option(
            "WORD",
            f"Overrule with good, inaccuracy, mistake or blunder, or go back with {_ENGINE}.",
        ),
    ] = None,
    tick: Annotated[
        bool | None,
        typer.Option(
            "--tick/--untick", help="Take the hand off the audit's queue.", show_default=False
        ),
    ] = None,
    player: WhoseHand = None,
    room: Room = None,
) -> None:
    """Write a note or tags, overrule a verdict, or tick a hand off."""
    workspace = run.workspace()
    number = number.removeprefix("#")
    found = workspace.holders(number, player, chosen_room(workspace, room))
    if len(rooms := sorted({room for room, _, _ in found})) > 1:
        raise StandpatError(in_several_rooms(number, rooms))
    if len(found) > 1:
        names = ", ".join(f"{hero} on {room}" for room, _, hero in found)
        raise StandpatError(f"Several players have that hand: {names}. Choose with --player NAME.")
    if tick is not None and decision:
        raise typer.BadParameter("A tick is for the whole hand. Leave out --decision.")
    changes: dict[str, Any] = {"note": text, "tags": tag and tags_from(tag), "ticked": tick}
    changes = {name: value for name, value in changes.items() if value is not None}
    if verdict:
        changes["ruling"] = None if verdict.lower() == _ENGINE else verdict.lower()
    subject = Subject(*found[0], decision)
    was, now = workspace.annotate(subject, **changes)

    def show() -> None:
        where = f"decision {decision}" if decision else "the whole hand"
        say(f"Hand #{subject.hand_no}, {subject.hero}, {where}: {_in_words(now) or 'no note.'}")
        if was.note and was.note != now.note:
            say(f"The note was: {was.note}")

    run.answer(subject._asdict() | now._asdict(), show)


@command(app, "notes --student Chaser --tag chase")
def notes(
    run: Run,
    filters: Filters,
    tag: Annotated[str | None, option("WORD", "Only those with it.")] = None,
) -> None:
    """List the notes, tags and overruled verdicts."""
    workspace = run.workspace()
    found = workspace.list_notes(filters.of_anyone(workspace), tag)
    lines = [
        f"#{each.hand_no} {each.player} [{each.cards or '?'}] {what_is_noted(each)}\n  "
        f"{_in_words(each)}"
        for each in found
    ]
    run.answer(found, "\n".join(lines) or 'No notes. Write one with: standpat note NUMBER "TEXT"')


def _in_words(note: Note | StoredNote | ListedNote) -> str:
    parts = (
        note.note,
        f"[{', '.join(note.tags)}]" if note.tags else "",
        note.ruling and f"Verdict: {note.ruling}.",
        "Ticked off." if getattr(note, "ticked", False) else "",
    )
    return " ".join(filter(None, parts))


def _both_values(decision: ReviewedDecision) -> str:
    values = [
        f"{each.action} {estimate(each.sound_gain, each.sound_error, '+', 2)} / "
        f"{estimate(each.read_gain, each.read_error, '+', 2)}"
        for each in decision.options
        if each.action != decision.action and each.read_gain is not None
    ]
    return f"Against sound play / against them: {'; '.join(values)}." if values else ""


def _print(hand: ReviewedHand, others: Sequence[str], zone: str) -> None:
    """`others` are the other players whose own text of the hand is stored."""
    say(hand.text, style="dim")
    say()
    say(f"Hand #{hand.hand_no}, {hand.player or 'watched only'}, on {hand.room}", style="bold")
    say(hand_caption(hand.game, hand.played_at, zone, hand.net, hand.currency))
    if hand.luck:
        say(luck(*hand.luck))
    if hand.dispute:
        say(f"Flagged: {hand.dispute}.", style="yellow")
    notes = {note.turn: _in_words(note) for note in hand.notes}
    if 0 in notes:
        say(f"Coach: {notes[0]}")
    for decision in hand.decisions:
        when = occasion(hand.game, decision.round, decision.kind, decision.cards)
        fault = decision.leak and fault_name(decision.leak, decision.pattern).lower()
        labels = [decision.verdict, fault, "snow" if decision.snow else None, decision.method]
        say()
        say(
            f"{decision.turn}. {when}: {decision.action} ({', '.join(filter(None, labels))})",
            style="bold" if decision.leak else None,
        )
        explain(decision.explanation or f"Not judged: {decision.reason}.", indent=2)
        if values := _both_values(decision):
            explain(values, style="dim", indent=2)
        if decision.turn in notes:
            engine = (
                f" The engine said: {decision.engine_verdict}." if decision.engine_verdict else ""
            )
            say(f"  Coach: {notes[decision.turn]}{engine}")
    if hand.player and not hand.decisions:
        say("There is no decision to show. If the hand is not yet reviewed, run: standpat review")
    if others:
        say()
        also = f"For the review of {', '.join(others)}, add --player NAME."
        say(f"This is the hand as {hand.player} saw it. {also}", style="yellow")
