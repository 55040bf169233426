"""A coach's server in Chromium, behind Caddy, with a real sign-in."""

import os
import re
import signal
import socket
import zipfile
from contextlib import ExitStack, closing
from pathlib import Path

import httpx2
import pytest
from playwright.sync_api import expect

from dashboard.launch import UNFORESEEN
from ingest.server import Server
from ingest.store.database import Database
from tests.browsing import AWKWARD_NAME, settle, unfold
from tests.reused_tabs import ReusedTabs
from tests.running import standpat, standpat_process
from tests.samples import rows
from tests.serving import free_port, settings, site
from tests.socket_tab import UNCHECKED, SocketTab, found_in
from tests.students import ANN, BOB, BOBS_OWN_HAND, COACH, SECRET, enrol, history

pytestmark = pytest.mark.xdist_group("serve")

# Each address, and something that is drawn late on its page.
EVERYONES = {
    "?game=Badugi": "Costliest leaks",
    "leaks": "Costs are measured against",
    "hands": "Click a hand to replay it",
    "leaks?leak=Over-drawing": "All leaks",
    "sessions": "A session is one tournament",
    "statistics": "A difference is not yet a leak",
    "opponents": "those met most first",
    "import": "Close your poker client",
    "enter": "no fair sample",
    "replayer?hand=1001": "The original text",
    "explorer": "to act",
    "tables": "Click a heading",
    "practice": "Your turn",
    "drill": "what do you do?",
    "lab?cards=A23K": "Nobody bets or folds",
    "account": "Signed in as",
}
STUDENTS = {"homework": "Your coach's notes"}
COACHS = {
    "students": "Rename or remove a student",
    "audit": "Hands to go through",
    "report": "the zip says what it left out",
    "invitations": "standpat sends no mail",
}
BOBS = (SECRET, "Dealt to bobby", BOB)
ANNS = ("Anns note", "Anns question", "Dealt to annie", ANN)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    database = Database(tmp_path_factory.mktemp("site") / "hands.duckdb")
    with closing(Server(database.path, [COACH])) as filling:
        enrol(filling, "Bob", SECRET)
        enrol(filling, "Ann", "Anns")
    with site(database) as served:
        yield served


class Tab:
    """With all that the server has sent to it."""

    def __init__(self, server, page):
        self.page, self._url, self._frames = page, server.url, []
        page.on("websocket", lambda ws: ws.on("framereceived", self._keep))

    def _keep(self, frame):
        self._frames.append(frame)

    def was_sent(self, *secrets):
        return found_in(self._frames, secrets)

    def open(self, path, sign=None):
        self.page.goto(f"{self._url}/{path}")
        if sign:
            self.shows(sign)

    def follow(self, path):
        """As a link within the app does, which is much quicker."""
        if not self._frames:
            return self.open(path)
        going = "history.pushState({}, '', to); dispatchEvent(new PopStateEvent('popstate'));"
        return self.page.evaluate(f"(to) => {{ {going} }}", f"./{path}")

    def shows(self, sign):
        expect(self.page.get_by_text(sign).locator("visible=true").first).to_be_visible()
        settle(self.page)
        expect(self.page.get_by_text(UNFORESEEN[:30])).to_have_count(0)

    def click(self, name):
        settle(self.page)
        self.page.get_by_role("button", name=name).click()

    def download(self, name):
        """Its address, and its text or that of all the files in it."""
        settle(self.page)
        with self.page.expect_download() as started:
            self.page.get_by_role("link", name=name).last.click()
        path = Path(started.value.path())
        if not zipfile.is_zipfile(path):
            return started.value.url, path.read_text("utf-8")
        with zipfile.ZipFile(path) as archive:
            return started.value.url, str([archive.read(name) for name in archive.namelist()])

    def upload(self, name, content):
        file = {"name": name, "mimeType": "text/plain", "buffer": content}
        self.page.locator("input[type=file]").set_input_files(file)


@pytest.fixture(scope="module")
def tabs(server, chromium):
    with closing(ReusedTabs(server.url, chromium)) as tabs:
        yield tabs


@pytest.fixture
def sign_in(server, tabs):
    with ExitStack() as borrowed:

        def sign_in(address=None, **options):
            page = borrowed.enter_context(tabs.borrow())
            if address:
                server.give_cookies(page, address, **options)
            return Tab(server, page)

        yield sign_in


