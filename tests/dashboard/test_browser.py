"""A player's way through the dashboard, in Chromium."""

import json
import re
import socket
import subprocess
import zipfile
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browsing import AWKWARD_NAME, choose, figure, go, settle, unfold_the_filters
from tests.running import IN_SMALL_BATCHES, standpat, standpat_json
from tests.samples import CHASE, ROOMS, SAMPLES, SHOWDOWN, changed, rows

pytestmark = pytest.mark.xdist_group("dashboard")


@pytest.mark.long
def test_from_an_empty_database_through_an_upload_a_leak_and_a_hand_to_a_drill(
    page, address, database, tmp_path
):
    with zipfile.ZipFile(tmp_path / "hands.zip", "w") as archive:
        for path in SAMPLES.iterdir():
            archive.write(path, path.name)
    (tmp_path / "broken.txt").write_text(changed(SHOWDOWN, ("0101", "0999"), ("$7.75", "$9.75")))
    page.goto(address)
    expect(page.get_by_role("heading", name="Review your draw poker")).to_be_visible()
    settle(page)
    page.locator("input[type=file]").set_input_files(
        [tmp_path / "hands.zip", tmp_path / "broken.txt"]
    )
    expect(page.get_by_role("row", name=re.compile(r"broken\.txt, line \d+"))).to_contain_text(
        "not balance"
    )
    expect(page.get_by_role("link", name="See your review")).to_be_visible()
    expect(page.get_by_test_id("stMetricValue")).to_have_text(["7 hands", "0", "2", "1"])
    assert not database.beside("uploads").exists()

    page.get_by_role("link", name="See your review").click()
    expect(page.get_by_text("3 hands priced, all games")).to_be_visible()
    [dollars, _] = standpat_json("sessions", "--db", database.path)["totals"]
    expect(figure(page, "Result").last).to_have_text("-2.60 USD")
    expect(figure(page, "Win rate, less luck")).to_have_text(f"{dollars['adjusted_win_rate']:+.1f}")
    page.get_by_text("chips", exact=True).click()
    # A tournament's result is money, and the sample does not say how it ended.
    expect(figure(page, "Result").last).to_have_text("not known")

    go(page, "Leaks")
    expect(page.get_by_text("too small to tell")).to_be_visible()
    leaks = standpat_json("leaks", "--db", database.path)["leaks"]
    expect(page.locator("tr.opens td:nth-child(2)")).to_have_text(
        [f"{leak['cost_per_100']:z.2f}" for leak in leaks]
    )
    page.get_by_role("link", name="Chasing").click()
    expect(figure(page, "How often")).to_have_text("2 times")
    expect(page.get_by_text("Your equity against the price you paid")).to_be_visible()
    page.get_by_role("row", name="After the second draw: called. Better: fold.").click()

    expect(page.get_by_role("heading", name="900000000103")).to_be_visible()
    better = re.compile(r"to win 4\.25 needs 19%.* Folding saves 0\.\d\d ± 0\.\d\d big bets")
    expect(page.get_by_text(better)).to_be_visible()
    expect(page.get_by_text("Pot $4.25", exact=True)).to_be_visible()
    expect(page.get_by_text("likely hands")).to_be_visible()
    settle(page)
    page.keyboard.press("ArrowRight")
    expect(page.get_by_text("Pot $5.25", exact=True)).to_be_visible()

    go(page, "Drill")
    choose(page, "Practise", "Chasing")
    expect(page.get_by_text("Pot $4.25", exact=True)).to_be_visible()
    expect(page.get_by_text(better)).to_have_count(0)
    settle(page)
    page.get_by_role("button", name="Fold").click()
    expect(
        page.get_by_text("Right. You chose: fold. Best: fold. At the table: call.")
    ).to_be_visible()
    page.reload()
    expect(page.get_by_text("1 of 1 answers right")).to_be_visible()
    assert rows(database, "SELECT hand_no, answer, correct FROM drill_answers") == [
        ("900000000103", "fold", True)
    ]


@pytest.mark.long
def test_opponents_cards_stay_hidden_until_the_end_and_a_spot_opens_in_the_lab(
    page, address, database
):
    standpat("import", SAMPLES, "--db", database.path)
    page.goto(f"{address}/replayer?hand=900000000101")
    theirs = page.locator(".seat:not(.hero) .card")
    page.locator(".turns button").last.click()
    expect(page.locator(".seat.hero .card")).to_have_text([re.compile(r) for r in "A257"])
    expect(theirs).to_have_count(0)
    page.get_by_role("button", name="End").click()
    expect(theirs).to_have_count(4)
    expect(
        page.get_by_role("status").filter(has_text="Hero wins $7.40 with 7-5-2-A")
    ).to_be_visible()

    page.locator(".turns button").nth(1).click()
    expect(page.get_by_text("20.8% to make a badugi at the next draw: 10 outs")).to_be_visible()
    page.get_by_role("link", name="Open this spot in the odds lab").click()
    choose(page, "Aiming for", "K or better")
    chosen = page.locator("tr.chosen td.number")
    expect(chosen).to_have_text(["1", "10", "20.8%", "37.7%", "51.2%"])
    page.get_by_text("Dead cards", exact=True).last.click()
    settle(page)
    page.get_by_role("button", name="3c", exact=True).click()
    expect(page.get_by_text("9 outs of 47 unseen")).to_be_visible()
    expect(page.get_by_role("row", name=re.compile(r"^You: .* \d+\.\d%$"))).to_be_visible()


