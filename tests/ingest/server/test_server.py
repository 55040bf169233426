"""A server's workspaces, with a real database, queue and workers, and no browser."""

import io
import re
import shutil
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta

import duckdb
import pytest

from analysis.errors import StandpatError
from analysis.poker.games import Betting
from analysis.poker.hand import ENTERED
from analysis.results.hands import Subject
from analysis.results.selection import ALL_HANDS, EVERYONE, WORST_FIRST, Search, Selection
from analysis.results.students import News, ReportForm, Visit
from analysis.review.decision import Decision, Verdict
from analysis.zones import utc_now
from ingest.pipeline import batches
from ingest.server import NotInvited, Server
from ingest.server.privacy import NotAllowed
from ingest.server.uploads import Inbox
from ingest.store.coaching.news import note_visit
from ingest.store.coaching.roster import student_ids
from ingest.store.database import Database
from ingest.workspace import Job, Workspace
from tests.running import standpat, standpat_json
from tests.samples import CHASE, GARBLED, HOLDEM, PHH, SHOWDOWN, WALK, changed, rows, zipped
from tests.students import (
    ANN,
    BOB,
    BOBS_OWN_HAND,
    COACH,
    FROM_MEMORY,
    HANDS,
    SECRET,
    a_mistake_of,
    enrol,
    finish,
    history,
    upload,
)

pytestmark = pytest.mark.xdist_group("server")

BOBS = Selection("Bob", is_student=True)


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """The databases of a server with both students, and of one that has only ever had Ann."""
    both, alone = (Database(tmp_path_factory.mktemp("server") / "hands.duckdb") for _ in "12")
    with closing(Server(both.path, [COACH])) as server:
        # Bob first, so that what the two share is derived from his texts.
        enrol(server, "Bob", SECRET)
        enrol(server, "Ann", "Anns")
    with closing(Server(alone.path, [COACH])) as server:
        enrol(server, "Ann", "Anns")
    return both, alone


@pytest.fixture
def server(stored, database):
    shutil.copy(stored[0].path, database.path)
    with closing(Server(database.path, [COACH])) as server:
        yield server


@pytest.fixture
def coach(server):
    return server.workspace_of(COACH)


@pytest.fixture
def ann(server):
    return server.workspace_of(ANN)


@pytest.fixture
def bob(server):
    return server.workspace_of(BOB)


def every_table(workspace):
    """And every view, as any query of theirs would find it."""
    with workspace._database.reading() as connection:
        listed = "SELECT table_name FROM information_schema.tables WHERE table_catalog = 'db'"
        return {
            name: connection.execute(f"FROM {name} ORDER BY ALL").fetchall()
            for (name,) in connection.execute(listed).fetchall()
        }


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name).decode("utf-8-sig") for name in archive.namelist()}


def test_no_table_has_more_for_a_student_than_if_they_were_alone(stored, ann, bob, coach):
    hers, his = every_table(ann), every_table(bob)
    with closing(Server(stored[1].path, [COACH])) as other:
        alone = every_table(other.workspace_of(ANN))
    assert {name: len(found) for name, found in hers.items()} == {
        name: len(found) for name, found in alone.items()
    }
    for his_own in (SECRET, "Dealt to bobby", BOB, "'Bob'"):
        assert his_own in repr(his)
        assert his_own not in repr(hers)
    everything = every_table(coach)
    assert len(everything["stored_texts"]) == len(hers["stored_texts"]) + len(his["stored_texts"])


def test_a_table_that_has_no_rule_is_empty_to_students(ann, coach):
    coach._database.execute("CREATE TABLE stored_later AS SELECT 1 AS x")
    assert (every_table(coach)["stored_later"], every_table(ann)["stored_later"]) == ([(1,)], [])


def test_two_students_at_one_table_have_the_reviews_that_each_would_have_alone(stored, ann):
    def review(workspace):
        whose = workspace.own_selection
        return workspace.leaks.report(whose), workspace.statistics.statistics_report(whose)

    with closing(Server(stored[1].path, [COACH])) as other:
        assert review(ann) == review(other.workspace_of(ANN))
    assert review(ann)[0].hands == HANDS


def test_a_command_finds_nothing_left_to_review_after_the_server(server, database):
    assert standpat_json("review", "--db", database.path)["hands"] == 0


