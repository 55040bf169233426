"""Turn self-play's tallies into each option's value, and those into the next strategy."""

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel
from analysis.kernels.table import CALL, OPTIONS, RAISE
from analysis.strategy.baseline import BARRED, BUCKETS, PARTS, REGRETS, Baseline
from analysis.strategy.selfplay.play import GAIN, SQUARED_WEIGHT, WEIGHT, Ledger

# By a row's depth: the results that its neighbouring buckets need in order to outweigh its parent,
# and that a bucket needs in order to outweigh both.
_TO_OUTWEIGH_PARENT = (2.0, 30.0, 80.0)
_TO_OUTWEIGH_NEIGHBOURS = (10.0, 80.0, 250.0)
# With no results at all, calling or the natural draw is taken to be slightly best.
_UNTRIED_GAIN = -0.05
# An option is in contention while its regret is under this, plus the error of one result over the
# root of their number. In big bets.
_CLOSE, _ERROR_OF_ONE = 0.06, 4.0
_REGRET_STEPS = (REGRETS[1:] + REGRETS[:-1]) / 2


@kernel
def _estimate(
    baseline: Baseline,
    stage: int,
    depth: int,
    sums: NDArray[np.float32],
    gains: NDArray[np.float32],
    results: NDArray[np.float32],
) -> None:
    """Move one row's `gains` from its parent's toward what its own `sums` say.

    Like buckets differ from the parent in like ways, so each learns from its neighbours too.
    `results` receives the number of evenly weighted results that each sum is worth.
    """
    surprise = np.zeros((BUCKETS, OPTIONS), np.float32)
    trust = np.zeros((BUCKETS, OPTIONS), np.float32)
    enough = _TO_OUTWEIGH_NEIGHBOURS[depth]
    options = OPTIONS if stage & 1 else RAISE + 1
    for bucket in range(BUCKETS):
        for option in range(options):
            weight = sums[option, bucket, WEIGHT]
            count = weight * weight / sums[option, bucket, SQUARED_WEIGHT] if weight else 0.0
            results[bucket, option] = count
            if weight:
                surprise[bucket, option] = (
                    sums[option, bucket, GAIN] / weight - gains[option, bucket]
                )
                trust[bucket, option] = count / (count + enough)
    for bucket in range(BUCKETS):
        for option in range(options):
            shift, weight = 0.0, _TO_OUTWEIGH_PARENT[depth] / enough
            for at in range(baseline.neighbours.shape[2]):
                other = baseline.neighbours[stage >> 1, bucket, at]
                if other != bucket:
                    shift += trust[other, option] * surprise[other, option]
                    weight += trust[other, option]
            shift /= weight
            gains[option, bucket] += shift + trust[bucket, option] * (
                surprise[bucket, option] - shift
            )


@kernel
def _is_open(baseline: Baseline, stage: int, legal: int, bucket: int, option: int) -> bool:
    if stage & 1:
        return bool(baseline.sensible[stage >> 1, bucket, option])
    return bool((legal or 0b111) >> option & 1)


@kernel
def respond(
    baseline: Baseline,
    ledger: Ledger,
    parents: NDArray[np.int64],
    depths: NDArray[np.int64],
    stages: NDArray[np.int64],
    softness: float,
    sums: NDArray[np.float32],
) -> None:
    """Make the baseline a soft best response to the tallies, and note each option's regret.

    An option that is `softness` worse is played e times less often. `sums` is scratch.
    """
    gains = ledger.estimates
    flat, tallied = sums.reshape(len(sums), -1), ledger.gains.reshape(len(sums), -1)
    for row in range(len(parents)):
        for at in range(flat.shape[1]):
            flat[row, at] = tallied[row, at]
    for row in range(len(parents) - 1, -1, -1):
        parent = parents[row]
        if parent >= 0:
            ledger.legal[parent] |= ledger.legal[row]
            for at in range(flat.shape[1]):
                flat[parent, at] += flat[row, at]
    results = np.zeros((BUCKETS, OPTIONS), np.float32)
    shares = np.zeros(OPTIONS)
    for row in range(len(parents)):
        stage, parent = stages[row], parents[row]
        for bucket in range(BUCKETS):
            plain = baseline.natural_draw[stage >> 1, bucket] if stage & 1 else CALL
            for option in range(OPTIONS):
                untried = 0.0 if option == plain else _UNTRIED_GAIN
                gains[row, option, bucket] = (
                    gains[parent, option, bucket] if parent >= 0 else untried
                )
        _estimate(baseline, stage, depths[row], sums[row], gains[row], results)
        legal = ledger.legal[row] or (ledger.legal[parent] if parent >= 0 else 0)
        for bucket in range(0 if baseline.asks[row] else BUCKETS):
            best, total, most, contenders = -np.inf, 0.0, 0.0, 0
            for option in range(OPTIONS):
                if _is_open(baseline, stage, legal, bucket, option):
                    best = max(best, gains[row, option, bucket])
                    most = max(most, results[bucket, option])
            margin = _CLOSE + _ERROR_OF_ONE / np.sqrt(most + _TO_OUTWEIGH_NEIGHBOURS[depths[row]])
            for option in range(OPTIONS):
                step = BARRED - (stage & 1 and option <= baseline.hand_size)
                if _is_open(baseline, stage, legal, bucket, option):
                    regret = best - gains[row, option, bucket]
                    contenders |= (regret < margin + 2 * softness) << option
                    total += np.exp(-regret / softness) if regret < 8 * softness else 0.0
                    step = 0
                    for edge in _REGRET_STEPS:
                        step += regret > edge
                baseline.regret[row, bucket, option] = step
                shares[option] = total
            ledger.contenders[row, bucket] = contenders
            given = 0
            for option in range(OPTIONS):
                running = int(shares[option] / total * PARTS + 0.5)
                baseline.parts[row, bucket, option] = running - given
                given = running
