"""A coach's way through the dashboard, and the leak report, in Chromium."""

import re
import zipfile
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from analysis.results.hands import Subject
from ingest.store.coaching.questions import ask
from tests.browsing import AWKWARD_NAME, choose, go, settle, unfold
from tests.running import standpat
from tests.samples import CHASE, ROOT, SHOWDOWN, WALK, changed, file_for, rows

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("dashboard")]

NOTE = "<img src=/fetched.gif> **Fold** here"


def type_and_click(page, label, text, button):
    """With no Enter, and no wait between the two."""
    settle(page)
    page.get_by_role("textbox", name=label).fill(text)
    page.get_by_role("button", name=button, exact=True).click()


def choose_below(page, label, option):
    """A list shuts if the page scrolls, as it does while the tables above are drawn."""
    expect(page.get_by_role("columnheader", name="Screen name")).to_be_visible()
    page.get_by_role("combobox", name=label, exact=True).hover()
    choose(page, label, option)


def alert(page, text):
    return page.get_by_test_id("stAlert").filter(has_text=text)


def download(page, button, path):
    settle(page)
    with page.expect_download() as saved:
        page.get_by_role("button", name=button).click()
    saved.value.save_as(path)
    return path


def test_from_filing_a_students_hands_to_the_report_and_removal(page, address, database, tmp_path):
    chases = [changed(CHASE, ("Hero", "mine"), ("0103", f"1{n:03}")) for n in range(12)]
    (tmp_path / "chases.txt").write_text("\n".join(chases))
    # The other student has more hands, and so is whom the pages show by default.
    others = [changed(SHOWDOWN, ("0101", f"2{n:03}")) for n in range(13)]
    (tmp_path / "other.txt").write_text("\n".join(others))
    standpat("import", tmp_path / "other.txt", "--student", "Other", "--db", database.path)
    page.goto(f"{address}/import")
    settle(page)
    page.get_by_role("textbox", name="Whose hands").fill(AWKWARD_NAME)
    page.locator("input[type=file]").set_input_files(tmp_path / "chases.txt")
    page.get_by_role("link", name="See your review").click()
    expect(page.get_by_text("12 hands priced")).to_be_visible()

    page.goto(f"{address}/students")
    first = page.locator("tr.opens").first
    expect(first.locator("td").first).to_have_text(AWKWARD_NAME)
    expect(first).to_contain_text(re.compile(r"12.*Chasing, \d+\.\d", re.DOTALL))
    expect(page.get_by_role("row", name="Hands priced 12 13")).to_be_visible()
    first.click()

    expect(page.get_by_text("12 hands to go through")).to_be_visible()
    page.get_by_role("button", name="Tick off").first.click()
    expect(page.get_by_text("11 hands to go through")).to_be_visible()
    page.locator("tr.opens").first.click()
    unfold(page, "Add a note on this decision")
    page.get_by_label("Your note on this decision").fill(NOTE)
    choose(page, "Verdict", "good")
    expect(page.get_by_text("The coach's ruling. The engine said:")).to_be_visible()

    page.go_back()
    expect(page.get_by_text("The coach overruled 1 verdict")).to_be_visible()
    page.get_by_role("tab", name="Notes").click()
    expect(page.get_by_role("cell", name=NOTE)).to_be_visible()
    page.get_by_role("tab", name="Homework").click()
    type_and_click(page, "Starting", "2001-02-30", "Assign")
    expect(alert(page, "is not a day")).to_be_visible()
    assert rows(database, "FROM homework") == []
    type_and_click(page, "Starting", "2001-02-03", "Assign")
    expect(page.get_by_text("two-card draws facing a bet, from 03 Feb 2001")).to_be_visible()
    expect(alert(page, "is not a day")).to_have_count(0)
    page.get_by_role("tab", name="Opens").click()
    unfold(page, "Use your own chart")
    (tmp_path / "bad.txt").write_text("game: badugi\ndealer: A2")
    page.locator("input[type=file]").set_input_files(tmp_path / "bad.txt")
    expect(page.get_by_text(re.compile(r"line 2.* is not a seat"))).to_be_visible()
    page.locator("input[type=file]").set_input_files(ROOT / "data" / "charts" / "badugi-opens.txt")
    expect(page.get_by_role("button", name="Forget your chart of Badugi")).to_be_visible()
    expect(page.get_by_text("is not a seat")).to_have_count(0)

    page.goto(f"{address}/report")
    choose(page, "Player", AWKWARD_NAME)
    expect(page.get_by_role("button", name="Report for Other")).to_have_count(0)
    expect(page.get_by_text("Exports are never masked")).to_be_visible()
    report = download(page, "Report for", tmp_path / "report.html")
    with zipfile.ZipFile(download(page, "One for each student", tmp_path / "all.zip")) as archive:
        assert len(archive.namelist()) == 2
    with zipfile.ZipFile(download(page, re.compile("Export$"), tmp_path / "data.zip")) as archive:
        assert NOTE in archive.read("notes.csv").decode()

    page.goto(f"{address}/students")
    choose_below(page, "Which student", AWKWARD_NAME)
    page.get_by_role("button", name="Remove this student").click()
    expect(page.get_by_role("dialog")).to_contain_text("with 12 hands")
    page.get_by_role("button", name="Remove for good").click()
    expect(alert(page, "Removed")).to_be_visible()
    expect(page.locator("tr.opens")).to_have_count(1)
    assert rows(database, "SELECT student FROM students") == [("Other",)]

    page.goto(report.as_uri())
    expect(page.get_by_role("heading", level=1)).to_have_text(AWKWARD_NAME)
    expect(page.get_by_role("heading", name="1. You chase with two-card draws")).to_be_visible()
    expect(page.get_by_text(NOTE)).to_be_visible()
    assert (
        page.evaluate("[...document.images].map((image) => image.naturalWidth > 0)") == [True] * 2
    )
    page.emulate_media(media="print")
    # An A4 page, inside its margins.
    page.set_viewport_size({"width": 665, "height": 1000})
    assert page.locator(".page-one").bounding_box()["height"] < 1_000


