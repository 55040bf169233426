"""Runs, saves and loads a game's committee: several networks whose outputs are averaged."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeAlias
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from analysis.engine.card_tables import CardTables
from analysis.engine.inputs import Row
from analysis.errors import StandpatError
from analysis.kernels.compiler import kernel_in_place
from analysis.kernels.lanes import LANES, aligned, filled, larger, load, multiply_add, store
from analysis.kernels.omaha import omaha_standings
from analysis.kernels.records import new_record
from analysis.poker.games import GAMES, Betting, Game
from analysis.strategy.tables import arrays_in

# In big-bet games, starting hands are valued at these stack depths, in big blinds.
DEAL_DEPTHS = (10, 25, 100)
# Each of these flags is saved only if it is true.
_KINDS = ("has_sizes", "has_prizes")


@dataclass(frozen=True, eq=False)
class Layer:
    # The weights are indexed by input and output.
    weights: NDArray[np.float32]
    bias: NDArray[np.float32]

    @cached_property
    def strips(self) -> NDArray[np.float32]:
        """The weights in blocks of LANES outputs, by block, input and lane.

        The bias is the last input.
        """
        both = np.vstack([self.weights, self.bias])
        padded = np.pad(both, ((0, 0), (0, -len(self.bias) % LANES)))
        return aligned(padded.reshape(len(both), -1, LANES).swapaxes(0, 1))


Network: TypeAlias = list[Layer]


class Member(NamedTuple):
    values: Network
    policy: Network


class Survey(NamedTuple):
    """Measurements of how the trained networks play, made by `training.survey`."""

    # The network that `analysis.engine.tells` describes.
    tells: Network
    # The weights are indexed by `habits.style_terms` and habit. The chances are the mean
    # opportunities for a habit at one decision, indexed by habit and stage.
    habit_weights: NDArray[np.float64]
    habit_chances: NDArray[np.float64]
    # The bounds are the worths that separate the classes of starting hands. The values are a
    # class's gain over the mean deal, indexed by kind of table, number of seats, seat and class.
    # The kinds are any DEAL_DEPTHS, then limit.
    deal_bounds: NDArray[np.int64]
    deal_values: NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Committee:
    game: Game
    cards: CardTables
    members: list[Member]
    # How rare each kind of decision was in training (see `rarity.rarities`).
    rarities: NDArray[np.float32]
    # The weights of `errors.error_terms`, indexed by stage and term, or None until measured.
    error_weights: NDArray[np.float64] | None = None
    survey: Survey | None = None

    @property
    def bettings(self) -> list[Betting]:
        return bettings_of(self.game, has_sizes=bool(self.cards.has_sizes))


def bettings_of(game: Game, *, has_sizes: bool) -> list[Betting]:
    """Returns the betting structures that one committee serves, the usual one first."""
    if not has_sizes:
        return [Betting.LIMIT]
    if game.draws == 1:
        return [*game.priced_in]
    return [kind for kind in game.priced_in if kind.pot_share] or [Betting.POT_LIMIT]


def forward(network: Network, rows: Row) -> Row:
    """Runs the network on each row. Inputs beyond those that it was trained on are ignored."""
    for layer in network:
        count, inputs = len(rows), len(layer.weights)
        outputs = np.empty((count, len(layer.strips) * LANES), np.float32)
        floor = -np.inf if layer is network[-1] else 0.0
        _apply(layer.strips, rows, floor, outputs, np.empty((count, inputs + 1), np.uint16))
        rows = outputs
    return np.ascontiguousarray(rows[:, : len(network[-1].bias)])


@kernel_in_place
def _apply(strips: Row, rows: Row, floor: float, outputs: Row, nonzero: NDArray[np.uint16]) -> None:
    """Applies one layer a row at a time, so that a result does not depend on the rest of the batch.

    The last bits of a library's matrix product depend on the batch and the processor. Most inputs
    are 0, and leaving those out makes this quicker too. `nonzero` is room to list them.
    """
    inputs = np.uintp(strips.shape[1] - 1)
    for at in range(len(rows)):
        count = np.uintp(0)
        for source in range(inputs):
            nonzero[at, count] = source
            count += np.uintp(rows[at, np.uintp(source)] != 0)
        nonzero[at, inputs] = count
    for strip in range(len(strips)):
        first = strip * strips.shape[1] * LANES
        for at in range(len(rows)):
            listed, row, count = nonzero[at], rows[at], nonzero[at, inputs]
            even, odd = load(strips, first + np.intp(inputs) * LANES), filled(0.0)
            for pair in range(count // 2):
                a, b = listed[np.uintp(2 * pair)], listed[np.uintp(2 * pair + 1)]
                even = multiply_add(load(strips, first + np.intp(a) * LANES), row[a], even)
                odd = multiply_add(load(strips, first + np.intp(b) * LANES), row[b], odd)
            if count & 1:
                a = listed[np.intp(count) - 1]
                even = multiply_add(load(strips, first + np.intp(a) * LANES), row[a], even)
            store(outputs, at * outputs.shape[1] + strip * LANES, larger(even + odd, floor))


def save_committee(committee: Committee, path: Path) -> None:
    """Saves the weights as float16, which is more precise than the bfloat16 of training."""
    arrays = {f"cards/{name}": getattr(committee.cards, name) for name in _card_fields()}
    networks = {
        f"{kind}/{at}": network
        for at, member in enumerate(committee.members)
        for kind, network in member._asdict().items()
    }
    if committee.survey:
        arrays |= committee.survey._asdict()
        networks["tells"] = arrays.pop("tells")
    for name, network in networks.items():
        for depth, layer in enumerate(network):
            arrays[f"{name}/{depth}"] = np.vstack([layer.weights, layer.bias]).astype(np.float16)
    arrays["rarities"] = committee.rarities.astype(np.float16)
    arrays |= {name: True for name in _KINDS if getattr(committee.cards, name)}
    if committee.error_weights is not None:
        arrays["error_weights"] = committee.error_weights
    with path.open("wb") as file:
        np.savez_compressed(file, game=committee.game.id, **arrays)


def load_committee(path: Path) -> Committee:
    try:
        return _load(path)
    except (OSError, KeyError, ValueError, EOFError, BadZipFile) as error:
        raise StandpatError(
            f"{path} cannot be read as networks. Name a file that standpat train wrote."
        ) from error


def _load(path: Path) -> Committee:
    with arrays_in(path) as saved:
        cards, game = new_record(CardTables), GAMES[str(saved["game"])]
        cards.draws, cards.has_board = game.draws, game.deal.board > 0
        if cards.has_board:
            cards.standings = omaha_standings()
        for name in _KINDS:
            setattr(cards, name, name in saved)
        for name in _card_fields():
            setattr(cards, name, saved[f"cards/{name}"])

        def network(prefix: str) -> Network:
            depth = sum(name.startswith(prefix) for name in saved)
            layers = (saved[f"{prefix}{at}"].astype(np.float32) for at in range(depth))
            return [Layer(layer[:-1], layer[-1]) for layer in layers]

        count = len({name.split("/")[1] for name in saved if name.startswith("values/")})
        members = [Member(network(f"values/{n}/"), network(f"policy/{n}/")) for n in range(count)]
        tells = network("tells/")
        survey = None
        if tells:
            habits, chances, bounds, values = (saved[name] for name in Survey._fields[1:])
            survey = Survey(tells, habits, chances, bounds, values.reshape(-1, *values.shape[-3:]))
        rarities = saved["rarities"].astype(np.float32)
        return Committee(game, cards, members, rarities, saved.get("error_weights"), survey)


def _card_fields() -> list[str]:
    of_the_game = ("draws", "has_board", "standings", *_KINDS)
    return [name for name in CardTables.DTYPE.names or () if name not in of_the_game]