@pytest.fixture
def connect_as(server):
    with ExitStack() as opened:

        def connect_as(address=None):
            with server.client() as client:
                if address:
                    server.register(address)
                    assert server.sign_in(client, address) == "/"
                # This sets the cookie whose token a page sends as it connects.
                client.get("/_stcore/health")
                return opened.enter_context(closing(SocketTab(server, client.cookies.items())))

        yield connect_as


@pytest.fixture(
    params=[
        pytest.param("connect_as", id="socket"),
        pytest.param("sign_in", id="browser", marks=pytest.mark.long),
    ]
)
def visit(request):
    """For a test of what is sent to whom over many pages, which Chromium is slow to draw."""
    return request.getfixturevalue(request.param)


def invited(server, name):
    address = f"{name.lower()}@example.com"
    standpat("invite", address, "--student", name, "--db", server.database.path)
    return address


def test_without_signing_in_every_address_is_the_door(visit):
    stranger = visit()
    for path in ("", "?demo=1", "replayer?hand=1001", "import", "homework", *COACHS):
        stranger.open(path, "Sign in with the email address")
    assert not stranger.was_sent(*BOBS, *ANNS, "annie")


@pytest.mark.parametrize(
    ("address", "verified", "why"),
    [
        ("eve@example.com", True, "is not invited here"),
        (ANN, False, "does not say that your email address is verified"),
        (COACH, None, "does not say that your email address is verified"),
    ],
)
def test_only_a_verified_and_invited_address_gets_in(sign_in, address, verified, why):
    tab = sign_in(address, verified=verified)
    tab.open("hands", why.split()[-2])
    expect(tab.page.get_by_role("alert")).to_contain_text(why)
    assert not tab.was_sent("annie", "bobby")


@pytest.mark.parametrize(
    ("in_token", "in_userinfo", "admitted"),
    [
        ({"email": ANN}, {"email": ANN, "email_verified": True}, True),
        ({}, {"email": ANN, "email_verified": "true"}, True),
        ({"email": ANN, "xms_edov": True}, {}, True),
        ({"email": ANN}, {"email": "eve@example.com", "email_verified": True}, False),
        ({"email": ANN, "email_verified": False}, {"email": ANN, "email_verified": True}, False),
        ({"preferred_username": ANN, "email_verified": True}, {}, False),
    ],
)
def test_an_address_is_verified_in_the_token_or_by_userinfo(
    server, in_token, in_userinfo, admitted
):
    server.provider.register(ANN, in_token, in_userinfo)
    with server.client() as client:
        assert server.sign_in(client, ANN) == "/"
        assert client.get("/download/none").status_code == (404 if admitted else 403)


def test_a_sign_in_that_fails_says_why(server, sign_in):
    server.provider.register("nameless", {})
    server.provider.register("swapped", {}, {"sub": ANN, "email": ANN, "email_verified": True})
    with server.client() as client:
        assert server.sign_in(client, "nameless") == "/?sign_in=no-address"
        for subject in ("swapped", "unknown to the provider"):
            assert server.sign_in(client, subject) == "/?sign_in=failed"
        assert "expired" in client.get("/oauth2callback?code=1&state=2").headers["location"]
        assert client.get("/download/none").status_code == 403
    assert "invalid_client" in server.log.read_text()
    stranger = sign_in()
    stranger.open("", "Sign in with the email address")
    stranger.click("Sign in")
    stranger.page.get_by_role("button", name="Deny").click()
    stranger.shows("You were not signed in, because")


@pytest.mark.long
def test_a_second_account_with_an_address_gets_in_only_by_its_code(server, sign_in):
    address, coach, gil = invited(server, "Gil"), sign_in(COACH), sign_in()
    sign_in(address)
    server.provider.register("second", {"email": address, "email_verified": True})
    gil.open("", "Sign in with the email address")
    gil.click("Sign in")
    gil.page.locator("input[name=sub]").fill("second")
    gil.page.get_by_role("button", name="Authorize").click()
    gil.shows("first signed in here with another account")
    coach.open("invitations", "Let in another account")
    for label, value in zip(
        ("Their address", "Account's code"),
        gil.page.get_by_test_id("stCode").inner_text().split(),
        strict=True,
    ):
        coach.page.get_by_label(label).fill(value)
    coach.click("Let in")
    coach.shows("Tell them to reload")
    gil.open("", "Upload your hand histories")