def test_an_import_and_the_roster_take_what_was_just_typed(page, address, database, tmp_path):
    file_for(database, "Ann", WALK, SHOWDOWN, CHASE)
    rats = changed(WALK, ("Dealt to Hero [Ks Qs Js 9h]", "Dealt to river rat [Kd Kh Kc 8d]"))
    (folder := tmp_path / "rat").mkdir()
    (folder / "hands.txt").write_text(f"{rats}\n\n{changed(SHOWDOWN, ('$7.75', '$9.75'))}")
    page.goto(f"{address}/import?player=Ann&seat=button")
    type_and_click(page, "HandHistory folder", f"{folder}s", "Import the folder")
    expect(alert(page, "There is no file or folder")).to_be_visible()
    page.get_by_role("textbox", name="HandHistory folder").fill(str(folder))
    type_and_click(page, "Whose hands", "Bob", "Import the folder")
    expect(page.get_by_role("link", name="See your review")).to_be_visible()
    expect(alert(page, "There is no file or folder")).to_have_count(0)
    page.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_role("button", name="Show 1 dismissed refusal again")).to_be_visible()
    page.reload()
    expect(page.get_by_test_id("stMetricValue")).to_have_text(["1 hand", "0", "0", "1"])
    expect(page.get_by_text("not balance")).to_have_count(0)
    settle(page)
    page.get_by_role("link", name="See your review").click()
    expect(page.get_by_text("1 hand priced")).to_be_visible()
    assert parse_qs(urlsplit(page.url).query) == {"player": ["Bob"]}

    page.goto(f"{address}/students?player=Bob")
    choose_below(page, "Which student", "Bob")
    type_and_click(page, "New name", "Ann", "Rename")
    expect(alert(page, "already")).to_be_visible()
    type_and_click(page, "New name", "Zed", "Rename")
    expect(alert(page, "Renamed Bob to Zed")).to_be_visible()
    expect(page).to_have_url(re.compile(r"player=Zed"))
    settle(page)
    page.get_by_role("button", name="Remove this student").click()
    expect(page.get_by_role("dialog")).to_contain_text("This removes Zed")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("dialog")).to_have_count(0)

    choose_below(page, "Screen name", "Hero on PokerStars")
    type_and_click(page, "Belongs to", "", "Save")
    expect(alert(page, "Type the student")).to_be_visible()
    type_and_click(page, "Belongs to", "Cy", "Save")
    expect(alert(page, "belongs to Cy")).to_be_visible()
    assert rows(database, "SELECT hero, student FROM stored_screen_names ORDER BY ALL") == [
        ("Hero", "Cy"),
        ("river rat", "Zed"),
    ]

    # As on a server, where a page is not drawn again when another tab changes something.
    page.add_init_script(
        "const every = setInterval; setInterval = (f, ms) => (ms === 5000 ? 0 : every(f, ms))"
    )
    page.reload()
    for student, meanwhile, refusal in (
        ("Zed", [("Zed", "--rename", "Zoe")], "There is no student 'Zed' now"),
        ("Zoe", [("Zoe", "--rename", "Zed"), ("Cy", "--rename", "Zoe")], "hands have changed"),
    ):
        choose_below(page, "Which student", student)
        page.get_by_role("button", name="Remove this student").click()
        expect(page.get_by_role("dialog")).to_contain_text(f"This removes {student}")
        settle(page)
        for change in meanwhile:
            standpat("student", *change, "--db", database.path)
        page.get_by_role("button", name="Remove for good").click()
        expect(alert(page, refusal)).to_be_visible()
        expect(page.get_by_role("dialog")).to_have_count(0)
    assert rows(database, "SELECT count(DISTINCT student) FROM students") == [(3,)]


