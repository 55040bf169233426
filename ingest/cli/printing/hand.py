"""One annotated hand, for the terminal."""

from collections.abc import Mapping, Sequence
from typing import Any

from analysis.report.wording import hand_caption, luck, occasion
from analysis.results.hands import ReviewedHand
from ingest.cli.terminal import explain, say


def note_in_words(note: Mapping[str, Any]) -> str:
    parts = (
        note["note"],
        note["tags"] and f"[{', '.join(note['tags'])}]",
        note["ruling"] and f"Verdict: {note['ruling']}.",
        note.get("ticked") and "Ticked off.",
    )
    return " ".join(filter(None, parts))


def print_hand(hand: ReviewedHand, others: Sequence[str], zone: str) -> None:
    """`others` are the other players whose own text of the hand is stored."""
    say(hand.text, style="dim")
    say()
    say(f"Hand #{hand.hand_no}, {hand.player or 'watched only'}, on {hand.room}", style="bold")
    say(hand_caption(hand.game, hand.played_at, zone, hand.net, hand.currency))
    if hand.luck:
        say(luck(**hand.luck))
    if hand.dispute:
        say(f"Flagged: {hand.dispute}.", style="yellow")
    notes = {note["turn"]: note_in_words(note) for note in hand.notes}
    if 0 in notes:
        say(f"Coach: {notes[0]}")
    for decision in hand.decisions:
        when = occasion(hand.game, decision["round"], decision["kind"], decision["cards"])
        labels = [decision["verdict"], decision["leak"], "snow" if decision["snow"] else None]
        say()
        say(
            f"{decision['turn']}. {when}: {decision['action']} ({', '.join(filter(None, labels))})",
            style="bold" if decision["leak"] else None,
        )
        explain(decision["explanation"] or f"Not judged: {decision['reason']}.", indent=2)
        if decision["turn"] in notes:
            engine = f" The engine said: {decision['engine_verdict']}." * bool(
                decision["engine_verdict"]
            )
            say(f"  Coach: {notes[decision['turn']]}{engine}")
    if hand.player and not hand.decisions:
        say("There is no decision to show. If the hand is not yet reviewed, run: standpat review")
    if others:
        say()
        also = f"For the review of {', '.join(others)}, add --player NAME."
        say(f"This is the hand as {hand.player} saw it. {also}", style="yellow")
