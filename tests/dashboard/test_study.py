"""Entering a hand, the explorer, the tables and practice, in a browser."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from ingest.pipeline.importing import import_paths
from ingest.pipeline.reviewing import review_due
from tests.browsing import AWKWARD_NAME, choose, go, settle
from tests.samples import CHASE, SAMPLES, SHOWDOWN, changed, imported, rows

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("dashboard")]


def asked(page):
    return {name: value for name, [value] in parse_qs(urlsplit(page.url).query).items()}


def expect_the_line(page, line):
    """Until a run ends, the box of an earlier line may stand beside the new one."""
    expect(page.locator(f'input[value="{line}"]')).to_be_visible()
    settle(page)
    expect(page.get_by_label("The line")).to_have_count(1)


def test_a_hand_is_entered_by_keyboard_corrected_and_removed(page, address, database):
    page.goto(f"{address}/enter")
    expect(page.get_by_text("Early to act")).to_be_visible()
    assert page.locator("[data-key]").all_inner_texts() == ["Fold F", "Call C", "Raise R"]
    # A draw of nine is not on offer, and the last raise is undone.
    page.keyboard.type("fffrfc921xbr")
    page.keyboard.press("Backspace")
    page.keyboard.type("c11xx00xbc")
    line = "f f f r f c / 2 1 / x b c / 1 1 / x x / 0 0 / x b c"
    expect_the_line(page, line)
    page.get_by_label("Your cards").fill("A 2 x x")
    for cards in ("A 2 5 x", "A 4 7 9"):
        page.keyboard.press("Tab")
        page.keyboard.type(cards)
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("is one new card too many")).to_be_visible()
    expect(page.get_by_label("After draw 1")).to_have_value("A 2 5 x")
    page.get_by_label("After draw 2").fill("A 2 5 9")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("Some suits were not entered")).to_be_visible()
    expect(page.locator(".turns button")).to_have_count(9)

    settle(page)
    page.get_by_role("link", name="Correct it").click()
    expect_the_line(page, line)
    expect(page.get_by_label("After draw 2")).to_have_value("A 2 5 9")
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Fold").click()
    expect_the_line(page, f"{line[:-1]}f")
    page.get_by_role("button", name="Save and review").click()
    expect(page.locator(".turns button").last).to_contain_text("fold")
    assert rows(database, "SELECT count(*), min(room) FROM hands") == [(1, "Entered")]

    settle(page)
    page.get_by_role("button", name="Remove").click()
    page.get_by_role("button", name="Remove this hand for good").click()
    expect(page.get_by_text("Close your poker client")).to_be_visible()
    assert rows(database, "SELECT count(*) FROM hands") == [(0,)]


def test_a_no_limit_hand_is_entered_with_its_sizes_and_opens_in_the_explorer(
    page, address, database
):
    page.goto(f"{address}/enter")
    choose(page, "Game", "2-7 single draw")
    expect(page.get_by_role("button", name="Raise to 100 all-in")).to_be_visible()
    settle(page)
    # The dropdown still has the focus.
    page.keyboard.type("fffr1\n")
    expect(page.get_by_text("allows r2 to r100")).to_be_visible()
    page.keyboard.type("r2.55")
    page.keyboard.press("Backspace")
    page.keyboard.type("fc10x")
    page.get_by_role("button", name="Bet 5.5").click()
    page.keyboard.type("c")
    expect_the_line(page, "f f f r2.5 f c / 1 0 / x b5.5 c")
    page.get_by_label("Your cards").fill("2 3 4 7 K")
    page.get_by_label("After draw 1").fill("2 3 4 7 7")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".turns button")).to_have_count(4)
    assert rows(database, "SELECT betting, pot::DOUBLE FROM hands") == [("no limit", 33)]

    page.locator(".turns button").first.click()
    settle(page)
    page.get_by_role("link", name="Explore this spot").click()
    expect(page.get_by_text("The pot is 4 big blinds.")).to_be_visible()
    page.get_by_role("link", name=re.compile(r"^Raise to 7.5 \d+%")).click()
    expect(page.get_by_text("Button to act.")).to_be_visible()
    assert asked(page)["line"] == "f f f r2.5 f r7.5"


def test_a_half_entered_hand_outlasts_a_reload_and_a_saved_one_does_not(page, address, database):
    page.goto(f"{address}/enter")
    choose(page, "Players", "2")
    expect(page.get_by_text("Button to act")).to_be_visible()
    page.keyboard.type("rrrrr")
    expect_the_line(page, "r r r r r")
    page.get_by_label("Your cards").fill("K Q J x")
    page.wait_for_function("() => Object.values(sessionStorage).join().includes('K Q J x')")
    page.reload()
    expect_the_line(page, "r r r r r")
    expect(page.get_by_label("Your cards")).to_have_value("K Q J x")
    page.keyboard.type("f")
    expect_the_line(page, "r r r r r f")
    page.get_by_role("button", name="Save and review").click()
    expect(page.locator(".turns button")).to_have_count(3)
    assert "K Q J x" not in page.evaluate("Object.values(sessionStorage).join()")


def test_a_game_opens_in_its_usual_betting_unless_the_address_names_another(
    page, address, database
):
    betting = page.get_by_role("combobox", name="Betting")
    page.goto(f"{address}/explorer?players=2&line=r")
    choose(page, "Game", "2-7 single draw")
    expect(betting).to_have_value("No limit")
    expect(page.get_by_label("The line")).to_have_value("")
    choose(page, "Game", "Badugi")
    expect(betting).to_have_value("Limit")
    page.goto(f"{address}/explorer?solve=2-7+single+draw&players=2&betting=Limit")
    expect(betting).to_have_value("Limit")
    page.goto(f"{address}/tables")
    choose(page, "Game", "2-7 single draw")
    expect(betting).to_have_value("No limit")
    expect(page.get_by_role("combobox", name="Big blinds")).to_have_value("100")


def test_the_explorer_is_walked_by_clicks_and_keeps_its_line_in_the_address(
    page, address, database
):
    page.goto(f"{address}/lab")
    go(page, "Explorer")
    page.get_by_text("Fold to:").get_by_role("link", name="Button").click()
    for player, action in [("Button", "Raise"), ("Small blind", "Fold"), ("Big blind", "Call")]:
        expect(page.get_by_text(f"{player} to act.")).to_be_visible()
        page.get_by_role("link", name=re.compile(rf"^{action} \d+%")).click()
    expect(page.get_by_text("Big blind to draw.")).to_be_visible()
    assert asked(page)["line"] == "f f f r f c"
    page.locator('[data-opens="Three-card 8"]').click()
    page.locator("details[open] a").first.click()
    expect(page.get_by_role("cell", name="draw 1, keep")).to_be_visible()

    choose(page, "Lock an opponent", "Folds too much")
    expect(page.get_by_text("The best reply gains")).to_be_visible()
    settle(page)
    page.get_by_role("link", name=re.compile(r"^Draw 1 \d+%")).click()
    expect(page.get_by_text("This seat is locked")).to_be_visible()
    assert (asked(page)["locked"], "holding" in asked(page)) == ("Button", False)
    page.reload()
    expect(page.get_by_text("This seat is locked")).to_be_visible()
    page.get_by_label("The line").fill("f f f r f c / 1 b")
    page.keyboard.press("Enter")
    expect(page.get_by_text("It is a draw")).to_be_visible()
    expect(page.get_by_text("Button to draw.")).to_be_visible()


def test_a_replayed_decision_opens_in_the_explorer_and_in_the_lab_with_its_ranges(
    page, address, database
):
    met = [changed(CHASE, ("0103", f"2{n:03}"), ("river rat", AWKWARD_NAME)) for n in range(11)]
    imported(database, "\n\n".join([SHOWDOWN, *met]))
    review_due(database)
    [(number, step, cards)] = rows(
        database, "SELECT hand_no, step, cards FROM decisions ORDER BY loss DESC, hand_no LIMIT 1"
    )
    page.goto(f"{address}/replayer?hand={number}&step={step}")
    page.get_by_role("link", name="Explore this spot").click()
    expect(page.get_by_label("A hand")).to_have_value(cards)
    choose(page, "Lock an opponent", f"Plays like {AWKWARD_NAME}")
    expect(page.get_by_text("As read from 10 hands")).to_be_visible()
    expect(page.get_by_role("columnheader", name="Locked")).to_be_visible()
    settle(page)
    page.get_by_role("link", name="Outs and equity in the odds lab").click()
    expect(page.get_by_text("Against the line's ranges")).to_be_visible()


def test_the_replayer_and_the_explorer_offer_a_second_opinion_and_say_who_spoke(
    page, address, database
):
    imported(database, SHOWDOWN)
    review_due(database)
    [(number, step)] = rows(database, "SELECT any_value(hand_no), max(step) FROM decisions")
    page.goto(f"{address}/replayer?hand={number}&step={step}")
    expect(page.get_by_text("Priced by the networks")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Second opinion").click()
    expect(page.get_by_text("A second opinion from the solver")).to_be_visible()
    settle(page)
    page.get_by_role("link", name="Explore this spot").click()
    expect(page.get_by_text("From the networks, which price")).to_be_visible()
    settle(page)
    page.get_by_role("link", name="Second opinion").click()
    expect(page.get_by_text("A second opinion from the solver")).to_be_visible()
    assert asked(page)["opinion"] == "solver"
    settle(page)
    page.get_by_role("link", name="Back to the networks").click()
    expect(page.get_by_text("From the networks, which price")).to_be_visible()


def test_a_table_is_downloaded_and_its_columns_lead_to_their_spots(page, address, database):
    page.goto(f"{address}/tables")
    choose(page, "Game", "2-7 triple draw")
    choose(page, "Table", "Blind defence")
    expect(page.get_by_text("You are the big blind")).to_be_visible()
    settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download to print").click()
    assert "<h2>Blind defence: 2-7 triple draw</h2>" in download.value.path().read_text("utf-8")
    page.get_by_role("link", name="Cutoff").click()
    expect(page.get_by_text("Big blind to act.")).to_be_visible()
    assert asked(page) == {"solve": "2-7 triple draw", "line": "f f r f f"}
    settle(page)
    page.go_back()
    expect(page.get_by_role("cell", name="Pat 8")).to_be_visible()


def test_homework_leads_to_practice_and_the_coach_sees_it_done(page, address, database):
    import_paths(database, [SAMPLES], student="Kim")
    review_due(database)
    page.goto(f"{address}/audit?part=Homework")
    choose(page, "Lesson or leak to work on", "Tight entry")
    page.get_by_label("Spots to practise").fill("20")
    page.get_by_role("button", name="Assign").click()
    page.get_by_role("link", name="Practise tight entry").click()
    expect(page.get_by_text("Your turn.")).to_be_visible()
    # The keys must work though the dropdown keeps the focus.
    choose(page, "Grade", "At the end")
    for done in (1, 2):
        expect(page.get_by_text("Your turn.")).to_be_visible()
        # The second press must not answer the next spot.
        page.keyboard.type("ff")
        expect(page.get_by_text(f"{done} of 20 spots done")).to_be_visible()
        expect(page.get_by_role("cell", name="played")).to_be_visible()
        page.keyboard.press("Enter")
    expect(page.get_by_text("Your turn.")).to_be_visible()
    page.goto(f"{address}/audit?part=Homework")
    expect(page.get_by_text("2 of 20 spots done")).to_be_visible()
    assert (
        rows(database, "SELECT student, focus, action FROM practice")
        == [("Kim", "tight-entry", "fold")] * 2
    )


def test_a_draw_is_made_by_marking_cards_and_grades_can_wait_for_the_end(page, address, database):
    page.goto(f"{address}/practice?seats=2&sitting=Big+blind&grade=At+the+end")
    prompt, turns = page.locator("p[role=status]"), 0
    while True:
        expect(prompt).to_be_visible()
        settle(page)
        if (asking := prompt.inner_text()) == "That is the hand.":
            break
        expect(page.get_by_role("cell", name="played")).to_have_count(0)
        story = page.locator("#panel").filter(has_text="Before the draw.").last.inner_text()
        if "Your draw" in asking:
            page.keyboard.type("343")
            page.get_by_role("button", name="Draw 1").click()
        else:
            page.keyboard.press("c")
        expect(page.locator("#panel").filter(has_text="Before the draw.").last).not_to_have_text(
            story
        )
        turns += 1
    expect(page.get_by_role("heading", name="Progress")).to_be_visible()
    expect(page.locator(".turns button")).to_have_count(turns)
    draws = rows(database, "SELECT action FROM practice WHERE kind = 'draw'")
    assert draws
    assert all(action.startswith("draw 1") for (action,) in draws)


PAGES = {
    "": "Lost to mistakes",
    "leaks": "Costs are measured against",
    "hands": "Click a hand to replay it",
    "sessions": "A session is one tournament",
    "statistics": "A difference is not yet a leak",
    "opponents": "those met most first",
    "import": "Close your poker client",
    "enter": "Early to act",
    "replayer?hand=900000000103": "The original text",
    "explorer?line=fffrfc21xb&holding=A23K": "Button: the range so far",
    "tables": "Following it loses about",
    "practice": "Your turn.",
    "drill": "what do you do?",
    "lab?cards=A23K": "a plain range weighs",
    "students": "Rename or remove a student",
    "audit": "Click one to replay it",
    "report": "the zip says what it left out",
}
# Text that reaches past the screen with no scroller of its own, or is dark on the dark page.
FAULTS = """() => {
    const all = (root) => [...root.querySelectorAll("*")]
        .flatMap((each) => [each, ...(each.shadowRoot ? all(each.shadowRoot) : [])]);
    const main = document.querySelector("[data-testid=stMain]");
    const above = (each) => each.parentElement ?? each.getRootNode().host;
    const within = (each, test) => each !== main
        && (test(getComputedStyle(each)) || within(above(each), test));
    const scrolls = (style) => style.overflowX !== "visible";
    const filled = (style) => /^rgb\\(/.test(style.backgroundColor);
    const wide = (each) => each.getBoundingClientRect().right > innerWidth + 1;
    const dark = (each) => getComputedStyle(each).color.match(/^rgb\\((\\d+), (\\d+), (\\d+)/)
        ?.slice(1).every((part) => part < 90);
    return all(main)
        .filter((each) => [...each.childNodes].some((n) => n.nodeType === 3 && n.data.trim()))
        .filter((each) => each.checkVisibility())
        .filter((each) => (wide(each) && !within(each, scrolls))
            || (dark(each) && !within(each, filled)))
        .map((each) => each.textContent);
}"""


def test_every_page_fits_a_phone_and_can_be_read_in_the_dark(page, address, database):
    import_paths(database, [SAMPLES], student="Kim")
    review_due(database)
    page.set_viewport_size({"width": 380, "height": 800})
    page.emulate_media(color_scheme="dark")
    for path, sign in PAGES.items():
        page.goto(f"{address}/{path}")
        expect(page.get_by_text(sign).first).to_be_visible()
        settle(page)
        assert page.evaluate(FAULTS) == [], path
    page.evaluate(
        """document.querySelector("[data-testid=stMainBlockContainer]").insertAdjacentHTML(
            "beforeend", '<p style="width: 500px">wide</p><p style="color: #111">dark</p>')"""
    )
    assert page.evaluate(FAULTS) == ["wide", "dark"]
