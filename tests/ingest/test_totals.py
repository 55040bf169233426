"""What a figure covers: unjudged decisions are counted, and play money is kept apart."""

import shutil
from datetime import date
from decimal import Decimal

import polars as pl
import pytest

from analysis.report import tables
from analysis.results.hands import Subject
from analysis.results.selection import TYPICAL_FAULTS, Search, Selection
from analysis.results.students import ReportForm
from analysis.results.unjudged import Unjudged, UnjudgedMoney
from ingest.pipeline.reviewing import review_due
from ingest.store.database import Database
from ingest.workspace import Workspace
from tests.pages import open_page, run
from tests.running import standpat, standpat_json
from tests.samples import CHASE, FIVE_NEW_CARDS, SHOWDOWN, WALK, changed, file_for

ANN, BOB, CY = (Selection(name, is_student=True) for name in ("Ann", "Bob", "Cy"))
_AWAY = "Hero: folds", "Hero has timed out\nHero: folds"
# The room makes the last of nine decisions in one, and the only decision in the other.
PARTLY_JUDGED = changed(CHASE, _AWAY)
NOT_JUDGED = changed(
    WALK,
    _AWAY,
    ("Seat #2 is", "Seat #3 is"),
    ("Late [x]: posts big", "Hero: posts big"),
    ("tri:corn: posts small", "Late [x]: posts small"),
    (
        WALK[WALK.index("Hero: folds") + len("Hero: folds") :],
        "\nUncalled bet ($0.50) returned to river rat\nriver rat collected $1.25 from pot\n"
        "*** SUMMARY ***\nTotal pot $1.25 | Rake $0",
    ),
    ("Hero has", "river rat: raises $0.50 to $1\ntri:corn: folds\nLate [x]: folds\nHero has"),
)
FOR_PLAY = changed(CHASE, ("$", ""), (" USD", ""))
PLAY_TOURNAMENT = changed(FIVE_NEW_CARDS, ("$50+$5 USD", "50+5"), ("700000003", "700000004"))


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    """Ann has a little of everything, Bob only play money, and Cy no judged decision."""
    database = Database(tmp_path_factory.mktemp("school") / "hands.duckdb")
    anns = [SHOWDOWN, PARTLY_JUDGED, NOT_JUDGED, FIVE_NEW_CARDS, PLAY_TOURNAMENT, *[FOR_PLAY] * 4]
    for first, (name, texts) in enumerate(
        {"Ann": anns, "Bob": [FOR_PLAY], "Cy": [NOT_JUDGED]}.items()
    ):
        numbered = [
            changed(text, ("Hero", f"{name}_online"), ("#900000000", f"#{first + 1}{at}"))
            for at, text in enumerate(texts)
        ]
        file_for(database, name, *numbered)
    review_due(database)
    return database


def said(page):
    return " ".join(each.value for each in (*page.caption, *page.markdown)).replace("\\", "")


def printed(*arguments, database):
    return " ".join(standpat(*arguments, "--db", database.path).stdout.split())


def test_a_hand_with_no_judged_decision_is_not_priced(school):
    workspace, lost = Workspace(school), Decimal("0.50")
    held = UnjudgedMoney(currency="USD", won_and_lost=lost, share=1, net=-lost)
    unjudged = Unjudged(decisions=1, hands=1, unpriced_hands=1, money=[held])
    leaks, played = workspace.leaks.report(CY), workspace.results.sessions_report(CY)
    assert (leaks.hands, leaks.unjudged_hands, leaks.unjudged) == (0, 1, unjudged)
    [total], [session] = played.totals, played.sessions
    assert (total.priced_hands, total.loss_per_100, total.unjudged) == (0, None, unjudged)
    assert (session.priced_hands, session.loss, session.unjudged) == (0, None, unjudged)
    assert session.net == -lost


def test_a_coachs_ruling_sets_no_price(school, tmp_path):
    workspace = Workspace(Database(shutil.copy(school.path, tmp_path / "copy.duckdb")))
    workspace.coaching.annotate(Subject("PokerStars", "30102", "Cy_online", 1), ruling="mistake")
    leaks = workspace.leaks.report(CY)
    assert (leaks.overruled, leaks.hands, leaks.unjudged.decisions) == (1, 0, 1)
    assert workspace.results.sessions_report(CY).totals[0].loss_per_100 is None


def test_every_report_counts_the_same_unjudged_decisions_and_money(school):
    workspace = Workspace(school)
    leaks = workspace.leaks.report(ANN)
    assert (leaks.hands, leaks.unjudged.decisions, leaks.unjudged.hands) == (3, 2, 2)
    [money] = leaks.unjudged.money
    # She lost 2.50 and 0.50 in those hands, and won 3.90 in the other.
    assert (money.won_and_lost, money.net, money.share) == (3, -3, pytest.approx(3 / 6.9))
    [standing] = [each for each in workspace.results.standings(ANN) if each.student == "Ann"]
    others = [
        standing,
        workspace.leaks.one_leak(ANN, "chasing"),
        workspace.results.sessions_report(ANN),
        workspace.statistics.statistics_report(ANN),
    ]
    assert [other.unjudged for other in others] == [leaks.unjudged] * len(others)
    assert standing.loss_per_100 == pytest.approx(leaks.loss_per_100)


