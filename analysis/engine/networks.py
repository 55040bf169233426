"""A game's committee of networks: running them, and their file."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeAlias
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from analysis.engine.card_tables import CardTables
from analysis.engine.inputs import Row
from analysis.errors import StandpatError
from analysis.kernels.compiler import kernel_in_place
from analysis.kernels.records import new_record
from analysis.poker.games import GAMES, Game


class Layer(NamedTuple):
    # By input and output.
    weights: NDArray[np.float32]
    bias: NDArray[np.float32]


Network: TypeAlias = list[Layer]


class Member(NamedTuple):
    values: Network
    policy: Network


class Survey(NamedTuple):
    """What was measured of the finished networks' play."""

    # As `analysis.engine.tells` describes it.
    tells: Network
    # By term of a style, and habit. And by habit and stage: its chances at one decision.
    habit_weights: NDArray[np.float64]
    habit_chances: NDArray[np.float64]
    # The worths that part the classes of starting hands. And by table size, seat and class: what a
    # deal is worth over the mean one, in big bets.
    deal_bounds: NDArray[np.int64]
    deal_values: NDArray[np.float64]


@dataclass(frozen=True)
class Committee:
    game: Game
    cards: CardTables
    members: list[Member]
    # By stage and term: the weights of `errors.error_terms`. None until they are measured.
    error_weights: NDArray[np.float64] | None = None
    survey: Survey | None = None


def forward(network: Network, rows: Row) -> Row:
    """Inputs beyond the network's own are ignored."""
    for layer in network:
        outputs = np.empty((len(rows), len(layer.bias)), np.float32)
        floor = np.float32(-np.inf if layer is network[-1] else 0)
        _apply(layer, rows, floor, outputs, np.empty(len(layer.weights), np.uint32))
        rows = outputs
    return rows


@kernel_in_place
def _apply(
    layer: Layer, rows: Row, floor: np.float32, outputs: Row, nonzero: NDArray[np.uint32]
) -> None:
    """One row at a time, so that a value is the same whatever is evaluated beside it.

    The last bits of a library's matrix product depend on the batch and the processor. Most inputs
    are 0, and leaving those out makes this about as quick.
    """
    weights, bias = layer
    for at in range(len(rows)):
        row, output, count = rows[at], outputs[at], 0
        for source in range(len(weights)):
            nonzero[count] = source
            count += row[source] != 0
        for unit in range(len(bias)):
            output[unit] = bias[unit]
        for first in range(0, count - 3, 4):
            a, b, c, d = nonzero[first], nonzero[first + 1], nonzero[first + 2], nonzero[first + 3]
            x_a, x_b, x_c, x_d = row[a], row[b], row[c], row[d]
            w_a, w_b, w_c, w_d = weights[a], weights[b], weights[c], weights[d]
            for unit in range(len(bias)):
                output[unit] += (
                    x_a * w_a[unit] + x_b * w_b[unit] + (x_c * w_c[unit] + x_d * w_d[unit])
                )
        for last in range(count - count % 4, count):
            x_a, w_a = row[nonzero[last]], weights[nonzero[last]]
            for unit in range(len(bias)):
                output[unit] += x_a * w_a[unit]
        for unit in range(len(bias)):
            output[unit] = max(output[unit], floor)


def save_committee(committee: Committee, path: Path) -> None:
    """Weights are kept in 16 bits, which is finer than those that they were trained in."""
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
            arrays[f"{name}/{depth}"] = np.vstack(layer).astype(np.float16)
    if committee.error_weights is not None:
        arrays["error_weights"] = committee.error_weights
    with path.open("wb") as file:
        np.savez_compressed(file, game=committee.game.id, **arrays)


def load_committee(path: Path) -> Committee:
    try:
        return _load(path)
    except (OSError, KeyError, ValueError, EOFError, BadZipFile) as error:
        raise StandpatError(
            f"{path} cannot be read as networks. Name a file that standpat train --networks wrote."
        ) from error


def _load(path: Path) -> Committee:
    with np.load(path) as saved:
        cards = new_record(CardTables)
        for name in _card_fields():
            setattr(cards, name, saved[f"cards/{name}"])

        def network(prefix: str) -> Network:
            depth = sum(name.startswith(prefix) for name in saved)
            layers = (saved[f"{prefix}{at}"].astype(np.float32) for at in range(depth))
            return [Layer(layer[:-1], layer[-1]) for layer in layers]

        count = len({name.split("/")[1] for name in saved if name.startswith("values/")})
        members = [Member(network(f"values/{n}/"), network(f"policy/{n}/")) for n in range(count)]
        tells = network("tells/")
        survey = Survey(tells, *(saved[name] for name in Survey._fields[1:])) if tells else None
        game = GAMES[str(saved["game"])]
        return Committee(game, cards, members, saved.get("error_weights"), survey)


def _card_fields() -> tuple[str, ...]:
    return CardTables.DTYPE.names or ()
