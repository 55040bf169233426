"""The luck of a draw: the value of the cards caught, compared with the average catch."""

from dataclasses import replace

import numpy as np

from analysis.engine.card_tables import CardTables, worths_in_round
from analysis.engine.evaluation import evaluate
from analysis.engine.networks import Committee
from analysis.kernels.compiler import kernel
from analysis.kernels.ranking_tables import Floats, Masks
from analysis.kernels.records import Records
from analysis.kernels.seeds import below, branch, random_cards
from analysis.kernels.shapes import count_bits
from analysis.kernels.table import Table, give
from analysis.margins import Z95
from analysis.strategy.holds import Ints

# Each of two estimates sorts 16 random catches from best to worst, and values one from each stratum
# between these bounds. The last stratum is wide, because most catches miss and are worth much the
# same.
_ESTIMATES, _PARTS = 2, np.array([0, 2, 6, 16])
_TRIED = 1 + _ESTIMATES * (len(_PARTS) - 1)


def luck_of_catches(
    committee: Committee, tables: Records[Table], holds: Masks, seen: Masks, draws: Ints
) -> tuple[Floats, Floats]:
    """Returns each catch's gain over the mean catch, and the error of that gain.

    The gain averages 0 even if the values are wrong. Each table is at the player's next turn, with
    the cards that they drew to the hold. If the last draw left them no turn, it is at that draw.
    `seen` has the cards that could not be drawn, and `draws` the betting round before each draw.
    """
    tried = np.repeat(np.asarray(tables), _TRIED)
    _catch_others(committee.cards, tried, holds, seen, draws)
    values = evaluate(replace(committee, members=committee.members[:1]), tried).sound.values
    is_over = tried["street"] == draws.repeat(_TRIED)
    worth = np.where(is_over, values[:, 0], np.nanmax(values, axis=1)).reshape(-1, _TRIED)
    by_part = worth[:, 1:].reshape(len(worth), _ESTIMATES, len(_PARTS) - 1)
    means = (by_part * np.diff(_PARTS)).sum(axis=2) / _PARTS[-1]
    return worth[:, 0] - means.mean(axis=1), Z95 * means.std(axis=1, ddof=1) / _ESTIMATES**0.5


@kernel
def _catch_others(
    cards: CardTables, tried: Records[Table], holds: Masks, seen: Masks, draws: Ints
) -> None:
    hands = np.zeros(_PARTS[-1], np.int64)
    for at in range(len(holds)):
        count, row = cards.hand_size - count_bits(holds[at]), at * _TRIED + 1
        for estimate in range(_ESTIMATES):
            seed = branch(branch(branch(seen[at], holds[at]), tried[at * _TRIED].gone), estimate)
            for sample in range(len(hands)):
                hands[sample] = holds[at] | random_cards(count, seen[at], branch(seed, sample))
            order = np.argsort(-worths_in_round(cards, hands, draws[at] + 1))
            for part in range(len(_PARTS) - 1):
                place = _PARTS[part] + below(
                    branch(seed, -1 - part), _PARTS[part + 1] - _PARTS[part]
                )
                give(tried[row], tried[row].turn, hands[order[place]])
                row += 1
