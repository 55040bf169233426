"""Count a hand toward the hero's statistics. It needs no baseline, and uses one if there is."""

from collections.abc import Iterator, Mapping
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.ranking_tables import ranking_table
from analysis.kernels.shapes import all_catches, shape_of, shapes_of
from analysis.poker.cards import Cards, to_mask
from analysis.poker.games import Game
from analysis.poker.hand import Action, Move, seat_names
from analysis.poker.replay import Replay
from analysis.results.statistics import STATISTICS, DecisionFacts
from analysis.review.decision import Count, Decision, Play
from analysis.strategy.walk import BETTING_OPTION

_OF_DECISIONS = [(s.id, s.chance, s.counts) for s in STATISTICS.values() if s.chance]


class FirstDraw(NamedTuple):
    """The baseline's chances, as of the first draw, of a showdown and of winning money at one."""

    showdown: float
    winning_showdown: float


def count_hand(
    replay: Replay, hero: str, decisions: Mapping[int, Decision], first_draw: FirstDraw | None
) -> tuple[Count, ...]:
    """Returns what the hand adds to each statistic. `decisions` are keyed by step."""
    counts = []
    for step, moment in _moments(replay, hero):
        action, usual = replay.hand.actions[step], decisions[step].usual
        play = Play(action.move, action.cards_drawn)
        for statistic, chance, worth in _OF_DECISIONS:
            if chance(moment):
                expected = float(sum(share * worth(other) for other, share in usual))
                did = float(worth(play))
                counts.append(
                    Count(statistic, moment.street, did, 1.0, expected, float(bool(usual)))
                )
    return (*counts, *_showdowns(replay, hero, first_draw), *_hits(replay, hero))


def _moments(replay: Replay, hero: str) -> Iterator[tuple[int, DecisionFacts]]:
    """The hero's own decisions, without those that the room made."""
    hand, held = replay.hand, replay.holdings[hero].by_street
    seats = seat_names(hand)
    entered: dict[str, str] = {}
    drew: dict[str, int] = {}
    bettors: list[str] = []
    has_acted = False
    for step, action in enumerate(hand.actions):
        move, player = action.move, action.player
        if move is Move.DRAW:
            bettors = []
        elif move not in BETTING_OPTION:
            continue
        if player == hero and not action.away:
            drawing = move is Move.DRAW
            moment = DecisionFacts(
                street=action.street,
                drawing=drawing,
                seat=seats[hero],
                entered=tuple(entered.values()),
                bets=len(bettors),
                has_acted=has_acted,
                my_draw=drew.get(hero),
                their_draw=min((n for other, n in drew.items() if other != hero), default=None),
                bettors_draw=drew.get(bettors[-1]) if bettors else None,
                made=drawing and bool(held) and hand.game.is_pat(held[action.street]),
            )
            yield step, moment
        has_acted |= player == hero
        if move is Move.DRAW:
            drew[player] = action.cards_drawn
        elif move is Move.FOLD:
            drew.pop(player, None)
        elif move is not Move.CHECK:
            if move is not Move.CALL:
                bettors.append(player)
            if action.street == 0:
                entered[player] = seats[player]


def _showdowns(replay: Replay, hero: str, first_draw: FirstDraw | None) -> list[Count]:
    hand = replay.hand
    if not any(action.move is Move.DRAW and action.player == hero for action in hand.actions):
        return []
    showed = float(hero in replay.at_showdown)
    won = showed * any(payout.player == hero and payout.amount for payout in hand.payouts)
    shows, wins = first_draw or (0.0, 0.0)
    return [
        Count("went-to-showdown", hand.game.draws, showed, 1.0, shows, float(bool(first_draw))),
        Count("won-at-showdown", hand.game.draws, won, showed, wins, shows),
    ]


def _hits(replay: Replay, hero: str) -> Iterator[Count]:
    game, held = replay.hand.game, replay.holdings[hero].by_street
    if not held:
        return
    seen = to_mask(held[0])
    for action in replay.hand.actions:
        if action.move is Move.RESHUFFLE:
            seen = to_mask(held[min(action.street, len(held) - 1)])
        elif action.move is Move.DRAW and action.player == hero:
            if action.cards_drawn in (1, 2):
                yield _hit(game, action, held[action.street + 1], seen)
            seen |= to_mask(action.received or ())


def _hit(game: Game, draw: Action, after: Cards, seen: int) -> Count:
    hold = to_mask(after) & ~to_mask(draw.received or ())
    good, catches = _good_shapes(game), all_catches(draw.cards_drawn, seen)
    outcomes = good[shapes_of(catches | hold)]
    chance = np.count_nonzero(outcomes) / len(outcomes)
    return Count(
        "improvement", draw.street, float(good[shape_of(to_mask(after))]), 1.0, chance, 1.0
    )


@cache
def _good_shapes(game: Game) -> NDArray[np.bool_]:
    # The badugi half of a five-card game is left out, since the hold alone often has a badugi.
    sides = [s for s in game.ways_to_win if game.cards == 4 or not s.ranking.suits_must_differ]
    return reduce(
        or_, (ranking_table(s.ranking, game.cards).shapes_up_to(s.good[0]) for s in sides)
    )
