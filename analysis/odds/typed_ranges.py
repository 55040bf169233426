"""Ranges as players say them, such as "pat 9 or better" and "one card to a seven"."""

import re
from itertools import combinations

import numpy as np

from analysis.errors import StandpatError
from analysis.kernels.compiler import kernel
from analysis.kernels.ranking_tables import Masks
from analysis.kernels.shapes import all_hands, pick
from analysis.odds.drawing import Target, is_any_badugi, read_target
from analysis.poker.games import Game

EXAMPLES = '"pat 9 or better", "one card to a seven" or, in badugi, "any three-card 6"'

_NUMBERS = {"one": 1, "two": 2, "three": 3, "1": 1, "2": 2, "3": 3}
_COUNT = "|".join(_NUMBERS)
_LOW = r"(?:an? )?(.+?)(?: low| badugi)?(\+| or better)?"
_PAT = re.compile(rf"(?:any |a )?pat {_LOW}")
_DRAW = re.compile(rf"(?:any |a )?(?:draw(?:ing)? )?({_COUNT})(?:[ -]cards?)?(?: draw)? to {_LOW}")
_PART = re.compile(rf"(?:any |a )?({_COUNT})[ -]card {_LOW}")


def is_a_range(text: str) -> bool:
    return bool(re.search(r"pat|card|\bto\b|any|better|random", text.lower()))


def read_range(game: Game, text: str) -> Masks:
    """Returns every hold in the range. All weigh the same, however anyone would play them."""
    words = " ".join(text.lower().split())
    if found := _PAT.fullmatch(words):
        hands, target = all_hands(game.cards), read_target(game, found[1])
        holds = hands[target.reached_by(hands, or_better=bool(found[2]) or is_any_badugi(found[1]))]
    elif found := _DRAW.fullmatch(words):
        holds = _draws_to(read_target(game, found[2]), _NUMBERS[found[1]])
    elif (found := _PART.fullmatch(words)) and game.ranking.suits_must_differ:
        holds = _part_badugis(game, _NUMBERS[found[1]], found[2], or_better=bool(found[3]))
    else:
        raise StandpatError(
            f"'{text}' is not a range of {game.name}. Ranges go in quotes, and look like "
            f"{EXAMPLES}."
        )
    if not len(holds):
        raise StandpatError(f"No hand of {game.name} is '{text}'.")
    return holds


@kernel
def _pick_from_each(hands: Masks, positions: int) -> Masks:
    picked = np.empty_like(hands)
    for at in range(len(hands)):
        picked[at] = pick(hands[at], positions)
    return picked


def _draws_to(target: Target, drawn: int) -> Masks:
    """The holds that some catch turns into the target or better."""
    made = all_hands(target.cards)[target.reached_by(all_hands(target.cards))]
    keeps = combinations(range(target.cards), target.cards - drawn)
    return np.unique([_pick_from_each(made, sum(1 << at for at in keep)) for keep in keeps])


def _part_badugis(game: Game, size: int, top: str, *, or_better: bool) -> Masks:
    """Returns the incomplete badugis in which every card plays. The top card may even be an ace."""
    ranks = read_target(game, top, whole=False).value[1:]
    part, holds = Target(game.ranking, size, (-size, *ranks), top), all_hands(size)
    return holds[part.reached_by(holds, or_better=or_better)]
