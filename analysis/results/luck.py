"""What the cards gave the hero: at the deal, and at each draw, all-in or not.

Each part is what the hand was worth just after a chance event, less what it was worth just before.
That averages zero whatever the hero does next, so taking it out of a result adds no bias.
The luck of the opponents' cards stays in: it could only be measured against their ranges, and
whatever is wrong with those would pass for luck. So does the luck of a board.
"""

from collections.abc import Sequence
from math import log

import numpy as np

from analysis.engine.card_tables import worths_in_round
from analysis.engine.catches import luck_of_catches
from analysis.engine.networks import DEAL_DEPTHS, Committee
from analysis.kernels.records import new_record, new_records
from analysis.kernels.table import Table, give
from analysis.poker.cards import to_mask
from analysis.poker.hand import Hand
from analysis.poker.replay import Replay
from analysis.review.decision import Luck
from analysis.review.hero_turns import HeroTurn
from analysis.review.spot import has_betting_left


def luck_of_hands(
    committee: Committee,
    heroes: Sequence[tuple[Replay, str]],
    turns: Sequence[Sequence[HeroTurn]],
) -> list[tuple[Luck, float]]:
    """Returns each hand's luck by the networks' values, and its error.

    `turns` has a list per hand.
    """
    assert committee.survey
    tables, draws, owners = list[Table](), [], []
    for at, ((replay, hero), own) in enumerate(zip(heroes, turns, strict=True)):
        held = replay.holdings[hero].by_street or replay.holdings[hero].before_the_fault
        for turn, later in zip(own, [*own[1:], None], strict=False):
            street = turn.action.street
            is_last = street == committee.game.deal.draws_after[-1]
            if turn.action.cards_drawn and street + 1 < len(held) and (later or is_last):
                table = new_record(Table, (later or turn).table)
                tables.append(table)
                give(table, table.turn, to_mask(held[street + 1]))
                draws.append((turn.own, turn.seen | int(table.board), street))
                kind = "draws" if has_betting_left(turn.table, int(turn.table.turn)) else "all_in"
                owners.append((at, Luck._fields.index(kind)))
    found = luck_of_catches(
        committee, new_records(Table, tables), *np.array(draws, np.int64).reshape(-1, 3).T.copy()
    )
    parts, variances = np.zeros((len(heroes), 3)), np.zeros(len(heroes))
    for (at, part), gain, error in zip(owners, *found, strict=True):
        parts[at, part] += gain
        variances[at] += error**2
    dealt = np.array([to_mask(replay.hand.dealt[hero]) for replay, hero in heroes], np.int64)
    classes = committee.survey.deal_bounds.searchsorted(worths_in_round(committee.cards, dealt, 0))
    for at, (replay, hero) in enumerate(heroes):
        players, (nearest, share) = replay.hand.players, _kind_of_table(replay.hand, hero)
        values = committee.survey.deal_values[nearest, len(players), players.index(hero)]
        parts[at, 0] = share * values[classes[at]]
    return [*zip(map(Luck._make, parts.tolist()), np.sqrt(variances).tolist(), strict=True)]


def _kind_of_table(hand: Hand, hero: str) -> tuple[int, float]:
    """Returns the nearest kind of table in `Survey.deal_values`, and a factor for its values."""
    if not hand.betting.pot_share:
        return -1, 1.0
    stacks = dict(zip(hand.players, hand.stacks_in_play, strict=True))
    depth = max(min(stacks.pop(hero), max(stacks.values())) / hand.big_blind, 1)
    gaps = [abs(log(each / depth)) for each in DEAL_DEPTHS]
    return gaps.index(min(gaps)), min(depth / DEAL_DEPTHS[0], 1)
