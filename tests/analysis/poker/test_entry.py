import random
from datetime import UTC, datetime
from itertools import pairwise

import pytest

from analysis.poker.cards import show_cards
from analysis.poker.entry import (
    BRICKS,
    NO_RESULT,
    STACKS_UNKNOWN,
    SUITS_FORGOTTEN,
    Entry,
    EntryError,
    entered_hand,
    table_of,
)
from analysis.poker.games import GAMES
from analysis.poker.remembered_cards import follow_remembered
from analysis.poker.replay import replay

TO_THE_END = Entry(
    "badugi",
    "r c / 1 1 / x b c / 1 0 / x b c / 0 0 / x b c",
    2,
    "big blind",
    ("As 2d 3c Kc", "As 2d 3c Qd", "As 2d 3c 9h"),
    stacks="30",
)


def played(entry=TO_THE_END, **changes):
    return replay(entered_hand(entry._replace(**changes), "1", datetime.now(UTC)))


def held(game, cards, draws):
    return [
        GAMES[game].describe(hand) for hand in follow_remembered(GAMES[game], cards, draws).held
    ]


@pytest.mark.parametrize(
    ("changes", "net", "caveats"),
    [
        ({"result": "Won"}, 700, ()),
        ({"result": "lost"}, -700, ()),
        ({"result": "split"}, 0, ()),
        ({}, 0, (NO_RESULT,)),
        ({"shown": ("8s 7d 5c 4h",)}, -700, ()),
        ({"shown": ("button: T 7 5 4",), "stacks": ""}, 700, (SUITS_FORGOTTEN, STACKS_UNKNOWN)),
        ({"line": "r f", "cards": ("Ks Kd x x",)}, -100, (BRICKS,)),
        ({"line": "r f", "cards": ("Ks Kd Kc Kh",), "players": 6, "seat": "hj"}, 0, (NO_RESULT,)),
    ],
)
def test_the_result_follows_from_what_was_entered_and_guesses_are_labelled(changes, net, caveats):
    found = played(**changes)
    assert (found.net["Hero"], found.hand.caveats, found.dispute) == (net, caveats, None)
    assert sum(found.net.values()) == 0


def test_a_short_stack_wins_only_the_main_pot():
    line = "r c r c c / 0 0 0 / b c / 0 0 / x x / 0 0 / x x".replace("/ 0 0 /", "/ 0 0 0 /")
    found = played(
        line=line, players=3, seat="button", cards=("A234",), stacks="button 3", result="won"
    )
    assert found.net == {"Hero": 600, "Small blind": -300, "Big blind": -300}


def test_without_suits_a_thrown_badugi_card_was_suited_and_a_kept_one_was_not():
    assert held("badugi", ["A 2 3 K", "A 2 3 x", "A 2 3 9"], [1, 1, 0]) == held(
        "badugi", ["As 2d 3c Kc", "As 2d 3c Qd", "As 2d 3c 9h"], [1, 1, 0]
    )


def test_a_brick_is_what_was_thrown_though_suits_were_given_only_once():
    dealt, drawn = follow_remembered(GAMES["badugi"], ["As 2s 3 x", "A 2 3 x"], [1]).held
    assert dealt[:3] == drawn[:3]


@pytest.mark.parametrize(
    "typed", ["Q J T 9 x", "A Q J T x", "A 3 4 5 x", "Ks Qs 8s 7s x", "3 4 x x x"]
)
def test_a_brick_makes_no_high_hand(typed):
    assert held("5cd", [typed], [])[0].endswith(" high")


def test_a_rank_that_comes_again_was_the_worst_card():
    dealt, drawn = follow_remembered(GAMES["27td"], ["A 2 3 4 7", "A 2 3 4 7"], [1]).held
    assert show_cards({*dealt} - {*drawn}).startswith("A")


def test_a_suit_that_is_remembered_later_counts_from_the_deal():
    hands = follow_remembered(GAMES["badugi"], ["A 2 3 x", "Ah 2s 3 9"], [1]).held
    assert show_cards(hands[0]).startswith("Ah 2s")


