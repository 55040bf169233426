"""A training run, from the first deal to a committee. A stopped run resumes from its checkpoint."""

import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from analysis.engine.card_tables import card_tables
from analysis.engine.networks import Committee, Member, bettings_of
from analysis.engine.rarity import rarities
from analysis.engine.training.learning import Learner, load_checkpoint, save_checkpoint
from analysis.engine.training.losses import regret_per_decision
from analysis.engine.training.openings import opening_tables
from analysis.engine.training.recipe import Recipe
from analysis.engine.training.self_play import SelfPlay
from analysis.errors import StandpatError
from analysis.poker.games import Game

_OPENINGS = 20_000
# The learning curve has this many points, and a checkpoint is written at each.
_POINTS = 40


class Point(NamedTuple):
    """One point of the learning curve."""

    decisions: int
    # The member that is learning, from 1, or 0 before the members separate.
    member: int
    seconds: float
    # What the baseline loses to its own best option, per 100 decisions.
    regret: float


def train(
    game: Game,
    recipe: Recipe,
    checkpoint: Path,
    report: Callable[[Point], None],
    start: Sequence[Member] = (),
) -> Committee:
    """Returns a committee with no errors measured. `report` gets every point, even after a resume.

    Where the recipe has no common part, each member goes on from its own one of `start`.
    """
    cards = card_tables(game, has_sizes=recipe.has_sizes, has_prizes=recipe.has_prizes)
    learner = Learner(recipe, cards)
    if start:
        learner.start_from(start[0])
    bettings = bettings_of(game, has_sizes=recipe.has_sizes)
    count = min(_OPENINGS * (1 + 4 * recipe.has_prizes), recipe.decisions)
    openings = opening_tables(game, bettings, count, recipe.seed, with_prizes=recipe.has_prizes)
    play = SelfPlay(cards, openings, recipe)
    state = _state_of(checkpoint, game, recipe) or {"curve": [], "now": learner.state(), "ends": []}
    curve = [Point(*point) for point in state["curve"]]
    play.visits[:] = state.get("visits", 0)
    for point in curve:
        report(point)
    for number, (member, begin, end) in [*enumerate(_stretches(recipe))][len(curve) :]:
        is_new = member and (not curve or curve[-1].member != member)
        if is_new:
            state["now"] = state.setdefault("common", state["now"])
        learner.restore(state["now"])
        if is_new and start and not begin:
            learner.start_from(start[(member - 1) % len(start)])
        began = time.process_time()
        regret = _learn(
            learner, play, recipe, begin, end, np.random.default_rng([recipe.seed, number])
        )
        done, seconds = (curve[-1].decisions, curve[-1].seconds) if curve else (0, 0.0)
        curve.append(
            Point(done + end - begin, member, seconds + time.process_time() - began, regret)
        )
        state["now"], state["curve"] = learner.state(), [tuple(point) for point in curve]
        state["visits"] = play.visits.tolist()
        if member:
            state["ends"][member - 1 :] = [state["now"]]
        _save(checkpoint, state | {"game": game.id, "recipe": asdict(recipe)})
        report(curve[-1])
    members = []
    for end_state in state["ends"]:
        learner.restore(end_state)
        members.append(learner.member())
    return Committee(game, cards, members, rarities(play.visits))


def _stretches(recipe: Recipe) -> list[tuple[int, int, int]]:
    """Returns each stretch between checkpoints: its member, and its bounds in that member's run."""
    own = max(round(_POINTS * recipe.members_part / recipe.members), 1)
    common = _POINTS - own * recipe.members
    places = [(0, at) for at in range(common)]
    places += [(1 + member, common + at) for member in range(recipe.members) for at in range(own)]
    size = recipe.decisions / _POINTS
    return [(member, round(at * size), round((at + 1) * size)) for member, at in places]


def _learn(
    learner: Learner,
    play: SelfPlay,
    recipe: Recipe,
    begin: int,
    end: int,
    random: np.random.Generator,
) -> float:
    """Returns the mean regret."""
    done, regrets, last = begin, list[float](), _stretches(recipe)[-1][2]
    play.forget_saved_tables()
    while done < end or not regrets:
        used = play.deal(learner.values, learner.logits, int(random.integers(2**62)))
        regrets.append(regret_per_decision(play.turns[:used]))
        rows = random.permutation(play.rows_to_learn(used, int(random.integers(2**62))))
        # Batches are of one size, so the last is filled up with rows from the first.
        batches = np.resize(rows, (max(round(len(rows) / recipe.batch), 1), recipe.batch))
        progress = recipe.begins + (1 - recipe.begins) * done / max(last, 1)
        learner.learn(play, batches, done, progress)
        done += used
    return 100 * float(np.mean(regrets))


def _state_of(checkpoint: Path, game: Game, recipe: Recipe) -> dict[str, Any] | None:
    if not checkpoint.exists():
        return None
    state = load_checkpoint(checkpoint)
    if (state.get("game"), state.get("recipe")) != (game.id, asdict(recipe)):
        raise StandpatError(
            f"{checkpoint} is of a run with another game or other settings, and was left as it is. "
            "Give the same ones to go on with it, or write to another file."
        )
    return state


def _save(checkpoint: Path, state: dict[str, Any]) -> None:
    draft = checkpoint.with_name(f"{checkpoint.name}.draft")
    save_checkpoint(state, draft)
    draft.replace(checkpoint)