HELD = "2 decisions in 2 hands, which held 3 USD (43%) of the money won and lost"


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("leaks --student Ann", [HELD, "Left out: 5 play-money hands. To see them: --play-money"]),
        ("leaks --student Ann --play-money", ["Only: play money.", "5 hands priced"]),
        ("leaks --student Cy", ["0 hands priced", "1 decision in 1 hand"]),
        ("sessions --student Ann", [HELD, "2 unjudged, 43%"]),
        ("audit --student Ann", [HELD]),
        ("compare Ann Bob", [HELD, "Bob. These hands are for play money."]),
        ("students", ["2 unjudged, 43%", "1 unjudged, 100%", "--play-money"]),
    ],
)
def test_commands_say_what_their_figures_leave_out(school, command, words):
    text = printed(*command.split(), database=school)
    assert [each for each in words if each not in text] == []


@pytest.mark.parametrize("screen", ["overview", "leaks", "audit", "statistics", "report"])
def test_pages_say_what_their_figures_leave_out(school, screen):
    assert HELD in said(open_page(school, screen, player="Ann"))


def test_play_money_counts_only_if_it_is_asked_for_or_is_all_there_is(school):
    workspace = Workspace(school)

    def scope(report):
        return report.hands, report.play_money, report.play_money_hands

    assert scope(workspace.leaks.report(ANN)) == (3, False, 5)
    assert scope(workspace.leaks.report(ANN._replace(play_money=True))) == (5, True, 0)
    assert scope(workspace.leaks.report(ANN._replace(stakes="0.50/1 play money"))) == (
        4,
        True,
        0,
    )
    assert scope(workspace.leaks.report(BOB)) == (1, True, 0)
    ranked = {each.student: scope(each) for each in workspace.results.standings(ANN)}
    assert ranked == {"Ann": (3, False, 5), "Bob": (1, True, 0), "Cy": (0, False, 0)}
    assert workspace.statistics.statistics_report(ANN).hands == 4
    assert sum(group.hands for group in workspace.statistics.starting_hand_results(ANN)) == 4
    assert workspace.hands.list_hands(ANN, Search(), 20).total == 9


def test_lessons_the_drill_and_homework_leave_out_play_money(school, tmp_path):
    workspace = Workspace(Database(shutil.copy(school.path, tmp_path / "copy.duckdb")))
    for number in ("11103", "15103"):
        workspace.coaching.annotate(
            Subject("PokerStars", number, "Ann_online", 1), ruling="blunder"
        )
    for selection in (ANN, ANN._replace(play_money=True)):
        lessons = workspace.hands.list_hands(selection, TYPICAL_FAULTS, 20).hands
        assert {hand.currency == "play money" for hand in lessons} == {bool(selection.play_money)}
    now = workspace.results.sessions_report(ANN).sessions[0].end
    real = workspace.study.drill(ANN._replace(play_money=False), None, now)
    assert workspace.study.drill(ANN, None, now).new == real.new > 0
    workspace.coaching.assign("Ann", "chasing", date(2030, 1, 1))
    [work] = workspace.coaching.homework(ANN)
    assert (work.cost.hands_before, work.play_money_hands) == (3, 5)


def test_every_session_is_listed_and_no_total_adds_play_money_to_real_money(school):
    found = standpat_json("sessions", "--student", "Ann", "--db", school.path)
    assert [(t["currency"], t["hands"], t["priced_hands"]) for t in found["totals"]] == [
        ("USD", 3, 2),
        ("chips", 1, 1),
        ("play money", 4, 4),
    ]
    assert (len(found["sessions"]), found["play_money_hands"]) == (4, 1)


def test_a_report_is_of_real_money_though_play_money_has_more_hands(school):
    text = Workspace(school).exports.report_text(ANN, ReportForm("markdown"))
    assert "**Result:** +0.90 USD in 3 hands" in text
    assert "**Also:** not known in 1 tournament" in text
    assert "play money in" not in text
    assert HELD in text
    assert "Left out: 5 play-money hands" in text


def test_the_exported_leaks_say_what_their_costs_leave_out(school, tmp_path):
    standpat("export", "--out", tmp_path / "leaks.csv", "--db", school.path)
    columns = "player", "unjudged_decisions", "unjudged_share", "play_money", "play_money_hands"
    rows = pl.read_csv(tmp_path / "leaks.csv").select(columns).unique().sort("player").rows()
    assert rows == [("Ann", 2, pytest.approx(3 / 6.9), False, 5), ("Bob", 0, 0, True, 0)]


def test_the_format_filter_asks_for_play_money(school):
    page = open_page(school, "leaks", player="Ann", format="Play money")
    assert "5 hands priced" in said(page)


def test_the_overviews_switch_moves_everything_below_it_and_stays_in_the_address(school):
    page = open_page(school, "overview")
    assert "2 hands priced, all games" in said(page)
    for currency, hands in (("play money", "4 hands"), ("chips", "1 hand"), ("USD", "2 hands")):
        page.segmented_control(key="currency").set_value(currency)
        assert f"{hands} priced, all games" in said(run(page, school))
        assert dict(page.query_params) == {"player": "Ann", "currency": currency}
        assert ("Left out: 1 play-money hand" in said(page)) == (currency == "chips")


def test_side_by_side_gives_no_figure_for_a_student_with_no_such_hands(school):
    workspace = Workspace(school)
    both = workspace.filters.in_one_unit([each._replace(game="27td") for each in (ANN, BOB)])
    hands, total, *leaks = tables.leaks_side_by_side([*map(workspace.leaks.report, both)]).rows
    statistics = tables.statistics_side_by_side(
        [*map(workspace.statistics.statistics_report, both)]
    ).rows
    assert hands == ["Hands priced", "1", "0"]
    assert total[1] != "-"
    assert {row[2] for row in (total, *leaks, *statistics)} == {"-"}