@pytest.mark.parametrize("game", ["badugi", "27td", "badeucey"])
def test_any_real_hand_can_be_entered_with_any_of_its_suits_forgotten(game):
    rng, game = random.Random(3), GAMES[game]
    for _ in range(300):
        deck = rng.sample(range(52), 52)
        hands, draws = [[deck.pop() for _ in range(game.cards)]], rng.choices(range(4), k=3)
        for drawn in filter(None, draws):
            low = sorted(hands[-1], key=game.ranking.height)
            unpaired = {card // 4: card for card in low}.values()
            kept = sorted(low, key=lambda card: card not in unpaired)[: game.cards - drawn]
            hands.append(kept + [deck.pop() for _ in range(drawn)])
        # A player forgets a card's suit, or else knows it throughout.
        names = {card: show_cards([card])[: rng.choice([1, 2])] for card in range(52)}
        typed = [" ".join(map(names.get, hand)) for hand in hands]
        found = follow_remembered(game, typed, draws).held
        assert [len({*b} - {*a}) for a, b in pairwise(found)] == draws
        for text, cards in zip(typed, dict.fromkeys(found), strict=True):
            assert all(map(str.startswith, show_cards(cards).split(), text.split()))


@pytest.mark.parametrize(
    ("changes", "field", "words", "pointed"),
    [
        ({"line": "r c / 1 1 / c"}, "line", "Action 5, c, is not possible", "c"),
        ({"line": "r c / 1"}, "line", "button seat has still to draw", ""),
        ({"cards": ("As 2d 3c Kz", "A23x", "A239")}, "cards", "not a card", "z"),
        ({"cards": ("As 2d 3c Kc", "As 2d 4c Qd", "A239")}, "cards", "one new card too many", "Qd"),
        ({"cards": ("As 2d 3c Kc", "As 2d 3c Kc", "A239")}, "cards", "was held before", "Kc"),
        ({"cards": ("As 2d 3c Kc", "A23x", "As 2d 3c Kc")}, "cards", "in two places", "Kc"),
        ({"shown": ("As 4d 5c 6h",)}, "shown", "in two places", "As"),
        ({"shown": ("8 x x x",)}, "shown", "needs every rank", "x"),
        ({"cards": ("A23K", "A23Q", "A23x")}, "cards", "needs every rank", "x"),
        ({"cards": ("A2xx", "A23x", "A239")}, "cards", "a card kept needs its rank", "x"),
        ({"stacks": "btn 2,5"}, "stacks", "not a stack", None),
        ({"cards": ("A23K", "A23Q")}, "cards", "Draw 2 took 1 card", None),
        ({"cards": ("A23",)}, "cards", "has 4 cards", None),
        ({"shown": ("8 7 5 4",), "result": "won"}, "result", "have lost, and not won", None),
        ({"seat": "cutoff"}, "seat", "big blind, button", None),
        ({"stakes": "20/50"}, "stakes", "twice as much", None),
        ({"players": 9}, "players", "2 to", None),
        ({"game": "27razz"}, "game", "open cards", None),
        ({"player": "Button"}, "player", "another name", None),
    ],
)
def test_an_impossible_hand_is_refused_with_a_pointer(changes, field, words, pointed):
    with pytest.raises(EntryError, match=words) as caught:
        played(**changes)
    assert caught.value.field == field
    if pointed is not None:
        *_, text, carets = str(caught.value).split("\n")
        assert text[carets.index("^") : len(carets)] == pointed


@pytest.mark.parametrize(
    ("stakes", "small_bet", "currency"),
    [("$20/$40", 2000, "USD"), ("0.50-1 eur", 50, "EUR"), ("1,000 / 2,000", 100_000, "club chips")],
)
def test_stakes_are_read_as_players_write_them(stakes, small_bet, currency):
    hand = played(stakes=stakes).hand
    assert (hand.big_blind, hand.currency) == (small_bet, currency)


@pytest.mark.parametrize(
    ("players", "stacks", "line", "may_raise"),
    [
        (2, "", "r r r r r r r", True),
        (3, "", "r r r", True),
        (3, "", "r r r r", False),
        (3, "", "r r r r f", True),
        (3, "button 2", "r r r r r", True),
    ],
)
def test_live_rules_cap_a_round_at_five_bets_until_two_can_bet(players, stacks, line, may_raise):
    table = table_of(Entry("badugi", "", players, "big blind", (), stacks=stacks))
    assert ("r" in table.read(line).choices()) == may_raise
