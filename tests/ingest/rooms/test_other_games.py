"""The money of the games that are not reviewed."""

import re
from contextlib import suppress
from itertools import pairwise

import pytest

from analysis.poker.dealer import IllegalHand
from analysis.poker.replay import Replay
from ingest.pipeline.importing import import_paths
from ingest.rooms.registry import read_hand
from ingest.store.queries.sessions import sessions_report
from tests.samples import (
    HERO,
    REAL,
    ROOMS,
    SAMPLES,
    changed,
    imported,
    needs_real_files,
    rows,
    texts_in,
)

STUD = """PokerStars Hand #7:  Triple Stud (7 Card Stud Hi/Lo Limit, $1/$2 USD) - \
2026/02/11 19:27:00 ET
Table 'Alder' 8-max
Seat 1: a: b [x] ($80 in chips)
Seat 4: Hero ($65 in chips)
a: b [x]: posts the ante $0.10
Hero: posts the ante $0.10
*** 3rd STREET ***
Dealt to a: b [x] [2c]
Dealt to Hero [Ac 3c 9d]
a: b [x]: brings in for $0.50
Hero: raises $0.50 to $1
a: b [x] said, "Hero: bets $50"
a: b [x]: raises $1 to $2
Hero: calls $1
*** 4th STREET ***
Dealt to a: b [x] [2c] [5d]
a: b [x]: bets $1
Hero: raises $1 to $2
a: b [x]: folds
Uncalled bet ($1) returned to Hero
Hero collected $6 from pot
*** SUMMARY ***
Total pot $6.20 | Rake $0.20
Seat 4: Hero collected ($6)"""
RAZZ = """Full Tilt Poker Game #8: Table Hold'em Fans - $1/$2 Ante $0.20 - Limit Razz - \
10:31:26 ET - 2012/11/07
Seat 1: Hero ($1,500)
Seat 2: Other ($50)
Hero antes $0.20
Other antes $0.20
*** 3RD STREET ***
Dealt to Other [Kh]
Dealt to Hero [2c 6s] [4h]
Other is high with [Kh]
Other brings in for $0.25
Hero completes it to $1
Other raises to $2
Hero folds
Uncalled bet of $1 returned to Other
Other wins the pot ($2.40)
*** SUMMARY ***
Total pot $2.40 | Rake $0"""


def money_of(text, *edits):
    [hand] = read_hand(changed(text, *edits)).kept
    return hand


@pytest.mark.parametrize(
    ("text", "expected"),
    [(STUD, ("limit stud hi/lo", 290, 6_500, 200)), (RAZZ, ("limit razz", -120, 150_000, 200))],
)
def test_stud(text, expected):
    hand = money_of(text)
    assert (hand.hero, hand.currency, hand.players) == ("Hero", "USD", 2)
    assert (hand.game, hand.net, hand.stack, hand.big_bet) == expected


@pytest.mark.parametrize(
    ("edit", "net"),
    [
        (("Uncalled bet ($1) returned to Hero\n", ""), 290),
        (("Hero collected $6 from pot\n", ""), 290),
        (("Hero collected $6 from pot", "Hero cashed out the hand for $5 | Cash Out Fee $1"), 190),
    ],
)
def test_what_a_room_leaves_out(edit, net):
    assert money_of(STUD, edit).net == net


@pytest.mark.parametrize("edit", [("calls $1", "cals $1"), ("*** SUMMARY ***", "")])
def test_a_result_that_cannot_be_trusted_is_not_counted_and_its_session_says_so(database, edit):
    summary = imported(database, changed(STUD, edit))
    assert (summary.skipped, summary.rejected) == ({"damaged stud": 1}, [])
    [session] = sessions_report(database, HERO).sessions
    assert (session.net, session.other_hands, session.may_be_partial) == (0, 0, True)
    imported(database, STUD, "whole.txt")
    [session] = sessions_report(database, HERO).sessions
    assert (session.other_hands, session.may_be_partial) == (1, False)


def test_a_watched_hand_has_nobodys_money():
    assert read_hand(changed(STUD, ("[Ac 3c 9d]", "[9d]"))) == ("stud", ())


def test_every_rooms_draw_hands_have_the_same_money_under_another_games_name():
    folders = [SAMPLES, ROOMS, *(REAL / n for n in ("pokerstars", "fulltilt", "kingsclub"))]
    ours = r"Badugi|Badeuce?y|(?:Triple|Single) Draw 2-7 Lowball|2-7 \w+ Draw|5 Card Draw"
    rooms = set()
    for path in (path for folder in folders for path in folder.glob("*.txt")):
        for text in texts_in(path.read_bytes().decode(errors="replace")):
            replay = None
            with suppress(IllegalHand):
                replay = read_hand(text)
            # PokerStars has no heading for a single draw.
            if isinstance(replay, Replay) and (replay.hand.game.draws > 1 or "DRAW *" in text):
                for hand in getattr(read_hand(re.sub(ours, "Razz", text, count=1)), "kept", ()):
                    assert hand.net == replay.net[hand.hero], text
                    rooms.add(hand.room)
    assert rooms >= {"PokerStars", "Full Tilt", "KingsClub"}


def test_phh_has_its_money_if_it_gives_the_last_stacks():
    text = changed(texts_in((ROOMS / "badugi.phh").read_text())[0], ('"FB"', '"FR"'))
    draws = read_hand(text.replace('"FR"', '"FB"'))
    stacks = [(seat.stack + draws.net[seat.player]) / 100 for seat in draws.hand.seats]
    bare = re.sub(r"finishing_stacks.*\n?", "", text)
    assert read_hand(bare) == ("razz", ())
    kept = read_hand(f"{bare}\nfinishing_stacks = {stacks}").kept
    assert {hand.hero: hand.net for hand in kept} == {h: draws.net[h] for h in draws.hand.dealt}


@needs_real_files
def test_in_a_real_eight_game_each_result_leads_to_the_next_stack(database):
    import_paths(database, [REAL / "pokerstars" / "8game-homegame-2013.txt"])
    hands = rows(
        database,
        "SELECT hand_no, stack, net FROM other_hands UNION ALL "
        "SELECT hand_no, stack, net FROM results WHERE player = 'Hero' ORDER BY 1",
    )
    assert len(hands) == 137
    assert all(stack + net == after for (_, stack, net), (_, after, _) in pairwise(hands))
    assert sum(hands[-1][1:]) == 3_000
