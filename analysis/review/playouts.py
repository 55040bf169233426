"""Values by play-outs against sampled opponents.

The best option is found on one set of samples, and its gain is measured on another.
"""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from math import hypot
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel
from analysis.kernels.records import new_record
from analysis.kernels.seeds import branch
from analysis.kernels.table import Table
from analysis.margins import Z95
from analysis.opponents.play_options import PLAY_ON, WON, play_options
from analysis.opponents.ranges import deals_of
from analysis.review.decision import MISTAKE_BIG_BETS, OFTEN
from analysis.review.hero_view import HeroView
from analysis.review.options import Option
from analysis.review.values import Comparison, DrawResult, Gain, Matchup
from analysis.strategy.baseline import REGRETS

Results: TypeAlias = NDArray[np.float64]
# Plays the numbered options out that many times, on samples that no earlier call has used.
Sampler: TypeAlias = Callable[[list[int], int], Results]

# Enough for equity to within 4 points, 19 times in 20.
_EQUITY_SAMPLES = 600
RANGE_HANDS, _LUCK_SAMPLES = 400, 96
_GLANCE, _FIRST_LOOK = 24, 96
_LONGER_LOOKS = (128, 256)
# The smallest loss worth the samples to find, in big bets. A play that the baseline hardly regrets
# is only searched for a real mistake, and one that it often makes is not searched at all.
_FINE, _COARSE = 0.15, MISTAKE_BIG_BETS
_SLIGHT_REGRET = 0.1
# By round, in big bets: an option with this regret in self-play is unlikely to beat one of slight
# regret by a mistake's margin at any table. The early pots are too small for any option to.
_HOPELESS = (0.0, 0.1, 0.3, 0.3)
_FEWEST_MEASURED, _MOST_MEASURED, _MOST_TO_CONFIRM = 128, 1024, 4096
# How many times its own error a loss is meant to be, and a mistake must be, so that other samples
# would find it too. For the same reason a loss is let go only when it is well short of a mistake.
_ERRORS_IN_A_LOSS, _ERRORS_IN_A_MISTAKE = 2.5, 2.8
_WELL_SHORT = 0.8 * MISTAKE_BIG_BETS
# Self-play's buckets blur a value by more than its samples show: this much for each big bet of pot.
_ERROR_A_BET = 0.025
# A regret is of a whole bucket in like situations. Its error, in big bets and as a share of it:
_REGRET_ERROR, _OF_A_REGRET = 0.15, 0.3


class _Unexplained(Exception):
    """No hand in an opponent's range would have played this way."""


@kernel
def _paired(results: Results, against: int) -> Results:
    """For each row: its mean gain over row `against`, and the standard error of that."""
    options, samples = results.shape
    gains = np.empty((options, 2))
    for option in range(options):
        total = squares = 0.0
        for sample in range(samples):
            gain = results[option, sample] - results[against, sample]
            total, squares = total + gain, squares + gain * gain
        variance = max(squares / samples - (total / samples) ** 2, 0.0)
        gains[option] = total / samples, np.sqrt(variance / (samples - 1))
    return gains


def _gains(played: list[int], results: Results, against: int) -> dict[int, Gain]:
    gains = _paired(np.ascontiguousarray(results), played.index(against)).tolist()
    return {at: Gain(gain, Z95 * error) for at, (gain, error) in zip(played, gains, strict=True)}


def _is_routine(street: int, options: Sequence[Option]) -> bool:
    if street and any(option.share for option in options[1:]):
        return False
    taken, *others = options
    hopeless = all(other.regret >= _HOPELESS[street] for other in others if not other.is_trick)
    return taken.share >= OFTEN or (taken.regret < _SLIGHT_REGRET and hopeless)


def _better(gains: dict[int, Gain], options: Sequence[Option], *, clearly: bool) -> int:
    """The best of the options that beat the one taken, or else 0. `clearly` is by their error."""
    better = [at for at, (gain, error) in gains.items() if gain > (error if clearly else 0)]
    better = [at for at in better if not options[at].is_trick]
    return max(better, key=lambda at: gains[at].gain, default=0)


