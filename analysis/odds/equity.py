"""Each player's share of the pot, with draws to come and no more betting.

The hold is always kept. Before the last draw, a drawer also keeps the other cards that win the most
against the way that the others' hands turn out, and stands pat once no draw does better. Against
one known pat hand that is drawing until ahead. Nobody sees or reacts to another's draws.
With a board, those choices are for the hand's own half. In stud, hands are dealt up to seven cards.
"""

from collections.abc import Sequence
from itertools import groupby
from math import comb, prod
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.errors import StandpatError
from analysis.kernels.compiler import kernel
from analysis.kernels.omaha import omaha_standings, standings_of
from analysis.kernels.ranking_tables import Floats, Masks, ranking_table
from analysis.kernels.seeds import branch, random_cards
from analysis.kernels.shapes import (
    HOLD_SHAPES,
    MAX_CARDS,
    all_catches,
    count_bits,
    shape_of,
    shapes_of,
)
from analysis.margins import Z95
from analysis.poker.games import Game, Side
from analysis.strategy.showdowns import qualifying_places

# These two are keyed by `Game.only_draws`. Other games' hands take about ten times as long to rank.
_MOST_ERROR = {True: 0.001, False: 0.002}
_MOST_ENUMERATED = {True: 3_000_000, False: 500_000}
_DEALS_AT_ONCE = 50_000
_DEALS_FOR_A_PLAN = 20_000
_FEWEST_THAT_FIT = 20
# More catches than this make no difference to a plan, and take seconds.
_MOST_CATCHES = 200_000


class Plan(NamedTuple):
    # The share of the pot that a whole hand is worth, indexed by its shape.
    worth: Floats
    # What a hold is worth, indexed by the number of draws left less one, and by shape.
    holds: Floats


class Equity(NamedTuple):
    shares: list[float]
    # Each player's share of each half. A half that nobody qualifies for counts for nobody.
    by_side: list[list[float]]
    # Each player's chance of winning the whole pot.
    scoops: list[float]
    exact: bool
    # The largest half-width of a 95% interval among all these figures.
    error: float
    deals: int


class _Deals(NamedTuple):
    """Many outcomes of the draws. Cards are indexed by player, with any board last, and by deal."""

    bases: Masks
    hands: Masks
    # The cards that are out of the deck.
    gone: Masks
    weights: Floats

    def chosen(self, which: Masks) -> "_Deals":
        bases, hands = self.bases.take(which, axis=1), self.hands.take(which, axis=1)
        return _Deals(bases, hands, self.gone[which], self.weights[which])


def equity(
    game: Game, holds: Sequence[Masks], draws: int, dead: int = 0, seed: int = 0, board: int = 0
) -> Equity:
    """Returns the equities, given each player's possible holds. A whole hand stands pat."""
    if len(holds) * game.cards + game.deal.board + dead.bit_count() > 52:
        raise StandpatError("The deck is too small for so many hands and dead cards.")
    # A board is dealt like one more hand, which draws only once.
    boards = [np.array([board])] if game.deal.board else []
    showdown = _Showdown(game, [*holds, *boards], draws, dead)
    if showdown.can_be_enumerated():
        deals = showdown.play(None, 1)
        shares, scoops, *sides = (_figures(game, deals.hands) @ deals.weights).tolist()
        return Equity(shares, sides, scoops, True, 0.0, len(deals.weights))
    rng, sums, count = np.random.default_rng(seed), np.zeros((2, 1, 1)), 0
    while True:
        figures = _figures(game, showdown.play(rng, _DEALS_AT_ONCE).hands)
        sums = sums + np.array([figures.sum(axis=2), np.einsum("fpd,fpd->fp", figures, figures)])
        count += figures.shape[2]
        mean, square = sums / count
        # The rule of three keeps a share that was never seen from looking certain.
        reached = max(Z95 * np.sqrt(max((square - mean**2).max(), 0) / count), 3 / count)
        if reached <= _MOST_ERROR[game.only_draws]:
            shares, scoops, *sides = mean.tolist()
            return Equity(shares, sides, scoops, False, float(reached), count)


def _figures(game: Game, hands: Masks) -> Floats:
    """Returns the pot share, whether it is a scoop, and each half's share, by player and deal."""
    shares, *sides = shares_of(game, hands)
    return np.array([shares, shares == 1, *(sides if len(sides) > 1 else ())])


@kernel
def _best_of_seven(hands: Masks, places: NDArray[np.int16]) -> NDArray[np.int16]:
    best = np.full(len(hands), np.iinfo(np.int16).max, np.int16)
    for at in range(len(hands)):
        firsts = hands[at]
        while firsts:
            six, seconds = hands[at] ^ firsts & -firsts, firsts & firsts - 1
            firsts = seconds
            while seconds:
                best[at] = min(best[at], places[shape_of(six ^ seconds & -seconds)])
                seconds &= seconds - 1
    return best


