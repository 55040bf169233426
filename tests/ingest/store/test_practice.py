import csv
from datetime import date, datetime, timedelta

import pytest

from analysis.poker.games import Betting
from analysis.results.practice import PracticeSpot
from analysis.results.selection import EVERYONE, Selection
from analysis.review.decision import Charge, Decision, Verdict
from analysis.study.answered_spots import describe_spot, in_the_explorer
from analysis.zones import utc_now
from ingest.store.coaching.homework import assign, homework
from ingest.store.coaching.practice import practice, practice_answers, save_practice
from ingest.store.coaching.roster import add_student
from ingest.store.database import Database
from tests.older_formats import write_older_format
from tests.running import standpat, standpat_json
from tests.samples import SAMPLES, rows

KIM, NOON = Selection("Kim", is_student=True), datetime.fromisoformat("2026-03-02 12:00")


def decided(loss=0.0, leak=None, verdict=None):
    verdict = verdict or (Verdict.INACCURACY if leak else Verdict.GOOD)
    chances = (Charge("chasing", leak == "chasing", 0),)
    facts = {"cards": "As 2d 3c Kc", "best_action": "fold", "charges": chances}
    return Decision(0, 1, "bet", "call", verdict=verdict, loss=loss, leak=leak, **facts)


def scores(database, whose=KIM):
    found = practice(database, whose).leaks
    return {(row.leak, row.focused): row.in_all.loss_per_100 for row in found}


def test_in_a_leaks_own_spots_the_opposite_fault_counts_too(database):
    made = [
        decided(0.2, "chasing"),
        decided(0.4, "over-folding"),
        decided(0.1, verdict="close"),
        decided(),
    ]
    for focus in ("chasing", None):
        save_practice(database, KIM, "badugi", Betting.LIMIT, focus, made, NOON)
    assert scores(database) == pytest.approx(
        {
            ("chasing", True): 15,
            (None, False): 15,
            ("chasing", False): 5,
            ("over-folding", False): 40,
        }
    )
    assert scores(database, Selection("Kim")) == scores(database, EVERYONE) == {}


