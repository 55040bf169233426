"""Tables with a cap on what a player can put into one hand. Each hand is made up."""

import pytest

from analysis.poker.dealer import IllegalHand
from analysis.poker.hand import Move
from analysis.poker.shorthand import WHAT_IT_COSTS, payouts_from_results, spell_out
from analysis.report.frames import frames_of
from ingest.export.hands import export_phh
from tests.samples import TILT_CASH, imported, line_of, replayed, rows

STARS_CAP = """\
PokerStars Hand #900000000801:  Badugi Pot Limit ($1/$2 - $40 Cap -  USD) - 2012/03/04 20:00:00 ET
Table 'Lid' 6-max Seat #3 is the button
Seat 1: Shorty ($25 in chips)
Seat 2: Deep ($150 in chips)
Seat 3: Hero ($90 in chips)
Shorty: posts small blind $1
Deep: posts big blind $2
*** DEALING HANDS ***
Dealt to Hero [2c 4d 7h 9s]
Hero: raises $5 to $7
Shorty: calls $6
Deep: calls $5
*** FIRST DRAW ***
Shorty: discards 2 cards
Deep: discards 1 card
Hero: stands pat on [2c 4d 7h 9s]
Shorty: checks
Deep: checks
Hero: bets $20
Shorty: calls $18 and is all-in
Deep: raises $13 to $33 and has reached the $40 cap
Hero: calls $13 and has reached the $40 cap
*** SECOND DRAW ***
Shorty: discards 1 card
Deep: discards 1 card
Hero: stands pat on [2c 4d 7h 9s]
*** THIRD DRAW ***
Shorty: stands pat
Deep: discards 1 card
Hero: stands pat on [2c 4d 7h 9s]
*** SHOW DOWN ***
Deep: shows [Ac 2d 3h Kh] (3-card: 3,2,A)
Hero: shows [2c 4d 7h 9s] (Badugi: 9,7,4,2)
Hero collected $30 from side pot
Shorty: shows [As 3c 5d 8h] (Badugi: 8,5,3,A)
Shorty collected $74 from main pot
*** SUMMARY ***
Total pot $105 Main pot $74. Side pot $30. | Rake $1"""

TILT_CAP = """\
Full Tilt Poker Game #90000000802: Table Lid (heads up) - $1/$2 Ante $0.50 - $60 Cap No Limit \
2-7 Single Draw - 10:00:00 ET - 2011/03/04
Seat 1: Rival ($75)
Seat 2: Hero ($200)
Rival antes $0.50
Hero antes $0.50
Rival posts the small blind of $1
Hero posts the big blind of $2
The button is in seat #1
*** HOLE CARDS ***
Dealt to Hero [2s 3s 4d 7c Qh]
Rival raises to $6
Hero calls $4
*** DRAW ***
Hero discards 1 card [Qh]
Rival stands pat
Dealt to Hero [2s 3s 4d 7c] [8h]
Hero bets $53.50, and is capped
Rival calls $53.50, and is capped
*** SHOW DOWN ***
Hero shows [2s 3s 4d 7c 8h] 8,7,4,3,2
Rival shows [9c 8d 6h 5c 2h] 9,8,6,5,2
Hero wins the pot ($119) with 8,7,4,3,2
*** SUMMARY ***
Total pot $120 | Rake $1"""

STARS_NET = {"Hero": -10_00, "Deep": -40_00, "Shorty": 49_00}
TILT_NET = {"Hero": 59_00, "Rival": -60_00}
LATER_HEADER = (
    "$1/$2 Ante $0.50 - $60 Cap No Limit 2-7 Single Draw",
    "CAP NL 2-7 Single Draw - $1/$2 Ante $0.50",
)
ANTES_ON_TOP = ("$53.50", "$54"), ("$119", "$120"), ("pot $120 |", "pot $121 |")


def all_ins(replay):
    return [(a.player, a.move, a.amount) for a in replay.hand.actions if a.all_in]


def test_capped_players_draw_on_and_have_a_side_pot_over_a_shorter_stack():
    replay = replayed(STARS_CAP)
    hand = replay.hand
    assert (hand.cap, hand.currency, hand.big_blind, hand.pot) == (40_00, "USD", 2_00, 105_00)
    assert [seat.stack for seat in hand.seats] == [25_00, 150_00, 90_00]
    assert hand.stacks_in_play == [25_00, 40_00, 40_00]
    assert (replay.net, replay.dispute) == (STARS_NET, None)
    assert [pot.amount for pot in replay.pots] == [75_00, 30_00]
    assert all_ins(replay) == [
        ("Shorty", "call", 18_00),
        ("Deep", "raise", 33_00),
        ("Hero", "call", 13_00),
    ]
    assert [a.cards_drawn for a in hand.actions if a.move is Move.DRAW][3:] == [1, 1, 0, 0, 1, 0]
    assert replay.holdings["Hero"].fault is None


@pytest.mark.parametrize(
    ("edits", "currency"),
    [
        ([("Cap -  USD", "Cap - CAD")], "CAD"),
        ([("Cap -  USD", "Cap")], "USD"),
        ([(" - ", " \u2013 ")], "USD"),
        ([("Cap -  USD", "Cap - "), ("$", "")], "play money"),
        ([("the $40 cap", "the cap")], "USD"),
        ([(" and has reached the $40 cap", "")], "USD"),
        ([("Badugi Pot Limit (", "Mixed Draw (Badugi Pot Limit, ")], "USD"),
    ],
)
def test_forms_of_pokerstars_cap(edits, currency):
    replay = replayed(STARS_CAP, *edits)
    assert (replay.hand.cap, replay.hand.currency, replay.net) == (40_00, currency, STARS_NET)


