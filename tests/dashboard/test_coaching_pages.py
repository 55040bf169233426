"""The coach's and the student's pages, run in this process."""

import shutil

import pytest

from analysis.poker.games import GAMES
from analysis.results.hands import Subject
from analysis.results.selection import Selection
from analysis.study.answered_spots import in_the_explorer
from analysis.study.practice_spots import Focus
from dashboard.state import sign_in
from dashboard.state.practice_session import PracticeSession
from ingest.server import Server
from ingest.store.database import Database
from tests.pages import open_page, run
from tests.samples import rows
from tests.students import ANN, COACH

CHASE = Subject("PokerStars", "900000000103", "Hero", 1)


@pytest.fixture
def database(tmp_path):
    return Database(tmp_path / "hands.duckdb")


@pytest.fixture
def anns(sample_database, database, serve):
    """The samples, as Ann's."""
    shutil.copy(sample_database.path, database.path)
    coach = serve(database, COACH)
    coach.roster.claim("Ann", coach.roster.screen_names())
    return database


@pytest.fixture
def serve(monkeypatch):
    """Gives the workspace of that address, and makes the pages theirs."""
    servers = []

    def as_person(database, address):
        if not servers:
            servers.append(Server(database.path, [COACH]))
            servers[0].workspace_of(COACH).access.invite(ANN, "Ann")
        theirs = servers[0].workspace_of(address)
        monkeypatch.setattr(sign_in, "server", servers[0])
        monkeypatch.setattr(sign_in, "workspace_for", lambda cookie: theirs)
        return theirs

    yield as_person
    for server in servers:
        server.close()


def shown(page):
    """The Markdown and the panels' HTML."""
    panels = [str(panel.proto.json) for panel in page.get("bidi_component")]
    return " ".join([*(each.value for each in page.markdown), *panels])


def outcomes(page):
    said = [[each.value.replace("\\", "") for each in kind] for kind in (page.success, page.error)]
    return tuple(" ".join(each) for each in said)


def click(page, database, label):
    next(button for button in page.button if button.label == label).click()
    return outcomes(run(page, database))


def test_a_coach_sets_and_follows_the_practice_of_a_student_with_no_hands(database, serve):
    serve(database, COACH)
    assert "audit?player=Ann" in shown(open_page(database, "roster"))
    page = open_page(database, "audit", player="Ann", part="Homework")
    for typed in ("5000", "-1", "2.5", "many"):
        page.text_input(key="spots").set_value(typed)
        done, refused = click(page, database, "Assign")
        assert (done, "nothing was assigned" in refused) == ("", True)
    assert rows(database, "FROM homework") == []
    page.text_input(key="spots").set_value("1,000")
    assert click(page, database, "Assign")[0].startswith("Assigned Chasing to Ann")
    assert rows(database, "SELECT student, spots FROM homework") == [("Ann", 1000)]

    ann, focus = serve(database, ANN), Focus(GAMES["badugi"], 2, "Big blind", stage=0)
    sitting = PracticeSession(ann, focus, ann.own_selection)
    hand = sitting.hand_on_view(timeout=300)
    sitting.press("c", sitting.turn)
    sitting.stop()
    [answer] = ann.study.practice_answers(ann.own_selection, 5).answers
    assert (answer.spot.seat, answer.cards) == ("big blind", hand.decisions[0].cards)
    assert answer.spot.line == ("r" if answer.action == "call" else "c")
    assert in_the_explorer(answer)["holder"] == "Big blind"
    assert answer.spot.story.startswith("Before the draw: Button ")
    for address, screen in ((ANN, "homework"), (COACH, "audit")):
        theirs = serve(database, address)
        assert answer.spot.story in shown(open_page(database, screen, player="Ann", part="Answers"))
        whose = Selection("Ann", is_student=True)
        assert answer.spot.story.encode() in theirs.study.answers_csv("practice", whose)


def test_a_student_is_told_of_a_reply_on_any_page_until_it_is_shown(anns, serve):
    def is_told(screen, **address):
        return "Your coach has replied" in shown(open_page(anns, screen, **address))

    coach, ann = serve(anns, COACH), serve(anns, ANN)
    ann.ask(CHASE, "Why?")
    [asked] = ann.coaching.questions_of()
    assert not is_told("account")
    coach.coaching.reply(CHASE, asked.asked_at, "Because.")
    assert f"replayer?hand={CHASE.hand_no}" in shown(open_page(anns, "account"))
    assert is_told("replayer", hand=CHASE.hand_no, step="end")
    assert not is_told("replayer", hand=CHASE.hand_no, step=asked.step)
    assert not is_told("account")

    coach.coaching.reply(CHASE, asked.asked_at, "Because of the pot.")
    assert is_told("account")
    listed = shown(open_page(anns, "homework"))
    assert "Because of the pot." in listed
    assert "Your coach has replied" not in listed


def test_the_roster_claims_no_change_that_it_did_not_make(anns, serve):
    coach = serve(anns, COACH)
    page = open_page(anns, "roster")
    page.selectbox(key="which student").set_value("Ann")
    page.text_input(key="new name").set_value("Ann")
    assert click(page, anns, "Rename") == ("", "Ann has that name already. Type another.")

    page.text_input(key="new name").set_value("Annie")
    coach.roster.rename_student("Ann", "Anne")
    done, refused = click(page, anns, "Rename")
    assert (done, "There is no student" in refused) == ("", True)

    page.selectbox(key="screen name").set_value("Hero on PokerStars")
    assert "Its hands stay" in click(page, anns, "Unfile")[0]
    done, refused = click(page, anns, "Unfile")
    assert (done, "nothing to unfile" in refused) == ("", True)
