"""Finds hands to practise: whole ones, spots in one round, or borderline spots of one leak."""

from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, nullcontext
from itertools import takewhile
from random import Random
from threading import Event
from typing import NamedTuple

from analysis.engine.simulation import Turn
from analysis.errors import StandpatError
from analysis.kernels.table import CALL, FOLD, OVER, RAISE, Choice, stage_of
from analysis.poker.cards import to_mask
from analysis.poker.games import Betting, Game
from analysis.poker.hand import Move
from analysis.poker.starting_hands import REST, group_of
from analysis.poker.typed_table import seat_labels
from analysis.review.decision import FAULTS, Play
from analysis.review.leaks import LEAKS, Fork, leaks_in
from analysis.review.values import scale_of
from analysis.strategy.lines import betting_moves
from analysis.study.practice_hand import PracticeHand

# A spot is borderline if its wrong play is a fault that costs at most this many big bets.
MOST_LOSS = 0.6
# The baseline must make a spot's right play this often.
_PLAINLY = 0.8
_MOST_DEALS, _READY = 1500, 3

# Each leak has the play of a player who has it, and the play that they pass over.
_BETS = {
    "chasing": (CALL, FOLD),
    "paying-off": (CALL, FOLD),
    "over-folding": (FOLD, CALL),
    "loose-entry": (CALL, FOLD),
    "tight-entry": (FOLD, CALL),
    "limping": (CALL, RAISE),
    "missed-value": (CALL, RAISE),
    "over-betting": (RAISE, CALL),
    "bet-sizing": (RAISE, RAISE),
}
# For each leak at a draw, this is how many more cards its player draws than the other play.
_EXTRA_CARDS = {"over-drawing": 1, "under-drawing": -1, "wrong-hold": 0}


class Focus(NamedTuple):
    game: Game
    players: int = 6
    seat: str | None = None
    # Betting round r is stage 2r, and the draw after it 2r + 1.
    stage: int | None = None
    leak: str | None = None
    betting: Betting = Betting.LIMIT
    # These two are text, as in a `LineSpot`.
    stacks: str = ""
    prizes: str = ""
    # With a leak, only these `Holding`s are dealt. Empty allows any.
    holdings: tuple[str, ...] = ()

    @property
    def is_of_spots(self) -> bool:
        return self.stage is not None or self.leak is not None


class _Dilemma(NamedTuple):
    """The leak's play and the other play, as `PracticeHand.play` takes them."""

    habit: Turn
    other: Turn


def next_hand(focus: Focus, rng: Random, stopped: Callable[[], bool] = bool) -> PracticeHand:
    """Deals a hand up to the hero's first turn. A leak's play is right in half of its spots."""
    labels, habit_is_right = seat_labels(focus.players), rng.random() < 0.5
    # Where neither straights nor suits count, the lowest cards are always the ones to keep.
    rankings = [side.ranking for side in focus.game.ways_to_win]
    if focus.leak == "wrong-hold" and not any(
        r.straights_count or r.suits_must_differ for r in rankings
    ):
        habit_is_right = True
    habit_is_right &= focus.leak != "bet-sizing"
    habit_is_right &= not (focus.leak == "wrong-hold" and focus.game.deal.board)
    seats = [labels.index(focus.seat)] if focus.seat else range(focus.players)
    stages = _stages(focus)
    for tried in takewhile(lambda _: not stopped(), range(_MOST_DEALS)):
        # With some kinds of hand the habit is never right, or never costs much.
        if tried == _MOST_DEALS // 2:
            focus = focus._replace(holdings=())
        hand = PracticeHand(
            focus.game,
            focus.players,
            rng.getrandbits(48),
            focus.betting,
            focus.stacks,
            focus.prizes,
        )
        hand.is_one_spot, table = focus.is_of_spots, hand.table
        # For a leak, any allowed seat may reach the spot. Otherwise one is picked at random.
        wanted = seats if focus.leak else [rng.choice(seats)]
        while table.phase != OVER and stage_of(table) <= stages[-1]:
            if not any(table.live >> seat & 1 for seat in wanted):
                break
            if table.turn in wanted and stage_of(table) in stages:
                hand.hero = int(table.turn)
                if not focus.leak or _is_near_the_line(hand, focus, habit_is_right, rng):
                    return hand
            hand.playing.take(hand.playing.habitual_choice())
    raise StandpatError(
        f"No such spot came up in {_MOST_DEALS:,} hands. Choose another seat, round or table size."
    )


def stages_of(leak: str | None, game: Game) -> list[int]:
    """Returns the stages in which the leak can show, or all stages if there is no leak."""
    if not leak:
        return sorted([*range(0, 2 * game.deal.rounds, 2), *stages_of("wrong-hold", game)])
    if leak in _EXTRA_CARDS:
        return [2 * street + 1 for street in game.deal.draws_after]
    moves = {FOLD: Move.FOLD, CALL: Move.CALL, RAISE: Move.RAISE}
    habit, other = (Play(moves[option]) for option in _BETS[leak])
    return [
        2 * street
        for street in range(game.deal.rounds)
        if any(
            LEAKS[leak].covers(Fork(street, needs, habit, other))
            for needs in (False, game.deal.draws_left(street) > 0)
        )
    ]


def leaks_of(game: Game, betting: Betting) -> list[str]:
    """Returns the leaks that can show in that game."""
    return [leak for leak in leaks_in(not betting.pot_share) if stages_of(leak, game)]