def _search(
    first: Results, sample: Sampler, options: Sequence[Option], precision: float
) -> tuple[int, dict[int, Gain], int]:
    """The leading option, each option's gain over the one taken, and the samples spent.

    An option is dropped once it cannot beat the leader by `precision`.
    """
    played = list(range(len(options)))
    results = first
    gains: dict[int, Gain] = {}
    for size in (0, *_LONGER_LOOKS):
        if size:
            results = np.concatenate([results, sample(played, size)], axis=1)
        gains |= _gains(played, results, 0)
        rivals = [at for at in played if at == 0 or not options[at].is_trick]
        leader = max(rivals, key=lambda at: gains[at].gain)
        behind = _gains(played, results, leader)
        contenders = [at for at in rivals if sum(behind[at]) >= precision]
        if not contenders:
            break
        kept = sorted({0, leader, *contenders})
        played, results = kept, results[[played.index(at) for at in kept]]
    return leader, gains, results.shape[1]


def _samples_to_measure(error: float, searched: int, wanted: float) -> int:
    """Enough to bring an error seen in `searched` samples down to the one wanted."""
    return min(max(int(searched * (error / wanted) ** 2), _FEWEST_MEASURED), _MOST_MEASURED)


def _confirm(best: int, results: Results, sample: Sampler) -> Gain:
    """Add to the two rows of results until the loss is clear, or clearly small."""
    while True:
        found = _gains([0, best], results, 0)[best]
        errors = _ERRORS_IN_A_MISTAKE if found.gain >= MISTAKE_BIG_BETS else 1
        settled = sum(found) < _WELL_SHORT or found.gain > errors * found.error
        if settled or results.shape[1] >= _MOST_TO_CONFIRM:
            return found
        results = np.concatenate([results, sample([0, best], results.shape[1])], axis=1)


def _by_regrets(options: Sequence[Option]) -> dict[int, Gain] | None:
    """Self-play's own values, which say more than a glance does. None unless it has them all."""
    if max(option.regret for option in options) >= REGRETS[-1]:
        return None
    gains = [options[0].regret - option.regret for option in options]
    errors = [0.0, *(_REGRET_ERROR + _OF_A_REGRET * abs(gain) for gain in gains[1:])]
    return dict(enumerate(map(Gain, gains, errors)))


def compare_by_sampling(
    street: int, options: Sequence[Option], sample: Sampler, sample_sound: Sampler
) -> Comparison:
    """The search is against the opponents as read. What it finds is then tried on sound ones."""
    everything = list(range(len(options)))
    routine = _is_routine(street, options)
    first_look = sample(everything, _GLANCE if routine else _FIRST_LOOK)
    gains = _gains(everything, first_look, 0)
    sound = (routine and _by_regrets(options)) or _gains(
        everything, sample_sound(everything, first_look.shape[1]), 0
    )
    # Only from as many samples as there would be whichever option was taken.
    first = gains if street or routine else _gains(everything, first_look[:, :_GLANCE], 0)
    worse = [at for at in everything if first[at].gain < 0]
    best, size, in_doubt = 0, _FEWEST_MEASURED, options[0].share < OFTEN
    if in_doubt and (not routine or _better(gains, options, clearly=street == 0)):
        precision = _COARSE if options[0].regret < _SLIGHT_REGRET else _FINE
        best, gains, searched = _search(first_look, sample, options, precision)
        wanted = max(gains[best].gain / _ERRORS_IN_A_LOSS, precision)
        size = _samples_to_measure(gains[best].error, searched, wanted)

    measured = sorted({0, best, *(at for at in everything if options[at].share)})
    if len(measured) == 1:
        return Comparison(sound, gains, [], {}, worse)
    # The search's samples favour their own leader, and decided when to stop. Fresh ones do not.
    results = sample(measured, size)
    fresh = _gains(measured, results, 0)
    gains = gains | fresh
    if best:
        gains[best] = _confirm(best, results[[0, measured.index(best)]], sample)
    elif in_doubt and (best := _better(fresh, options, clearly=True)):
        gains[best] = _confirm(best, sample([0, best], 2 * size), sample)
    unbiased = {at: found.gain for at, found in fresh.items()}
    best = best if gains[best].gain > 0 else 0
    if best:
        sound[best] = _confirm(best, sample_sound([0, best], 2 * _FEWEST_MEASURED), sample_sound)
    return Comparison(sound, gains, [best], unbiased, worse)


