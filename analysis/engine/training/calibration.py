"""Measure a committee's errors: play its options out, and fit the errors to what it got wrong."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from analysis.engine.evaluation import NOTHING, OWN, evaluate
from analysis.engine.networks import Committee
from analysis.engine.playing import Choices, choices_of, choose, deal_all, play_out, take_all
from analysis.engine.styles import Styles, random_styles
from analysis.engine.training.deals import Deals
from analysis.engine.training.openings import opening_tables
from analysis.kernels.ranking_tables import Floats
from analysis.kernels.records import Records, new_record
from analysis.kernels.sizes import random_size
from analysis.kernels.table import DRAWING, MAX_SEATS, OPTIONS, OVER, RAISE, STAGES, Choice, Table
from analysis.margins import Z95
from analysis.strategy.holds import Ints

# There are two sets of play-outs, each from its own range. Their difference measures sampling
# error.
SETS, _DEALS = 2, 500
# Each action filters deals out, so this many times as many are tracked as are played out.
_SPARE = 2
_COVERED = 0.95
# Misses are fitted to Student's t with these degrees of freedom, so that one wild miss does not
# widen its whole stage.
_FREEDOM = 5
# `Checks.noise` caps one gap's effect on its stage at the first number, and gives a check's own gap
# the second as its weight.
_MOST_TIMES, _OWN_GAP = 30, 0.25
# If the two sets differ by more than this, in the values' scale, a range has shrunk to a few deals
# and the check is dropped. Such checks would inflate the sampling error, and so excuse real misses.
_APART = 0.35
# In the hands that are measured: how often the player is weak, how often they take a random option,
# and how often the opponents are weak with known styles.
_WEAK, _DEVIATIONS, _READ = 0.6, 0.03, 0.3
# In big-bet games, a player who might bet a non-standard size does so this often.
_ODD_SIZES = 0.15
# A bet of more than this many pots counts as an overbet.
_OVERBET = 2
# Beside the usual play, at most this many of a decision's options are played out.
_MOST_OPTIONS = 2
# Most decisions are first ones with junk, so fewer of those are played out.
_FIRST_ROUND_SHARE = 0.25


class Trial(NamedTuple):
    """One of a player's decisions, and the deals that it may be in."""

    table: Records[Table]
    # The styles at the table, if the opponents are weak.
    styles: Styles | None
    sets: Sequence[Deals]
    deals: int
    # A random size of raise to try beside the standard ones, or NOTHING.
    own: Ints


def trials_in(
    committee: Committee,
    opening: Table,
    seed: int,
    *,
    deals: int,
    deviation_rate: float = 0,
    is_weak: bool = False,
    is_read: bool = False,
) -> Iterator[Trial]:
    """Plays one hand, and stops at each decision of one seat."""
    random, table = np.random.default_rng(seed), np.array([opening])
    seat, seeds = int(random.integers(table["seats"][0])), random.integers(2**62, size=1)
    played, is_own_seat = random_styles(random, MAX_SEATS), np.arange(MAX_SEATS)[:, None] == seat
    styles: Styles | None = played * ~is_own_seat if is_read else None
    played *= np.where(is_own_seat, is_weak, is_read)
    deal_all(committee.cards.hand_size, table, seeds)
    cards = int(table["cards"][0, seat])
    sets = [
        Deals(committee, opening, seat, cards, count=_SPARE * deals, seed=each, styles=styles)
        for each in random.integers(2**62, size=SETS).tolist()
    ]
    while table["phase"][0] != OVER and table["live"][0] >> seat & 1:
        is_own, is_a_draw = table["turn"][0] == seat, table["phase"][0] == DRAWING
        now = new_record(Table, table[0])
        for each in sets:
            each.see_board(now)
        has_sizes = now.pot_share and not is_a_draw
        own = np.array([random_size(now, int(random.integers(2**62))) if has_sizes else NOTHING])
        found = evaluate(committee, table, own=own)
        choice = choose(found, table, seeds, played[None])
        if has_sizes and deviation_rate and random.random() < _ODD_SIZES * found.sole_share[0]:
            choice = choices_of(found, np.array([OWN]))
        if is_own:
            yield Trial(table.copy(), styles, sets, deals, own)
            if random.random() < deviation_rate:
                option = random.choice(np.flatnonzero(~np.isnan(found.sound.values[0, :OPTIONS])))
                choice = choices_of(found, np.array([option]))
        taken = int(choice.options[0])
        chips = int(choice.chips[0] or found.chips[0, taken])
        take_all(table, choice, seeds)
        for each in sets:
            if is_own and is_a_draw:
                each.see_own_draw(int(choice.holds[0]), int(table["cards"][0, seat]))
            else:
                each.see(Choice(taken if is_a_draw else min(taken, RAISE), chips))


def played_out(committee: Committee, trial: Trial, options: Ints, seed: int) -> Floats:
    """Returns the results in big bets, by set, option and deal.

    Every option meets the same cards.
    """
    deals = np.stack([np.asarray(each.some(trial.deals)) for each in trial.sets])
    tables = np.repeat(deals[:, None], len(options), axis=1)
    seeds = np.random.default_rng(seed).integers(2**62, size=deals.shape)[:, None]
    found = evaluate(committee, trial.table, own=trial.own)
    seeds, *taken = (
        np.broadcast_to(each, tables.shape).flatten()
        for each in (seeds, options[:, None], found.holds.T[options], found.chips.T[options])
    )
    [table], playing = np.asarray(trial.table), tables.ravel()
    take_all(playing, Choices(*taken), seeds)
    styles = None if trial.styles is None else np.tile(trial.styles, (len(playing), 1, 1))
    results = play_out(committee, playing, seeds, styles)[:, table["turn"]]
    paid = table["paid"][table["turn"]] / table["unit"]
    values: Floats = results.reshape(tables.shape) + paid
    return values