def _stages(focus: Focus) -> list[int]:
    if focus.stage is not None:
        return [focus.stage]
    return stages_of(focus.leak, focus.game) if focus.leak else [0]


def _is_near_the_line(hand: PracticeHand, focus: Focus, habit_is_right: bool, rng: Random) -> bool:
    table, leak = hand.table, str(focus.leak)
    # Nobody needs to practise the worst hands.
    if not table.street and group_of(hand.game, hand.held) == REST:
        return False
    # All sizes of a bet are added up, to see whether the baseline has one clear play.
    shares, by_code = hand.shares(), Counter[int]()
    for turn, share in shares.items():
        by_code[_code(turn)] += round(100 * share)
    usual, often = next(iter(by_code.most_common(1)), (0, 0))
    if often < 100 * _PLAINLY:
        return False
    find = _draws if hand.is_drawing else _bets
    if not (dilemma := find(hand, leak, usual, habit_is_right, rng)):
        return False
    right, wrong = dilemma if habit_is_right else dilemma[::-1]
    missed = hand.grade(wrong)
    if focus.holdings and missed.holding not in focus.holdings:
        return False
    most = MOST_LOSS * scale_of((missed.pot or 0) + hand.owed, hand.in_limit)
    if missed.verdict not in FAULTS or (missed.loss or 0) > most:
        return False
    if not hand.is_drawing:
        habit, other = (Play(betting_moves(table)[_code(turn)]) for turn in dilemma)
        if not LEAKS[leak].covers(Fork(missed.street, bool(missed.cards_needed), habit, other)):
            return False
    is_that_leak = habit_is_right or missed.leak == leak
    return is_that_leak and hand.grade(right).verdict not in FAULTS


def _code(turn: Turn) -> int:
    return turn.code if isinstance(turn, Choice) else turn


def _bets(
    hand: PracticeHand, leak: str, usual: int, habit_is_right: bool, _: Random
) -> _Dilemma | None:
    table, options = hand.table, _BETS[leak]
    # First in, the way to play a hand is to raise.
    if FOLD in options and not table.street and not table.entered:
        options = (RAISE, FOLD) if options[1] == FOLD else (FOLD, RAISE)
    shares = hand.shares()
    turns = sorted((turn for _, turn in hand.bets().values()), key=lambda t: -shares.get(t, 0))
    habits, others = ([turn for turn in turns if _code(turn) == option] for option in options)
    if not (habits and others and usual == options[not habit_is_right]):
        return None
    # Of two sizes, the habit is the one that the baseline uses least.
    habit = habits[-1] if habits == others else habits[0]
    return _Dilemma(habit, others[0]) if habit != others[0] else None


def _draws(
    hand: PracticeHand, leak: str, usual: int, habit_is_right: bool, rng: Random
) -> _Dilemma | None:
    wrong_count = usual + _EXTRA_CARDS[leak] * (-1 if habit_is_right else 1)
    if not 0 <= wrong_count < hand.game.cards:
        return None
    right, wrong = map(hand.best_hold, (usual, wrong_count))
    if leak == "wrong-hold" and hand.game.deal.board:
        near = [hold for hold in hand.holds(usual) if (hold ^ right).bit_count() == 2]
        return _Dilemma(rng.choice(near), right) if near and not habit_is_right else None
    if leak == "wrong-hold":
        # The habit is to keep the lowest ranks, whatever they may make or clash with.
        by_rank = {card // 4: card for card in hand.held}
        low = sorted(by_rank.values(), key=hand.game.ranking.height)[: hand.game.cards - usual]
        is_plain = {card // 4 for card in low} == {
            card // 4 for card in hand.held if right >> card & 1
        }
        near = [hold for hold in hand.holds(usual) if (hold ^ right).bit_count() == 2]
        if not usual or len(low) != right.bit_count() or is_plain != habit_is_right:
            return None
        wrong = rng.choice(near) if is_plain else to_mask(low)
    return _Dilemma(right, wrong) if habit_is_right else _Dilemma(wrong, right)


def _at_once() -> AbstractContextManager[Callable[[], None]]:
    return nullcontext(lambda: None)


class Dealing:
    """Keeps a few hands ready, so that the user need not wait for the next."""

    def __init__(
        self,
        focus: Focus,
        seed: int | None = None,
        in_turns: Callable[[], AbstractContextManager[Callable[[], None]]] = _at_once,
    ) -> None:
        """`in_turns` shares the CPU: it yields a function that blocks until dealing may go on."""
        self.focus, self._rng = focus, Random(seed)
        self._in_turns = in_turns
        self._dealer, self._stopped = ThreadPoolExecutor(1), Event()
        self._ready = deque(self._dealer.submit(self._deal) for _ in range(_READY))

    def take(self, timeout: float | None = None) -> PracticeHand | None:
        """Returns the next hand, or None if none is ready within `timeout` seconds."""
        if not wait([self._ready[0]], timeout).done:
            return None
        self._ready.append(self._dealer.submit(self._deal))
        return self._ready.popleft().result()

    def stop(self) -> None:
        self._stopped.set()

    def _deal(self) -> PracticeHand:
        with self._in_turns() as wait_for_a_turn:

            def is_stopped() -> bool:
                wait_for_a_turn()
                return self._stopped.is_set()

            hand = next_hand(self.focus, self._rng, is_stopped)
            # This loads the review, so that the answer is graded at once.
            wait_for_a_turn()
            hand.grade(hand.playing.habitual_choice())
        return hand
