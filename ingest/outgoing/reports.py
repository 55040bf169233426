"""Gather a player's leak report from the database."""

from collections.abc import Iterable, Iterator

from analysis.errors import StandpatError
from analysis.report.document import Example, Report, render
from analysis.report.frames import frames_of, story_of, up_to
from analysis.review.costs import CostlyHand, LeakReport
from analysis.review.decision import FAULTS, USUALLY
from analysis.zones import today
from ingest.outgoing.masking import masked_notes
from ingest.replaying import replay_of
from ingest.store.database import Database
from ingest.store.homework import homework
from ingest.store.leaks import costly_hands, leak_report
from ingest.store.listing import WORST_FIRST, ListedHand, list_hands
from ingest.store.notes import list_notes
from ingest.store.one_hand import reviewed_hand
from ingest.store.selection import Selection
from ingest.store.sessions import sessions_and_graphs

_EXAMPLES_A_LEAK, _QUESTIONS, _MOST_NOTES = 2, 4, 30


def report_text(database: Database, selection: Selection, form: str, *, masked: bool) -> str:
    """In "html" or "markdown". If `masked`, it has no opponent's name and no hand's number."""
    leaks = leak_report(database, selection)
    if not leaks.hands:
        advice = "Check the filters." if selection.described() else "Import their hands first."
        advice = "Run: standpat review" if leaks.unreviewed_hands else advice
        raise StandpatError(f"{selection.player} has no priced hand to report on. {advice}")
    played, graphs = sessions_and_graphs(database, selection)
    priced = [session for session in played.sessions if session.priced_hands] or played.sessions
    total = max(played.totals, key=lambda total: total.priced_hands)
    examples = {
        leak: [_example(database, hand, masked) for hand in hands]
        for leak, hands in _to_show(database, selection, leaks)
    }
    shown = {(example.room, example.hand_no) for some in examples.values() for example in some}
    worst = list_hands(database, selection, WORST_FIRST, 4 * _QUESTIONS + len(shown)).hands
    notes = list_notes(database, selection)
    latest = notes[:_MOST_NOTES]
    report = Report(
        filters=selection.described(),
        zone=selection.zone,
        written=today(selection.zone),
        masked=masked,
        leaks=leaks,
        first_day=min(session.start for session in priced),
        last_day=max(session.end for session in priced),
        total=total,
        other_totals=[other for other in played.totals if other is not total],
        graph=graphs[total.currency],
        examples=examples,
        notes=masked_notes(database, selection, latest) if masked else latest,
        notes_left_out=max(len(notes) - _MOST_NOTES, 0),
        homework=homework(database, selection),
        quiz=_quiz(
            _example(database, h, masked)
            for h in worst
            if h.leak and (h.room, h.hand_no) not in shown
        ),
    )
    return render(report, form)


def _to_show(
    database: Database, selection: Selection, leaks: LeakReport
) -> Iterator[tuple[str, list[CostlyHand]]]:
    """Hands of each clear leak on page one, or else of the costliest that has a real mistake."""
    clear = [leak for leak in leaks.leaks[:3] if leak.significant]
    for leak in clear or leaks.leaks[:1]:
        hands = costly_hands(database, selection, leak.id, 10)
        if faults := [hand for hand in hands if hand.verdict in FAULTS]:
            yield leak.id, faults[: _EXAMPLES_A_LEAK + (len(clear) == 1)]


def _quiz(candidates: Iterable[Example]) -> list[Example]:
    """Questions on which the baseline and the play-outs agree, with answers as varied as can be."""
    sure = [
        example
        for example in candidates
        for option in example.decision["options"]
        if option["action"] == example.decision["best_action"]
        and option["baseline_share"] >= USUALLY
    ]
    answers = [example.decision["best_action"].partition(",")[0] for example in sure]
    order = sorted(range(len(sure)), key=lambda at: answers[:at].count(answers[at]))
    return sorted((sure[at] for at in order[:_QUESTIONS]), key=lambda example: example.played_at)


def _example(database: Database, listed: CostlyHand | ListedHand, masked: bool) -> Example:
    hand = reviewed_hand(database, listed.hand_no, listed.player, listed.room)
    decision = next(d for d in hand.decisions if d["step"] == listed.step)
    frames = frames_of(replay_of(hand.text), listed.player, masked=masked)
    so_far = up_to(frames, decision["step"])
    return Example(
        room=hand.room,
        hand_no=hand.hand_no,
        game=hand.game,
        played_at=hand.played_at,
        frame=so_far[-1],
        story=story_of(hand.game, so_far),
        decision=decision,
    )