def shares_of(game: Game, hands: Masks) -> list[Floats]:
    """What `pots.settle` gives, for many showdowns at once: of the pot, and then of each side.

    The last row of `hands` is the board, in a game that has one.
    """
    board, hands = hands[-1], hands[:-1] if game.deal.board else hands
    shapes = None if game.deal.stud else np.array([shapes_of(each) for each in hands])

    def won(side: Side) -> Floats:
        table = ranking_table(side.ranking, min(game.cards, MAX_CARDS))
        if side.with_board:
            found = np.array([standings_of(omaha_standings(), each, board) for each in hands])
        elif shapes is None:
            found = np.array([_best_of_seven(each, table.by_shape) for each in hands])
        else:
            found = table.by_shape[shapes]
        best = (found == found.min(axis=0)) & (found < qualifying_places(game, side))
        return np.asarray(best / np.maximum(best.sum(axis=0), 1))

    sides = [won(side) for side in game.sides]
    parts: Floats = np.sum(sides, axis=0)
    claimed = parts.sum(axis=0).round()
    if claimed.all():
        return [parts / claimed, *sides]
    rest = won(game.without_a_qualifier) if game.without_a_qualifier else 1 / len(hands)
    return [np.where(claimed > 0, parts / np.maximum(claimed, 1), rest), *sides]


@kernel
def _deal_at_random(
    hands: Masks, player: int, gone: Masks, size: int, dead: int, seed: int
) -> None:
    for at in range(len(gone)):
        count = size - count_bits(hands[player, at])
        if count:
            # When the deck runs out, the discards are shuffled back in.
            if count_bits(gone[at]) + count > 52:
                gone[at] = dead
                for other in range(len(hands)):
                    gone[at] |= hands[other, at]
            cards = random_cards(count, gone[at], branch(seed, at))
            hands[player, at] |= cards
            gone[at] |= cards


class _Showdown:
    def __init__(self, game: Game, holds: Sequence[Masks], draws: int, dead: int) -> None:
        self._game, self._draws, self._dead = game, draws, dead
        known = [int(hold[0]) if len(hold) == 1 else 0 for hold in holds]
        self._known = dead | sum(known)
        self._holds = [
            h if k else h[h & self._known == 0] for h, k in zip(holds, known, strict=True)
        ]
        self._needs = [game.cards - int(hold[0]).bit_count() for hold in holds]
        if not all(map(len, self._holds)):
            raise StandpatError("Every hand of a range has a card that is dead or in another hand.")
        self._players = len(holds) - bool(game.deal.board)
        self._drawers = [player for player in range(self._players) if self._needs[player]]
        # Each turn is the player who is dealt cards, and the number of draws left after that.
        self._turns = [(p, left) for left in range(max(draws, 1))[::-1] for p in self._drawers]
        if game.deal.board and self._needs[-1]:
            self._turns.append((self._players, 0))
        self._plans: dict[int, Plan] = {}
        # Each plan is a best reply to the hands that the others made with their previous plans.
        for _ in range(min(len(self._drawers), 2) if draws > 1 else 0):
            hands = self.play(np.random.default_rng(0), _DEALS_FOR_A_PLAN).hands
            self._plans = {player: self._plan(player, hands) for player in self._drawers}

    def _plan(self, player: int, hands: Masks) -> Plan:
        holds = self._holds[player]
        game = self._game.without_the_board
        worth = worth_against(game, [*hands[:player], *hands[player + 1 : self._players]])
        return make_plan(game, holds, self._known, worth, self._draws)

    def can_be_enumerated(self) -> bool:
        held = sum(self._game.cards - need for need in self._needs)
        unseen, ways = 52 - self._dead.bit_count() - held, prod(map(len, self._holds))
        for need in (self._needs[player] for player, _ in self._turns):
            ways, unseen = ways * comb(max(unseen, 0), need), unseen - need
        # Every way to deal so many cards is listed first, whatever is dead.
        listed = comb(52, max(self._needs))
        most = _MOST_ENUMERATED[self._game.only_draws]
        return 0 < ways <= most and listed <= 6 * most

    def play(self, rng: np.random.Generator | None, count: int) -> _Deals:
        """Plays `count` random deals or, with no generator, every possible deal."""
        deals = self._start(rng, count)
        for left, turns in groupby(self._turns, key=itemgetter(1)):
            for player, _ in turns:
                if rng:
                    seed, size = int(rng.integers(2**62)), self._game.cards
                    _deal_at_random(deals.hands, player, deals.gone, size, self._dead, seed)
                else:
                    deals = self._deal_every_way(deals, player)
            for player, plan in self._plans.items() if left else ():
                discard(deals.hands[player], deals.bases[player], plan.worth, plan.holds[left - 1])
        return deals

    def _start(self, rng: np.random.Generator | None, count: int) -> _Deals:
        if rng:
            bases = np.array([hold[rng.integers(len(hold), size=count)] for hold in self._holds])
        else:
            bases = np.array([grid.ravel() for grid in np.meshgrid(*self._holds)])
        # Dropping the deals in which two ranges want one card leaves the rest equally likely.
        held = np.bitwise_or.reduce(bases)
        fit = np.flatnonzero(bases.sum(axis=0) == held)
        if len(fit) < (_FEWEST_THAT_FIT if rng else 1):
            raise StandpatError("These ranges need the same cards. Widen one, or take one out.")
        weights = np.full(len(held), 1 / len(fit))
        return _Deals(bases, bases, held | self._dead, weights).chosen(fit)

    def _deal_every_way(self, deals: _Deals, player: int) -> _Deals:
        needs = self._game.cards - np.bitwise_count(deals.hands[player])
        parents, catches = [], []
        for need in np.unique(needs).tolist():
            rows = np.flatnonzero(needs == need)
            options = all_catches(need, self._known)
            row, option = np.nonzero(deals.gone[rows, None] & options == 0)
            parents.append(rows[row])
            catches.append(options[option])
        parent, catch = np.concatenate(parents), np.concatenate(catches)
        dealt = deals.chosen(parent)
        dealt.hands[player] |= catch
        dealt.gone[:] |= catch
        dealt.weights[:] /= np.bincount(parent)[parent]
        return dealt


