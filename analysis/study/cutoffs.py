"""Sum up how one kind of hand is played as a rule to learn: a cutoff in whatever decides it."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from analysis.kernels.ranking_tables import Floats, Masks
from analysis.kernels.shapes import shapes_of
from analysis.plurals import COUNTS
from analysis.poker.cards import RANKS, Cards, from_mask
from analysis.poker.games import Game
from analysis.poker.rankings import PLURALS
from analysis.poker.starting_hands import AT_THE_END, MADE, ONE_CARD, start_of
from analysis.report.wording import a_rank
from analysis.review.situation import has_one_low
from analysis.review.spot import key_cards_seen
from analysis.strategy.holds import Ints

# A further cutoff must match the baseline on this much more of a group's hands.
_WORTH_A_CUTOFF = 0.04
# A play that a rule leaves out is named if the baseline makes it this often.
_MIXED_IN = 0.25
_BOLDNESS = {"fold": 0, "check": 1, "call": 1, "bet": 2, "raise": 2}

# A key that sorts the best first, and a name.
Level: TypeAlias = tuple[tuple[int, ...], str]
# One way to put a group's hands in order.
Scale: TypeAlias = Callable[[Game, Cards], Level]


class Rule(NamedTuple):
    # The play with the best hands, then the rule's first clause and its remaining ones.
    first: str
    lead: str
    rest: str
    # The rule's play for each example hand, by the name that the shares use.
    plays: list[str]
    # The indexes of the examples at each level of the scale, best first, or None without a cutoff.
    levels: dict[str, Ints] | None

    @property
    def text(self) -> str:
        return "; ".join(filter(None, [self.lead, self.rest]))


def _as_made(game: Game, cards: Cards) -> Level:
    if len(game.ways_to_win) > 1:
        order = tuple(part for side in game.ways_to_win for part in side.value(cards))
        return order, game.describe(cards).removesuffix(" low")
    ranking = game.ranking
    kind, *ranks = value = ranking.value(cards)
    if not ranking.is_low:
        top = -ranks[0]
        names = (f"{RANKS[top]} high", PLURALS[top], f"{PLURALS[top]} up", f"three {PLURALS[top]}")
        return (
            (value[:2], names[-kind]) if -kind < len(names) else (value[:1], ranking.family(value))
        )
    if kind == 1:
        return value[:2], f"a pair of {PLURALS[ranks[0] - ranking.ace_is_low]}"
    if kind > 1:
        return value[:1], ranking.name_value(value).partition(",")[0]
    top_two = "-".join(RANKS[rank - ranking.ace_is_low] for rank in ranks[:2])
    return value[:3], top_two if kind in (0, -4) else f"{COUNTS[-kind]}-card {top_two}"


def _as_a_draw(game: Game, cards: Cards) -> Level:
    start = start_of(game, cards)
    return (start.ranks, start.name(game)) if start.ranks else _as_made(game, cards)


def _four_lowest(game: Game, cards: Cards) -> list[int]:
    return sorted({game.ranking.height(card) for card in cards})[: game.cards - 1]


def _is_a_straight_draw(game: Game, cards: Cards) -> bool:
    low = _four_lowest(game, cards)
    return game.ranking.straights_count and low[-1] - low[0] <= 4


def _draw_under_it(game: Game, cards: Cards) -> Level:
    ranking, top = game.ranking, _four_lowest(game, cards)[-1]
    if ranking.suits_must_differ:
        return (top,), f"a three-card {RANKS[top - 1]} under it"
    # The best hand is a seven where straights count, and else a five.
    top = max(top, 4 + ranking.straights_count)
    return (top,), f"a one-card draw to {a_rank(top - ranking.ace_is_low)}"


def _clean_draw_under_it(game: Game, cards: Cards) -> Level:
    if _is_a_straight_draw(game, cards):
        return (99,), "a straight draw"
    order, name = _draw_under_it(game, cards)
    return order, f"{name} (no straight draw)"


def _straight_or_not(game: Game, cards: Cards) -> Level:
    is_one = _is_a_straight_draw(game, cards)
    return (is_one,), "a straight draw" if is_one else "no straight draw"


def _scales(game: Game, section: str) -> list[Scale]:
    """Returns the ways to order the section's hands, the simplest first."""
    counts_straights = has_one_low(game) and game.ranking.straights_count
    if section == MADE and has_one_low(game):
        if counts_straights:
            return [_draw_under_it, _clean_draw_under_it, _as_made]
        return [_draw_under_it, _as_made]
    if section == AT_THE_END:
        return [_as_made]
    if counts_straights and section == ONE_CARD:
        return [_as_a_draw, _straight_or_not]
    return [_as_a_draw]


@lru_cache(200_000)
def _level(scale: Scale, game: Game, hand: int) -> Level:
    return scale(game, from_mask(hand))


