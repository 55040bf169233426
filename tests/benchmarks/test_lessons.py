"""Whether the first lesson is the planted habit, and what following the handouts loses."""

import lzma
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from analysis.poker.games import GAMES
from analysis.results.selection import Selection
from analysis.study.handouts import handouts_of
from analysis.study.sheets import fill_in
from analysis.study.spots import LineSpot
from ingest.pipeline.reviewing import review_due
from ingest.store.coaching.roster import heroes
from ingest.store.database import Database
from ingest.store.queries.lessons import plan
from tests.benchmarks.figures import Figure, at_least, at_most, check
from tests.benchmarks.sample import on_every_core
from tests.habits import BREAKS, CHASES, LIMPS, history
from tests.samples import REAL, imported

HANDS, SAMPLES = 300, 20
PLANTED = {"breaking rough badugis": BREAKS, "open-limping": LIMPS, "chasing the turn": CHASES}
# The shares reached, by the habit and the number of players.
REACHED = {
    ("breaking rough badugis", 6): 0.95,
    ("breaking rough badugis", 2): 1,
    ("open-limping", 6): 0.95,
    ("open-limping", 2): 1,
    ("chasing the turn", 6): 0.1,
    ("chasing the turn", 2): 0.55,
}
OTHER_PLAYERS = REAL.with_name("cases")


def lessons_in(text):
    with TemporaryDirectory() as folder:
        imported(database := Database(Path(folder) / "hands.duckdb"), text)
        review_due(database, cores=1)
        return [lesson.id for lesson in plan(database, Selection(*heroes(database))).lessons]


def lessons_of(game, slip, players, seed):
    return lessons_in(history(game, slip, HANDS, players=players, seed=seed))


@pytest.mark.parametrize(("name", "players"), REACHED)
def test_a_planted_habit_is_the_first_lesson(name, players):
    game, slip, words = PLANTED[name]
    plans = on_every_core(partial(lessons_of, game, slip, players), range(101, 101 + SAMPLES))
    first = sum({*words} <= {*"".join(ids[:1]).split(".")} for ids in plans) / SAMPLES
    figure = Figure("first", first, at_least(0.9 * REACHED[name, players]), at_least(0.8), ".0%")
    check(f"{name}, {players} players, {SAMPLES} samples of {HANDS} hands", figure)


def check_false_lessons(title, plans):
    share = sum(map(bool, plans)) / len(plans)
    figure = Figure("with a lesson", share, at_most(0.05), at_most(0.05), ".0%")
    check(f"{title}, {len(plans)} samples of {HANDS} hands", figure)


@pytest.mark.parametrize("game", ["badugi", "27td"])
def test_the_baseline_itself_gets_no_lesson(game):
    plans = on_every_core(partial(lessons_of, game, None, 6), range(201, 201 + SAMPLES))
    check_false_lessons(game, plans)


@pytest.mark.skipif(not OTHER_PLAYERS.is_dir(), reason="../shared/cases is absent")
def test_other_sound_players_get_no_lesson():
    """Those of an independent solve, and of other networks."""
    samples = []
    for path in sorted(
        [*OTHER_PLAYERS.glob("six-handed/*.xz"), *OTHER_PLAYERS.glob("solved/*sound.txt.xz")]
    ):
        hands = lzma.decompress(path.read_bytes()).decode().split("PokerStars ")[1:]
        hands = [f"PokerStars {hand}" for hand in hands]
        samples += ["".join(hands[at : at + HANDS]) for at in range(0, len(hands), HANDS)]
    check_false_lessons("Other sound players", on_every_core(lessons_in, samples))


def loss_of_the_handouts(game):
    table = LineSpot(GAMES[game], betting=GAMES[game].usual_betting)
    return sum(fill_in(each, table).loss_per_100 for each in handouts_of(table.game).values())


def test_following_all_of_a_games_handouts_loses_little():
    games = [game.id for game in GAMES.values() if game.priced_in and game.only_draws]
    losses = zip(games, on_every_core(loss_of_the_handouts, games), strict=True)
    check(
        "Per 100 hands dealt",
        *(Figure(game, loss, at_most(2), at_most(2), ".2f") for game, loss in losses),
    )
