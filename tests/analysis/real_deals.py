"""Play many deals with real cards by the shipped strategy: the truth that classes are held against.

All the deals go down the public lines together, so that each line is solved only once.
"""

import numba
import numpy as np

from analysis.kernels.seeds import branch, fraction, random_cards
from analysis.kernels.shapes import count_bits, shape_of, shapes_of
from analysis.kernels.table import DRAWING, MAX_DRAWS, OVER, TABLE, blinds_table, give, playable
from analysis.strategy.baseline import choose, decision_seed, hold_for, row_of, take
from analysis.strategy.shipped import shipped_strategy
from analysis.strategy.showdowns import winnings
from analysis.strategy.slips import SOUND, slip
from analysis.strategy.solver.tree import ROOT, Node, live_seats

# A deal is a row of these, and then each seat's cards. Its result is the hero's, and is added to
# that slot of the totals.
GONE, SEED, HERO, SLOT, CARDS = range(5)
# Fewer deals than this are not worth a solve, and self-play finishes them.
_FEWEST = 24
_NO_NODES, _NO_WEIGHTS = np.zeros(1, Node.DTYPE), np.zeros(0, np.float32)


def new_deals(seats, count, seed):
    deals = np.zeros((count, CARDS + seats), np.int64)
    deals[:, SEED] = np.random.default_rng(seed).integers(2**62, size=count)
    return deals


@numba.njit
def deal_to(deals, seat, size):
    for deal in deals:
        deal[CARDS + seat] = random_cards(size, deal[GONE], branch(deal[SEED], -2 - seat))
        deal[GONE] |= deal[CARDS + seat]


@numba.njit
def _pick(weights, roll):
    chance, option = fraction(roll) * weights.sum(), 0
    while option < len(weights) - 1 and (chance := chance - weights[option]) >= 0:
        option += 1
    return option


@numba.njit
def _with_slips(baseline, slips, table, meant, deal):
    if table.turn == deal[HERO]:
        roll = decision_seed(table, deal[SEED])
        meant = slip(baseline, slips, table, row_of(baseline, table), meant, roll)
    return playable(table, meant)


@numba.njit
def _options_taken(baseline, slips, start, deals, shares):
    taken, tables = np.empty(len(deals), np.int64), np.zeros(1, TABLE)
    tables[0] = start
    for at, deal in enumerate(deals):
        give(tables[0], start.turn, deal[CARDS + start.turn])
        meant = _pick(shares[:, at], decision_seed(start, deal[SEED]))
        taken[at] = _with_slips(baseline, slips, tables[0], meant, deal)
    return taken


def options_taken(line, deals, shares, slips=SOUND):
    """`shares` is by option and deal. The slips are the hero's."""
    return _options_taken(line.baseline, slips, line.table, deals, np.ascontiguousarray(shares))


@numba.njit
def draw_cards(baseline, table, deals, count):
    """The player to act draws to the best hold of that size."""
    for deal in deals:
        cards = deal[CARDS + table.turn]
        if count_bits(deal[GONE]) + count > 52:
            deal[GONE] = 0
            for seat in range(table.seats):
                deal[GONE] |= deal[CARDS + seat] * (table.live >> seat & 1)
        caught = random_cards(count, deal[GONE], decision_seed(table, deal[SEED]))
        hold = hold_for(baseline, cards, shape_of(cards), table.street, count)
        deal[CARDS + table.turn], deal[GONE] = hold | caught, deal[GONE] | caught


@numba.njit
def _finish(players, start, deals, of_shape, nodes, weights, place, totals):
    """By a solve for as long as it has the line, and by self-play after that."""
    (baseline, slips, rival, has_rival), tables = players, np.zeros(1, TABLE)
    for deal in deals:
        tables[0], (number, base), hero = start, place, deal[HERO]
        table = tables[0]
        for seat in range(table.seats):
            if table.live >> seat & 1:
                give(table, seat, deal[CARDS + seat])
        table.gone = deal[GONE]
        while table.phase != OVER and table.live >> hero & 1:
            node, is_rival = nodes[number], has_rival and table.turn != hero
            if node.options and not is_rival:
                classes = node.classes[node.player]
                first = base + of_shape[table.shapes[table.turn], table.street]
                shares = weights[first : base + node.options * classes : classes]
                option = node.code[_pick(shares, decision_seed(table, deal[SEED]))]
            else:
                option = choose(rival if is_rival else baseline, table, deal[SEED])
            option = _with_slips(baseline, slips, table, option, deal)
            if node.options:
                at = min(option - node.code[0], node.options - 1)
                number, base = node.child[at], base + node.offset[at]
            take(baseline, table, option, deal[SEED])
        won = winnings(baseline, table, hero) if table.live >> hero & 1 else 0
        totals[deal[SLOT]] += (won - table.paid[hero]) / table.big_bet


