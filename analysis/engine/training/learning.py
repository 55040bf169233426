"""The networks in training. Only this module and `soap` import PyTorch."""

from collections.abc import Iterable
from copy import deepcopy
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from analysis.engine.card_tables import CardTables
from analysis.engine.inputs import Row, input_count
from analysis.engine.networks import Layer, Member, Network
from analysis.engine.outputs import policy_outputs, value_outputs
from analysis.engine.tells import TELL_OUTPUTS, public_rows
from analysis.engine.training.losses import Lesson, policy_slopes, value_slopes
from analysis.engine.training.recipe import Recipe
from analysis.engine.training.self_play import SPARE_ROWS, Inputs, SelfPlay
from analysis.engine.training.soap import QUICK, Soap
from analysis.kernels.records import Records
from analysis.kernels.table import OPTIONS, Table
from analysis.strategy.holds import Ints

# Rows that fit the processor's cache together with their hidden layers.
_ROWS_AT_ONCE = 1024
_WARM_UP_DECISIONS = 1e6
_TELLS_WIDTH, _TELLS_BATCH, _TELLS_RATE = 96, 2048, 3e-3


def _network(inputs: int, width: int, hidden_layers: int, outputs: int) -> Any:
    layers = []
    for before, after in pairwise([inputs, *[width] * hidden_layers]):
        layers += [torch.nn.Linear(before, after), torch.nn.ReLU(inplace=True)]
    last = torch.nn.Linear(width, outputs)
    torch.nn.init.zeros_(last.weight)
    torch.nn.init.zeros_(last.bias)
    return torch.nn.Sequential(*layers, last)


def _linear_layers(network: Any) -> list[Any]:
    return [*network[::2]]


def _in_numpy(network: Any) -> Network:
    return [
        Layer(each.weight.detach().numpy().T.copy(), each.bias.detach().numpy().copy())
        for each in _linear_layers(network)
    ]


def _copy(source: Any, target: Any) -> None:
    with torch.no_grad():
        torch._foreach_copy_([*target.parameters()], [*source.parameters()])