@pytest.mark.parametrize(
    ("days", "period", "latest"),
    [(3, "day", date(2026, 3, 5)), (10, "week", date(2026, 3, 9)), (60, "month", date(2026, 5, 1))],
)
def test_progress_is_by_the_players_own_days_weeks_or_months(database, days, period, latest):
    for day in range(0, days, 1 + days // 20):
        save_practice(
            database, KIM, "badugi", Betting.LIMIT, "chasing", [decided()], NOON + timedelta(day)
        )
    save_practice(
        database,
        KIM,
        "badugi",
        Betting.LIMIT,
        "chasing",
        [decided(0.3, "chasing")],
        NOON + timedelta(days - 1),
    )
    found = practice(database, KIM._replace(zone="Pacific/Auckland"))
    assert (found.period, found.periods[-1]) == (period, latest)
    [row] = found.leaks
    assert [row.by_period[day].right < 1 for day in found.periods][-2:] == [False, True]


def test_the_coach_sees_set_practice_beside_real_play_which_it_leaves_alone(database, tmp_path):
    db = "--db", database.path
    standpat("import", SAMPLES, "--student", "Kim", *db)
    setting = "--assign", "chasing", "--since", "2026-03-01", "--practice", 40
    [before] = standpat_json("homework", "--student", "Kim", *setting, *db)
    leaks = standpat_json("leaks", *db)
    save_practice(
        database, KIM, "badugi", Betting.LIMIT, "chasing", [decided()], NOON - timedelta(9)
    )
    save_practice(
        database, KIM, "badugi", Betting.LIMIT, "chasing", [decided(0.2, "chasing")] * 10, NOON
    )
    save_practice(
        database, Selection("Hero"), "27td", Betting.LIMIT, "chasing", [decided()] * 10, NOON
    )
    standpat("student", "Kim", "--rename", "Kit", *db)
    standpat("rebuild", *db)
    [after] = standpat_json("homework", *db)
    done = after.pop("practice")
    assert (done["spots_set"], done["spots_done"]) == (40, 20)
    assert [done[f"{half}_half"]["right"] for half in ("first", "second")] == [0, 1]
    assert before.pop("practice")["spots_done"] == 0
    assert after == before | {"student": "Kit"}
    assert standpat_json("leaks", *db) == leaks | {"player": "Kit"}
    standpat("report", "--with-table", "--out", report := tmp_path / "kit.md", *db)
    text = report.read_text("utf-8")
    assert "20 of 40 spots done" in text
    assert "| Hands |" in text
    standpat("remove", "--student", "Kit", "--yes", *db)
    assert rows(database, "SELECT count(*) FROM practice") == [(0,)]


def test_practice_in_big_blinds_is_scored_apart(database):
    def set_practice():
        [work] = homework(database, KIM)
        done = work.practice
        return done.spots_done, done.unit, round(done.second_half.loss_per_100)

    assign(database, add_student(database, "Kim"), "chasing", NOON.date())
    save_practice(
        database, KIM, "27sd", Betting.NO_LIMIT, "chasing", [decided(3, "chasing")] * 20, NOON
    )
    assert set_practice() == (20, "big blinds", 300)
    save_practice(
        database, KIM, "27sd", Betting.LIMIT, "chasing", [decided(0.2, "chasing")] * 20, NOON
    )
    assert set_practice() == (40, "big bets", 20)
    assert scores(database) == pytest.approx({("chasing", True): 20})
    others = practice(database, KIM, in_limit=False)
    assert (others.unit, others.leaks[0].in_all.loss_per_100) == ("big blinds", 300)


def test_practice_from_before_it_had_a_betting_is_limit(database, tmp_path):
    save_practice(database, KIM, "badugi", Betting.LIMIT, None, [decided(0.2, "chasing")], NOON)
    write_older_format(database, (older := Database(tmp_path / "older.duckdb")).path, 9)
    assert scores(older) == scores(database) != {}
    assert rows(older, "SELECT betting, unit FROM practice") == [("limit", "big bets")]
    [answer] = practice_answers(older, KIM, 5).answers
    assert (answer.action, answer.best_action, in_the_explorer(answer)) == ("call", "fold", None)
    assert describe_spot(answer) == [
        "After the first draw",
        "The seat and the line were not recorded.",
    ]


FACING_A_BET = PracticeSpot(
    2, "button", "", "r c / 1 1 / b", "After draw 1: Big blind bets 1.", "Qd"
)


def test_the_answers_are_one_players_latest_first_and_follow_the_filters(database):
    unjudged = Decision(0, 1, "bet", "call", cards="As 2d 3c Kc")
    made = [decided(0.2, "chasing"), unjudged, decided()]
    spots = [FACING_A_BET, PracticeSpot(), FACING_A_BET._replace(seat="big blind")]
    save_practice(database, KIM, "badugi", Betting.LIMIT, None, made, NOON, spots)
    save_practice(database, KIM, "27sd", Betting.NO_LIMIT, None, [decided()], NOON - timedelta(2))
    save_practice(database, EVERYONE, "badugi", Betting.LIMIT, None, [decided()], NOON)

    def seats(whose=KIM, *paging, **options):
        total, answers = practice_answers(database, whose, *(paging or [9]), **options)
        return total, [answer.spot.seat for answer in answers]

    assert seats() == (3, ["big blind", "button", None])
    assert seats(KIM, 1, 1) == (3, ["button"])
    assert seats(only_faults=True) == seats(KIM._replace(seat="button")) == (1, ["button"])
    assert seats(KIM._replace(game="27sd")) == (1, [None])
    assert seats(KIM._replace(betting="big blinds")) == (1, [None])
    assert seats(KIM.between(NOON.date(), None)) == (2, ["big blind", "button"])


def test_a_student_with_no_hands_is_audited_given_homework_and_exported(database, tmp_path):
    def exported(*options):
        out = tmp_path / f"{len(options)}" / "practice.csv"
        standpat("export", "--table", "practice", "--out", out, *options, *db)
        return [*csv.DictReader(out.read_text("utf-8-sig").splitlines())]

    db = "--db", database.path
    add_student(database, "Kim")
    standpat("homework", "--student", "Kim", "--assign", "chasing", "--practice", 5, *db)
    chase = [decided(0.2, "chasing")]
    save_practice(
        database, KIM, "badugi", Betting.LIMIT, "chasing", chase, utc_now(), [FACING_A_BET]
    )
    save_practice(database, EVERYONE, "27td", Betting.LIMIT, None, [decided()], NOON)
    assert "1 of 5 spots done" in standpat("homework", *db).stdout
    audit = standpat("audit", "--student", "Kim", *db).stdout
    assert "[As 2d 3c Kc] call, where fold is better" in " ".join(audit.split())
    assert "Button, 2 players, after the first draw" in audit
    found = standpat_json("audit", *db)["practice"]
    assert (found["mistakes"], found["latest"][0]["spot"]["line"]) == (1, FACING_A_BET.line)
    [row] = exported("--student", "Kim")
    wanted = ("seat", "story", "cards", "action", "best_action")
    assert [*map(row.get, wanted)] == ["button", FACING_A_BET.story, "As 2d 3c Kc", "call", "fold"]
    assert [row["game"] for row in exported()] == ["27td", "badugi"]
