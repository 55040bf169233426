"""A coach's week on the command line: ten simulated students, and over 20,000 hands."""

import html
import re
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from analysis.engine.simulation import SimulatedTable
from analysis.poker.games import GAMES
from analysis.review.leaks import LEAKS
from analysis.strategy.planted_habits import SOUND
from ingest.rooms.pokerstars.writer import write_hand
from tests.benchmarks.players import HABITS
from tests.running import standpat, standpat_json
from tests.samples import HOLDEM, ROOT, SINGLE_DRAW, changed

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("week")]

PLANTED = {
    **{habit.title(): habit for habit in ("chasing", "over-drawing", "under-drawing")},
    **{habit.title(): habit for habit in ("loose-entry", "tight-entry", "over-folding")},
    **{habit.title(): habit for habit in ("missed-value", "over-betting")},
    "Improver": "over-drawing",
    "Sound": "none",
}
HALF, SHARED = 1_000, 50
FIRST_DAY, HALFWAY = datetime(2026, 1, 1, tzinfo=UTC), datetime(2026, 2, 1, tzinfo=UTC)


def screen_name(student):
    return f"{student.lower()}_1"


def write_folders(root):
    """Each has two files of 1,000 hands, a copy of one, and hands of other games."""
    for at, (student, habit) in enumerate(PLANTED.items()):
        (folder := root / student).mkdir()
        for half, day in enumerate((FIRST_DAY, HALFWAY)):
            mine = SOUND if student == "Improver" and half else HABITS[habit]
            table = SimulatedTable(
                game=GAMES["27td" if at % 2 else "badugi"],
                habits={screen_name(student): mine} | {f"Rival{n}": SOUND for n in range(5)},
                seed=2 * at + half,
                first_number=1 + (2 * at + half) * HALF,
                opens_at=day,
            )
            texts = [write_hand(hand, screen_name(student)) for hand in table.deal(HALF)]
            (folder / f"{half}.txt").write_text("\n\n".join(texts))
        (folder / "copy.txt").write_text("\n\n".join([*texts[:100], HOLDEM]))
        single = changed(
            SINGLE_DRAW, ("Hero", screen_name(student)), ("Hand #9", f"Hand #{at + 10}")
        )
        (folder / "single draw.txt").write_text(single)
    pair = {screen_name(student): HABITS[PLANTED[student]] for student in ("Chasing", "Sound")}
    table = SimulatedTable(
        game=GAMES["badugi"],
        habits=pair | {"Rival0": SOUND},
        first_number=50_001,
        opens_at=HALFWAY + timedelta(days=5),
    )
    for student in ("Chasing", "Sound"):
        texts = [write_hand(hand, screen_name(student)) for hand in table.deal(SHARED)]
        (root / student / "together.txt").write_text("\n\n".join(texts))


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    root = tmp_path_factory.mktemp("students")
    write_folders(root)
    db = "--db", root / "coach.duckdb"
    for student in PLANTED:
        found = standpat_json("import", root / student, "--student", student, "--no-review", *db)
        again = SHARED * (student == "Sound")
        assert (found["duplicates"], found["skipped"], found["rejected"]) == (100 + again, 1, 0)
        assert [name["name"] for name in found["screen_names"]] == [screen_name(student)]
    assert standpat_json("review", *db)["hands"] == 10 * (2 * HALF + 1) + 2 * SHARED
    return db


@pytest.fixture
def own_db(db, tmp_path):
    return "--db", shutil.copy(db[1], tmp_path / "copy.duckdb")


def test_the_roster_is_ranked_and_only_the_improver_is_seen_to_improve(db):
    roster = standpat_json("students", *db)
    assert (roster[0]["student"], roster[-1]["student"]) == ("Over-Drawing", "Sound")
    assert {s["student"]: s["top_leak"] or "none" for s in roster} == PLANTED
    assert [s["student"] for s in roster if s["trend"] in ("better", "worse")] == ["Improver"]
    assert re.search(
        r"Improver +2,000 .* better by \d+\.\d +Over-drawing", standpat("students", *db).stdout
    )
    first, second = standpat_json("compare", "improver", "Sound", *db)["leaks"]
    improver = next(s for s in roster if s["student"] == "Improver")
    assert (first["loss_low"], second["hands"]) == (
        pytest.approx(improver["loss_low"]),
        2 * HALF + SHARED,
    )


