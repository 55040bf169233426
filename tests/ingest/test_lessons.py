"""From a player's hands to a lesson, its homework and its report."""

import re
import shutil

import pytest

from analysis.errors import StandpatError
from analysis.poker.cards import parse_cards
from analysis.poker.games import GAMES
from analysis.results.habits import read_habit
from analysis.results.hands import Subject
from analysis.results.selection import TYPICAL_FAULTS, Selection
from analysis.results.students import ReportForm
from ingest.pipeline.reviewing import review_due
from ingest.store.database import Database
from ingest.workspace import Workspace
from tests.habits import BREAKS, history
from tests.pages import open_page
from tests.running import standpat, standpat_json
from tests.samples import file_for

pytestmark = pytest.mark.xdist_group("lessons")

KIM, LEE = (Selection(name, is_student=True) for name in ("Kim", "Lee"))
TITLE = "You undervalue ten-to-king badugis, and break them"


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """Kim breaks rough badugis. Lee did, and has stopped."""
    database = Database(tmp_path_factory.mktemp("lessons") / "hands.duckdb")
    file_for(database, "Kim", history(*BREAKS[:2], 300, players=2, seed=1, hero="kim"))
    before = history(*BREAKS[:2], 300, players=2, seed=2, hero="lee")
    file_for(
        database, "Lee", before, history("badugi", None, 300, players=2, seed=3, hero="lee", day=5)
    )
    review_due(database)
    return database


@pytest.fixture
def own(shared, tmp_path):
    return Workspace(Database(shutil.copy(shared.path, tmp_path / "copy.duckdb")))


def test_the_plan_names_the_habit_with_its_evidence_a_rule_and_three_hands(shared):
    [lesson] = standpat_json("plan", "--student", "Kim", "--db", shared.path)["lessons"]
    assert lesson["title"].startswith(TITLE)
    assert (lesson["leak"], read_habit(lesson["id"]).hands) == ("over-drawing", "rough")
    assert 0.3 < lesson["count"] / lesson["opportunities"] < 0.7
    assert lesson["baseline_share"] < 0.1 < lesson["cost_per_100"]
    assert re.search("stand pat with", lesson["rule"], re.IGNORECASE)
    assert len({hand["hand_no"] for hand in lesson["hands"]}) == 3
    for hand in lesson["hands"]:
        assert GAMES["badugi"].is_pat(parse_cards(hand["cards"]))
        assert (hand["action"][:6], hand["best_action"]) == ("draw 1", "pat")
    told = standpat("plan", "--student", "Kim", "--db", shared.path).stdout
    assert re.search(r"draw: broke a (ten|jack|queen|king) badugi\. Better: stand pat", told)


def test_a_habit_that_has_stopped_is_no_lesson_no_top_leak_and_not_in_the_queue(shared):
    seen = Workspace(shared)
    plan = seen.results.plan(LEE)
    assert (plan.lessons, [habit.last_seen.day for habit in plan.mended]) == ([], [1])
    assert {s.student: s.top_leak for s in seen.results.standings(Selection(None))} == {
        "Kim": "over-drawing",
        "Lee": None,
    }
    assert (
        "Mended: over-drawing" in standpat("leaks", "--student", "Lee", "--db", shared.path).stdout
    )
    broke = TYPICAL_FAULTS._replace(leak="over-drawing")
    assert seen.hands.list_hands(LEE, broke, 1).total == 0
    before = LEE._replace(until=plan.mended[0].last_seen)
    assert seen.hands.list_hands(before, broke, 1).total > 5
    assert seen.results.plan(before).lessons[0].id == plan.mended[0].id


def test_plays_that_the_coach_has_ruled_good_make_no_lesson(own):
    while lessons := own.results.plan(KIM).lessons:
        for hand in lessons[0].hands:
            decisions = own.hands.reviewed_hand(hand.hand_no, hand.player).decisions
            turn = next(decision.turn for decision in decisions if decision.step == hand.step)
            own.coaching.annotate(
                Subject(hand.room, hand.hand_no, hand.player, turn), ruling="good"
            )
        assert [each.count for each in own.results.plan(KIM).lessons] in (
            [],
            [lessons[0].count - 3],
        )