@pytest.mark.long
def test_signing_out_ends_other_tabs_and_saved_cookies(server, sign_in):
    coach = sign_in(COACH)
    saved = {cookie["name"]: cookie["value"] for cookie in coach.page.context.cookies()}
    other = Tab(server, coach.page.context.new_page())
    other.open("invitations", "standpat sends no mail")
    coach.open("account", "Signed in as")
    coach.click("Sign out")
    coach.shows("Sign in with the email address")
    other.shows("You are signed out")
    with server.client() as client:
        client.cookies.update(saved)
        assert client.get("/download/none").status_code == 403


def test_two_students_at_once_see_every_screen_and_nothing_of_each_other(visit):
    ann, bob = visit(ANN), visit(BOB)
    for path, sign in (EVERYONES | STUDENTS).items():
        for tab in (ann, bob):
            tab.follow(path)
        for tab in (ann, bob):
            tab.shows(sign)
    assert (ann.was_sent(*BOBS), bob.was_sent(*ANNS)) == ([], [])
    assert (ann.was_sent(*ANNS), bob.was_sent(*BOBS)) == ([*ANNS], [*BOBS])


def test_an_edited_address_gives_a_student_nothing(server, visit):
    ann = visit(ANN)
    [(his_entry,)] = rows(
        server.database,
        "SELECT hand_no FROM stored_plays WHERE room = 'Entered' AND hero = 'Bob'",
    )
    for path, sign in {
        "replayer?hand=1001&hero=bobby&room=PokerStars": "There is no hand",
        f"replayer?hand={BOBS_OWN_HAND}": "There is no hand",
        f"enter?edit={his_entry}": "There is no hand",
        "replayer?hand=1001&queue=0": "The original text",
        "hands?player=Bob": "There is no player",
        "drill?player=bobby": "There is no player",
        "practice?player=Bob": "Your turn",
        "homework?player=Bob": "Anns note",
        "opponents?name=carl&room=PokerStars&at=badugi+USD&hero=bobby": "those met most first",
        "?demo=1": "Costliest leaks",
        **dict.fromkeys((f"{path}?player=Bob" for path in COACHS), "Page not found"),
    }.items():
        ann.open(path, sign)
    assert not ann.was_sent(*BOBS, *COACHS.values(), "Tick off", "Leave the demo")
    ann.open("import", "Close your poker client")
    assert not ann.was_sent("Name a folder", "Whose hands?", str(server.database.path.parent))


@pytest.mark.long
def test_the_coach_sees_every_screen_and_both_students(sign_in):
    coach = sign_in(COACH)
    coach.open("", "Questions that await your reply")
    answers = {"drill": "the student's to answer", "audit?player=Ann&part=Answers": "Anns answer"}
    for path, sign in (EVERYONES | COACHS | answers).items():
        coach.follow(path)
        coach.shows(sign)
    assert coach.was_sent(SECRET, "Anns question", BOB, ANN) == [SECRET, "Anns question", BOB, ANN]
    assert not coach.was_sent("Name a folder", "Try the demo")


@pytest.mark.long
def test_a_download_is_for_the_person_who_was_offered_it(sign_in):
    ann, bob, coach, stranger = sign_in(ANN), sign_in(BOB), sign_in(COACH), sign_in()
    for tab, path, name, words in (
        (ann, "account", "All my data", "Dealt to annie"),
        (ann, "account", "My leak report", "Anns note"),
        (ann, "tables", "Download to print", "Badugi"),
        (coach, "report?player=Ann", "Report for Ann", "Anns note"),
        (coach, "report?player=Ann", "One for each student", "Anns note"),
        (coach, "tables", "Download to print", "Badugi"),
        (coach, "report?player=Bob", "Export", SECRET),
    ):
        tab.follow(path)
        tab.shows(name)
        address, text = tab.download(re.compile(f"{name}$"))
        assert words in text
        assert tab is coach or not [secret for secret in BOBS if secret in text]
        others = [each.page.request.get(address).status for each in (tab, bob, stranger)]
        assert others == [200, 404, 403]


