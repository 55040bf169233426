"""Limit hands count in big bets and all others in big blinds, and no figure mixes the two."""

import shutil
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from analysis.engine.simulation import SimulatedTable
from analysis.kernels.table import CALL, FOLD, RAISE
from analysis.poker.games import GAMES, Betting
from analysis.results.drill import choices
from analysis.results.selection import BIG_BLINDS, EVERYONE, TYPICAL_FAULTS, WORST_FIRST, Selection
from analysis.review.decision import FAULTS
from analysis.review.leaks import leaks_in
from analysis.strategy.planted_habits import LOOSE, planted_habit
from ingest.pipeline.reviewing import review_due
from ingest.rooms.pokerstars.writer import write_hand
from ingest.store.database import Database
from ingest.store.reviews.reads import reads_in_a_hand
from ingest.workspace import Workspace
from tests.pages import open_page
from tests.running import standpat, standpat_json
from tests.samples import ROOT, file_for, rows

pytestmark = pytest.mark.xdist_group("units")

KIM = Selection("Kim", is_student=True)
SLOPPY = planted_habit(
    {(0, FOLD, CALL): 0.6, (5, 1, 3): 0.7, (6, FOLD, CALL): 1, (6, RAISE, CALL): 0.5}
)
LIMIT_HANDS, OTHER_HANDS = 24, 40


def dealt(game, betting, hands, first_number, day, hero="Hero"):
    table = SimulatedTable(
        game=GAMES[game],
        betting=betting,
        habits={hero: SLOPPY, "A": LOOSE, "B": LOOSE},
        first_number=first_number,
        seed=first_number,
        opens_at=datetime(2026, 1, day, 18, tzinfo=UTC),
    )
    return [write_hand(hand, hero) for hand in table.deal(hands)]


@pytest.fixture(scope="module")
def databases(tmp_path_factory):
    """Kim's hands in both units, in limit alone, and in big blinds alone. Day 1 has both."""
    limit = dealt("badugi", Betting.LIMIT, 12, 1, 1) + dealt("5cd", Betting.LIMIT, 12, 101, 2)
    others = dealt("badugi", Betting.POT_LIMIT, 4, 201, 1)
    others += dealt("27sd", Betting.NO_LIMIT, 36, 301, 3)
    found = {}
    for name, texts in (("both", limit + others), (True, limit), (False, others)):
        found[name] = Database(tmp_path_factory.mktemp("units") / "hands.duckdb")
        file_for(found[name], "Kim", *texts)
        if name == "both":
            file_for(found[name], "Lee", *dealt("27sd", Betting.NO_LIMIT, 8, 401, 4, "lee"))
        review_due(found[name])
        for leak in ("loose-entry", "bet-sizing"):
            Workspace(found[name]).coaching.assign("Kim", leak, date(2026, 1, 2))
    return found


@pytest.fixture
def mixed(databases):
    return Workspace(databases["both"])


@pytest.fixture
def own(databases, tmp_path):
    """The mixed database, to be changed."""
    return Database(shutil.copy(databases["both"].path, tmp_path / "copy.duckdb"))


def rounded(value):
    """Sums may be taken in another order."""
    if isinstance(value, dict):
        return {key: rounded(item) for key, item in value.items() if key != "other_unit_hands"}
    if isinstance(value, list):
        return [*map(rounded, value)]
    return round(value, 6) if isinstance(value, float) else value


@pytest.mark.parametrize("in_limit", [True, False])
def test_each_units_figures_are_those_of_its_hands_alone(databases, in_limit):
    def both(*command):
        chosen = () if in_limit else ("--betting", "big-blinds")
        return (
            rounded(standpat_json(*command, *more, "--student", "Kim", "--db", databases[n].path))
            for n, more in (("both", chosen), (in_limit, ()))
        )

    unit = f"big {'bets' if in_limit else 'blinds'} per 100 hands"
    among, alone = both("leaks")
    # One read serves all of a game's bettings.
    assert among.pop("fields") != alone.pop("fields") != []
    assert among == alone
    assert (among["unit"], len(among["leaks"])) == (unit, len(leaks_in(in_limit)))
    assert among["hands"] == (LIMIT_HANDS if in_limit else OTHER_HANDS)
    assert among["loss_per_100"] > 0
    among, alone = both("stats")
    assert among == alone
    among, alone = both("audit")
    assert among["opens"] == alone["opens"] != []
    among, alone = ({work["leak"]: work for work in found} for found in both("homework"))
    assert among["loose-entry"] == alone["loose-entry"]
    among, alone = both("sessions")
    assert among["unit"] == alone["unit"] == unit
    for key in ("priced_hands", "win_rate", "adjusted_win_rate_error", "loss_per_100"):
        assert among["totals"][0][key] == alone["totals"][0][key]


