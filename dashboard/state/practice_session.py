"""A practice session: the current hand, the cards marked to discard, and unsaved answers."""

from threading import Lock
from uuid import uuid4

from analysis.engine.simulation import Turn
from analysis.poker.cards import to_mask
from analysis.poker.lines import letter_for
from analysis.results.practice import PracticeSpot
from analysis.results.selection import Selection
from analysis.review.decision import Decision
from analysis.study.answered_spots import spot_to_store
from analysis.study.practice_hand import PracticeHand
from analysis.study.practice_spots import Dealing, Focus
from analysis.zones import utc_now
from dashboard.widgets.keypad import ENTER
from ingest.workspace import Workspace


class PracticeSession:
    def __init__(self, workspace: Workspace, focus: Focus, whose: Selection) -> None:
        self._workspace, self.focus, self.whose = workspace, focus, whose
        # The lock is needed because a superseded run of the page briefly overlaps the new one.
        self._dealing, self._lock = Dealing(focus, in_turns=workspace.in_turns), Lock()
        self._hand: PracticeHand | None = None
        self.thrown: set[int] = set()
        # This token changes with each turn, so that a double key press cannot answer the next turn.
        self.turn = uuid4().hex
        # The step of the decision that the user has clicked.
        self.looking_at: int | None = None
        self._unsaved: list[tuple[Decision, PracticeSpot]] = []

    def hand_on_view(self, timeout: float) -> PracticeHand | None:
        """Returns the current hand, or None if none is dealt within `timeout` seconds."""
        with self._lock:
            self._hand = self._hand or self._dealing.take(timeout)
            return self._hand

    def stop(self) -> None:
        self._dealing.stop()
        self.save()

    def press(self, key: str, turn: str) -> None:
        if turn != self.turn or not (hand := self._hand):
            return
        if hand.is_over:
            if key == ENTER:
                self._hand, self.turn, self.looking_at = None, uuid4().hex, None
        elif not hand.is_drawing:
            bets = hand.bets()
            if letter := letter_for(key, bets):
                self._play(hand, bets[letter][1])
        elif key == ENTER:
            self._play(hand, to_mask({*hand.held} - self.thrown))
        elif key.isdecimal() and 0 < int(key) <= len(hand.held):
            self.thrown ^= {hand.held[int(key) - 1]}

    def look_at(self, step: str) -> None:
        self.looking_at = int(step)

    def _play(self, hand: PracticeHand, choice: Turn) -> None:
        spot = spot_to_store(hand.replay())
        self._unsaved.append((hand.play(choice), spot))
        self.thrown, self.turn, self.looking_at = set(), uuid4().hex, None

    def save(self) -> None:
        """Stores the unsaved decisions. If that fails, they are kept for the next call."""
        with self._lock:
            if due := [*self._unsaved]:
                game, betting, leak = self.focus.game.id, self.focus.betting, self.focus.leak
                decisions, spots = zip(*due, strict=True)
                self._workspace.study.save_practice(
                    self.whose, game, betting, leak, decisions, utc_now(), spots
                )
                del self._unsaved[: len(due)]