class Learner:
    """Trains the value and policy networks.

    It keeps a learning copy and a playing copy, each in float32 and in the `QUICK` type.
    """

    def __init__(self, recipe: Recipe, cards: CardTables) -> None:
        torch.set_num_threads(1)
        torch.manual_seed(recipe.seed)
        self._recipe, self._cards, inputs = recipe, cards, input_count(cards)
        self._learning = torch.nn.ModuleList(
            [
                _network(inputs, recipe.value_width, recipe.hidden_layers, value_outputs(cards)),
                _network(inputs, recipe.policy_width, recipe.hidden_layers, policy_outputs(cards)),
            ]
        )
        self._playing = deepcopy(self._learning)
        self._quick_learning = deepcopy(self._learning).to(QUICK)
        self._quick_playing = deepcopy(self._quick_learning)
        layers = [_linear_layers(network) for network in self._learning]
        self._soap = Soap([layer.weight for layer in each] for each in layers)
        biases = [{"params": [layer.bias for layer in each]} for each in layers]
        self._adam = torch.optim.Adam(biases, betas=(0.9, 0.99), fused=True)

    def start_from(self, member: Member) -> None:
        """Loads a member's weights, even if it has more or fewer inputs and outputs."""
        with torch.no_grad():
            for network, layers in zip(self._learning, member, strict=True):
                for linear, layer in zip(_linear_layers(network), layers, strict=True):
                    weights, bias = layer.weights, layer.bias
                    outputs, inputs = map(min, linear.weight.shape, weights.T.shape)
                    linear.weight.zero_()
                    linear.weight[:outputs, :inputs] = torch.tensor(weights.T[:outputs, :inputs])
                    linear.bias.zero_()
                    linear.bias[:outputs] = torch.tensor(bias[:outputs])
        _copy(self._learning, self._playing)
        self._refresh()

    def _refresh(self) -> None:
        _copy(self._learning, self._quick_learning)
        _copy(self._playing, self._quick_playing)

    def values(self, inputs: Inputs, count: int) -> Row:
        return self._forward(self._quick_playing[0], inputs, count)

    def logits(self, inputs: Inputs, count: int) -> Row:
        return self._forward(self._quick_playing[1], inputs, count)

    def _forward(self, network: Any, inputs: Inputs, count: int) -> Row:
        # Each new size of batch costs PyTorch a compilation.
        multiple = SPARE_ROWS if count > SPARE_ROWS else 32
        rows = torch.from_numpy(inputs[: -(-count // multiple) * multiple]).view(torch.bfloat16)
        with torch.inference_mode():
            outputs = torch.cat([network(part.to(QUICK)) for part in rows.split(_ROWS_AT_ONCE)])
            found: Row = outputs[:count].float().numpy()
        return found

    def learn(
        self, play: SelfPlay, batches: Iterable[NDArray[np.int64]], done: int, progress: float
    ) -> None:
        """Takes one step for each batch of the deal's rows.

        `done` counts the run's decisions so far.
        """
        recipe = self._recipe
        rate = recipe.rate_at(progress) * min((done + 1e5) / _WARM_UP_DECISIONS, 1)
        for optimiser, share in ((self._soap, 1), (self._adam, recipe.bias_rate)):
            for group, own in zip(optimiser.param_groups, recipe.rates, strict=True):
                group["lr"] = rate * share * own
        lesson = Lesson(
            recipe.step_at(progress),
            recipe.temperature_at(progress),
            recipe.extras_weight,
            recipe.would_win_weight,
        )
        inputs = torch.from_numpy(play.inputs).view(torch.bfloat16)
        for rows in batches:
            batch = inputs.index_select(0, torch.from_numpy(rows)).to(QUICK)
            outputs = [network(batch) for network in self._quick_learning]
            values, logits = (each.detach().float().numpy() for each in outputs)
            slopes = (
                value_slopes(self._cards, play.turns, rows, lesson, values),
                policy_slopes(self._cards, play.turns, rows, lesson, values, logits),
            )
            gradients = torch.autograd.grad(
                outputs,
                [*self._quick_learning.parameters()],
                [torch.from_numpy(each).to(QUICK) for each in slopes],
            )
            for parameter, gradient in zip(self._learning.parameters(), gradients, strict=True):
                parameter.grad = gradient.float()
            self._soap.step()
            self._adam.step()
            _copy(self._learning, self._quick_learning)
        with torch.no_grad():
            playing, learning = [*self._playing.parameters()], [*self._learning.parameters()]
            torch._foreach_lerp_(playing, learning, recipe.follow_at(progress))
        _copy(self._playing, self._quick_playing)

    def member(self) -> Member:
        """The playing networks, which are a running mean of the learning ones."""
        return Member(*map(_in_numpy, self._playing))

    def _parts(self) -> list[Any]:
        return [self._learning, self._playing, self._soap, self._adam]

    def state(self) -> list[object]:
        return [deepcopy(part.state_dict()) for part in self._parts()]

    def restore(self, state: list[object]) -> None:
        for part, saved in zip(self._parts(), deepcopy(state), strict=True):
            part.load_state_dict(saved)
        self._refresh()


class TellsLearner:
    def __init__(self, cards: CardTables, seed: int) -> None:
        torch.set_num_threads(1)
        torch.manual_seed(seed)
        self._cards = cards
        self._network = _network(input_count(cards), _TELLS_WIDTH, 2, TELL_OUTPUTS)
        layers = _linear_layers(self._network)
        self._optimisers = (
            Soap([[layer.weight for layer in layers]]),
            torch.optim.Adam([layer.bias for layer in layers]),
        )

    def learn(
        self, tables: Records[Table], taken: Ints, styles: Row, progress: float, part: float
    ) -> None:
        """Makes one pass over choices made with those styles.

        `progress` is the share of the run that is done, and `part` the share that this pass makes
        up.
        """
        for start in range(0, len(tables) - _TELLS_BATCH + 1, _TELLS_BATCH):
            batch = slice(start, start + _TELLS_BATCH)
            rows, legal = map(torch.from_numpy, public_rows(self._cards, tables[batch]))
            with torch.autocast("cpu", enabled=QUICK is torch.bfloat16):
                odds = self._network(rows).float().reshape(_TELLS_BATCH, OPTIONS, -1)
            style_shift = (odds[..., 1:] * torch.from_numpy(styles[batch])[:, None]).sum(2)
            barred = legal[:, None] >> torch.arange(OPTIONS) & 1 == 0
            log_odds = (odds[..., 0] + style_shift).masked_fill(barred, -torch.inf)
            torch.nn.functional.cross_entropy(log_odds, torch.from_numpy(taken[batch])).backward()
            for optimiser in self._optimisers:
                left = 1 - progress - part * start / len(tables)
                optimiser.param_groups[0]["lr"] = _TELLS_RATE * left
                optimiser.step()
                optimiser.zero_grad()

    def network(self) -> Network:
        return _in_numpy(self._network)


def save_checkpoint(checkpoint: dict[str, Any], path: Path) -> None:
    torch.save(checkpoint, path)


def load_checkpoint(path: Path) -> dict[str, Any]:
    return dict(torch.load(path, weights_only=True))
