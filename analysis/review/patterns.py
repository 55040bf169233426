"""The forms of a leak that coaches name. A pattern only labels a cost; it never makes one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from analysis.poker.cards import RANKS, Cards
from analysis.poker.hand import Move
from analysis.review.leaks import LEAKS

# Reports read the patterns' names, and must not wait for Numba, which a Spot loads.
if TYPE_CHECKING:
    from analysis.review.spot import Spot

_DEUCE, _SEVEN, _NINE, _QUEEN = (RANKS.index(rank) for rank in "279Q")


@dataclass(frozen=True, kw_only=True)
class Pattern:
    id: str
    name: str
    leaks: tuple[str, ...]
    # Its arguments are the spot, the move made, and the cards kept if it was a draw.
    matches: Callable[[Spot, Move, Cards], bool]
    # Most patterns speak of low cards, and would mislead where a high hand can win.
    only_lows: bool = True
    # True applies the pattern to games with a board, False to those without, and None to both.
    with_a_board: bool | None = False
    # What a decision is called, where its leak's name would mislead.
    label: str | None = None


def _early_open_without_a_deuce(spot: Spot, move: Move, kept: Cards) -> bool:
    early = spot.game.draws > 1 and spot.first_in and (spot.off_button or 0) >= 2
    return early and not spot.game.ranking.ace_is_low and _DEUCE not in spot.ranks(spot.cards)


def _three_out_of_position(spot: Spot, move: Move, kept: Cards) -> bool:
    in_position = spot.off_button == 0 if spot.street == 0 else spot.acts_last
    return spot.cards_needed >= 3 and not in_position


def _straight_draw(spot: Spot, move: Move, kept: Cards) -> bool:
    return bool(spot.straight_ranks(kept))


def _two_at_the_last_draw(spot: Spot, move: Move, kept: Cards) -> bool:
    return spot.street == spot.game.draws - 1 and spot.cards_needed >= 2


def _rough_draw_against_pat(spot: Spot, move: Move, kept: Cards) -> bool:
    return spot.their_draw == 0 and spot.cards_needed == 1 and spot.ranks(spot.hold)[0] > _SEVEN


def _queen_or_king_badugi(spot: Spot, move: Move, kept: Cards) -> bool:
    ranking = spot.game.ranking
    made = ranking.suits_must_differ and spot.is_pat
    return made and spot.ranks(spot.cards)[0] >= _QUEEN


def _smooth_nine_patted_early(spot: Spot, move: Move, kept: Cards) -> bool:
    top, second, *_ = spot.ranks(spot.cards)
    ranking = spot.game.ranking
    pat = len(kept) == len(spot.cards) and ranking.straights_count and ranking.value(kept)[0] == 0
    return pat and spot.street < spot.game.draws - 1 and top == _NINE and second <= _SEVEN


def _draw_to_one_half(spot: Spot, move: Move, kept: Cards) -> bool:
    _, *others = spot.game.sides
    hold = kept or spot.hold
    badugis = [side.value(hold) for side in others if len(hold) >= 3]
    return any(-cards < 3 for cards, *_ in badugis)


def _checked_after_drawing_fewer(spot: Spot, move: Move, kept: Cards) -> bool:
    if move is not Move.CHECK or spot.my_draw is None or spot.their_draw is None:
        return False
    return spot.my_draw < spot.their_draw


def _wins_only_by_betting(spot: Spot, move: Move, kept: Cards) -> bool:
    return spot.is_weak


def _bluffed(spot: Spot, move: Move, kept: Cards) -> bool:
    return spot.is_weak and not spot.needs_to_improve and not spot.is_pat


def _monster(spot: Spot, move: Move, kept: Cards) -> bool:
    can_wait = not spot.acts_last if move is Move.BET else spot.rounds_left > 0
    return spot.is_a_monster and can_wait


def _broke_a_half(spot: Spot, move: Move, kept: Cards) -> bool:
    return any(
        had and not has for had, has in zip(spot.made(spot.cards), spot.made(kept), strict=True)
    )


def _plays_one_way(spot: Spot, move: Move, kept: Cards) -> bool:
    return bool(spot.halves and spot.halves.is_one_way)


def _folded_a_half(spot: Spot, move: Move, kept: Cards) -> bool:
    return any(spot.made(spot.cards))


PATTERNS = {
    pattern.id: pattern
    for pattern in (
        Pattern(
            id="missed-bluff",
            name="passing up a bluff or a semi-bluff",
            leaks=("missed-value",),
            matches=_wins_only_by_betting,
            only_lows=False,
            with_a_board=None,
            label="Missed bluff",
        ),
        Pattern(
            id="bad-bluff",
            name="bluffing where too few hands fold",
            leaks=("over-betting",),
            matches=_bluffed,
            only_lows=False,
            with_a_board=None,
            label="Bad bluff",
        ),
        Pattern(
            id="fast-play",
            name="betting a monster that wins more by waiting",
            leaks=("over-betting",),
            matches=_monster,
            only_lows=False,
            with_a_board=None,
            label="Fast play",
        ),
        Pattern(
            id="broke-a-half",
            name="breaking a made half",
            leaks=("over-drawing", "wrong-hold"),
            matches=_broke_a_half,
            only_lows=False,
            with_a_board=True,
        ),
        Pattern(
            id="one-way",
            name="playing for one half",
            leaks=("chasing", "paying-off", "over-betting", "under-drawing", "wrong-hold"),
            matches=_plays_one_way,
            only_lows=False,
            with_a_board=True,
        ),
        Pattern(
            id="folded-a-half",
            name="folding a made half",
            leaks=("over-folding",),
            matches=_folded_a_half,
            only_lows=False,
            with_a_board=True,
        ),
        Pattern(
            id="bad-snow",
            name="snowing with the wrong hand",
            leaks=("under-drawing",),
            matches=lambda spot, _, kept: (
                len(kept) == len(spot.cards) and not spot.game.is_pat(kept)
            ),
            only_lows=False,
            label="Bad snow",
        ),
        Pattern(
            id="no-deuce-open",
            name="opening from an early seat without a deuce",
            leaks=("loose-entry",),
            matches=_early_open_without_a_deuce,
        ),
        Pattern(
            id="two-at-last-draw",
            name="still drawing two or more at the last draw",
            leaks=("chasing",),
            matches=_two_at_the_last_draw,
            only_lows=False,
        ),
        Pattern(
            id="three-out-of-position",
            name="drawing three out of position",
            leaks=("loose-entry", "chasing"),
            matches=_three_out_of_position,
            only_lows=False,
        ),
        Pattern(
            id="rough-draw-against-pat",
            name="a rough draw against a pat hand",
            leaks=("chasing",),
            matches=_rough_draw_against_pat,
        ),
        Pattern(
            id="straight-draw",
            name="drawing to a straight",
            leaks=("wrong-hold", "under-drawing"),
            matches=_straight_draw,
        ),
        Pattern(
            id="one-half",
            name="playing for one half, with only a two-card badugi",
            leaks=("loose-entry", "chasing", "wrong-hold", "under-drawing"),
            matches=_draw_to_one_half,
        ),
        Pattern(
            id="queen-king-badugi",
            name="overplaying a queen or king badugi",
            leaks=("over-betting", "paying-off", "under-drawing"),
            matches=_queen_or_king_badugi,
        ),
        Pattern(
            id="smooth-nine-early",
            name="patting a smooth nine early",
            leaks=("under-drawing",),
            matches=_smooth_nine_patted_early,
        ),
        Pattern(
            id="check-after-drawing-fewer",
            name="not betting after drawing fewer",
            leaks=("missed-value",),
            matches=_checked_after_drawing_fewer,
            only_lows=False,
        ),
    )
}


def pattern_of(leak: str, spot: Spot, move: Move, kept: Cards) -> str | None:
    """The first of the leak's patterns that fits, so that none of its cost is named twice."""
    game, has_board = spot.game, spot.game.deal.board > 0
    known = (
        pattern
        for pattern in PATTERNS.values()
        if (game.only_lows or not pattern.only_lows) and pattern.with_a_board in (None, has_board)
    )
    return next((p.id for p in known if leak in p.leaks and p.matches(spot, move, kept)), None)


def fault_name(leak: str, pattern: str | None) -> str:
    """
    >>> fault_name("missed-value", "missed-bluff"), fault_name("chasing", "two-at-last-draw")
    ('Missed bluff', 'Chasing')
    """
    return (pattern and PATTERNS[pattern].label) or LEAKS[leak].name