def _play(view: HeroView, table: Table, codes: Sequence[int], samples: int, seed: int) -> Results:
    """By outcome, option and sample."""
    baseline, deals, options = view.baseline, deals_of(view.baseline), np.array(codes)
    return play_options(
        baseline, view.field, deals, table, view.seat, view.clues, options, samples, seed
    )


class PlayOuts:
    """A `Valuer`. The same hand and seed give the same values."""

    def __init__(self, view: HeroView, seed: int = 0) -> None:
        self._view, self._as_read = view, view.as_read()
        # Not the hero's name: renaming a player must not change a verdict.
        identity = f"{view.hand_number}/{view.seat}/{seed}".encode()
        self._seed = int.from_bytes(hashlib.sha256(identity).digest()[:7])
        # By step and view, how many batches of samples `compare` has used.
        self._batches = Counter[tuple[int, HeroView]]()

    def _unused_seed(self, step: int, view: HeroView) -> int:
        """The two views share their first batch, so that their values differ less by chance."""
        used = self._batches[step, view]
        return branch(branch(self._seed, step), -1 - used if used and view is self._view else used)

    def compare(self, step: int, options: Sequence[Option]) -> Comparison | None:
        def sample(view: HeroView, played: list[int], samples: int) -> Results:
            codes = [options[at].code for at in played]
            won: Results = _play(view, view.table, codes, samples, self._unused_seed(step, view))[
                WON
            ]
            self._batches[step, view] += 1
            if not won.size:
                raise _Unexplained
            return won

        table = self._view.table
        samplers = (partial(sample, view) for view in (self._as_read, self._view))
        try:
            found = compare_by_sampling(int(table.street), options, *samplers)
        except _Unexplained:
            return None
        blur = _ERROR_A_BET * float(table.pot / table.big_bet)
        sound, read = (
            {at: Gain(gain, hypot(error, blur * (at > 0))) for at, (gain, error) in gains.items()}
            for gains in (found.sound, found.read)
        )
        return found._replace(sound=sound, read=read)

    def matchup(
        self, step: int, codes: Sequence[int], seat: int | None, *, as_read: bool
    ) -> Matchup | None:
        view = self._as_read if as_read else self._view
        seed = self._unused_seed(step, view)
        # Everyone calls and is all-in: the draws go on, and the betting does not.
        table = new_record(Table, copy_of=self._view.table)
        with_chips = int(table.live & ~table.all_in) >> np.arange(len(table.paid)) & 1
        table.paid[:] = np.maximum(table.paid, with_chips * table.paid.max())
        table.stack[:] = table.in_round[:] = 0
        table.pot, table.all_in = table.paid.sum(), table.live
        pot = np.minimum(table.paid, table.paid[view.seat]).sum()
        table.waiting = table.high_bet = table.dead_money = table.rake_rate = 0
        if not (won := _play(view, table, codes, _EQUITY_SAMPLES, seed)[WON]).size:
            return None
        hands = None if seat is None else view.sample_hands(seat, RANGE_HANDS, seed)
        return Matchup((won.mean(axis=1) * table.big_bet / pot).tolist(), hands)

    def draw_result(self, step: int, before: HeroView, hold: int) -> DrawResult | None:
        view, seed = self._view, branch(self._seed, -2 - step)
        after = _play(view, view.table, [PLAY_ON], _LUCK_SAMPLES, seed)[:, 0]
        if not after.size:
            return None
        won, showdown, winning_showdown = after.mean(axis=1).tolist()
        luck = Gain(0.0, 0.0)
        if view.cards_drawn:
            drawing = _play(before, before.table, [hold], _LUCK_SAMPLES, seed)[WON, 0]
            if drawing.size:
                stack = view.table.stack[view.seat] / view.table.big_bet
                # The two share their seed, so the samples are compared in pairs.
                error = (after[WON] - drawing).std(ddof=1) / _LUCK_SAMPLES**0.5
                luck = Gain((stack + won) - (stack + drawing.mean()), Z95 * error)
        return DrawResult(luck, showdown, winning_showdown)
