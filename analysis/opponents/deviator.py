"""Measure a strategy by what an opponent gains who knows it, and finds each best reply.

That player sees the exact cards and discards, reads the opponents' exact ranges, and may try any
option, bluffs and snows included.
"""

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.seeds import branch
from analysis.kernels.table import (
    CALL,
    DRAWING,
    FOLD,
    OPTIONS,
    OVER,
    RAISE,
    STAGES,
    Table,
    allowed,
    blinds_table,
)
from analysis.opponents.play_options import WON, play_options
from analysis.opponents.ranges import Reads, deals_of, no_reads, observe
from analysis.poker.games import Game
from analysis.strategy.baseline import Baseline, bucket_of, choose, deal, hold_for, take
from analysis.strategy.situations import stage_of
from analysis.strategy.slips import SOUND

_SAMPLES = 1_000


def _options(baseline: Baseline, table: Table, chosen: int) -> dict[int, int]:
    """Each sensible option and the one chosen, with its code for the play-outs."""
    if table.phase != DRAWING:
        return {
            option: option for option in {allowed(table, option) for option in (FOLD, CALL, RAISE)}
        }
    cards, shape = table.cards[table.turn], table.shapes[table.turn]
    sensible = baseline.sensible[table.street, bucket_of(baseline, table)]
    counts = [count for count in range(OPTIONS) if sensible[count] or count == chosen]
    return {count: hold_for(baseline, cards, shape, table.street, count) for count in counts}


def deviations(
    game: Game, baseline: Baseline, hands: int, *, keeps_deviating: bool, seats: int = 6
) -> NDArray[np.float32]:
    """Big bets gained, by hand, stage, the baseline's option and the one preferred.

    The reply is chosen on one set of play-outs and its gain measured on another, each with the
    baseline playing on. Along the hands that the deviator then really plays, these gains add up to
    exactly the deviator's edge, with far less noise than the winnings have. Unless
    `keeps_deviating`, the hand goes on as the baseline played it: each deviation is the only one.
    """

    def values(table: Table, reads: Reads, codes: list[int], seed: int) -> list[float]:
        deals, options = deals_of(baseline), np.array(codes)
        won = play_options(
            baseline, SOUND, deals, table, table.turn, reads, options, _SAMPLES, seed
        )
        return [float(total) / _SAMPLES for total in won[WON].sum(axis=1)]

    gains = np.zeros((hands, STAGES, OPTIONS, OPTIONS), np.float32)
    for hand in range(hands):
        table = blinds_table(game.deal, [1000] * seats)
        luck, hero, reads, batch = branch(5, hand), hand % seats, no_reads(), 1_000
        deal(baseline, table, luck)
        while table.phase != OVER and table.live >> hero & 1:
            option = choose(baseline, table, luck)
            if table.turn == hero:
                reads.dead[:] |= table.cards[hero]
                codes, batch = _options(baseline, table, option), batch + 2
                worth = values(table, reads, [*codes.values()], branch(luck, batch))
                found = dict(zip(codes, worth, strict=True))
                best = max(found, key=found.__getitem__)
                if found[best] > found[option]:
                    pair = [codes[best], codes[option]]
                    better, usual = values(table, reads, pair, branch(luck, batch + 1))
                    gains[hand, stage_of(table), option, best] += better - usual
                    option = best if keeps_deviating else option
            else:
                observe(baseline, table, SOUND, option, reads)
            take(baseline, table, option, luck)
    return gains