def _orders(
    game: Game, section: str, hands: Masks, thrown: Masks
) -> Iterator[tuple[str, list[Level]]]:
    """For each scale: how a cutoff is worded, and each hand's level."""
    _, firsts, alike = np.unique(shapes_of(hands), return_index=True, return_inverse=True)
    for scale in _scales(game, section):
        levels = [_level(scale, game, hand) for hand in hands[firsts].tolist()]
        yield "{} or better", [levels[at] for at in alike]
    if game.only_lows:
        seen = (key_cards_seen(game, cards) for cards in (hands | thrown).tolist())
        yield "at least {}", [((-n,), f"{COUNTS[n]} of the {name} seen") for n, name in seen]


def _by_move(shares: Mapping[str, Floats], weights: Floats) -> dict[str, Floats]:
    """Returns the shares with all sizes of a bet merged into the most usual one."""
    sized = [action for action in shares if action.startswith(("bet ", "raise "))]
    moves = {action: by for action, by in shares.items() if action not in sized}
    if sized:
        usual = max(sized, key=lambda action: shares[action] @ weights)
        moves[usual] = np.sum([shares[action] for action in sized], axis=0)
    return moves


def rule_for(
    game: Game,
    section: str,
    hands: Masks,
    thrown: Masks,
    weights: Floats,
    shares: Mapping[str, Floats],
) -> Rule:
    """Returns the rule with at most two cutoffs that most often makes the baseline's play."""
    moves = _by_move(shares, weights)
    actions, taken = [*moves], np.array([*moves.values()]).T * (weights / weights.sum())[:, None]
    best = taken.sum(axis=0).max()
    picked = np.full(len(hands), taken.sum(axis=0).argmax())
    steps, by_level = [(actions[picked[0]], "")], None
    for down_to, levels in _orders(game, section, hands, thrown):
        order = sorted(set(levels))
        places = np.array([*map({level: at for at, level in enumerate(order)}.get, levels)])
        sums = np.zeros((len(order) + 1, len(actions)))
        np.add.at(sums, places + 1, taken)
        sums = sums.cumsum(axis=0)
        cuts = (c for n in (1, 2) for c in combinations(_edges(sums), n))
        for edges in ((0, *each, len(order)) for each in cuts):
            parts = np.diff(sums[[*edges]], axis=0)
            plays, merit = parts.argmax(axis=1), parts.max(axis=1).sum()
            merit -= _WORTH_A_CUTOFF * (len(plays) - 1)
            if merit > best + 1e-3 and _is_orderly([actions[at] for at in plays], section):
                best, picked = merit, plays[np.searchsorted(edges, places, "right") - 1]
                names = [
                    _down_to(down_to, order[end - 1][1], end - start)
                    for start, end in pairwise(edges)
                ]
                steps = [(actions[at], name) for at, name in zip(plays, names, strict=True)]
                by_level = {
                    name: np.flatnonzero(places == at) for at, (_, name) in enumerate(order)
                }
    left_out = taken.sum(axis=0, where=np.arange(len(actions)) != picked[:, None])
    mixed = actions[left_out.argmax()], float(left_out.max())
    words = _in_words(steps, mixed, section == MADE and game.only_lows, section)
    return Rule(steps[0][0], *words, [actions[at] for at in picked], by_level)


def _edges(sums: Floats) -> list[int]:
    """Returns the boundaries between levels whose usual plays differ. No other cut is better."""
    usual = np.diff(sums, axis=0).argmax(axis=1)
    return (np.flatnonzero(np.diff(usual)) + 1).tolist()


def _down_to(wording: str, name: str, levels: int) -> str:
    if levels == 1:
        return name
    # The words that qualify a level stay at its end.
    head, mark, tail = name.replace(" under it", "|under it").replace(" (", "|(").partition("|")
    return wording.format(head) + (f" {tail}" if mark else "")


def _is_orderly(plays: list[str], section: str) -> bool:
    """Returns whether worse hands are played no more boldly.

    Only on the end may they be, as bluffs.
    """
    boldness = [_BOLDNESS.get(play.split()[0], 0) for play in plays]
    return section == AT_THE_END or boldness == sorted(boldness, reverse=True)


def _in_words(
    steps: list[tuple[str, str]], mixed: tuple[str, float], is_made: bool, section: str
) -> tuple[str, str]:
    def verb(action: str) -> str:
        if action.startswith("draw"):
            count = int(action.split()[1])
            return "break" if is_made and count == 1 else f"draw {COUNTS[count]}"
        return "snow" if action == "pat" and section != MADE else action

    *cut, (last, _) = steps
    said = [f"{verb(action)} with {hands}" for action, hands in cut]
    if cut:
        is_a_bluff = _BOLDNESS.get(last.split()[0], 0) > _BOLDNESS.get(cut[-1][0].split()[0], 0)
        takes_an_object = verb(last) in ("fold", "pat", "break", "check", "call", "raise", "bet")
        rest = f"{verb(last)} {'' if takes_an_object else 'with '}the rest"
        if is_a_bluff and last.startswith(("bet", "raise")):
            rest += " as a bluff"
        said.append(rest)
    else:
        said.append(verb(last))
    if mixed[1] >= _MIXED_IN and mixed[0] not in dict(steps):
        said.append(f"but {verb(mixed[0])} about one in {COUNTS[round(1 / mixed[1])]}")
    return said[0].capitalize()[0] + said[0][1:], "; ".join(said[1:])
