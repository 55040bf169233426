"""The dashboard keeps the user's place: filters, sessions, pages of lists and steps of a hand."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from ingest.pipeline.reviewing import review_due
from tests.browsing import choose, go, open_from_the_menu, settle, unfold_the_filters
from tests.samples import CHASE, SHOWDOWN, SIDE_POTS, WALK, changed, imported, rows

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("dashboard")]


@pytest.fixture
def two_players(database):
    """Ann has a session on each of 28 days, and Hero has more hands, so he is shown by default."""
    anns = [
        changed(hand, ("Hero", "Ann"), ("9000000001", f"{day}"), ("07/03 20", f"06/{day:02} 20"))
        for day in range(1, 29)
        for hand in (SHOWDOWN, CHASE)
    ]
    heros = [changed(SHOWDOWN, ("0101", f"2{n:03}")) for n in range(57)]
    imported(database, "\n\n".join([*anns, *heros]))
    review_due(database)


def asked(page):
    return parse_qs(urlsplit(page.url).query)


def test_a_session_and_a_page_of_a_list_outlast_a_filter_a_dot_and_back(page, address, two_players):
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto(f"{address}/sessions?player=Ann&game=Badugi")
    page.get_by_role("button", name="Page 2").click()
    page.get_by_role("link", name="03 Jun 2025 00:05").click()
    title = page.get_by_text(re.compile(r"^03 Jun 2025 00:0\d to 00:06 UTC"))
    expect(title).to_be_in_viewport()
    unfold_the_filters(page)
    choose(page, "Seat", "big blind")
    expect(title).to_contain_text("1 hand")

    settle(page)
    page.locator(".mark-symbol.role-mark path").click()
    expect(page.get_by_role("heading", name="203")).to_be_visible()
    assert {name: asked(page)[name] for name in ("player", "game", "seat")} == {
        "player": ["Ann"],
        "game": ["Badugi"],
        "seat": ["big blind"],
    }
    settle(page)
    page.go_back()
    expect(title).to_contain_text("1 hand")

    page.goto(f"{address}/hands?player=Ann")
    page.get_by_role("button", name="Page 3").click()
    page.get_by_role("link", name="02 Jun 2025 00:05").click()
    expect(page.get_by_role("heading", name="101")).to_be_visible()
    settle(page)
    page.go_back()
    expect(page.locator("tr.opens")).to_have_count(6)
    choose(page, "Sort by", "Oldest first")
    expect(page.locator("tr.opens")).to_have_count(25)


def test_a_menu_click_before_the_filters_are_drawn_keeps_them_once(page, address, two_players):
    held = []
    page.route(re.compile(r"/(Selectbox|DateInput)[^/]*\.js"), lambda route: held.append(route))
    page.goto(f"{address}/leaks?player=Ann&from=2025-06-28")
    open_from_the_menu(page, "Overview")
    expect(page.get_by_text("4 hands priced")).to_be_visible()
    assert held
    page.unroute_all()
    page.get_by_role("link", name="Its timeline").click()
    expect(page.get_by_text("A session is one tournament")).to_be_visible()
    assert asked(page) == {"player": ["Ann"], "from": ["2025-06-28"]}


def test_the_address_keeps_the_player_and_the_currency_but_no_filter_of_a_link(
    page, address, database
):
    imported(database, "\n\n".join([SHOWDOWN, WALK, CHASE, SIDE_POTS]))
    review_due(database)
    page.goto(f"{address}/hands?dealt=A25")
    expect(page).to_have_url(re.compile("player=Hero"))
    settle(page)
    page.go_back()
    expect(page).to_have_url(re.compile("player=Hero"))
    expect(page.get_by_text("1 hand", exact=True)).to_be_visible()
    assert asked(page)["dealt"] == ["A25"]

    go(page, "Overview")
    for currency, hands in (("chips", "1 hand"), ("USD", "3 hands")):
        page.get_by_text(currency, exact=True).click()
        expect(page.get_by_text(f"{hands} priced, all games")).to_be_visible()
    more = [changed(SIDE_POTS, ("#9000", f"#{n}000")) for n in range(1, 5)]
    anns = [changed(WALK, ("Hero", "Ann"), ("#9000", f"#{n}111")) for n in range(1, 10)]
    imported(database, "\n\n".join([*more, *anns]), "more.txt")
    page.reload()
    expect(page.get_by_text("3 hands priced, all games")).to_be_visible()
    assert asked(page) == {"player": ["Hero"], "currency": ["USD"]}

    for width in (1024, 380):
        page.set_viewport_size({"width": width, "height": 900})
        figures = page.locator("[data-testid=stMetric] [data-testid=stMarkdownContainer]")
        cut = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)"
        expect(figures.nth(8)).to_be_attached()
        settle(page)
        assert figures.count() > 8
        assert figures.evaluate_all(cut) == []
    page.set_viewport_size({"width": 1366, "height": 1400})

    page.goto(f"{address}/hands?player=Hero&in_game=Badugi&in_seat=button")
    expect(page.get_by_text("1 hand", exact=True)).to_be_visible()
    go(page, "Audit")
    expect(page.get_by_role("heading", name="Audit of Hero")).to_be_visible()
    assert asked(page) == {"player": ["Hero"]}


def test_every_quick_arrow_press_is_one_step_and_the_queue_leads_on(
    page, address, two_players, database
):
    [(lessons,)] = rows(database, "SELECT count(DISTINCT hand_no) FROM decisions WHERE sure")
    assert lessons > 10
    page.goto(f"{address}/audit?player=Ann")
    page.locator("tr.opens a").first.click()
    expect(page.get_by_text(f"{lessons} hands to go through")).to_be_visible()
    page.get_by_role("button", name="Start").click()
    for key in ["Left"] * 2 + ["Right"] * 9 + ["Left"] * 3:
        page.keyboard.press(f"Arrow{key}")
    expect(page.get_by_text("7 of 20")).to_be_visible()
    caption = page.get_by_role("status").filter(has_text="river rat draws 1")
    expect(caption).to_be_visible()
    page.reload()
    expect(page.get_by_text("7 of 20")).to_be_visible()

    first = asked(page)["hand"]
    page.get_by_role("link", name="Next hand").click()
    expect(page.get_by_role("heading", name=first[0])).to_have_count(0)
    settle(page)
    [second] = asked(page)["hand"]
    page.get_by_role("button", name="Tick off, and go on").click()
    expect(page.get_by_text(f"{lessons - 1} hands to go through")).to_be_visible()
    assert rows(database, "SELECT hand_no FROM notes WHERE ticked") == [(second,)]
    [third] = asked(page)["hand"]
    assert third not in (*first, second)
    expect(page.get_by_role("heading", name=third)).to_be_visible()


def test_a_session_leads_to_its_hands_and_back_keeps_the_scroll(page, address, two_players):
    page.set_viewport_size({"width": 1366, "height": 600})
    page.goto(f"{address}/sessions?player=Ann")
    page.get_by_role("link", name="Its hands").click()
    expect(page.get_by_text("2 hands", exact=True)).to_be_visible()

    page.goto(f"{address}/hands?player=Ann")
    (far_down := page.get_by_role("link", name="18 Jun 2025 00:05")).scroll_into_view_if_needed()
    settle(page)
    far_down.click()
    expect(page.get_by_role("heading", name="1701")).to_be_visible()
    expect(page.get_by_text("Result:")).to_have_count(0)
    settle(page)
    page.go_back()
    expect(far_down).to_be_in_viewport()


def test_times_and_days_are_in_the_browsers_zone_until_one_is_set(chromium, address, database):
    imported(database, CHASE)
    with chromium.browser.new_context(timezone_id="America/Chicago") as abroad:
        page = abroad.new_page()
        page.goto(f"{address}/hands?from=2025-07-03&to=2025-07-03")
        expect(page.get_by_role("link", name="03 Jul 2025 19:06")).to_be_visible()
        unfold_the_filters(page)
        page.get_by_role("button", name="Zone").click()
        page.get_by_role("combobox", name="Time zone").fill("Tokyo")
        page.get_by_role("option", name="Asia/Tokyo").click()
        expect(page.get_by_text("No hands match")).to_be_visible()
        page.goto(f"{address}/hands")
        expect(page.get_by_role("link", name="04 Jul 2025 09:06")).to_be_visible()


def test_the_address_alone_chooses_the_tab(page, address, two_players):
    def is_open(name):
        settle(page)
        expect(page.get_by_role("tab", selected=True)).to_have_text(name)

    page.goto(f"{address}/statistics?player=Ann")
    is_open("You and the baseline")
    page.get_by_role("tab", name="By street").click()
    expect(page).to_have_url(re.compile(r"tab=By\+street"))
    go(page, "Leaks")
    expect(page.get_by_role("heading", name="Leaks")).to_be_visible()
    go(page, "Statistics")
    is_open("You and the baseline")
    page.go_back()
    expect(page.get_by_role("heading", name="Leaks")).to_be_visible()
    page.go_back()
    is_open("By street")
