"""The SOAP optimiser (Vyas and others, 2024): Adam, along the eigenvectors of a matrix's gradients.

PyTorch has none. In short runs it learned a little more than Muon for the same work.
"""

from collections.abc import Iterable
from typing import Any

import torch

# Products in bfloat16 are three times as fast on a processor that supports them, and ten times as
# slow on any other.
_HAS_BFLOAT = any(has for name, has in torch.cpu.get_capabilities().items() if "bf16" in name)
QUICK = torch.bfloat16 if _HAS_BFLOAT else torch.float32

_MOMENTUM, _MEMORY, _DECAY = 0.9, 0.99, 0.01
# The eigenvectors are updated at this interval, and at these early steps, when they move fast.
_TURN_EVERY, _EARLY_TURNS = 32, (4, 8, 16)


class Soap(torch.optim.Optimizer):  # type: ignore[misc]
    def __init__(self, groups: Iterable[Iterable[Any]]) -> None:
        """Each group of matrices has a rate of its own, which the caller sets."""
        super().__init__([{"params": [*group]} for group in groups], {"lr": 0.0})

    def step(self) -> None:
        with torch.no_grad():
            for group in self.param_groups:
                for matrix in group["params"]:
                    _step(matrix, self.state[matrix], group["lr"])


def _step(matrix: Any, state: dict[str, Any], rate: float) -> None:
    if not state:
        state["steps"], state["mean"], state["square"] = 0, 0 * matrix, 0 * matrix
        for side, size in zip(("left", "right"), matrix.shape, strict=True):
            state[side], state[f"{side} products"] = torch.eye(size), torch.zeros(size, size)
    state["steps"] = steps = state["steps"] + 1
    gradient, left, right = (m.to(QUICK) for m in (matrix.grad, state["left"], state["right"]))
    turned = (left.T @ gradient @ right).float()
    mean = state["mean"].lerp_(turned, 1 - _MOMENTUM)
    square = state["square"].lerp_(turned * turned, 1 - _MEMORY)
    move = left @ (mean / (square.sqrt() + 1e-12)).to(QUICK) @ right.T
    matrix.mul_(1 - rate * _DECAY)
    matrix.add_(move, alpha=-rate * (1 - _MEMORY**steps) ** 0.5 / (1 - _MOMENTUM**steps))
    if steps % 2 == 0:
        state["left products"].lerp_((gradient @ gradient.T).float(), 1 - _MEMORY**2)
        state["right products"].lerp_((gradient.T @ gradient).float(), 1 - _MEMORY**2)
    if steps % _TURN_EVERY == 0 or steps in _EARLY_TURNS:
        rows, columns = _turn(state, "left"), _turn(state, "right")
        state["mean"] = rows @ mean @ columns.T
        state["square"] = rows.square() @ square @ columns.T.square()


def _turn(state: dict[str, Any], side: str) -> Any:
    """One step of the power method. Returns the matrix from the old eigenvectors to the new."""
    products, old = state[f"{side} products"], state[side].to(QUICK).float()
    stretched = (products / (products.trace() + 1e-30) + 1e-7 * torch.eye(len(products))) @ old
    new = torch.linalg.qr(stretched[:, (old * stretched).sum(0).argsort(descending=True)]).Q
    state[side] = new.to(QUICK).contiguous()
    return new.T @ old