def test_homework_on_a_lesson_counts_only_its_own_spots(own):
    lesson, db = own.results.plan(LEE).mended[0].id, ("--student", "Lee", "--db", own.path)
    standpat("homework", "--assign", "over-drawing", "--since", "2026-01-03", *db)
    whole, work = sorted(
        standpat_json("homework", "--assign", lesson.upper(), "--since", "2026-01-03", *db),
        key=lambda each: bool(each["lesson"]),
    )
    assert (work["leak"], work["lesson"], whole["lesson"]) == ("over-drawing", lesson, None)
    assert work["rate_before"]["opportunities"] < whole["rate_before"]["opportunities"] / 3
    assert work["rate_before"]["share"] > 0.3 > 0.1 > work["rate_after"]["share"]
    assert work["cost"]["direction"] == "better"
    assert [each["lesson"] for each in standpat_json("homework", "--cancel", lesson, *db)] == [None]
    refused = standpat("homework", "--assign", "badugi.over-drawing.ruff", *db, status=2)
    assert "standpat plan" in refused.stderr


@pytest.mark.parametrize("kind", ["html", "markdown"])
def test_a_report_leads_with_the_lesson_and_the_coachs_note_stays_text(own, kind):
    note = "Read <b>this</b> first.\nDo not play like Lee against Regular1."
    text = own.exports.report_text(KIM, ReportForm(kind, masked=True, note=note))
    first_page = text[: text.index("Your hands for lesson 1")]
    assert first_page.index(
        "Do not play like another student against an opponent"
    ) < first_page.index(TITLE)
    assert "<b>this" not in text
    assert not re.search("cannot tell|Change nothing|±", first_page)


def test_the_coach_chooses_a_reports_lessons_and_hands(own, tmp_path):
    mended, out = own.results.plan(LEE).mended[0].id, tmp_path / "lee.md"
    db = "--student", "Lee", "--db", own.path
    standpat("report", "--out", out, *db)
    assert f"**{TITLE}" not in out.read_text("utf-8")
    standpat("note", "20008", "--tag", "Tuesday", *db)
    standpat("report", "--out", out, "--lesson", mended, "--tag", "TUESDAY", *db)
    text = out.read_text("utf-8")
    assert f"1. **{TITLE}" in text
    chosen = text[
        text.index("## Hands that your coach chose") : text.index("## Your coach's notes")
    ]
    assert re.findall(r"hand (\d+)", chosen) == ["20008"]
    for wrong, says in (
        (("--tag", "monday"), "Their tags are: tuesday"),
        (("--lesson", "27td.chasing"), "never shows"),
    ):
        assert says in standpat("report", "--out", out, *wrong, *db, status=1).stderr
    assert out.read_text("utf-8") == text


def test_the_coachs_chart_takes_defence_and_re_raises_and_is_in_the_report(own):
    chart = (
        "game: badugi\nBB vs. the button: three-card 7 or better\nbig blind 3-bets: pat K or better"
    )
    own.coaching.use_chart("mine.txt", chart.encode())
    [game] = own.coaching.opens(KIM)
    goes_on, re_raises = game.facing_a_raise
    assert (goes_on.seat, re_raises.seat) == ("big blind vs button", "big blind re-raises a raise")
    assert goes_on.chances == re_raises.chances > 50
    assert re_raises.chart_plays < goes_on.chart_plays < 0.3 < goes_on.played
    assert (goes_on.too_loose > 30, re_raises.played) == (True, goes_on.raised)
    assert "| Big blind vs button |" in own.exports.report_text(KIM, ReportForm("markdown"))
    with pytest.raises(StandpatError, match=r"line 2: .* from an earlier seat"):
        own.coaching.use_chart("bad.txt", b"game: badugi\ncutoff vs button: A2")


def test_the_overview_leads_with_what_to_study(shared):
    page = open_page(shared, "overview", player="Kim")
    assert len(page.metric) == 6
    mended = open_page(shared, "overview", player="Lee")
    assert any(f"Mended since 01 Jan 2026, in Badugi: “{TITLE}" in c.value for c in mended.caption)


def test_the_grid_counts_each_priced_hand_once_beside_the_baseline(shared):
    cells = Workspace(shared).statistics.starting_hand_grid(KIM)
    assert 250 < sum(cell.hands for cell in cells) <= 300
    assert {cell.seat for cell in cells} == {"button", "big blind"}
    # Kim enters as the baseline does.
    assert sum(cell.hands * abs(cell.apart) for cell in cells) < 5


@pytest.mark.parametrize(
    "typed", ["", "badugi", "holdem.chasing", "badugi.chasing.rough.strong", "27sd.chasing.round-3"]
)
def test_an_id_that_is_no_lesson_is_refused(typed):
    with pytest.raises(StandpatError, match="There is no lesson"):
        read_habit(typed)
