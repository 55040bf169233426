"""Reading an opponent, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from ingest.pipeline.reviewing import review_due
from tests.browsing import AWKWARD_NAME, choose, settle
from tests.ingest.simulated import import_hands
from tests.samples import CHASE, changed, imported, rows

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("dashboard")]


def test_the_released_address_leads_to_a_loose_opponent_whose_read_can_be_set(
    page, address, database
):
    import_hands(database, range(52))
    review_due(database)
    page.goto(f"{address}/statistics?tab=Opponents&opponent=p4")
    expect(page.get_by_role("heading", name="Opponents")).to_be_visible()
    expect(page.locator("tr.opens")).to_have_text([re.compile(r"P4.*52.*loose", re.DOTALL)])
    page.get_by_role("link", name="P4").click()
    expect(page.get_by_text(re.compile(r"Plays \d+% \(\d+ to \d+\) of the hands"))).to_be_visible()
    expect(page.get_by_text("Raise their limps")).to_be_visible()
    expect(page.get_by_text("Click one to replay it")).to_be_visible()
    settle(page)
    opposite = page.locator("button").filter(has_text="Snows often")
    opposite.click()
    expect(opposite).to_have_attribute("aria-pressed", "true")
    settle(page)
    page.get_by_text("Never snows").click()
    expect(opposite).to_have_attribute("aria-pressed", "false")
    save = page.get_by_role("button", name="Save, and price their hands again")
    expect(save).to_be_enabled()
    settle(page)
    save.click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert rows(database, "SELECT opponent, read FROM set_reads") == [("P4", "never-snows")]
    while not rows(database, "FROM decisions WHERE contains(read_from, 'never snows')"):
        page.wait_for_timeout(200)


def test_a_what_if_prices_the_hand_again_and_stores_nothing(page, address, database):
    imported(database, changed(CHASE, ("river rat", AWKWARD_NAME)))
    review_due(database)
    [(step,)] = rows(database, "SELECT step FROM decisions WHERE round = 2 AND action = 'call'")
    page.goto(f"{address}/replayer?hand=900000000103&step={step}")
    sound, read = (page.get_by_role("row", name="fold").locator("td").nth(at) for at in (1, 2))
    before = sound.inner_text(), read.inner_text()
    choose(page, "What if", f"{AWKWARD_NAME} never snows")
    expect(page.get_by_text("the read that was set (never snows)")).to_be_visible()
    assert (sound.inner_text() == before[0], read.inner_text() == before[1]) == (True, False)
    assert rows(database, "FROM set_reads") == []
