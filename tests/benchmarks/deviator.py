"""A player who knows the baseline, and at each decision finds the best reply by play-outs.

That player sees the exact cards and discards, reads the opponents' exact ranges, and may try any
option, bluffs and snows included.
"""

import numpy as np

from analysis.kernels.seeds import branch
from analysis.kernels.table import DRAWING, OPTIONS, OVER, allowed, blinds_table
from analysis.opponents.ranges import deals_of, no_reads, observe
from analysis.review.values import WON, play_options
from analysis.strategy.baseline import bucket_of, choose, deal, hold_for, take
from analysis.strategy.shipped import shipped_baseline
from analysis.strategy.situations import STAGES, stage_of
from analysis.strategy.slips import SOUND

SAMPLES = 1_000


def _options(baseline, table):
    """Each option, and its code for the play-outs."""
    if table.phase != DRAWING:
        return {option: option for option in {allowed(table, option) for option in range(3)}}
    cards, shape = table.cards[table.turn], table.shapes[table.turn]
    counts = np.flatnonzero(baseline.sensible[table.street, bucket_of(baseline, table)])
    return {int(count): hold_for(baseline, cards, shape, table.street, count) for count in counts}


def deviations(game, hands, keeps_deviating, seats=6):
    """Big bets gained, by hand, stage, the baseline's option and the one preferred.

    The reply is chosen on one set of play-outs and its gain measured on another, each with the
    baseline playing on. Along the hands that the deviator then really plays, these gains add up to
    exactly the deviator's edge, with far less noise than the winnings have. Unless
    `keeps_deviating`, the hand goes on as the baseline played it: each deviation is the only one.
    """
    baseline, deals = shipped_baseline(game), deals_of(game)
    gains = np.zeros((hands, STAGES, OPTIONS, OPTIONS), np.float32)
    for hand in range(hands):
        table = blinds_table([1000] * seats, small_blind=5, small_bet=10)
        luck, hero, reads, batch = branch(5, hand), hand % seats, no_reads(), 1_000
        deal(baseline, table, luck)

        def values(codes, batch, table=table, hero=hero, reads=reads, luck=luck):
            seed, codes = branch(luck, batch), np.array(codes)
            results = play_options(baseline, SOUND, deals, table, hero, reads, codes, SAMPLES, seed)
            return results[WON].sum(axis=1) / SAMPLES

        while table.phase != OVER and table.live >> hero & 1:
            option = choose(baseline, table, luck)
            if table.turn == hero:
                reads.dead[:] |= table.cards[hero]
                codes, batch = _options(baseline, table), batch + 2
                found = dict(zip(codes, values([*codes.values()], batch), strict=True))
                best = max(found, key=found.get)
                if found[best] > found[option]:
                    better, usual = values([codes[best], codes[option]], batch + 1)
                    gains[hand, stage_of(table), option, best] += better - usual
                    option = best if keeps_deviating else option
            else:
                observe(baseline, table, SOUND, option, reads)
            take(baseline, table, option, luck)
    return gains