def test_a_note_stays_on_its_decision_however_it_is_left(page, address, database, tmp_path):
    (tmp_path / "hands.txt").write_text(SHOWDOWN)
    standpat("import", tmp_path / "hands.txt", "--db", database.path)
    page.goto(f"{address}/replayer?hand=900000000101")
    turns, note = page.locator(".turns button"), page.get_by_label("Your note on this decision")
    turns.first.click()
    unfold(page, "Add a note on this decision")
    note.fill("One")
    turns.nth(1).click()
    expect(alert(page, "decision 1 of hand")).to_be_visible()
    # Streamlit keeps the last decision's text area on the page until the run ends.
    settle(page)
    expect(note).to_have_value("")

    # It is saved in a pause, and the typing goes on undisturbed.
    note.press_sequentially("Two")
    expect(alert(page, "decision 2 of hand")).to_be_visible()
    page.keyboard.type(" more")
    page.get_by_role("button", name="Start").click()
    expect(note).to_have_count(0)
    turns.first.click()
    expect(note).to_have_value("One")

    unfold(page, "Add a note on the whole hand")
    page.get_by_label("Your note on the whole hand").fill("All")
    go(page, "Hands")
    expect(page.get_by_text("1 hand", exact=True)).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Your note on the whole hand")).to_have_value("All")
    page.get_by_label("Your note on the whole hand").fill("All, and more")
    page.go_forward()
    expect(page.get_by_text("1 hand", exact=True)).to_be_visible()
    assert rows(database, "SELECT turn, note FROM stored_notes ORDER BY turn") == [
        (0, "All, and more"),
        (1, "One"),
        (2, "Two more"),
    ]


def test_what_is_typed_outlasts_any_way_out_and_a_double_click_counts_once(
    page, address, database, tmp_path
):
    def notes():
        return rows(database, "SELECT note FROM notes WHERE note <> ''")

    chases = [changed(CHASE, ("0103", f"100{n}")) for n in range(3)]
    (tmp_path / "hands.txt").write_text("\n".join(chases))
    standpat("import", tmp_path / "hands.txt", "--student", "Kim", "--db", database.path)
    ask(database, "Kim", Subject("PokerStars", "900000001000", "Hero", 1), "Why?")
    page.goto(f"{address}/replayer?hand=900000001000&queue=0")
    turns, reply = page.locator(".turns button"), page.get_by_label("Your reply")
    turns.first.click()
    reply.fill("Because")
    page.get_by_role("button", name="End", exact=True).click()
    expect(reply).to_have_count(0)
    turns.first.click()
    expect(reply).to_have_value("Because")

    unfold(page, "Add a note on the whole hand")
    note = page.get_by_label("Your note on the whole hand")
    reply.fill("Because it is")
    note.fill("Reloaded")
    page.reload()
    expect(reply).to_have_value("Because it is")
    expect(note).to_have_value("Reloaded")
    assert (notes(), rows(database, "SELECT reply FROM questions")) == ([("Reloaded",)], [(None,)])
    settle(page)
    page.get_by_role("button", name="Send the reply").click()
    expect(alert(page, "Your reply is saved")).to_be_visible()
    expect(page.get_by_text("Not sent yet")).to_have_count(0)
    assert rows(database, "SELECT reply FROM questions") == [("Because it is",)]

    settle(page)
    note.fill("Left at once")
    # A click with no time between its press and its release.
    page.get_by_role("link", name="The queue").click(force=True)
    expect(page.get_by_role("tab", name="Notes")).to_be_visible()
    assert notes() == [("Left at once",)]

    page.locator("tr.opens").first.click()
    tick = page.get_by_role("button", name="Tick off, and go on")
    tick.click()
    expect(page.get_by_text("2 hands to go through")).to_be_visible()
    settle(page)
    # The second click of a slow double click finds the next hand's button in the same place.
    tick.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.get_by_role("link", name="The queue").click()
    expect(page.locator("tr.opens")).to_have_count(2)
    settle(page)
    assert rows(database, "SELECT count(*) FROM notes WHERE ticked") == [(1,)]


def test_the_lab_keeps_a_made_hand_and_its_address_keeps_the_choices(page, address, database):
    held, hold = page.locator("tr.chosen .card"), page.get_by_label("Your hand", exact=True).first
    page.goto(f"{address}/lab?variant=Badugi&cards=A23J&draws=1&against=one+card+to+an+8&dead=Kc")
    expect(held).to_have_count(4)
    choose(page, "Aiming for", "6 or better")
    expect(page.get_by_text("The chance of a 6 badugi")).to_be_visible()
    page.locator("tr.opens").first.click()
    expect(held).to_have_count(3)
    expect(page).to_have_url(re.compile("keep="))
    page.reload()
    expect(page.get_by_text("The chance of a 6 badugi")).to_be_visible()
    expect(held).to_have_count(3)

    settle(page)
    page.get_by_role("button", name="Js", exact=True).click()
    expect(hold).to_have_value("Ac 2d 3h")
    settle(page)
    page.get_by_role("button", name="Kc", exact=True).click()
    expect(hold).to_have_value("Ac 2d 3h Kc")
    expect(page).not_to_have_url(re.compile("keep=|dead="))