@pytest.mark.parametrize("edits", [[], [("$60 Cap", "$60")], [LATER_HEADER]])
def test_forms_of_full_tilts_cap(edits):
    replay = replayed(TILT_CAP, *edits)
    hand = replay.hand
    assert (hand.cap, hand.betting, hand.big_blind, hand.table) == (60_00, "no limit", 2_00, "Lid")
    assert (replay.net, replay.dispute, hand.pot) == (TILT_NET, None, 120_00)
    assert all_ins(replay) == [("Hero", "bet", 53_50), ("Rival", "call", 53_50)]


@pytest.mark.parametrize("edits", [[], [LATER_HEADER]])
def test_antes_come_on_top_of_the_cap_where_the_hand_shows_it(edits):
    replay = replayed(TILT_CAP, *ANTES_ON_TOP, *edits)
    assert replay.hand.stacks_in_play == [60_50, 60_50]
    assert replay.net == {"Hero": 59_50, "Rival": -60_50}


def test_an_unstated_cap_that_nobody_reaches_is_unknown():
    replay = replayed(TILT_CASH, ("Limit Badugi", "CAP FL Badugi"))
    assert (replay.hand.cap, replay.net) == (None, replayed(TILT_CASH).net)


def test_a_limit_bet_may_be_cut_short_by_the_cap():
    replay = replayed(
        TILT_CASH,
        ("Limit Badugi", "$2,600 Cap Limit Badugi"),
        ("bets $1,000", "bets $600, and is capped"),
        ("$1,000, and is all in", "$600, and is capped"),
        ("$7,500", "$6,700"),
        ("$7,497", "$6,697"),
    )
    assert replay.net == {"Shorty": -2600_00, "Hero": 4097_00, "river rat": 0, "Late": -1500_00}


def test_a_capped_bet_that_nobody_calls_comes_back():
    play = TILT_CAP.partition("Rival calls $53.50")[0]
    ending = (
        "Rival folds\nUncalled bet of $53.50 returned to Hero\nHero wins the pot ($13)\n"
        "*** SUMMARY ***\nTotal pot $13 | Rake $0"
    )
    replay = replayed(play + ending, LATER_HEADER)
    assert (replay.hand.cap, replay.net) == (60_00, {"Hero": 6_50, "Rival": -6_50})


@pytest.mark.parametrize(
    ("text", "old", "new", "reason"),
    [
        (STARS_CAP, "$13 to $33", "$14 to $34", "$34 with only $33 left under the cap of $40"),
        (STARS_CAP, "$13 to $33", "$12 to $32", "all-in with $1 left under the cap of $40"),
        (TILT_CAP, "bets $53.50", "bets $55", "$55 with only $53.50 left under the cap of $60"),
        (TILT_CAP, "bets $53.50, and is capped", "bets $54", "under the cap of $60"),
        (STARS_CAP, "*** THIRD", "Deep: bets $2\n*** THIRD", "the betting is over"),
    ],
    ids=["over", "under", "over with an ante", "over by the ante, unmarked", "a bet after it"],
)
def test_a_hand_that_breaks_its_cap_is_refused(text, old, new, reason):
    with pytest.raises(IllegalHand) as refusal:
        replayed(text, (old, new))
    assert reason in str(refusal.value)
    assert refusal.value.line == line_of(text, old)


def test_nobody_is_capped_at_a_table_with_no_cap():
    with pytest.raises(IllegalHand, match="said to be all-in"):
        replayed(TILT_CAP, ("$60 Cap ", ""))


def test_another_game_with_a_cap_is_skipped():
    assert replayed(TILT_CAP, ("2-7 Single Draw", "Hold'em")).reason == "hold'em"


def test_a_terse_call_stops_at_the_cap():
    full = replayed(TILT_CAP).hand
    terse = [
        a._replace(amount=WHAT_IT_COSTS, all_in=False) if a.move is Move.CALL else a
        for a in full.actions
    ]
    hand, dealer = spell_out(full._replace(actions=tuple(terse)))
    assert hand == full
    assert payouts_from_results(hand, dealer, TILT_NET, 0) == full.payouts


def test_the_replayer_shows_whole_stacks_and_who_is_capped():
    frames = frames_of(replayed(STARS_CAP), "Hero")
    captions = {frame.caption for frame in frames}
    assert {"Shorty calls $18, all-in.", "Deep raises to $33, capped."} <= captions
    assert [seat.stack for seat in frames[-1].seats] == [80_00, 74_00, 110_00]


def test_the_whole_stack_is_stored_and_phh_leaves_the_hand_out(database, tmp_path):
    assert imported(database, TILT_CAP).imported == 1
    stored = rows(database, "SELECT player, stack, net FROM results ORDER BY 1")
    assert stored == [("Hero", 200, 59), ("Rival", 75, -60)]
    exported = export_phh(database, tmp_path / "out.phhs")
    assert exported == (0, {"PHH has no notation for a table's cap": 1})