def test_homework_is_seen_to_work_for_the_improver_alone(own_db):
    for student, habit in PLANTED.items():
        leak = habit if habit in LEAKS else "chasing"
        standpat(
            "homework",
            "--student",
            student,
            "--assign",
            leak,
            "--since",
            f"{HALFWAY:%Y-%m-%d}",
            *own_db,
        )
    found = {work["student"]: work for work in standpat_json("homework", *own_db)}
    assert [name for name, work in found.items() if work["cost"]["direction"] == "better"] == [
        "Improver"
    ]
    assert found["Improver"]["rate_after"]["high"] < found["Improver"]["rate_before"]["low"]

    told = standpat(
        "homework",
        "--student",
        "Over-Drawing",
        "--assign",
        "over-drawing",
        "--since",
        "2026-03-01",
        *own_db,
    )
    assert re.search(r"No hands since then\. About [\d,]+ more hands", told.stdout)


def test_each_planted_habit_heads_its_students_report(db, tmp_path):
    written = standpat_json("report", "--all", "--mask-names", "--out", tmp_path, *db)["files"]
    assert written.keys() == PLANTED.keys()
    for student, habit in PLANTED.items():
        text = html.unescape((tmp_path / f"{student}-leaks.html").read_text(encoding="utf-8"))
        assert "Rival" not in text
        if habit in LEAKS:
            assert f"<h3>1. {LEAKS[habit].name}</h3>" in text
            assert f"Costliest clear leak: {LEAKS[habit].name.lower()}" in text
            assert f"Example hands: {LEAKS[habit].name.lower()}" in text
        else:
            assert "Costliest clear leak" not in text


def test_an_audit_has_a_queue_to_tick_off_and_opens_against_either_chart(own_db):
    audit = standpat_json("audit", "--student", "Tight-Entry", *own_db)
    [opens], [worst, next_worst, *_] = audit["opens"], audit["queue"]
    assert (
        sum(s["too_tight"] for s in opens["seats"])
        > 30
        > 10 * sum(s["too_loose"] for s in opens["seats"])
    )
    assert all(seat["played"] < seat["chart_plays"] for seat in opens["seats"])

    standpat("note", worst["hand_no"], "--tick", *own_db)
    standpat("my-chart", ROOT / "data" / "charts" / "badugi-opens.txt", *own_db)
    after = standpat_json("audit", "--student", "Tight-Entry", *own_db)
    assert (after["queued"], after["queue"][0]) == (audit["queued"] - 1, next_worst)
    assert (opens["chart"], after["opens"][0]["chart"]) == ("the baseline", "badugi-opens.txt")
    assert (
        "against badugi-opens.txt" in standpat("audit", "--student", "Tight-Entry", *own_db).stdout
    )


def test_two_students_at_one_table_keep_their_own_cards_and_one_can_be_removed(own_db, tmp_path):
    standpat("export", "--student", "Sound", "--out", tmp_path / "sound.txt", *own_db)
    assert set(re.findall(r"Dealt to (\S+)", (tmp_path / "sound.txt").read_text())) == {"sound_1"}
    before = standpat_json("leaks", "--student", "Sound", *own_db)
    standpat("note", "50001", "For this student alone.", "--student", "Chasing", *own_db)
    standpat("homework", "--student", "Chasing", "--assign", "chasing", *own_db)

    assert "Not confirmed" in standpat("remove", "--student", "Chasing", *own_db, status=1).stderr
    removed = standpat_json("remove", "--student", "chasing", *own_db, input="y\n")
    assert (removed["hands"], removed["shared"]) == (2 * HALF + 1, SHARED)
    for view in ("histories", "decisions", "notes", "students"):
        assert (
            standpat_json("sql", f"FROM {view} WHERE player = 'chasing_1' LIMIT 1", *own_db) == []
        )
    assert standpat_json("homework", *own_db) == []
    assert (
        standpat_json("import", *own_db)["imported"]
        == standpat_json("review", *own_db)["hands"]
        == 0
    )
    assert standpat_json("leaks", "--student", "Sound", *own_db)["hands"] == before["hands"]