def test_one_leak_and_its_places_are_of_one_unit(databases, mixed):
    alone = Workspace(databases[True])
    found = mixed.leaks.one_leak(KIM, "loose-entry")
    assert found == replace(alone.leaks.one_leak(KIM, "loose-entry"), other_unit_hands=OTHER_HANDS)
    places = mixed.leaks.details(KIM, "loose-entry").places
    assert sum(place.cost_per_100 for place in places) == pytest.approx(found.cost.cost_per_100)
    for whose, unit in ((KIM, "big bets"), (KIM._replace(betting=BIG_BLINDS), "big blinds")):
        costly = [
            hand for leak in leaks_in(True) for hand in mixed.leaks.costly_hands(whose, leak, 99)
        ]
        assert {hand.unit for hand in costly} == {unit}


def test_a_leak_that_limit_cannot_have_is_in_big_blinds_unasked(mixed):
    found = mixed.leaks.one_leak(KIM, "bet-sizing")
    assert (found.in_limit, found.hands, found.other_unit_hands) == (False, OTHER_HANDS, 0)
    assert mixed.leaks.one_leak(KIM._replace(betting="limit"), "bet-sizing").hands == 0
    units = {work.leak: work.unit for work in mixed.coaching.homework(KIM)}
    assert units["bet-sizing"].startswith("big blinds")
    assert units["loose-entry"].startswith("big bets")


@pytest.mark.parametrize("command", ["leaks", "stats", "sessions", "audit", "homework"])
def test_a_report_says_what_it_left_out_and_how_to_see_it(databases, command):
    asked = command, "--student", "Kim", "--db", databases["both"].path
    told = " ".join(standpat(*asked).stdout.split())
    assert f"{OTHER_HANDS} priced hands of pot-limit or no-limit, counted in big blinds." in told
    assert "To see them: --betting big-blinds" in told
    told = " ".join(standpat(*asked, "--betting", "big-blinds").stdout.split())
    assert "big blinds" in told or command == "stats"
    assert "big bet" not in told


@pytest.mark.parametrize(
    ("typed", "hands", "in_limit"),
    [("limit", 24, True), ("PL", 4, False), ("no-limit", 36, False), ("half-pot", 0, False)],
)
def test_the_betting_filter(databases, typed, hands, in_limit):
    found = standpat_json("leaks", "--betting", typed, "--db", databases["both"].path)
    assert (found["hands"], found["in_limit"], found["other_unit_hands"]) == (hands, in_limit, 0)


def test_a_wrong_betting_lists_the_kinds(database):
    told = standpat("leaks", "--betting", "spread", "--db", database.path, status=2).stderr
    assert "big-blinds" in told


def test_money_is_of_all_hands_and_each_session_has_its_own_unit(databases, mixed):
    played = mixed.results.sessions_report(KIM)
    limit, others = (
        Workspace(databases[unit]).results.sessions_report(KIM) for unit in (True, False)
    )
    [total], parts = played.totals, [*limit.totals, *others.totals]
    assert (total.hands, total.net) == (64, sum(part.net for part in parts))
    assert float(total.net_luck) == pytest.approx(sum(float(p.net_luck) for p in parts), abs=0.011)
    assert total.big_blind_win_rate == pytest.approx(others.totals[0].win_rate)
    assert [(s.unit, s.hands, s.priced_hands, s.other_unit_hands) for s in played.sessions] == [
        ("big bets", 16, 12, 4),
        ("big bets", 12, 12, 0),
        ("big blinds", 36, 36, 0),
    ]
    for session, alone in zip(played.sessions, [*limit.sessions, others.sessions[1]], strict=True):
        for figure in ("result", "luck", "draw_luck", "luck_error", "loss", "loss_error"):
            assert getattr(session, figure) == pytest.approx(getattr(alone, figure))


def test_students_are_ranked_within_a_unit_and_compared_in_one(databases, mixed):
    kim, lee = mixed.results.standings(EVERYONE)
    assert (kim.student, kim.in_limit, kim.hands, kim.other_unit_hands) == ("Kim", True, 24, 40)
    assert (lee.in_limit, lee.hands, len(lee.leaks)) == (False, 8, len(leaks_in(False)))
    assert kim.loss_per_100 == pytest.approx(mixed.leaks.report(KIM).loss_per_100)
    db = "--db", databases["both"].path
    told = standpat("students", *db).stdout
    assert told.index("big bets per 100") < told.index("big blinds per 100") < told.index("Lee")
    pair = standpat_json("compare", "Kim", "Lee", *db)
    for kind in ("leaks", "statistics"):
        found = [(r["in_limit"], r["hands"], r["other_unit_hands"]) for r in pair[kind]]
        assert found == [(False, 40, 24), (False, 8, 0)]
    assert "Big blinds per 100" in standpat("compare", "Kim", "Lee", *db).stdout


def test_lists_keep_every_hand_and_no_size_of_big_blinds_moves_their_order(own):
    def orders():
        seen = Workspace(own)
        lists = [
            seen.hands.list_hands(KIM, search, 99).hands for search in (TYPICAL_FAULTS, WORST_FIRST)
        ]
        assert all({hand.unit for hand in hands} == {"big bets", "big blinds"} for hands in lists)
        badness = [FAULTS.index(hand.verdict) for hand in lists[1]]
        assert badness == sorted(badness, reverse=True)
        dots = seen.results.timeline(KIM, 3)[1]["hand_no"]
        return [[hand.hand_no for hand in hands] for hands in lists], sorted(dots)

    before = orders()
    others = "WHERE text_id IN (SELECT text_id FROM stored_plays WHERE NOT in_limit)"
    own.execute(f"UPDATE stored_decisions SET loss = 64 * loss {others}")
    own.execute(f"UPDATE stored_reviews SET worst_loss = 64 * worst_loss {others}")
    assert orders() == before