def test_a_screen_name_stays_text_and_the_filters_stay_in_the_address(
    page, address, database, tmp_path
):
    name, rival = AWKWARD_NAME, "<img src=/fetched.gif> As"
    edits = ("Hero", name), ("river rat", rival)
    chases = [changed(CHASE, *edits, ("0103", f"1{n:03}")) for n in range(12)]
    others = [changed(CHASE, ("0103", f"2{n:03}")) for n in range(13)]
    (tmp_path / "hands.txt").write_text(
        "\n".join(
            [*chases, changed(SHOWDOWN, edits[0]), *others, changed(SHOWDOWN, ("0101", "0102"))]
        )
    )
    standpat("import", tmp_path / "hands.txt", "--db", database.path)

    page.goto(address)
    choose(page, "Player", name)
    expect(page.get_by_text("13 hands priced")).to_be_visible()
    unfold_the_filters(page)
    choose(page, "Seat", "big blind")
    expect(page.get_by_text("12 hands priced")).to_be_visible()
    page.locator("a.tile").first.click()
    expect(page.locator(".seat.hero b")).to_have_text(name)
    expect(page.locator(".seat b").get_by_text(rival, exact=True)).to_be_visible()
    expect(page.get_by_text(f"{rival}: likely hands")).to_be_visible()
    page.get_by_text("The original text").click()
    expect(page.locator("code")).to_contain_text(f"Dealt to {name} [3c 8d Qd Qc]")

    go(page, "Statistics")
    go(page, "Opponents")
    expect(page.get_by_role("row", name=f"{rival} PokerStars Badugi USD 12 *100%")).to_be_visible()
    go(page, "Hands")
    expect(page.get_by_text("12 hands", exact=True)).to_be_visible()
    asked = parse_qs(urlsplit(page.url).query)
    assert (asked["player"], asked["seat"]) == ([name], ["big blind"])
    page.goto(page.url.replace("big+blind", "button") + "&dealt=A25")
    expect(page.get_by_text("1 hand", exact=True)).to_be_visible()


@pytest.mark.long
def test_a_bookmark_of_a_player_who_is_gone_says_so(page, address, database, tmp_path):
    (tmp_path / "hands.txt").write_text(CHASE)
    standpat("import", tmp_path / "hands.txt", "--db", database.path)
    page.goto(f"{address}/?{urlencode({'player': AWKWARD_NAME, 'game': 'Badugi', 'seat': 'bar'})}")
    warning = page.get_by_text("There is no player")
    expect(page.get_by_text("1 hand priced")).to_be_visible()
    assert f"“{AWKWARD_NAME}” or seat “bar”" in warning.inner_text()
    unfold_the_filters(page)
    choose(page, "Seat", "big blind")
    expect(warning).to_have_count(0)


@pytest.mark.long
def test_every_page_copes_with_every_game_and_with_no_match(page, address, database):
    page.goto(f"{address}/import")
    page.get_by_label("Your client's HandHistory folder").fill(f'"{ROOMS}/none"')
    page.get_by_role("button", name="Import the folder").click()
    expect(page.get_by_text("There is no file or folder")).to_be_visible()
    page.get_by_label("Your client's HandHistory folder").fill(str(ROOMS))
    page.get_by_role("button", name="Import the folder").click()
    expect(page.get_by_role("link", name="See your review")).to_be_visible()

    page.get_by_role("button", name="Forget").click()
    expect(page.get_by_role("button", name="Look for new hands")).to_have_count(0)
    for name in ("Overview", "Leaks", "Sessions", "Hands", "Statistics", "Drill"):
        path = name.lower().removeprefix("overview")
        page.goto(f"{address}/{path}?from=2099-01-01")
        expect(page.get_by_text("match these filters")).to_be_visible()
        settle(page)
        page.get_by_role("button", name="Clear", exact=True).click()
        expect(page.get_by_text("match these filters")).to_have_count(0)
        settle(page)
    for tab in ("By seat", "By street", "Starting hands"):
        page.goto(f"{address}/statistics?tab={tab}")
        expect(page.get_by_role("row").nth(1)).to_be_visible()
        settle(page)
    page.goto(f"{address}/replayer?hand=1")
    expect(page.get_by_text("There is no hand")).to_be_visible()


@pytest.mark.long
def test_two_imports_and_the_dashboard_at_once_all_finish(page, address, database, tmp_path):
    """The files overlap, and the page asks again after each batch of either."""
    page.goto(address)
    expect(page.get_by_role("heading", name="Review your draw poker")).to_be_visible()
    imports = []
    for name, numbers in (("a.txt", range(1, 3_001)), ("b.txt", range(1_001, 4_001))):
        (tmp_path / name).write_text(
            "\n".join(changed(CHASE, ("0103", f"{n:04}")) for n in numbers)
        )
        arguments = ["import", tmp_path / name, "--no-review", "--json", "--db", database.path]
        imports.append(subprocess.Popen([*IN_SMALL_BATCHES, *arguments], stdout=subprocess.PIPE))
    while any(running.poll() is None for running in imports):
        page.reload()
        expect(page.get_by_role("heading").first).to_be_visible()
    counts = [json.loads(running.communicate()[0]) for running in imports]
    assert [sum(count[key] for count in counts) for key in ("imported", "duplicates")] == [
        4_000,
        2_000,
    ]
    page.goto(f"{address}/hands")
    expect(page.get_by_text("4,000 hands", exact=True)).to_be_visible()


def test_the_server_turns_away_a_session_under_another_host_name(address):
    def status(host):
        with socket.create_connection(("127.0.0.1", urlsplit(address).port)) as connection:
            connection.sendall(
                f"GET /_stcore/stream HTTP/1.1\r\nHost: {host}\r\nConnection: Upgrade\r\n"
                "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                "Sec-WebSocket-Key: c3RhbmRwYXQgdGVzdGluZw==\r\n\r\n".encode()
            )
            return int(connection.recv(64).split()[1])

    assert (status("127.0.0.1"), status("localhost"), status("other.invalid")) == (101, 101, 403)