def after_option(line, deals, option):
    """Changes the deals."""
    if line.table.phase == DRAWING and option:
        draw_cards(line.baseline, line.table, deals, option)
    return deals


def shares_of(line, deals):
    return line.shares(shapes_of(deals[:, CARDS + line.table.turn].copy()))


def those_who_take(line, deals, option):
    taken = options_taken(line, deals, shares_of(line, deals))
    return after_option(line, deals[taken == option], option)


class Dealer:
    """Adds up results by slot. `rival` is a table of self-play that all but the hero go by."""

    def __init__(self, slots, rival=None, slips=SOUND, fewest=_FEWEST):
        self.totals, self._rival, self._slips = np.zeros(slots), rival, slips
        self._fewest = fewest
        # How many deals were played, and how many of those were on a line too rare to solve.
        self.played = self.unsolved = 0

    def play(self, line, deals, joining=None):
        """`joining` has, by option, the deals that start after it, and the same from there."""
        joining, table, by_option = joining or {}, line.table, {}
        out = table.live >> deals[:, HERO] & 1 == 0
        if out.any():
            self._finish(line, deals[out])
            deals = deals[~out]
        if table.phase == OVER or len(deals) < self._fewest:
            self.unsolved += len(deals) * bool(table.phase != OVER)
            self._finish(line, deals)
        elif table.street >= MAX_DRAWS - 1 and len(live_seats(table)) == 2:
            self._finish(line, deals, line.point())
        else:
            taken = options_taken(line, deals, self._shares(line, deals), self._slips)
            for option in np.flatnonzero(np.bincount(taken)).tolist():
                by_option[option] = after_option(line, deals[taken == option], option)
        for option in sorted({*by_option, *joining}):
            more, later = joining.get(option, ([], None))
            going = np.concatenate([by_option.pop(option, deals[:0]), *more])
            self.play(line.after(option), going, later)

    def _shares(self, line, deals):
        table, rival = line.table, self._rival
        shapes = shapes_of(deals[:, CARDS + table.turn].copy())
        if rival is None:
            return line.shares(shapes)
        theirs = rival.parts[row_of(rival, table), rival.bucket[shapes, table.street]].T
        return np.where(deals[:, HERO] == table.turn, line.shares(shapes), theirs)

    def _finish(self, line, deals, point=None):
        self.played += len(deals)
        nodes, weights, place = _NO_NODES, _NO_WEIGHTS, ROOT
        if point:
            nodes, weights, place = point.solution.tree.nodes, point.solution.weights, point.place
        has_rival, of_shape = self._rival is not None, line.game.classes.of_shape
        players = line.baseline, self._slips, self._rival if has_rival else line.baseline, has_rival
        _finish(players, line.table, deals, of_shape, nodes, weights, tuple(place), self.totals)


def results_by_deal(game, seats, count, **players):
    """The hero's big bets per 100 from each deal, played from every seat to cancel its luck.

    Also the share of the hands that self-play finished.
    """
    deals, dealer = new_deals(seats, count, 0), Dealer(count, **players)
    for seat in range(seats):
        deal_to(deals, seat, game.cards)
    deals[:, SLOT] = np.arange(count)
    deals = deals.repeat(seats, axis=0)
    deals[:, HERO] = np.arange(len(deals)) % seats
    dealer.play(shipped_strategy(game).follow(blinds_table(game.deal, [1000] * seats)), deals)
    return 100 * dealer.totals / seats, dealer.unsolved / dealer.played