def test_asking_for_another_student_by_name_finds_nothing(ann, bob):
    for whose in (BOBS, Selection("bobby"), Selection("bobby", room="PokerStars")):
        # First, so that an answer is there to be found in a cache.
        assert bob.hands.list_hands(whose, Search(), 5).total >= HANDS
        assert ann.hands.list_hands(whose, Search(), 5).total == 0
        assert (
            ann.coaching.list_notes(whose)
            == ann.coaching.questions_of(whose)
            == ann.reads.opponents(whose)
            == []
        )
        with pytest.raises(StandpatError, match="No stored hand"):
            ann.exports.zipped_export("text", whose, ALL_HANDS)
    assert [standing.student for standing in ann.results.standings(EVERYONE)] == ["Ann"]
    assert "Dealt to annie" in ann.hands.reviewed_hand("1001").text
    assert "Dealt to bobby" in bob.hands.reviewed_hand("1001").text


def test_anothers_hand_is_refused_in_the_same_words_as_none(ann):
    def refusal(number, hero):
        with pytest.raises(StandpatError) as raised:
            ann.hands.reviewed_hand(number, hero)
        return str(raised.value).replace(number, "")

    assert refusal("1001", "bobby") == refusal(BOBS_OWN_HAND, "bobby") == refusal("777", "bobby")


def test_cards_that_only_the_first_text_names_are_not_passed_on(ann, bob, coach):
    def shown(workspace):
        return workspace._database.column("SELECT shown FROM results WHERE player = 'bobby'")

    assert any(shown(bob)) and any(shown(coach))  # noqa: PT018
    assert set(shown(ann)) == {None}


def test_every_export_has_the_students_own_data_alone(ann):
    exports = [
        ann.exports.zipped_export(kind, EVERYONE, ALL_HANDS) for kind in ("text", "csv", "phh")
    ]
    exports += [ann.exports.zipped_reports(EVERYONE, ReportForm()), ann.all_my_data()]
    files = [unzipped(export) for export in exports]
    for his_own in (SECRET, "Dealt to bobby", BOB, str(ann.path.parent)):
        assert his_own not in repr(files)
    whole = files[-1]
    assert whole["hands.txt"].count("Dealt to annie") >= HANDS
    for name, words in {
        "questions": "Anns question",
        "notes": "Anns note",
        "drill_answers": "Anns answer",
        "practice": "Anns",
        "homework": "chasing",
        "set_reads": "never-snows",
        "invitations": ANN,
        "rejects": '"broken.txt"',
    }.items():
        assert words in whole[f"{name}.csv"]


