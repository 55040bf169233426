"""The command that learns a baseline."""

from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from analysis.errors import StandpatError
from ingest.cli.command import Run, command
from ingest.cli.options import flag, option
from ingest.cli.terminal import note, progress_bar
from ingest.files.finding import path_of

if TYPE_CHECKING:
    from analysis.poker.games import Game

app = typer.Typer()


@command(app, "train badugi --hands 1000000 --out badugi.npz", without=["db"])
def train(
    run: Run,
    game: Annotated[str, typer.Argument(metavar="GAME", help="A game of draws alone.")],
    out: Annotated[Path, typer.Option(dir_okay=False, help="The file to write.")],
    hands: Annotated[int, typer.Option(min=1, help="Hands of self-play.")] = 250_000_000,
    seed: Annotated[int, typer.Option(min=0, max=2**62)] = 0,
    solved: Annotated[
        bool, typer.Option("--solved", help="Solve the common pots, from the shipped self-play.")
    ] = False,
    lookahead: Annotated[
        bool, typer.Option("--lookahead", help="For single draw, and games without a limit.")
    ] = False,
    networks: Annotated[
        bool, flag("--networks", "Learn value networks. It needs the extra called train.")
    ] = False,
    decisions: Annotated[
        int | None, typer.Option(min=1, help="With --networks: decisions of self-play.")
    ] = None,
    start: Annotated[
        Path | None, option("FILE", "With --networks: earlier ones, of any game, to begin from.")
    ] = None,
) -> None:
    """For developers: learn a baseline by self-play. Trained ones ship with standpat."""
    from zipfile import is_zipfile

    from analysis.poker.games import GAMES, TRIPLE_DRAW, find_game
    from analysis.strategy.lookahead import training
    from analysis.strategy.selfplay import trainer
    from analysis.strategy.shipped import load_baseline, save_baseline
    from analysis.strategy.solver.in_advance import solve_game
    from analysis.strategy.tables import table_path
    from ingest.files.writing import replacing, writing_to

    chosen, out = find_game(game), path_of(out)
    if (networks and (solved or lookahead)) or (not networks and (decisions or start)):
        raise typer.BadParameter(
            "--decisions and --start go with --networks, and --solved and --lookahead do not."
        )
    if lookahead and not any(map(chosen.looks_ahead, chosen.priced_in)):
        raise StandpatError(f"{chosen.name} is priced in no betting that looks ahead.")
    if chosen.deal != TRIPLE_DRAW and not lookahead:
        known = ", ".join(game.id for game in GAMES.values() if game.deal == TRIPLE_DRAW)
        raise StandpatError(f"The trainer knows only games with three draws and no board: {known}.")
    if not out.parent.is_dir():
        raise StandpatError(f"There is no folder {out.parent} to write to. Create it first.")
    if out.exists() and not (out.suffix == ".npz" and is_zipfile(out)):
        raise StandpatError(f"{out} is not a baseline, and was left as it is. Choose another name.")
    if networks:
        _train_networks(run, chosen, out, seed, decisions, start and path_of(start))
        return
    if lookahead:
        with progress_bar("Solving") as progress, writing_to(out), replacing(out) as draft:
            training.train(chosen, draft, progress)
        run.answer({"hands": 0, "out": out}, f"Wrote {out}")
        return
    if solved:
        if not table_path(chosen).exists():
            raise StandpatError(f"Train {chosen.name} first, with --out {table_path(chosen)}.")
        with progress_bar("Solving") as progress, writing_to(out), replacing(out) as draft:
            solve_game(chosen, load_baseline(table_path(chosen)), draft, progress)
        run.answer({"hands": 0, "out": out}, f"Wrote {out}")
        return
    with progress_bar("Training") as progress:
        baseline = trainer.train(chosen, hands, seed, progress)
    with writing_to(out), replacing(out) as draft:
        save_baseline(baseline, draft)
    run.answer({"hands": hands, "out": out}, f"Wrote {out}")


def _train_networks(
    run: Run, game: "Game", out: Path, seed: int, decisions: int | None, start: Path | None
) -> None:
    if not find_spec("torch"):
        raise StandpatError(
            "Training networks needs PyTorch. In standpat's folder, run: "
            "python -m uv sync --extra train"
        )
    from analysis.engine.networks import load_committee, save_committee
    from analysis.engine.training import calibration
    from analysis.engine.training.recipe import Recipe
    from analysis.engine.training.run import Point, train
    from analysis.engine.training.survey import surveyed
    from ingest.files.writing import replacing, writing_to

    recipe, curve = Recipe(seed=seed), list[Point]()
    recipe = replace(recipe, decisions=decisions or recipe.decisions)

    def show(point: Point) -> None:
        curve.append(point)
        member = f", member {point.member}" if point.member else ""
        note(
            f"{point.decisions:>13,} decisions, {point.seconds / 60:5.1f} min: regret "
            f"{point.regret:.2f} big bets per 100 decisions{member}"
        )

    first = load_committee(start).members[0] if start else None
    checkpoint = out.with_name(f"{out.name}.checkpoint")
    with writing_to(out):
        committee = train(game, recipe, checkpoint, show, first)
        with progress_bar("Measuring") as progress:
            checks = calibration.check(committee, recipe.hands_to_check, seed, progress)
        committee = surveyed(
            calibration.with_errors(committee, checks), recipe.hands_to_survey, seed
        )
        with replacing(out) as draft:
            save_committee(committee, draft)
        checkpoint.unlink()
    value = {"hands": 0, "decisions": recipe.decisions, "curve": curve, "out": out}
    run.answer(value, f"Wrote {out}")
