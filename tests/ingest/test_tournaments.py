"""Whole sittings and tournaments, from their files to their money."""

import json
from decimal import Decimal

import pytest

from analysis.results.selection import Selection
from ingest.pipeline.importing import import_paths, rebuild
from ingest.pipeline.reviewing import review_due
from ingest.store.hands.removal import remove
from ingest.store.queries.sessions import sessions_report, timeline
from ingest.store.queries.tournaments import course
from tests.ingest.rooms.test_other_games import STUD
from tests.pages import open_page
from tests.running import standpat, standpat_json
from tests.samples import HERO, REAL, WALK, changed, file_for, imported, needs_real_files, rows
from tests.tournaments import HANDS, NUMBER, SUMMARY, WITH_FINISHES, another, hand

CASES = REAL.parent / "cases" / "sessions"
VALUED = "SELECT hand_no, valued_in FROM decisions WHERE player = 'Hero' ORDER BY ALL"
IN_PRIZES = [("901", "prizes"), ("903", "prizes"), ("904", "prizes")]


def played(database, *texts):
    imported(database, "\n\n".join(texts))
    review_due(database)
    return sessions_report(database, HERO)


def at(text, time, number):
    header = text.partition("\n")[0]
    new = f"{header.partition(' - 20')[0]} - 2026/02/11 {time}:00 ET".replace("#", f"#{number}", 1)
    return text.replace(header, new)


def test_other_games_hold_a_sitting_together_and_count_in_its_money(database):
    texts = [at(WALK, "19:00", 1), at(STUD, "19:25", 2), at(WALK, "19:50", 3), at(STUD, "23:00", 4)]
    report = played(database, *texts)
    imported(database, texts[1], "copy.txt")
    [(walk,)] = rows(database, "SELECT DISTINCT net FROM results WHERE player = 'Hero'")
    assert report == sessions_report(database, HERO)
    mixed, stud = report.sessions
    assert (mixed.hands, mixed.other_hands, mixed.other_net) == (2, 1, Decimal("2.90"))
    assert mixed.by_game == [("badugi", 2, 2 * walk), ("limit stud hi/lo", 1, mixed.other_net)]
    assert mixed.net == 2 * walk + mixed.other_net
    assert (stud.hands, stud.net, stud.luck) == (0, Decimal("2.90"), None)
    assert report.totals[0].net == mixed.net + stud.net
    assert timeline(database, mixed.of(HERO), 1)[0]["profit"][-1] == float(mixed.net)
    [badugi] = sessions_report(database, HERO._replace(game="badugi")).sessions
    assert (badugi.hands, badugi.other_hands, badugi.net) == (2, 0, 2 * walk)
    assert rows(database, "SELECT DISTINCT game FROM hands") == [("badugi",)]
    page = open_page(database, "sessions")
    assert any("Luck and mistakes are of the 2 draw hands" in c.value for c in page.caption)


def test_a_player_of_other_games_alone_has_sessions(database):
    imported(database, STUD)
    [session] = standpat_json("sessions", "--db", database.path)["sessions"]
    assert (session["net"], session["other_hands"]) == (2.9, 1)


def test_a_tournaments_result_is_money_everywhere(database, tmp_path):
    report = played(database, *HANDS, SUMMARY)
    [session], [total] = report.sessions, report.totals
    assert (session.place, session.entries, session.other_hands) == (2, 1, 1)
    assert [session.paid, session.won, session.profit] == [*map(Decimal, ("4.4", "5.6", "1.2"))]
    assert total.returns[0].roi == pytest.approx(1.2 / 4.4)
    standpat("report", "--out", tmp_path / "report.md", "--db", database.path)
    assert "**Result:** +1.20 USD in 1 tournament" in (tmp_path / "report.md").read_text()
    for screen in ("overview", "sessions"):
        assert open_page(database, screen).metric[0].value == "+1.20 USD"


@pytest.mark.parametrize(
    ("notices", "expected"),
    [
        (["", ""], (1, "4.40", None, None)),
        (["Hero finished the tournament", ""], (2, "8.80", None, None)),
        (["", "Hero finished the tournament in 9th place"], (1, "4.40", "0", "-4.40")),
        (["", "Hero wins a 'Step 2' ticket"], (1, "4.40", None, None)),
        (["", "Hero wins the tournament and receives €9"], (1, "4.40", "9", None)),
        (
            [
                "Hero re-buys and receives 1500 chips for $4\nBig, Hero split the $3 bounty for "
                "eliminating Short",
                "Hero wins the $2 bounty for eliminating Big\nHero wins the tournament and "
                "receives $20 - congratulations!",
            ],
            (1, "8.40", "23.50", "15.10"),
        ),
    ],
)
def test_what_the_hands_say_of_the_money(database, notices, expected):
    texts = [hand(n, {"Hero": 900, "Big": 900}, said) for n, said in enumerate(notices)]
    imported(database, "\n\n".join(texts))
    [found] = sessions_report(database, HERO).sessions
    entries, *amounts = expected
    assert found.entries == entries
    assert [found.paid, found.won, found.profit] == [each and Decimal(each) for each in amounts]


