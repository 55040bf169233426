"""A range by kind of hand, in the order that a draw player thinks of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from analysis.kernels.ranking_tables import Floats, Masks
from analysis.kernels.shapes import shapes_of
from analysis.poker.cards import Cards, from_mask, show_cards
from analysis.poker.games import Game
from analysis.poker.starting_hands import (
    AT_THE_END,
    SECTIONS,
    Group,
    group_in_round,
    section_of,
    start_of,
)
from analysis.review.halves import MADE_IN_OMAHA, made_halves, omaha_kinds
from analysis.strategy.holds import Ints
from analysis.study.cutoffs import Rule, rule_for

_ORDER = (*SECTIONS, AT_THE_END)
# A rarer kind of hand is left out of the groups' list, and counted under this name.
RAREST_GROUP, RARE = 0.001, "Rare hands"
# A group lists at most this many hands. Neighbours are joined until they fit.
_MOST_HANDS = 16
# A hand is out of place in a range that has it less than this share as often as a random one would.
SELDOM_HELD = 0.02


@dataclass(frozen=True)
class Share:
    action: str
    share: float


@dataclass(frozen=True)
class Value(Share):
    # The value counts from this decision on, so a fold is worth 0.
    value: float
    # The half-width of the 95% interval of its gap to the hand's most usual option.
    error: float
    against_the_lock: float | None


@dataclass(frozen=True)
class Hands:
    name: str
    # Their share of the player's range.
    weight: float
    options: list[Share]
    example: str


@dataclass(frozen=True)
class GroupStrategy:
    name: str
    weight: float
    options: list[Share]
    section: str
    # The best hands come first.
    hands: list[Hands]
    # The group's play as a rule to learn, or None for a range that is not to act.
    rule: str | None = None


class Examples(NamedTuple):
    """The hands that stand for a range."""

    masks: Masks
    # Keyed by section and group, best first, and then by finer name: the indexes of the hands.
    groups: dict[tuple[str, str], dict[str, list[int]]]


def _finer(game: Game, cards: Cards, group: Group, round_: int) -> tuple[tuple[int, ...], str]:
    """The order and the name of a hand within its group."""
    if round_ < game.draws and (start := start_of(game, cards)).ranks:
        if start.group == group:
            return start.ranks, start.name(game)
        return (*start.group.order, *start.ranks), f"{start.name(game)} under it"
    order = tuple(part for side in game.without_the_board.ways_to_win for part in side.value(cards))
    return order, game.describe(cards).removesuffix(" low")


@lru_cache(100_000)
def _label(game: Game, hand: int, round_: int) -> tuple[int, Group, tuple[tuple[int, ...], str]]:
    """Returns the hand's section index, its group, and its order and name within the group."""
    cards = from_mask(hand)
    group = group_in_round(game, cards, round_)
    return _ORDER.index(section_of(game, group, round_)), group, _finer(game, cards, group, round_)


def order_of(game: Game, hand: int, round_: int) -> tuple[int, Group]:
    """A key that sorts the groups of several ranges, the best first, from a hand of each."""
    return _label(game, hand, round_)[:2]


def sorted_examples(game: Game, masks: Masks, round_: int, board: int = 0) -> Examples:
    """Sorts the hands into groups. A mask of 0 goes into none."""
    own = _sorted_examples(game, masks.tobytes(), round_)
    return _by_both_halves(game, own, board) if board else own


def _by_both_halves(game: Game, own: Examples, board: int) -> Examples:
    """A section says which halves are made, and a group what the hand has in Omaha."""
    kinds, labelled = omaha_kinds(own.masks, board), []
    half = f"the {game.sides[0].short_name}" if game.ranking.is_low else "the hand's own"
    sections = "Made both ways", f"Made for {half} half", "Made in Omaha", "Made neither way"
    for order, ((_, name), finer) in enumerate(own.groups.items()):
        for places in finer.values():
            is_made, _ = made_halves(game, from_mask(own.masks[places[0]]), ())
            for at in places:
                [standing], kind = kinds[at]
                section = 2 * (not is_made) + (standing > MADE_IN_OMAHA)
                labelled.append((section, standing, kind, order, name, at))
    groups: dict[tuple[str, str], list[tuple[int, str, int]]] = {}
    for section, _, kind, order, name, at in sorted(labelled):
        strength = "good" if section % 2 == 0 else "weak"
        group = f"{kind.capitalize()}, {strength} here"
        if section < 2:
            group += f", and {half} half"
        groups.setdefault((sections[section], group), []).append((order, name, at))
    by_name: dict[tuple[str, str], dict[str, list[int]]] = {key: {} for key in groups}
    for key, members in groups.items():
        for _, name, at in sorted(members):
            by_name[key].setdefault(name, []).append(at)
    return Examples(own.masks, by_name)