def worth_against(game: Game, others: Sequence[Masks]) -> Floats:
    """Returns each shape's share of the pot against samples of the others' final hands.

    It treats the halves of a split pot as independent.
    """

    def wins(side: Side) -> tuple[Floats, Floats]:
        """Returns each shape's chance of taking that side, and that nobody qualifies for it."""
        table, qualify = ranking_table(side.ranking, game.cards), qualifying_places(game, side)
        beats, none = np.ones(len(table.values)), 1.0
        for hands in others:
            held = np.bincount(table.of(hands), minlength=len(beats)) / len(hands)
            beats *= 1 - held.cumsum() + held / 2
            none *= held[qualify:].sum()
        beats[qualify:] = 0
        return beats[table.by_shape], np.where(table.by_shape >= qualify, none, 0.0)

    won, unclaimed = zip(*map(wins, game.sides), strict=True)
    scoops = unclaimed[::-1] if len(won) == 2 else [0.0]
    worth = sum(side * (1 + scoop) for side, scoop in zip(won, scoops, strict=True)) / len(won)
    last_resort = game.without_a_qualifier
    rest = wins(last_resort)[0] if last_resort else 1 / (len(others) + 1)
    return np.asarray(worth + np.prod(unclaimed, axis=0) * rest)


@kernel
def _best_hold(hand: int, base: int, worth: Floats, holds: Floats) -> tuple[int, float]:
    best, most, loose = hand, worth[shape_of(hand)], hand & ~base
    kept = loose
    while kept:
        kept = (kept - 1) & loose
        # The tolerance keeps rounding error from preferring a redraw that is no better than a pat.
        value = holds[shape_of(base | kept)]
        if value > most + 1e-12:
            best, most = base | kept, value
    return best, most


@kernel
def _weigh_holds(bases: Masks, catches: Masks, worth: Floats, later: Floats, now: Floats) -> None:
    """Each hold is worth the mean of the whole hands that it can become."""
    counts: NDArray[np.int64] = np.zeros(len(now), np.int64)
    for base in bases:
        for catch in catches:
            if not catch & base:
                value, kept = _best_hold(base | catch, base, worth, later)[1], catch
                while kept:
                    kept = (kept - 1) & catch
                    shape = shape_of(base | kept)
                    now[shape] += value
                    counts[shape] += 1
    now /= np.maximum(counts, 1)


def make_plan(game: Game, bases: Masks, dead: int, worth: Floats, draws: int) -> Plan:
    """Works out what to keep at each draw.

    `bases` are the possible first holds, all of one size.
    """
    bases = bases[np.unique(shapes_of(bases), return_index=True)[1]]
    catches = all_catches(game.cards - int(bases[0]).bit_count(), dead)
    if len(catches) > _MOST_CATCHES:
        catches = np.random.default_rng(0).choice(catches, _MOST_CATCHES, replace=False)
    holds = np.zeros((draws, HOLD_SHAPES))
    for left in range(1, draws):
        _weigh_holds(bases, catches, worth, holds[left - 1], holds[left])
    return Plan(worth, holds[1:])


@kernel
def discard(hands: Masks, bases: Masks, worth: Floats, holds: Floats) -> None:
    """Replaces each hand with the hold that the plan keeps of it."""
    for at in range(len(hands)):
        hands[at] = _best_hold(hands[at], bases[at], worth, holds)[0]