def test_a_hand_and_the_views_say_their_unit(databases):
    database = databases["both"]
    for number, unit in (("1", "big bets"), ("101", "big bets"), ("301", "big blinds")):
        assert standpat_json("hand", number, "--db", database.path)["unit"] == unit
        assert f"roughly, in {unit}:" in standpat("hand", number, "--db", database.path).stdout
    for view in ("decisions", "options", "charges", "luck"):
        query = f"SELECT DISTINCT betting, unit FROM {view} JOIN hands USING (room, hand_no)"
        assert sorted(rows(database, query)) == [
            ("limit", "big bets"),
            ("no limit", "big blinds"),
            ("pot limit", "big blinds"),
        ]


def test_a_questions_sizes_are_in_order(mixed):
    decision = next(d for d in mixed.hands.reviewed_hand("301").decisions if d.options)
    names = ["raise to 100 all-in", "raise to 12.5", "call", "raise to 9", "fold"]
    sized = replace(decision, options=[decision.options[0]._replace(action=n) for n in names])
    assert choices(sized) == ["fold", "call", "raise to 9", "raise to 12.5", "raise to 100 all-in"]
    bare = replace(decision, options=[], action="bet 4.5", best_action=None, to_call=None, round=1)
    assert choices(bare) == ["check", "bet 4.5"]


@pytest.mark.parametrize("name", ["kim.md", "kim.html"])
def test_the_report_to_send_is_in_one_unit(databases, tmp_path, name):
    def written(*filters):
        standpat("report", *filters, "--out", tmp_path / name, "--db", databases["both"].path)
        return (tmp_path / name).read_text("utf-8")

    assert "40 priced hands of pot-limit or no-limit" in (text := written())
    assert "big bets per 100" in text
    assert "The pot is" in (text := written("--betting", "no-limit"))
    assert "big blinds per 100" in text
    assert "big bet" not in text


def test_a_limit_chart_is_not_held_against_other_hands(own):
    standpat("my-chart", ROOT / "data" / "charts" / "badugi-opens.txt", "--db", own.path)
    limit, others = (
        [
            found.chart
            for found in Workspace(own).coaching.opens(KIM._replace(game="badugi", betting=kind))
        ]
        for kind in (None, BIG_BLINDS)
    )
    assert (limit, others) == (["badugi-opens.txt"], ["the baseline"])


def test_a_set_read_reaches_hands_of_every_betting(own):
    def options():
        return rows(own, "FROM options WHERE unit = 'big blinds' ORDER BY ALL")

    before = options()
    assert rows(own, "SELECT DISTINCT game FROM stored_styles ORDER BY 1") == [
        ("27sd",),
        ("5cd",),
        ("badugi",),
    ]
    standpat("read", "A", "never-bluffs", "calls-down", "--student", "Kim", "--db", own.path)
    assert options() != before
    for number in ("112", "204", "330"):
        read = reads_in_a_hand(own, "PokerStars", number, "Hero")["A"]
        assert read.set_reads == ("calls-down", "never-bluffs")
    told = "SELECT DISTINCT game, betting FROM decisions JOIN hands USING (room, hand_no)"
    assert len(rows(own, f"{told} WHERE read_from LIKE '%the read that was set%'")) == 4
    assert review_due(own).hands == 0
    standpat("read", "A", "none", "--student", "Kim", "--db", own.path)
    assert options() == before


def test_the_dashboard_offers_the_filter_only_where_there_is_a_choice(databases):
    def captions(page):
        return " ".join(caption.value for caption in page.caption).replace("\\", "")

    page = open_page(databases["both"], "leaks")
    assert page.selectbox("structure").options == [
        "Limit",
        "Pot limit",
        "No limit",
        "All but limit",
    ]
    assert "40 priced hands of pot-limit or no-limit" in captions(page)
    page = open_page(databases["both"], "leaks", structure="All but limit")
    assert "40 hands priced" in captions(page)
    assert "structure" not in [box.key for box in open_page(databases[True], "leaks").selectbox]


@pytest.mark.parametrize("address", [{}, {"structure": "No limit"}, {"player": "Lee"}])
def test_every_screen_is_drawn_in_either_unit(databases, address):
    for screen, asked in (
        *(
            (screen, {})
            for screen in ("overview", "sessions", "hands", "drill", "report", "roster")
        ),
        *(("leaks", {"leak": leak}) for leak in ("Paying off", "Bet sizing")),
        *(("audit", {"part": part}) for part in ("Hands to go through", "Opens", "Homework")),
        *(("statistics", {"tab": tab}) for tab in ("By seat", "Starting hands")),
    ):
        assert not open_page(databases["both"], screen, **asked, **address).error, screen
