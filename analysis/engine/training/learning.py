"""One member's networks as they learn. This is the only module that imports PyTorch."""

from collections.abc import Iterable
from copy import deepcopy
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from analysis.engine.inputs import Row
from analysis.engine.networks import Layer, Member, Network
from analysis.engine.outputs import POLICY_OUTPUTS, VALUE_OUTPUTS
from analysis.engine.training.losses import Lesson, policy_slopes, value_slopes
from analysis.engine.training.recipe import Recipe
from analysis.engine.training.self_play import SPARE_ROWS, Inputs, SelfPlay

# Rows that fit the processor's cache together with their hidden layers.
_ROWS_AT_ONCE = 1024
_WARM_UP_DECISIONS = 1e6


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


def _copy(source: Any, target: Any) -> None:
    with torch.no_grad():
        torch._foreach_copy_([*target.parameters()], [*source.parameters()])


class Learner:
    """The networks exist four times: learning and playing, each whole and in bfloat16."""

    def __init__(self, recipe: Recipe, inputs: int) -> None:
        torch.set_num_threads(1)
        torch.manual_seed(recipe.seed)
        self._recipe = recipe
        self._learning = torch.nn.ModuleList(
            [
                _network(inputs, recipe.value_width, recipe.hidden_layers, VALUE_OUTPUTS),
                _network(inputs, recipe.policy_width, recipe.hidden_layers, POLICY_OUTPUTS),
            ]
        )
        self._playing = deepcopy(self._learning)
        self._quick_learning = deepcopy(self._learning).bfloat16()
        self._quick_playing = deepcopy(self._quick_learning)
        hidden = [layer.weight for net in self._learning for layer in _linear_layers(net)[:-1]]
        rest = [p for p in self._learning.parameters() if all(p is not each for each in hidden)]
        self._muon = torch.optim.Muon(
            hidden, momentum=0.9, weight_decay=0.01, ns_steps=4, adjust_lr_fn="match_rms_adamw"
        )
        self._adam = torch.optim.Adam(rest, betas=(0.9, 0.99), fused=True)

    def start_from(self, member: Member) -> None:
        """Its inputs may be fewer, as those of a game without a split pot are."""
        with torch.no_grad():
            for network, layers in zip(self._learning, member, strict=True):
                for linear, (weights, bias) in zip(_linear_layers(network), layers, strict=True):
                    shared = min(len(weights), linear.in_features)
                    linear.weight.zero_()
                    linear.weight[:, :shared] = torch.from_numpy(weights[:shared].T)
                    linear.bias[:] = torch.from_numpy(bias)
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
            outputs = torch.cat([network(part) for part in rows.split(_ROWS_AT_ONCE)])
            found: Row = outputs[:count].float().numpy()
        return found

    def learn(
        self, play: SelfPlay, batches: Iterable[NDArray[np.int64]], done: int, progress: float
    ) -> None:
        """One step for each batch of the deal's rows. `done` is the run's decisions so far."""
        recipe = self._recipe
        rate = recipe.rate_at(progress) * min((done + 1e5) / _WARM_UP_DECISIONS, 1)
        self._muon.param_groups[0]["lr"] = rate * recipe.muon_rate
        self._adam.param_groups[0]["lr"] = rate * recipe.adam_rate
        lesson = Lesson(
            recipe.step_at(progress),
            recipe.temperature_at(progress),
            recipe.policy_weight,
            recipe.extras_weight,
        )
        inputs = torch.from_numpy(play.inputs).view(torch.bfloat16)
        for rows in batches:
            batch = inputs.index_select(0, torch.from_numpy(rows))
            outputs = [network(batch) for network in self._quick_learning]
            values, logits = (each.detach().float().numpy() for each in outputs)
            slopes = (
                value_slopes(play.turns, rows, lesson, values),
                policy_slopes(play.turns, rows, lesson, values, logits),
            )
            gradients = torch.autograd.grad(
                outputs,
                [*self._quick_learning.parameters()],
                [torch.from_numpy(each).bfloat16() for each in slopes],
            )
            for parameter, gradient in zip(self._learning.parameters(), gradients, strict=True):
                parameter.grad = gradient.float()
            self._muon.step()
            self._adam.step()
            _copy(self._learning, self._quick_learning)
        with torch.no_grad():
            playing, learning = [*self._playing.parameters()], [*self._learning.parameters()]
            torch._foreach_lerp_(playing, learning, recipe.follow)
        _copy(self._playing, self._quick_playing)

    def member(self) -> Member:
        """The playing networks, which are a running mean of the learning ones."""

        def in_numpy(network: Any) -> Network:
            return [
                Layer(each.weight.detach().numpy().T.copy(), each.bias.detach().numpy().copy())
                for each in _linear_layers(network)
            ]

        return Member(*map(in_numpy, self._playing))

    def _parts(self) -> list[Any]:
        return [self._learning, self._playing, self._muon, self._adam]

    def state(self) -> list[object]:
        return [deepcopy(part.state_dict()) for part in self._parts()]

    def restore(self, state: list[object]) -> None:
        for part, saved in zip(self._parts(), deepcopy(state), strict=True):
            part.load_state_dict(saved)
        self._refresh()


def save_checkpoint(checkpoint: dict[str, Any], path: Path) -> None:
    torch.save(checkpoint, path)


def load_checkpoint(path: Path) -> dict[str, Any]:
    return dict(torch.load(path, weights_only=True))