def test_summaries_are_found_beside_the_histories_and_go_with_them(database, folder):
    for kind, text in (("HandHistory", "\n\n".join(HANDS)), ("TournSummary", SUMMARY)):
        (folder / kind / "Hero").mkdir(parents=True)
        (folder / kind / "Hero" / "a.txt").write_text(text)
    histories = folder / "HandHistory" / "Hero"
    assert [import_paths(database, [histories]).summaries for _ in "12"] == [1, 1]
    rebuild(database)
    assert sessions_report(database, HERO).sessions[0].place == 2
    done = remove(database, str(histories), None)
    assert (done.hands, done.other_hands, done.finishes) == (3, 1, 1)
    assert sessions_report(database, HERO).sessions == []


def test_a_summary_that_comes_later_prices_the_last_table_again(database):
    played(database, *HANDS)
    assert {kind for _, kind in rows(database, VALUED)} == {"chips"}
    told = standpat("hand", "903", "--db", database.path).stdout
    assert "Valued in chips, and not in prize money" in told
    imported(database, SUMMARY, "summary.txt")
    assert (review_due(database).hands, review_due(database).hands) == (3, 0)
    assert rows(database, VALUED) == IN_PRIZES
    told = " ".join(standpat("hand", "903", "--db", database.path).stdout.split())
    assert "with prizes of $10.40, $5.60" in told
    assert "In prize money, that is about $" in told


@pytest.mark.parametrize(
    "edit", [("4 players", "40 players"), ("$4.00/$0.40", "$2.00/$2.00/$0.40")]
)
def test_a_table_that_is_not_the_last_or_has_bounties_stays_in_chips(database, edit):
    played(database, *HANDS, changed(SUMMARY, edit))
    assert {kind for _, kind in rows(database, VALUED)} == {"chips"}


def test_stages_and_depths(database):
    played(database, *HANDS, SUMMARY)
    found = course(database, HERO, NUMBER)
    assert found["stage"].to_list() == ["last table", "bubble", "bubble", "heads-up"]
    assert found.select("players_left", "depth").rows() == [(4, 3.75), (3, 4), (3, 4), (2, 4)]
    for chosen, hands in ((["--stage", "bubble"], (1, 1)), (["--depth", "0-4"], (1, 0))):
        [session] = standpat_json("sessions", *chosen, "--db", database.path)["sessions"]
        assert (session["hands"], session["other_hands"]) == hands
    assert standpat_json("leaks", "--depth", "4+", "--db", database.path)["hands"] == 2


def test_prizes_are_typed_once_for_all_like_it(database):
    dearer = [text.replace("$4.00+", "$9.00+") for text in another(WITH_FINISHES, "3")]
    played(database, *WITH_FINISHES, *another(WITH_FINISHES, "2"), *dearer)

    def prizes(*arguments, **options):
        return standpat_json("prizes", *arguments, "--db", database.path, **options)

    assert (prizes(NUMBER)["prizes"], prizes(NUMBER)["source"]) == ([], None)
    typed = prizes(NUMBER, "10.40", "5.60", "--all-like-it")
    assert (typed["prizes"], typed["currency"], typed["source"]) == ([10.4, 5.6], "USD", "typed")
    assert typed["repriced"] > 0
    assert [prizes(number)["source"] for number in "23"] == ["typed for all like it", None]
    assert len([kind for _, kind in rows(database, VALUED) if kind == "prizes"]) == 6
    prizes(NUMBER, "--forget", "--all-like-it")
    assert {kind for _, kind in rows(database, VALUED)} == {"chips"}
    told = standpat("prizes", "77", "5", "--db", database.path, status=1).stderr
    assert "There is no tournament #77" in told


def test_the_entrants_tell_which_table_was_the_last(database):
    played(database, *HANDS)
    db = "--db", database.path
    told = standpat("prizes", NUMBER, "65,35", "--all-like-it", *db, status=1).stderr
    assert "Nothing was changed" in told
    assert rows(database, "FROM typed_prizes") == []
    assert standpat_json("prizes", NUMBER, "65,35", *db)["last_table_hands"] == 0
    assert standpat_json("prizes", NUMBER, "--entrants", 4, *db)["prizes"] == [65, 35]
    assert rows(database, VALUED) == IN_PRIZES


def test_a_removed_student_leaves_no_result_or_prize(database):
    file_for(database, "Ann", *HANDS, SUMMARY)
    standpat("prizes", NUMBER, "65,35", "--db", database.path)
    remove(database, None, None, "Ann")
    for table in ("other_hands", "summaries", "prizes"):
        assert rows(database, f"FROM stored_{table}") == []


@needs_real_files
@pytest.mark.parametrize("name", sorted(path.name for path in CASES.glob("*.txt")))
def test_the_shared_cases(database, name):
    case = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))[name]
    summary = import_paths(database, [CASES / name])
    assert ["not in English" in each.reason for each in summary.rejected] == [True] * (
        "rejected" in case
    )
    of_it = f"WHERE hand_no = '{case['hand_no']}'"
    nets = dict(rows(database, f"SELECT player, net FROM results {of_it}"))
    assert nets == {player: Decimal(net) for player, net in case["nets"].items()}
    for column, value in case["hands"].items():
        assert rows(database, f"SELECT {column} = '{value}' FROM hands {of_it}") == [(True,)]
    [session] = sessions_report(database, Selection("wren77")).sessions
    assert {key: getattr(session, key) for key in case.get("session", ())} == case.get(
        "session", {}
    )
