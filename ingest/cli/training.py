"""The command that learns a baseline."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from analysis.engine.training.recipe import DECISIONS_A_HAND, Recipe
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
    game: Annotated[str, typer.Argument(metavar="GAME", help="A game that is priced.")],
    out: Annotated[Path, typer.Option(dir_okay=False, help="The file to write.")],
    hands: Annotated[int, typer.Option(min=1, help="Hands of self-play.")] = 20_000_000,
    seed: Annotated[int, typer.Option(min=0, max=2**62)] = 0,
    start: Annotated[
        Path | None, option("FILE", "Earlier networks, of any game, to begin from.")
    ] = None,
    betting: Annotated[
        str | None,
        option("KIND", "limit, or any other for all of those. Default: the game's usual."),
    ] = None,
    prizes: Annotated[
        bool, flag("--prizes", "For the last table of a tournament. Use it with --start.")
    ] = False,
    lookahead: Annotated[
        bool, flag("--lookahead", "Make the solver's tables, and not networks.")
    ] = False,
) -> None:
    """For developers: learn a game's networks. Trained ones ship with standpat."""
    from zipfile import is_zipfile

    from analysis.poker.games import GAMES, find_betting, find_game
    from ingest.files.writing import replacing, writing_to

    chosen, out = find_game(game), path_of(out)
    if lookahead and start:
        raise typer.BadParameter("--start is for networks. Leave it out, or leave out --lookahead.")
    if lookahead and not chosen.has_a_solver:
        raise StandpatError(f"The solver knows priced games of one ranking, and not {chosen.name}.")
    if not chosen.priced_in:
        known = ", ".join(game.id for game in GAMES.values() if game.priced_in)
        raise StandpatError(f"The trainer knows the games that are priced: {known}.")
    kind = find_betting(betting) if betting else chosen.usual_betting
    if not out.parent.is_dir():
        raise StandpatError(f"There is no folder {out.parent} to write to. Create it first.")
    if out.exists() and not (out.suffix == ".npz" and is_zipfile(out)):
        raise StandpatError(f"{out} is not a baseline, and was left as it is. Choose another name.")
    if not lookahead:
        has_sizes, decisions = bool(kind.pot_share) or chosen.draws == 1, hands * DECISIONS_A_HAND
        recipe = Recipe(has_sizes=has_sizes, has_prizes=prizes, decisions=decisions, seed=seed)
        _train_networks(run, chosen, out, recipe, start and path_of(start))
        return
    _needs_the_extra("sklearn", "Making the solver's tables needs scikit-learn")
    from analysis.solver.classes import save_classes
    from analysis.solver.clustering import sort_into_classes

    with writing_to(out), replacing(out) as draft:
        save_classes(sort_into_classes(chosen), draft)
    run.answer({"hands": 0, "out": out}, f"Wrote {out}")


def _needs_the_extra(module: str, reason: str) -> None:
    if not find_spec(module):
        raise StandpatError(f"{reason}. In standpat's folder, run: python -m uv sync --extra train")


def _train_networks(run: Run, game: "Game", out: Path, recipe: Recipe, start: Path | None) -> None:
    _needs_the_extra("torch", "Training networks needs PyTorch")
    from analysis.engine.networks import load_committee, save_committee
    from analysis.engine.training import calibration
    from analysis.engine.training.run import Point, train
    from analysis.engine.training.survey import surveyed
    from analysis.poker.money import unit_of
    from ingest.files.writing import replacing, writing_to

    has_sizes, seed = recipe.has_sizes, recipe.seed
    if game.draws == 1:
        recipe = recipe.for_a_board() if game.deal.board else recipe.for_one_draw()
    curve = list[Point]()
    earlier = load_committee(start) if start else None
    if earlier and earlier.game is game and earlier.cards.has_sizes == has_sizes:
        is_alike = earlier.cards.has_prizes == recipe.has_prizes
        recipe = recipe.going_on() if is_alike else recipe.from_chips()

    def show(point: Point) -> None:
        curve.append(point)
        member = f", member {point.member}" if point.member else ""
        note(
            f"{point.decisions:>13,} decisions, {point.seconds / 60:5.1f} min: regret "
            f"{point.regret:.2f} {unit_of(not has_sizes)} per 100 decisions{member}"
        )

    checkpoint = out.with_name(f"{out.name}.checkpoint")
    with writing_to(out):
        committee = train(game, recipe, checkpoint, show, earlier.members if earlier else ())
        with progress_bar("Measuring") as progress:
            checks = calibration.check(committee, recipe.hands_to_check, seed, progress)
        committee = calibration.with_errors(committee, checks)
        # Reads and luck are always those of the play for chips.
        if not recipe.has_prizes:
            committee = surveyed(committee, recipe.hands_to_survey, seed)
        with replacing(out) as draft:
            save_committee(committee, draft)
        checkpoint.unlink()
    value = {
        "hands": recipe.decisions // DECISIONS_A_HAND,
        "decisions": recipe.decisions,
        "curve": curve,
        "out": out,
    }
    run.answer(value, f"Wrote {out}")