class Checks(NamedTuple):
    """The gains over its usual play that the committee predicted, and those that play-outs gave."""

    stage: Ints
    stated: Floats
    # `terms` is indexed by gain and error term, and `measured` by gain and set.
    terms: Floats
    measured: Floats
    # The variance that each mean of play-outs would have, if its deals were independent.
    spread: Floats

    @property
    def misses(self) -> Floats:
        misses: Floats = self.measured.mean(axis=1) - self.stated
        return misses

    @property
    def noise(self) -> Floats:
        """The variance of each mean of play-outs.

        Deals repeat, which adds to `spread`. The gap between the sets shows by how much, for the
        stage and, more roughly, for this one.
        """
        own, spread = self.measured.var(axis=1, ddof=1) / SETS, self.spread + 1e-6
        sums = np.bincount(self.stage, np.minimum(own / spread, _MOST_TIMES))
        times = sums / np.maximum(np.bincount(self.stage), 1)
        noise: Floats = (1 - _OWN_GAP) * times[self.stage] * spread + _OWN_GAP * own
        return noise

    def trusted(self) -> "Checks":
        agree = np.ptp(self.measured, axis=1) < _APART * np.sqrt(self.terms[:, 1])
        return Checks._make(each[agree] for each in self)

    def within(self, weights: Floats) -> Floats:
        """Returns 1 for each gain within its stated error plus sampling error, and else 0."""
        variance = (self.terms * weights[self.stage]).sum(axis=1) + Z95**2 * self.noise
        return np.where(self.misses**2 <= variance, 1.0, 0.0)


def check(
    committee: Committee, hands: int, seed: int, progress: Callable[[int, int], None] | None = None
) -> Checks:
    """Checks predicted gains at training's tables, with deviations and weak opponents."""
    random, rows = np.random.default_rng(seed), []
    game, with_prizes = committee.game, bool(committee.cards.has_prizes)
    openings = opening_tables(game, committee.bettings, hands, seed, with_prizes=with_prizes)
    for done, opening in enumerate(np.asarray(openings)):
        if progress:
            progress(done, hands)
        trials = trials_in(
            committee,
            opening,
            int(random.integers(2**62)),
            deals=_DEALS,
            deviation_rate=_DEVIATIONS,
            is_weak=random.random() < _WEAK,
            is_read=random.random() < _READ,
        )
        for trial in trials:
            reads = None if trial.styles is None else trial.styles[None]
            found = evaluate(committee, trial.table, reads, trial.own)
            if found.stage[0] == 0 and random.random() > _FIRST_ROUND_SHARE:
                continue
            usual = found.shares[:, :OPTIONS].argmax(axis=1)
            [gains], [terms] = found.gains_and_terms(usual, as_read=True)
            # Players seldom draw three to a made hand, so the options nearest in value come first.
            blur = 0.6 * found.scale[0] if opening["pot_share"] else 0.3
            nearest = np.argsort(-gains + random.normal(0, blur, len(gains)))
            others = [o for o in nearest if o != usual[0] and not np.isnan(gains[o])]
            # An overbet is seldom near in value, and its error must be measured too.
            if OWN in others and opening["pot_share"] and found.sizes[0, OWN] > _OVERBET:
                others.insert(0, others.pop(others.index(OWN)))
            options = np.array([usual[0], *others[:_MOST_OPTIONS]])
            values = played_out(committee, trial, options, int(random.integers(2**62)))
            for at, option in [*enumerate(options)][1:]:
                gaps = values[:, at] - values[:, 0]
                stated = found.stage[0], gains[option], terms[option]
                rows.append((*stated, gaps.mean(axis=1), gaps.var(axis=1).mean() / gaps.size))
    return Checks(*map(np.array, zip(*rows, strict=True))).trusted()


def with_errors(committee: Committee, checks: Checks) -> Committee:
    """Returns the committee with error weights fitted to the checks.

    The terms' weights are shared by all stages, and each stage has a factor of its own. They are
    fitted by maximum likelihood, and then all widened until 95% of the gains lie within.
    """
    terms, stage, squares, noise = checks.terms, checks.stage, checks.misses**2, checks.noise
    shared, factors = 0.01 / (terms.mean(axis=0) + 1e-9), np.ones(STAGES)
    for _ in range(300):
        # At the maximum likelihood, `seen` and `expected` have equal sums over each term and stage.
        scaled = terms * factors[stage, None]
        variance = scaled @ shared + noise * (1 - 2 / _FREEDOM)
        counted = (_FREEDOM + 1) / (_FREEDOM + squares / variance)
        seen, expected = counted * squares / variance**2, 1 / variance
        shared *= np.sqrt(seen @ scaled / (expected @ scaled + 1e-12))
        above = np.bincount(stage, seen * (scaled @ shared), STAGES)
        below = np.bincount(stage, expected * (scaled @ shared), STAGES)
        # The added terms hold a stage that has few checks near the others.
        factors *= np.sqrt((above + 1 / factors) / (below + 1))
    weights = factors[:, None] * shared[None]
    for _ in range(500):
        if checks.within(weights).mean() >= _COVERED:
            break
        weights *= 1.02
    return replace(committee, error_weights=weights)
