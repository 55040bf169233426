"""The upload box, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.browsing import figure, settle
from tests.samples import GARBLED

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("dashboard")]

# A file only has to claim its size, since the browser does not send one that is too large.
DROP = """(input, files) => {
    const dropped = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dropped.items.add(new File([text], name));
    input.files = dropped.files;
    for (const file of input.files) {
        if (file.name.startsWith("huge")) Object.defineProperty(file, "size", { value: 2e9 });
    }
    input.dispatchEvent(new Event("change", { bubbles: true }));
}"""


def test_a_file_that_is_too_large_is_named_and_counted_until_the_next_drop(page, address, database):
    page.goto(f"{address}/import")
    box = page.locator("input[type=file]")
    expect(page.get_by_text("Close your poker client")).to_be_visible()
    box.evaluate(DROP, {"huge, 2020.txt": "x", "broken.txt": GARBLED})
    expect(figure(page, "Refused")).to_have_text("2")
    expect(page.get_by_text("Too large, and not imported: huge, 2020.txt.")).to_be_visible()
    expect(page.get_by_text("broken.txt, line")).to_be_visible()
    assert str(database.path.parent) not in page.locator("table").inner_html()
    settle(page)
    box.evaluate(DROP, {"broken.txt": GARBLED})
    expect(figure(page, "Refused")).to_have_text("1")
    expect(page.get_by_text("Too large")).to_have_count(0)
