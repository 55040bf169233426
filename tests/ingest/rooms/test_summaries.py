import pytest

from analysis.poker.dealer import IllegalHand
from ingest.files.limits import LONGEST_HAND
from ingest.rooms.registry import read_hand
from tests.samples import REAL, changed, imported, needs_real_files, rows, texts_in
from tests.tournaments import HANDS, SUMMARY

FULL_TILT = """Full Tilt Poker Tournament Summary $5 + $0.50 Rebuy (123456789) Badugi Limit
Buy-In: $5 + $0.50
Knockout Bounty: $1
Rebuy: $5
Add-On: $4
3 Entries
Hero performed 2 Rebuys
Hero performed 1 Add-On
Hero received 2 Knockout Bounty Awards
Tournament started: 2012/11/07 10:31:56 ET
Tournament finished: 2012/11/07 10:46:49 ET

1: Hero, $1,020.50
2: Other one, $9
3: Third
Hero finished in 1st place"""


def summary_of(text, *edits):
    [text] = texts_in(changed(text, *edits))
    [summary] = read_hand(text).kept
    return summary


def test_pokerstars():
    found = summary_of(SUMMARY)
    assert (found.hero, found.place, found.won, found.won_in) == ("Hero", 2, 560, "USD")
    assert (found.prizes, found.entrants, found.buy_in) == ([1040, 560], 4, "$4.00+$0.40 USD")
    assert (found.played_at, found.has_bounties) == ("2026-02-10T20:00:00", False)


def test_full_tilt():
    found = summary_of(FULL_TILT)
    assert (found.room, found.tournament, found.prizes) == ("Full Tilt", "123456789", [102050, 900])
    assert (found.rebuys, found.bounties, found.has_bounties) == (1400, 200, True)


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("You made 2 re-entries for a total of $8.80.", (3, 0, 0)),
        ("You made 5 rebuys and 1 addons for a total of USD 1,024.00.", (1, 102_400, 0)),
        (
            "You made 2 rebuys for a total of $8.\nYou made 1 addons for a total of $4.",
            (1, 1200, 0),
        ),
        ("You collected 5 bounties for a total of USD 8.75.", (1, 0, 875)),
    ],
)
def test_entries_rebuys_and_bounties(said, expected):
    found = summary_of(f"{SUMMARY}\n{said}")
    assert (found.entries, found.rebuys, found.bounties) == expected


@pytest.mark.parametrize(
    ("first", "second", "prizes", "won"),
    [
        ("still playing", "$5.60 (35%)", None, 560),
        ("A ticket", "A ticket", [100, 100], None),
        ("A ticket", "$5.60 (35%)", None, 560),
        ("(qualified for the target tournament)", "$5.60", [1100, 560], 560),
        ("(qualified for the target tournament)",) * 2 + ([1100, 1100], 1100),
    ],
)
def test_prizes_are_known_only_if_every_one_is(first, second, prizes, won):
    target = ("4 players", "4 players\nTarget Tournament #5 Buy-In: $10.00/1.00 USD")
    found = summary_of(SUMMARY, ("$10.40 (65%)", first), ("$5.60 (35%)", second), target)
    assert (found.prizes, found.won) == (prizes, won)


def test_one_that_is_cut_short_is_refused():
    with pytest.raises(IllegalHand, match="stops before your finish"):
        read_hand(texts_in(SUMMARY.partition("You")[0])[0])


def test_a_large_field_is_read_and_so_is_the_hand_after_it(database):
    field = "\n".join(f"  {at}: player{at} (United Kingdom)," for at in range(5, 60_000))
    text = changed(SUMMARY, ("(Peru),", f"(Peru),\n{field}"))
    assert len(text) > 20 * LONGEST_HAND
    summary = imported(database, f"{text}\n{HANDS[0]}")
    assert (summary.summaries, summary.imported, summary.rejected) == (1, 1, [])


def test_one_that_is_nobodys_own_serves_those_who_have_hands_in_it(database):
    text = changed(SUMMARY.partition("You")[0], ("ET]", "ET]\nTournament finished"))
    imported(database, f"{HANDS[0]}\n\n{text}")
    assert rows(database, "SELECT hero, place, prizes FROM stored_summaries") == [
        ("Hero", 2, [1040, 560])
    ]


@needs_real_files
def test_the_public_ones():
    found = {}
    for path in (REAL.parent / "public" / "summaries").iterdir():
        [text] = texts_in(path.read_text(encoding="utf-8"))
        own = read_hand(text).kept[0]
        found[own.tournament] = own.buy_in, own.place, own.won, own.entries, len(own.prizes or ())
    assert found == {
        "243560420": ("$9.60+$0.40", 2, None, 1, 1),
        "743144019": ("100+9", 1, 20_000, 1, 1),
        "783127276": ("100 FPP", 29, None, 1, 0),
        "2874010268": ("$250.00+$250.00+$30.00 USD", 72, 82_717, 2, 175),
        "1514014357": ("$4.70+$0.30 USD", 2, None, 1, 1),
        "406766863": ("$0.50+$0.05 USD", 1, 1_100, 1, 3),
    }