@lru_cache(64)
def _sorted_examples(game: Game, hands: bytes, round_: int) -> Examples:
    masks = np.frombuffer(bytearray(hands), np.int64)
    # Hands of one shape are alike in all that a name tells.
    by_shape: dict[int, list[int]] = {}
    for at, shape in zip(
        np.flatnonzero(masks).tolist(), shapes_of(masks[masks > 0]).tolist(), strict=True
    ):
        by_shape.setdefault(shape, []).append(at)
    labelled = [(*_label(game, int(masks[own[0]]), round_), own) for own in by_shape.values()]
    groups: dict[tuple[str, str], dict[str, list[int]]] = {}
    for section, group, (_, name), places in sorted(labelled):
        groups.setdefault((_ORDER[section], group.name), {}).setdefault(name, []).extend(places)
    return Examples(masks, groups)


def mean_shares(shares: Mapping[str, Floats], weights: Floats) -> list[Share]:
    return [Share(name, float(by @ weights / weights.sum())) for name, by in shares.items()]


def rules_by_group(
    game: Game, examples: Examples, thrown: Masks, weights: Floats, shares: Mapping[str, Floats]
) -> dict[str, tuple[Ints, Rule]]:
    """Returns the indexes of each group's examples and its rule, by name.

    Rare groups are left out.
    """
    found = {}
    for (section, name), finer in examples.groups.items():
        its = np.concatenate([*finer.values()])
        if weights[its].sum() >= RAREST_GROUP:
            own = {action: by[its] for action, by in shares.items()}
            facts = examples.masks[its], thrown[its], weights[its], own
            found[name] = its, rule_for(game, section, *facts)
    return found


def grouped(
    game: Game,
    examples: Examples,
    weights: Floats,
    shares: Mapping[str, Floats],
    rules: Mapping[str, tuple[Ints, Rule]] | None = None,
) -> list[GroupStrategy]:
    """Sums up the strategy by group. `weights` and each action's `shares` are indexed by example.

    A group whose rule has a cutoff lists its hands by what decides that.
    """

    def hands(name: str, members: list[int]) -> Hands:
        own = weights[members]
        options = mean_shares({action: by[members] for action, by in shares.items()}, own)
        example = from_mask(examples.masks[members[own.argmax()]])
        return Hands(name, float(own.sum()), options, show_cards(game.ranking.arrange(example)))

    def group(section: str, name: str, finer: dict[str, list[int]]) -> GroupStrategy:
        whole = hands(name, [at for members in finer.values() for at in members])
        its, rule = (rules or {}).get(name, (None, None))
        if its is not None and rule and rule.levels:
            finer = {level: its[places].tolist() for level, places in rule.levels.items()}
        names, step = [*finer], -(-len(finer) // _MOST_HANDS)
        runs = [names[start : start + step] for start in range(0, len(names), step)]
        listed = [
            hands(" to ".join(dict.fromkeys([run[0], run[-1]])), [a for n in run for a in finer[n]])
            for run in runs
        ]
        return GroupStrategy(
            name, whole.weight, whole.options, section, listed, rule.text if rule else None
        )

    found, rare = [], {}
    for (section, name), finer in examples.groups.items():
        sums = {label: weights[members].sum() for label, members in finer.items()}
        held = {label: members for label, members in finer.items() if sums[label]}
        if sum(sums.values()) >= RAREST_GROUP:
            found.append(group(section, name, held))
        elif held:
            rare[name] = [at for members in held.values() for at in members]
    return [*found, group(RARE, RARE, rare)] if rare else found