@pytest.mark.long
def test_a_question_and_a_note_go_to_and_fro_as_text(sign_in):
    ann, coach = sign_in(ANN), sign_in(COACH)
    ann.open("hands?sort=Worst+mistake", "Click a hand")
    ann.page.locator("tr.opens").nth(1).click()
    unfold(ann.page, "Ask your coach about this decision")
    ann.page.get_by_label("Your question").fill(f"Why? {AWKWARD_NAME}")
    ann.click("Send the question")
    ann.shows("Sent.")
    expect(ann.page.get_by_text("Add a note")).to_have_count(0)

    coach.open("students", f"Why? {AWKWARD_NAME}")
    coach.page.get_by_text(f"Why? {AWKWARD_NAME}").click()
    coach.page.get_by_label("Your reply").last.fill(f"Because {AWKWARD_NAME}")
    coach.page.get_by_role("button", name="Send the reply").last.click()
    coach.shows("Your reply is saved")
    unfold(coach.page, "Add a note on the whole hand")
    coach.page.get_by_label("Your note on the whole hand").fill(f"See {AWKWARD_NAME}")
    coach.page.keyboard.press("Control+Enter")
    coach.shows(re.compile("Your note on hand .* is saved"))

    ann.open("homework", f"Because {AWKWARD_NAME}")
    ann.page.get_by_text(f"Because {AWKWARD_NAME}").click()
    ann.shows("Your coach's note on the whole hand")
    for words in ("Why?", "Because", "See"):
        ann.shows(f"{words} {AWKWARD_NAME}")


@pytest.mark.long
def test_from_the_invitation_to_its_withdrawal(server, sign_in):
    coach = sign_in(COACH)
    coach.open("invitations", "standpat sends no mail")
    coach.page.get_by_label("Email address").fill("Cy@example.com")
    coach.page.get_by_label("Student's name").fill("Cy")
    coach.click("Invite")
    coach.shows("can now sign in as Cy")

    cy = sign_in("cy@example.com")
    cy.open("", "Upload your hand histories")
    cy.upload("bobs.txt", history("bobby", 7001, 2).encode())
    cy.shows("the screen name bobby on PokerStars is taken here")
    cy.upload("own.txt", history("carl", 7101, 2).encode())
    cy.shows("Reviewed 2 hands")
    cy.open("practice", "Your turn")
    cy.page.keyboard.press("f")
    cy.shows("That is the hand")
    coach.open("students", "So far")
    news = coach.page.locator("tr.opens").filter(has_text="Cy").first
    expect(news).to_have_text(re.compile(r"Cy\s*2\s*2 refused\s*0\s*1"))
    coach.open("practice?player=Cy", "Your turn")
    coach.page.keyboard.press("f")
    coach.shows("Progress")
    assert rows(server.database, "SELECT count(*) FROM practice WHERE student = 'Cy'") == [(1,)]

    cy.open("account", "All my data")
    address, _ = cy.download("All my data")
    coach.open("invitations", "cy@example.com")
    coach.page.get_by_label("Email address").fill("other@example.com")
    coach.page.get_by_label("Student's name").fill("cy")
    coach.click("Invite")
    coach.shows("Cy is on the roster already, with 2 hands")
    assert not rows(server.database, "FROM invitations WHERE address = 'other@example.com'")
    coach.click("Yes, the same person")
    coach.shows("other@example.com can now sign in as Cy")
    expect(coach.page.get_by_role("dialog")).to_have_count(0)
    # A double click, whose second half lands on the row that has moved up.
    coach.page.locator("[data-pick='cy@example.com']").click()
    coach.shows("can no longer sign in")
    coach.page.locator("[data-pick='other@example.com']").dispatch_event("click", {"detail": 2})
    assert cy.page.request.get(address).status == 403
    cy.shows("is not invited here")
    expect(cy.page.get_by_text("Your screen names")).to_have_count(0)
    assert rows(server.database, "FROM invitations WHERE address = 'other@example.com'")


@pytest.mark.long
def test_a_student_deletes_their_data_and_signs_out(server, sign_in):
    dee = sign_in(invited(server, "Dee"))
    dee.open("", "Upload your hand histories")
    dee.upload("own.txt", history("dee", 8001, 2, "dee").encode())
    dee.shows("Reviewed 2 hands")
    dee.open("account", "dee on PokerStars")
    dee.click("Delete all my data")
    dee.click("Delete for good")
    dee.shows("Your data and your invitation are deleted")
    assert not rows(server.database, "FROM histories WHERE player = 'dee'")
    assert not rows(server.database, "FROM students WHERE student = 'Dee'")
    dee.click("Sign out")
    dee.shows("Sign in with the email address")


