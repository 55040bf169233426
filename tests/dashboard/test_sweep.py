"""Every stored decision and every screen is drawn, over samples of every game and real hands."""

from collections import Counter
from itertools import product

import pytest

from analysis.engine.simulation import SimulatedTable
from analysis.poker.games import GAMES
from analysis.report.frames import frames_of
from analysis.report.lab import spot_of
from analysis.results.drill import choices, right_answers
from analysis.results.hands import Subject
from analysis.review.leaks import LEAKS
from analysis.strategy.planted_habits import CHASER, OVER_DRAWER, SOUND
from analysis.study.spots import open_decision
from dashboard.widgets.panels import render
from ingest.pipeline.importing import import_paths
from ingest.pipeline.one_hand import insights_of
from ingest.pipeline.reviewing import review_due
from ingest.rooms.pokerstars.writer import write_hand
from ingest.store.coaching.roster import players
from ingest.store.database import Database
from ingest.store.queries.hand import replay_of, reviewed_hand
from tests.games import limit_games
from tests.pages import open_page
from tests.samples import REAL, ROOMS, SAMPLES, needs_real_files, rows

pytestmark = pytest.mark.xdist_group("sweep")

SCREENS = [
    *[("overview", {}), ("sessions", {}), ("drill", {}), ("report", {}), ("roster", {})],
    *[("leaks", {}), ("leaks", {"leak": "Chasing"}), ("leaks", {"leak": "Over-drawing"})],
    *[("hands", {}), ("hands", {"showing": "Over-folding"}), ("hands", {"opens": "too loose"})],
    *[("statistics", {"tab": tab}) for tab in ("You and the baseline", "By seat", "By street")],
    ("statistics", {"tab": "Starting hands"}),
    ("opponents", {}),
    *[("audit", {"part": part}) for part in ("Hands to go through", "Opens", "Homework", "Notes")],
    *[("lab", {"cards": "A23K"}), ("importing", {}), ("replayer", {})],
    *[("enter", {}), ("explorer", {"line": "fffrf", "lock": "Never snows"}), ("tables", {})],
]
FILTERS = {
    "none": {},
    "some": {"game": "Badugi", "seat": "big blind", "table": "5 to 6", "from": "2009-01-01"},
    "tournaments": {"format": "Tournament"},
    "no match": {"from": "2099-01-01"},
}


@pytest.fixture(
    scope="module",
    params=["samples", pytest.param("real", marks=[needs_real_files, pytest.mark.long])],
)
def swept(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sweep")
    database = Database(folder / "hands.duckdb")
    if request.param == "real":
        import_paths(database, [REAL])
    else:
        habits = {"Simulated": CHASER, "A": OVER_DRAWER, "B": SOUND, "C": SOUND, "D": SOUND}
        texts = [
            write_hand(hand, "Simulated")
            for at, game in enumerate(limit_games().values())
            for hand in SimulatedTable(game=game, habits=habits, first_number=100 * at + 1).deal(8)
        ]
        (folder / "simulated.txt").write_text("\n\n".join(texts), encoding="utf-8")
        import_paths(database, [folder / "simulated.txt"], student="Student")
        import_paths(database, [SAMPLES, ROOMS])
    review_due(database)
    return database


def test_every_decision_is_drawn_and_can_be_asked(swept):
    drawn, opened = 0, Counter()
    for room, number, hero in rows(swept, "SELECT room, hand_no, player FROM histories"):
        hand = reviewed_hand(swept, number, hero, room)
        replay = replay_of(hand.text)
        frames = frames_of(replay, hero or replay.hand.players[0])
        for frame in frames:
            places = [(0, 0)] * len(frame.seats)
            assert "Pot" in render("poker_table", hand=replay.hand, frame=frame, places=places)
        by_step = {frame.step: frame for frame in frames}
        insights = (
            insights_of(swept, Subject(hand.room, hand.hand_no, hero), hand.text, {})
            if hero
            else {}
        )
        turns = render("turns", game=hand.game, decisions=hand.decisions, chosen=None)
        assert turns.count("<button") == len(hand.decisions)
        for decision in hand.decisions:
            frame = by_step[decision.step]
            assert decision.verdict in render("decision", game=hand.game, decision=decision)
            if insight := insights.get(decision.step):
                shown = render("insight", insight=insight)
                assert shown.count("likely hands") == len(insight.ranges)
            if GAMES[hand.game].only_draws and frame.seats[0].cards:
                assert spot_of(GAMES[hand.game], frame, decision.action)["cards"]
            if decision.options:
                spot, cards, *_ = open_decision(replay.hand, frame)
                line = spot.walk()
                assert line.to_act
                if cards:
                    assert (line.dealer.street, line.drawing) == (frame.street, frame.drawing)
                opened[bool(cards)] += 1
            # A coach can rule on any decision, which makes it a question.
            assert set() < {*right_answers(decision)} < {*choices(decision)}, decision
            drawn += 1
    assert [(drawn,)] == rows(swept, "SELECT count(*) FROM decisions") != [(0,)]
    assert opened[True] > 20 * opened[False], opened


@pytest.mark.parametrize("chosen", FILTERS)
def test_every_screen_is_drawn(swept, chosen):
    for screen, asked in SCREENS:
        page = open_page(swept, screen, **asked, **FILTERS[chosen])
        assert not page.error, (screen, asked)


def test_every_player_has_their_pages(swept):
    for player, screen in product(players(swept), ("overview", "sessions", "drill")):
        page = open_page(swept, screen, player=player)
        assert not page.error, (player, screen)
        assert page.selectbox("player").value == player


def test_each_leaks_page_and_a_flagged_hand_of_each_game_and_room(swept):
    for leak in LEAKS.values():
        assert open_page(swept, "leaks", leak=leak.name).header[0].value == leak.name
    worst = rows(
        swept,
        "SELECT room, hand_no, player, step FROM decisions JOIN hands USING (room, hand_no) "
        "QUALIFY row_number() OVER (PARTITION BY room, game ORDER BY loss DESC, hand_no) = 1",
    )
    for room, number, hero, step in worst:
        page = open_page(swept, "replayer", room=room, hand=number, hero=hero, step=step, queue=0)
        assert not page.error, number
        assert page.code[0].value
