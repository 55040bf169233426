"""Without a baseline: the exact odds of each draw and call, and no verdict.

Odds know nothing of the opponents' hands or of later bets, so nothing here is a cost.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np

from analysis.kernels.ranking_tables import ranking_table
from analysis.kernels.shapes import all_catches
from analysis.plurals import counted
from analysis.poker.cards import Cards, show_cards, to_mask
from analysis.poker.games import Game
from analysis.poker.hand import Action, Move
from analysis.poker.lines import name_draw
from analysis.poker.rankings import Value
from analysis.poker.replay import Replay
from analysis.review.decision import Decision
from analysis.strategy.walk import discards_return


class _Draw(NamedTuple):
    hold: Cards
    # The number of catches that reach the goal in one draw, and the number of all catches.
    hits: int
    catches: int
    mean_place: float
    best_case: Value

    @property
    def merit(self) -> tuple[int, float]:
        """A sort key for holds of one size: the most hits, then the best hand on average."""
        return self.hits, -round(self.mean_place, 9)

    @property
    def chance(self) -> str:
        return f"{self.hits / self.catches:.1%}"


def has_one_target(game: Game) -> bool:
    """Returns whether odds to one target describe the game, which has no halves or qualifier."""
    return game.only_draws and len(game.sides) == 1 and not game.without_a_qualifier


def with_exact_odds(
    replay: Replay, hero: str, decisions: Mapping[int, Decision]
) -> Iterator[Decision]:
    """Yields each decision with its cards, pot and odds, using only what had happened by then."""
    hand, held = replay.hand, replay.holdings[hero].by_street
    unit, seen = hand.big_bet or hand.big_blind, 0
    paid: Counter[str] = Counter()
    cards = held[0]
    for step, action in enumerate(hand.actions):
        if action.move is Move.RESHUFFLE and discards_return(hand):
            # The discards of the draw in progress stay out.
            seen = to_mask(held[action.street])
        seen |= to_mask(cards)
        chips = replay.chips[step]
        if decision := decisions.get(step):
            calling = action.move is Move.CALL
            # A call for less cannot win the rest of the bet.
            most = paid[hero] + chips if calling and action.all_in else paid.total()
            pot = sum(min(amount, most) for amount in paid.values())
            decision = decision._replace(cards=show_cards(cards), pot=pot / unit)
            if action.move is Move.DRAW:
                decision = _with_draw_odds(decision, hand.game, cards, seen, action)
                cards = held[action.street + 1]
            elif calling:
                decision = decision._replace(
                    to_call=chips / unit,
                    explanation=f"Not priced. The call needs {chips / (pot + chips):.0%} of the "
                    f"pot. {_about_the_hand(hand.game, cards, seen, action.street)}",
                )
            yield decision
        paid[action.player] += chips


def _draw_to(game: Game, hold: Cards, seen: int, goal: Value) -> _Draw:
    table, catches = (
        ranking_table(game.ranking, game.cards),
        all_catches(game.cards - len(hold), seen),
    )
    made = table.of(catches | to_mask(hold))
    hits = int(np.count_nonzero(made < table.count_up_to(goal)))
    return _Draw(hold, hits, len(made), float(made.mean()), table.values[made.min()])


def _best_draws(game: Game, cards: Cards, count: int, seen: int, goal: Value) -> list[_Draw]:
    """Each hold of that size, best first."""
    holds = combinations(game.ranking.arrange(cards), game.cards - count)
    draws = [_draw_to(game, hold, seen, goal) for hold in holds]
    return sorted(draws, key=lambda draw: draw.merit, reverse=True)


def _with_draw_odds(
    decision: Decision, game: Game, cards: Cards, seen: int, draw: Action
) -> Decision:
    ranking, count = game.ranking, draw.cards_drawn
    if not count:
        return decision._replace(explanation=f"Not priced. Pat with {ranking.describe(cards)}.")
    kept = ranking.arrange(tuple(card for card in cards if card not in (draw.thrown or ())))
    goal, name = ranking.value(ranking.worst_good), ranking.good_name
    draws = _best_draws(game, cards, count, seen, goal)
    if not draws[0].hits:
        # If no draw makes a good hand, as with one card to a ten, aim at the best kind that can
        # come.
        kind = ranking.family(min(draw.best_case for draw in draws))
        goal = max(
            v for v in ranking_table(ranking, game.cards).values if ranking.family(v) == kind
        )
        draws = _best_draws(game, cards, count, seen, goal)
        name = f"{kind} or better".replace(" or worse", "")
    best, chosen = draws[0], next(draw for draw in draws if draw.hold == kept)
    text = f"Not priced. This draw makes {name} {chosen.chance} of the time."
    if best.merit == chosen.merit:
        text += " No hold of that size does better."
    else:
        same = " as often, and a better hand on average" if best.hits == chosen.hits else ""
        text += f" Keeping {show_cards(best.hold)} makes it{same or f' {best.chance} of the time'}."
    return decision._replace(action=name_draw(count, show_cards(kept)), explanation=text)


def _about_the_hand(game: Game, cards: Cards, seen: int, street: int) -> str:
    ranking, left = game.ranking, game.draws - street
    goal = ranking.value(ranking.worst_good)
    if not left or ranking.value(cards) <= goal:
        return f"You hold {ranking.describe(cards)}."
    to_come = f"with {counted(left, 'draw')} to come"
    for count in (1, 2, 3):
        best = _best_draws(game, cards, count, seen, goal)[0]
        if best.hits:
            outs = f"has {best.hits} outs of {best.catches} to" if count == 1 else "draws to"
            return (
                f"Keeping {show_cards(best.hold)} {outs} {ranking.good_name}: {best.chance} at "
                f"the next draw, {to_come}."
            )
    return f"No draw of up to three cards makes {ranking.good_name}, {to_come}."