def put(server, tab, size):
    """The status that answers an upload of that size, of which no byte is sent."""
    cookies = "; ".join(f"{c['name']}={c['value']}" for c in tab.page.context.cookies())
    head = f"PUT /_stcore/upload_file/a/b HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookies}\r\n"
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as sending:
        sending.sendall(f"{head}Content-Length: {size}\r\n\r\n".encode())
        return int(sending.recv(12)[9:])


@pytest.mark.long
def test_an_upload_past_a_limit_is_refused_unread_and_one_within_leaves_the_memory(server, sign_in):
    eli, coach = sign_in(invited(server, "Eli")), sign_in(COACH)
    eli.open("", "Upload your hand histories")
    eli.upload("notes.txt", b"No hand here.\n" * 100_000)
    eli.shows("no hand was found in this file")
    figures = coach.page.request.get(metrics := f"{server.url}/_stcore/metrics").text()
    held = re.findall(r'cache_type="UploadedFileManager".* (\d+)', figures)
    assert "cache_memory_bytes" in figures
    assert sum(map(int, held)) == 0
    assert eli.page.request.get(metrics).status == 403

    assert put(server, sign_in(), 10) == 403
    assert put(server, eli, 51 * 2**20) == 429
    eli.shows("A file of over 50 MB was refused")
    # These pass our check, and are then refused by Streamlit as not from a page.
    assert [put(server, eli, 49 * 2**20) for _ in range(5)] == [403] * 4 + [429]
    eli.upload("more.txt", b"x" * 5 * 2**20)
    eli.shows("Upload them again in")
    assert put(server, coach, 10) == 403


def test_it_listens_on_loopback_for_its_own_pages_alone(server):
    sockets = Path("/proc/net/tcp")
    if sockets.exists():
        listening = re.findall(rf"(\w+):{server.port:04X} 0+:0000 0A", sockets.read_text())
        assert listening == ["0100007F"]

    def status(origin):
        headers = {"Origin": origin, "Connection": "Upgrade", "Upgrade": "websocket"}
        headers |= {"Sec-WebSocket-Version": "13", "Sec-WebSocket-Key": "c3RhbmRwYXQgdGVzdGluZw=="}
        with (
            server.client() as client,
            client.stream("GET", "/_stcore/stream", headers=headers, timeout=60) as response,
        ):
            return response.status_code

    assert (status(server.url), status("https://127.0.0.1:1")) == (101, 403)
    assert (
        "max-age" in httpx2.get(server.url, verify=UNCHECKED).headers["strict-transport-security"]
    )


def test_a_second_server_leaves_the_database_to_the_first(server):
    environment = os.environ | settings(server.url, server.issuer)
    command = "serve", "--port", free_port(), "--db", server.database.path
    assert "Another server has" in standpat_process(*command, env=environment, status=1).stderr


@pytest.mark.long
def test_a_kill_loses_no_note_or_upload_and_signs_nobody_out(server, sign_in):
    address, database = invited(server, "Fay"), server.database
    coach = sign_in(COACH)
    coach.open("replayer?hand=1020&hero=annie", "The original text")
    unfold(coach.page, "Add a note on the whole hand")
    coach.page.get_by_label("Your note on the whole hand").fill("Before the kill")
    coach.page.keyboard.press("Control+Enter")
    coach.shows("is saved")
    server.stop()
    assert rows(database, "SELECT hand_no FROM notes WHERE note = 'Before the kill'") == [("1020",)]

    server.start()
    fay = sign_in(address)
    fay.open("import", "Upload your hand histories")
    expect(fay.page.get_by_role("progressbar")).to_have_count(0)
    # While the database is taken, the file can be accepted but not imported.
    with database.turn():
        fay.upload("own.txt", history("fay", 9001, 5, "fay").encode())
        expect(fay.page.get_by_text("The server has 1 file")).to_be_visible()
        server.stop()
    assert not rows(database, "FROM histories WHERE player = 'fay'")
    server.start()
    fay.open("import", "Reviewed 5 hands")
    assert not [*database.beside("inbox").rglob("*.txt")]
    assert server.stop(signal.SIGTERM) == 0
    server.start()