def test_students_at_once_each_get_their_own_answers(ann, bob):
    def hero(turn):
        workspace = (ann, bob)[turn % 2]
        return workspace.hands.list_hands(EVERYONE, WORST_FIRST, 1 + turn // 2).hands[0].player

    with ThreadPoolExecutor(8) as threads:
        assert [*threads.map(hero, range(40))] == ["annie", "bobby"] * 20


def test_a_student_can_change_nothing_that_is_the_coachs_or_anothers(ann, bob, coach):
    his, hers, now = a_mistake_of(bob), a_mistake_of(ann), utc_now()
    [his_entry] = bob._database.column("SELECT hand_no FROM hands WHERE room = ?", [ENTERED])
    [asked] = ann.coaching.questions_of()
    before = every_table(coach)
    for attempt in (
        lambda: ann.coaching.annotate(hers, ruling="good"),
        lambda: ann.coaching.assign("Ann", "limping", date(2026, 1, 1)),
        lambda: ann.coaching.cancel("Ann", "chasing"),
        lambda: ann.coaching.reply(hers, asked.asked_at, "Mine"),
        lambda: ann.access.invite("friend@example.com", "Bob"),
        lambda: ann.access.withdraw(BOB),
        lambda: ann.roster.rename_student("Ann", "Bob"),
        lambda: ann.roster.give_screen_names(bob.roster.screen_names(), "Ann"),
        lambda: ann.roster.claim(
            "Ann", [name._replace(student=None) for name in bob.roster.screen_names()]
        ),
        lambda: ann.storage.save_zone("Europe/Oslo"),
        lambda: ann.hands.remove(None, None, "Bob"),
        lambda: ann.hands.remove(None, "bobby"),
        lambda: ann.hands.remove(None, None, None, hers[:2]),
        lambda: ann.hands.remove(None, None, None, (ENTERED, his_entry)),
        lambda: ann.hands.enter_hand(FROM_MEMORY, replacing=his_entry),
        lambda: ann.ask(his, "Whose?"),
        lambda: ann.study.save_answer(his, "fold", correct=True, now=now),
        lambda: ann.reads.set_read(Selection("bobby", room=his.room), "carl", []),
        lambda: ann.reads.set_read(BOBS, "carl", []),
    ):
        with pytest.raises(StandpatError):
            attempt()
    with pytest.raises(StandpatError) as raised:
        ann._database.rows("DELETE FROM db.main.stored_notes")
    assert "read-only" in str(raised.value.__cause__)
    assert every_table(coach) == before


def test_what_a_student_does_in_anothers_name_is_their_own(ann, bob):
    before = every_table(bob)
    practised = Decision(0, 1, "bet", "call", verdict=Verdict.GOOD, cards="x", best_action="call")
    ann.study.save_practice(BOBS, "badugi", Betting.LIMIT, None, [practised], utc_now())
    entered = ann.hands.enter_hand(FROM_MEMORY._replace(player="bobby"), BOBS)
    ann.files.undo_dismissals()
    assert upload(ann, changed(CHASE, ("Hero", "annie")), student="Bob").imported == 1
    assert entered.hero == "Ann"
    assert (len(every_table(ann)["practice"]), ann.files.undismissed(5)[1]) == (2, 1)
    after = every_table(bob)
    del before["standpat_format"], after["standpat_format"]
    assert after == before
    assert ann.hands.remove(None, None, None, entered[:2]).hands == 1


@pytest.mark.parametrize("address", [ANN, COACH])
def test_no_visitor_names_a_path_or_runs_sql(server, address, tmp_path):
    here, out = server.workspace_of(address), tmp_path / "out"
    for attempt in (
        lambda: here.exports.run_query("SELECT 1"),
        lambda: here.import_paths(Job(), [tmp_path]),
        lambda: here.start(print),
        lambda: here.rebuild(Job(), review=False),
        lambda: here.build_demo(Job()),
        lambda: here.storage.back_up(out),
        lambda: here.storage.restore(None),
        lambda: here.storage.inspect_backup(here.path),
        lambda: here.files.check_exists(tmp_path),
        lambda: here.files.usual_folders(),
        lambda: here.hands.remove(str(tmp_path), None),
        lambda: here.exports.export_text(out, EVERYONE, ALL_HANDS),
        lambda: here.exports.export_phh(out),
        lambda: here.exports.export_tables(out, "csv", ["hands"], EVERYONE, ALL_HANDS),
        lambda: here.exports.write_report(EVERYONE, ReportForm(), out),
        lambda: here.exports.write_for_everyone(EVERYONE, ReportForm(), out),
    ):
        with pytest.raises(NotAllowed):
            attempt()
    assert not out.exists()


def test_an_uploads_name_leads_nowhere(ann, database):
    hands = (changed(WALK, ("Hero", "annie"), ("0102", f"020{n}")).encode() for n in range(9))
    names = ["../../up.txt", "C:\\hands\\up.txt", "/up.txt", "..", "é" * 300, "a\0b", "-", "up.txt"]
    ann.start_import([*zip(names, hands, strict=False)])
    finish(ann)
    assert ann.roster.heroes()["annie"] == HANDS + len(names)
    assert not [*database.path.parent.parent.glob("**/up.txt")]


@pytest.mark.parametrize("name", ["bobby", "BOBBY", "the_coach"])
def test_a_student_cannot_claim_anothers_screen_name(ann, coach, name):
    assert upload(coach, changed(WALK, ("Hero", "the_coach"))).imported == 1
    names = coach.roster.screen_names()
    summary = upload(ann, changed(CHASE, ("Hero", name)))
    assert (summary.imported, coach.roster.screen_names()) == (0, names)
    [refused] = summary.rejected
    assert f"the screen name {name} on PokerStars is taken here" in refused.reason
    assert "Bob" not in refused.reason


def test_a_free_screen_name_is_the_first_uploaders(ann, bob):
    assert upload(ann, SHOWDOWN).imported == 1
    [refused] = upload(bob, CHASE).rejected
    assert "Put your own name in place of Hero" in refused.reason
    assert upload(bob, changed(CHASE, ("Hero", "bob2"))).imported == 1
    assert ("Hero" in ann.roster.heroes(), "bob2" in bob.roster.heroes()) == (True, True)
    assert bob.files.undismissed(5)[0] == []


def test_a_student_cannot_give_another_a_finish(ann, coach):
    busted = changed(
        HOLDEM,
        ("*** SUMMARY", "Hero finished the tournament in 3rd place\n*** SUMMARY"),
    )
    for name in ("bobby", "annie"):
        upload(ann, changed(busted, ("Hero", name)))
    assert coach._database.column("SELECT hero FROM stored_other_hands") == ["annie"]


def test_a_student_is_not_told_which_hands_another_has(ann, bob):
    upload(bob, history("bobby", 7001, 3))
    summary = upload(ann, history("annie", 7001, 3))
    assert (summary.imported, summary.duplicates) == (3, 0)
    assert ann.files.import_in_words(summary) == [
        "Filed as yours: annie on PokerStars. If a name is not yours, tell your coach."
    ]


def test_a_watched_hand_is_skipped(ann, coach):
    summary = upload(ann, changed(WALK, ("Dealt to Hero [Ks Qs Js 9h]\n", "")))
    assert (summary.imported, summary.rejections, summary.skipped.total()) == (0, 0, 1)
    assert not coach._database.rows("FROM stored_texts WHERE hero IS NULL")


def test_a_text_with_both_students_cards_is_shown_to_neither(ann, coach, database, tmp_path):
    both = changed(PHH, ('"Big", "Button"', '"annie", "bobby"'))
    assert "the cards of several players" in upload(ann, both).rejected[0].reason
    (tmp_path / "both.phh").write_text(both)
    standpat("import", tmp_path / "both.phh", "--no-review", "--db", database.path)
    for student, name in {"Ann": "annie", "Bob": "bobby"}.items():
        standpat("student", student, "--add", name, "--db", database.path)
    coach.start_review()
    finish(coach)
    hers = Selection("Ann", is_student=True, room="PHH")
    assert coach.leaks.report(hers).hands == 1
    assert "3c4d9sQs" in repr(every_table(coach))
    assert "3c4d9sQs" not in repr(every_table(ann))


def test_a_coach_uploads_for_a_new_student(server, coach):
    coach.start_import([("c.zip", zipped({"1.txt": changed(CHASE, ("Hero", "cy"))}))], "Cy")
    assert finish(coach).reviewed.hands == 1
    coach.access.invite("cy@example.com", "cy", same_person=True)
    assert server.workspace_of("CY@example.com").roster.heroes() == {"cy": 1}


@pytest.mark.parametrize("address", ["eve@example.com", "None", "", f"{ANN}\n", "\u212aim@x.org"])
def test_only_an_invited_address_gets_in(server, coach, address):
    coach.access.invite("kim@x.org", "Kim")
    with pytest.raises(NotInvited):
        server.workspace_of(address)


@pytest.mark.parametrize("by_command", [False, True])
def test_withdrawing_ends_access_at_once_even_to_cached_answers(ann, coach, database, by_command):
    assert ann.roster.heroes()
    if by_command:
        standpat("invite", ANN, "--withdraw", "--db", database.path)
    else:
        coach.access.withdraw(ANN)
    for attempt in (
        ann.roster.heroes,
        ann.all_my_data,
        ann.start_review,
        lambda: ann.allow_upload(1),
    ):
        with pytest.raises(NotInvited):
            attempt()
    coach.access.invite(ANN, "Bob", same_person=True)
    with pytest.raises(NotInvited):
        ann.roster.heroes()
    assert "annie" in coach.roster.heroes()


def test_a_student_keeps_their_place_through_a_change_of_name(ann, coach):
    coach.roster.rename_student("Ann", "Anne")
    assert (ann.student, ann.files.undismissed(5)[2], len(ann.coaching.questions_of())) == (
        "Anne",
        1,
        1,
    )
    coach.roster.add_student("Ann")
    assert [*ann.roster.players()] == ["Anne"]


def test_one_students_change_leaves_the_others_answers_cached(ann, bob, coach):
    hers, everyones = ann.roster.heroes(), coach.roster.heroes()
    upload(bob, history("bobby", 7001, 3))
    assert ann.roster.heroes() is hers
    assert coach.roster.heroes()["bobby"] == everyones["bobby"] + 3


def test_a_question_gets_its_reply(ann, coach):
    [asked] = ann.coaching.questions_of()
    assert (asked.question, asked.reply, asked.student) == ("Anns question", None, "Ann")
    coach.coaching.reply(asked.subject, asked.asked_at, " Count the outs. ")
    assert ann.coaching.questions_of()[0].reply == "Count the outs."
    assert [each.student for each in coach.coaching.questions_of()] == ["Bob", "Ann"]
    for text, advice in {" ": "Type the question", "x" * 2001: "at most 2,000"}.items():
        with pytest.raises(StandpatError, match=advice):
            ann.ask(asked.subject, text)
    for number in range(50):
        ann.ask(asked.subject, f"Why {number}?")
    with pytest.raises(StandpatError, match="await a reply"):
        ann.ask(asked.subject, "Why?")


def test_the_news_is_what_came_since_the_last_visit(ann, coach):
    def visit(minutes):
        return note_visit(coach._database, COACH, now + timedelta(minutes=minutes))

    now = utc_now()
    assert visit(0) == Visit()
    assert coach.coaching.news(Visit())[0] == News("Ann", HANDS + 1, 1, 1, 1, 0, 1, 0)
    upload(ann, history("annie", 7001, 3))
    ann.study.save_answer(a_mistake_of(ann), "fold", correct=True, now=utc_now())
    assert coach.coaching.news(last := visit(120)) == [News("Ann", 3, 0, 0, 0, 0, 1, 1)]
    assert visit(120.5) == visit(150) == visit(200) == last
    assert coach.coaching.news(visit(300)) == []


def test_deleting_leaves_no_trace_of_the_student_and_all_of_the_other(server, ann, bob, database):
    def comparable():
        return {name: len(found) for name, found in every_table(ann).items()}

    before, inbox = comparable(), database.beside("inbox") / bob.identity[1]
    upload(bob, history("bobby", 7001, 3))
    assert inbox.exists()
    bob.delete_all_my_data()
    left = repr(every_table(server.workspace_of(COACH)))
    # Reading the file in this process would drop DuckDB's lock on it.
    server._holder.close()
    for his_own in (SECRET, "Dealt to bobby", BOB, "'Bob'", bob.identity[1]):
        assert his_own not in left
    assert SECRET.encode() not in database.path.read_bytes()
    assert (comparable(), inbox.exists()) == (before, False)
    assert not rows(database, "FROM stored_removed")
    with pytest.raises(NotInvited):
        server.workspace_of(BOB)


@pytest.mark.long
def test_an_import_outlasts_anothers_deletion_and_ends_with_its_own(ann, bob, coach):
    def copies(hero):
        hand = changed(WALK, ("Hero", hero))
        first = 10_000 if hero == "annie" else 20_000
        return "\n\n".join(hand.replace("900000000102", str(first + n)) for n in range(3_500))

    ann.start_import([("many.txt", copies("annie").encode())])
    bob.start_import([("many.txt", copies("bobby").encode())])
    his_job = bob.latest_job
    while ann.roster.heroes()["annie"] == HANDS:
        time.sleep(0.01)
    bob.delete_all_my_data()
    finish(ann)
    while his_job.running:
        time.sleep(0.01)
    assert coach.roster.heroes() == {"annie": HANDS + 3_500, "Ann": 1}
    assert coach.roster.students() == ["Ann"]


def test_a_new_server_takes_up_what_the_last_one_left(server, ann, database):
    owners = student_ids(database)
    Inbox(database, owners["Ann"]).accept("half read.txt", history("annie", 7001, 3).encode())
    next(Inbox(database, owners["Ann"]).batches())
    Inbox(database, owners["Ann"]).accept("half read.txt", history("annie", 8001, 2).encode())
    Inbox(database, "removed").accept("hands.txt", SHOWDOWN.encode())
    server.resume()
    assert finish(ann).reviewed.hands >= 5
    assert (ann.roster.heroes(), ann.storage.status().unreviewed_hands) == (
        {"annie": HANDS + 5, "Ann": 1},
        0,
    )
    assert not [path for path in database.beside("inbox").rglob("*") if path.is_file()]


def test_commands_take_their_turn_beside_the_server(ann, coach, database, tmp_path):
    db, decision = ("--db", database.path), a_mistake_of(ann)
    coach.coaching.annotate(Subject(*decision[:3]), note="Just written")
    standpat("backup", "--out", tmp_path / "copy.duckdb", *db)
    with duckdb.connect(tmp_path / "copy.duckdb", read_only=True) as copy:
        assert ("Just written",) in copy.execute("SELECT note FROM notes").fetchall()
    assert ann.coaching.homework(ann.own_selection)
    Workspace(database).coaching.cancel("Ann", "chasing")
    assert ann.coaching.homework(ann.own_selection) == []
    standpat("restore", tmp_path / "copy.duckdb", "--yes", *db)
    assert ann.coaching.homework(ann.own_selection)


def test_a_name_that_is_moved_takes_no_question_or_entered_hand_along(ann, bob, coach):
    upload(ann, history("carl", 7001, HANDS + 1))
    ann.ask(Subject("PokerStars", "7001", "carl", 1), "Anns second question")
    ann.ask(ann.hands.enter_hand(FROM_MEMORY)._replace(turn=1), "Anns third question")
    coach.roster.give_screen_names(
        [name for name in ann.roster.screen_names() if name.name == "carl"], "Bob"
    )
    assert (bob.roster.heroes()["carl"], ann.roster.heroes()["Ann"]) == (HANDS + 1, 2)
    assert "Anns" not in repr(every_table(bob))


def seen_by(hero, dealt):
    """SHOWDOWN as another player's client wrote it."""
    text = re.sub(r"Dealt to Hero.*\n", "", SHOWDOWN)
    text = re.sub(r"(Hero: (discards 1 card|stands pat))( on)? \[.*", r"\1", text)
    return changed(text, ("HANDS ***\n", f"HANDS ***\nDealt to {hero} [{dealt}]\n"))


def test_mucked_cards_stay_hidden_when_their_student_has_gone(ann, bob, database):
    upload(ann, seen_by("tri:corn", "Ac 3h Ks Kc"))
    assert "Ac 3h 6s Jd" in repr(every_table(ann)["results"])
    upload(bob, changed(seen_by("river rat", "Tc Kh Qc Qh"), ("mucked [Ac 3h 6s Jd]", "mucked")))
    hers = "SELECT shown FROM results WHERE player = 'tri:corn'"
    assert rows(database, hers) == [(None,)]
    standpat("rebuild", "--no-review", "--db", database.path)
    assert rows(database, hers) == [(None,)]
    ann.delete_all_my_data()
    assert "Ac 3h 6s Jd" not in repr(every_table(bob))


def test_deleting_a_student_leaves_anothers_refused_hand_that_has_their_name(ann, bob):
    upload(bob, changed(GARBLED, ("Hero", "annie")))
    ann.delete_all_my_data()
    assert bob.files.undismissed(5)[1] == 1


def test_a_seats_label_is_no_screen_name(ann):
    unnamed = re.sub("players = .*", "", changed(PHH, ("p3 3c4d9sQs", "p3 ????????")))
    [refused] = upload(ann, unnamed).rejected
    assert "does not name its players" in refused.reason


def test_two_files_of_one_name_in_one_drop_both_count(ann):
    texts = [changed(text, ("Hero", "annie")).encode() for text in (GARBLED, CHASE)]
    ann.start_import([("h.txt", text) for text in texts])
    summary = finish(ann).imported
    assert (summary.files, summary.imported, ann.files.undismissed(5)[1]) == (2, 1, 1)


def test_a_file_that_breaks_a_reader_is_refused_and_holds_nothing_up(ann, monkeypatch):
    def unpack(name, *rest, whole=batches.unpack):
        return whole(name, *rest) if not name.endswith("0.txt") else 1 / 0

    monkeypatch.setattr(batches, "unpack", unpack)
    upload(ann, history("annie", 7001, 1), history("annie", 8001, 2))
    [refused] = ann.files.undismissed(5)[0][0].first
    assert (ann.files.short_name(refused.file), ann.roster.heroes()["annie"]) == (
        "0.txt",
        HANDS + 2,
    )
    assert "fault of its own" in refused.reason


def test_an_import_that_stops_is_shown_to_the_coach_and_loses_nothing(ann, coach, monkeypatch):
    def full(*_):
        raise StandpatError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(batches, "unpack", full)
        ann.start_import([("hands.txt", history("annie", 7001, 2).encode())])
        while ann.busy:
            time.sleep(0.02)
    assert coach.stalled() == {"Ann": "The disk is full."}
    coach.start_review()
    finish(coach)
    assert (coach.stalled(), ann.roster.heroes()["annie"]) == ({}, HANDS + 2)
