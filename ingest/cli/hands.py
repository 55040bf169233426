"""The commands that show or enter one hand, and write and list notes."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time
from typing import Annotated, Any
from zoneinfo import ZoneInfo

import typer

from analysis.errors import StandpatError
from analysis.poker.entry import Entry, entered_hand
from analysis.poker.typed_table import players_listed
from analysis.report.findings import what_is_noted
from analysis.report.wording import (
    estimate,
    hand_caption,
    in_several_rooms,
    luck,
    occasion,
    valued_in,
)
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
    day,
    option,
)
from ingest.cli.solving import Board, Players, PrizesLeft, Straddle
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
    rooms = [room] if room else workspace.hands.rooms_with(number)
    if player:
        theirs = workspace.hands.holders(number, player, room)
        (room, _, hero), rooms = theirs[0], sorted({room for room, _, _ in theirs})
    found = workspace.hands.reviewed_hand(number, hero, room)
    whose = [] if player or not found.player else workspace.hands.holders(number, None, found.room)
    others = [name for _, _, name in whose if name != found.player]
    shown_in = chosen_zone(workspace, zone)
    run.answer(found, lambda: _print(found, others, shown_in))
    if len(rooms) > 1:
        note(f"{in_several_rooms(number, rooms)} This is the one on {found.room}.")


@command(app, 'enter badugi "r c / 2 1 / x b f" --players 2 --seat bb --cards A2xx --cards A2xx')
def enter(
    run: Run,
    game: Annotated[str, argument("GAME", "Such as badugi or 27td.")],
    line: Annotated[
        str,
        argument(
            "LINE",
            "Everyone's actions in order: f x c b r, and the cards drawn. In pot-limit "
            "and no-limit a size in big blinds follows, as in r3.",
        ),
    ],
    seat: Annotated[str, option("NAME", 'Yours, such as button or "big blind".')],
    cards: Annotated[
        list[str],
        option(
            "HAND",
            "As dealt, and again after each draw in which you took cards. Suits may be left out, "
            "and x is a brick.",
        ),
    ],
    board: Board = "",
    players: Players = None,
    betting: Annotated[
        str | None, option("KIND", "Such as pot-limit. Default: as the line is written.")
    ] = None,
    stakes: Annotated[
        str | None,
        option("TEXT", "The bets, or in pot-limit and no-limit the blinds. Default: 1/2."),
    ] = None,
    ante: Annotated[str | None, option("N", "Everyone's, in big blinds.")] = None,
    straddle: Straddle = "",
    stack: Annotated[
        str | None, option("TEXT", 'In big blinds, such as 12 or "button 7". Default: deep.')
    ] = None,
    prizes: PrizesLeft = "",
    shown: Annotated[
        list[str] | None, option("TEXT", 'An opponent\'s hand, such as "button: 8 6 4 3 2".')
    ] = None,
    result: Annotated[str | None, option("WORD", "won, lost or split, at a showdown.")] = None,
    played: Annotated[date | None, day("--played", "Default: now.")] = None,
    player: Annotated[
        str | None,
        typer.Option(
            "--player", "--student", metavar="NAME", help="Default: whoever has the most hands."
        ),
    ] = None,
    replace: Annotated[
        str | None, option("NUMBER", "An entered hand to correct. It keeps its notes.")
    ] = None,
) -> None:
    """Enter a hand from memory, such as a live one, and review it."""
    typed = stakes or "", stack or "", tuple(shown or ()), result or "", betting or "", ante or ""
    players = players_listed(stack or "", prizes) if players is None else players
    entry = Entry(game, line, players, seat, tuple(cards), "Hero", *typed, straddle, prizes, board)
    # A fault is told before a database is made.
    entered_hand(entry, "", datetime.now(UTC))
    workspace = run.workspace(may_be_new=not replace)
    noon = datetime.combine(played, time(12), ZoneInfo(workspace.zone())) if played else None
    whose = workspace.roster.player_or_new(player) if player else None
    room, number, hero, _ = workspace.hands.enter_hand(
        entry, whose, noon, replace and replace.removeprefix("#")
    )
    workspace.review(run.job())
    found = workspace.hands.reviewed_hand(number, hero, room)
    run.answer(found, lambda: _print(found, [], workspace.zone()))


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
    found = workspace.hands.holders(number, player, chosen_room(workspace, room))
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
    was, now = workspace.coaching.annotate(subject, **changes)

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
    found = workspace.coaching.list_notes(filters.of_anyone(workspace), tag)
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


def _both_values(decision: ReviewedDecision, unit: str) -> str:
    values = [
        f"{each.action} {estimate(each.sound_gain, each.sound_error, '+', 2)} / "
        f"{estimate(each.read_gain, each.read_error, '+', 2)}"
        for each in decision.options
        if each.action != decision.action and each.read_gain is not None
    ]
    return f"In {unit}, against sound play / against them: {'; '.join(values)}." if values else ""


def _print(hand: ReviewedHand, others: Sequence[str], zone: str) -> None:
    """`others` are the other players whose own text of the hand is stored."""
    say(hand.text, style="dim")
    say()
    say(f"Hand #{hand.hand_no}, {hand.player or 'watched only'}, on {hand.room}", style="bold")
    say(hand_caption(hand.game, hand.played_at, zone, hand.net, hand.currency))
    if hand.luck:
        say(luck(*hand.luck, hand.unit))
    if valued := valued_in(hand):
        explain(valued)
    if hand.dispute:
        say(f"Flagged: {hand.dispute}.", style="yellow")
    for caveat in hand.caveats:
        explain(caveat, style="yellow")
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
        if values := _both_values(decision, hand.unit):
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
