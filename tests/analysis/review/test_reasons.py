"""Each reason, with a spot that it fits and one that just misses it."""

from dataclasses import fields

import pytest

from analysis.poker.cards import parse_cards, to_mask
from analysis.poker.games import GAMES
from analysis.poker.hand import Move
from analysis.review.case import Case, MadeHands, TheirRange
from analysis.review.decision import Play
from analysis.review.options import Option
from analysis.review.reasons import ADDED, DECIDING, reasons_for, starting_hand
from analysis.review.spot import Spot

GAME = GAMES["27td"]
EIGHTS = MadeHands(GAME.sides[0], "sevens", "eights", GAME.ranking.value(parse_cards("8s6h4d3c2s")))
PAT, BLUFFY = TheirRange((EIGHTS,), 0.05), TheirRange((EIGHTS,), 0.3)
DRAW, TEN, MISS = "2c 3d 4h 7s Kd", "2c 3d 4h 7s Td", "2c 2d 4h 7s Kd"


def case(right, wrong, cards=DRAW, draws=1, thrown="", share=1.0, **facts):
    """A play is a move, or the cards kept. `draws` is how many cards the hand still needs."""
    held = parse_cards(cards)

    def option(play, share):
        if play.startswith("bet "):
            return Option(0, Play(Move.BET), play, share, size=float(play[4:]))
        if play in list(Move):
            return Option(0, Play(Move(play)), play, share)
        kept = parse_cards(play)
        return Option(to_mask(kept), Play(Move.DRAW, 5 - len(kept)), play, share)

    of_a_spot = {field.name for field in fields(Spot)} - {"equity"}
    faces_a_bet = "fold" in (right, wrong) or "call" in (right, wrong)
    spot = {
        "street": 2,
        "pot": 4.0,
        "to_call": float(faces_a_bet),
        "their_draws": (1,),
        "my_draw": 1,
    }
    spot |= {name: facts.pop(name) for name in of_a_spot & set(facts)}
    seen = to_mask(held + parse_cards(thrown))
    return Case(
        spot=Spot(game=GAME, cards=held, hold=held[: 5 - draws], seen=seen, **spot),
        right=option(right, share),
        wrong=option(wrong, 0.0),
        **facts,
    )


ENTRY = {"street": 0, "their_draws": (), "my_draw": None, "hands_played": 0.25, "to_call": 0.5}
END = {"street": 3, "draws": 0, "cards": TEN}
V_PAT = {"their_draws": (0,), "their_range": PAT}
KEEP, BREAK = {"equity": 0.6, "wrong_equity": 0.4}, {"equity": 0.4, "wrong_equity": 0.6}
FOUR = "2c 3d 4h 7s"
# The rule, the two plays, the facts, what a near miss changes, and words that it must say.
RULES = [
    (
        "starting_hand",
        "fold",
        "raise",
        ENTRY | {"cards": "3c 4d 8h Ks Kd", "draws": 2},
        {"street": 1},
        "draws two to 3c 4d 8h, with no deuce",
    ),
    (
        "limp",
        "raise",
        "call",
        ENTRY | {"first_in": True, "behind": 4, "made_the_wrong_one": True},
        {"first_in": False},
        "limp cannot win the blinds",
    ),
    ("entry_price", "call", "fold", ENTRY | {"pot": 1.75}, {"pot": 1.0}, "needs 22%"),
    ("entry_raise", "raise", "call", ENTRY, {"share": 0.5}, "builds the pot"),
    (
        "players_behind",
        "fold",
        "raise",
        ENTRY | {"behind": 3},
        {"behind": 2},
        "three players still to act",
    ),
    (
        "players_behind",
        "fold",
        "call",
        END | {"behind": 1, "equity": 0.25},
        {"behind": 0},
        "behind you can still raise",
    ),
    (
        "position",
        "raise",
        "fold",
        ENTRY | {"off_button": 0},
        {"off_button": 1},
        "position in every round",
    ),
    ("position", "check", "bet", {"acts_last": True}, {"their_draws": (2,)}, "free card"),
    (
        "chart",
        "raise",
        "fold",
        ENTRY | {"bets": 2},
        {"street": 1},
        "facing a raise, the baseline plays 25%",
    ),
    (
        "bluff_catch",
        "call",
        "fold",
        END | {"equity": 0.3, "their_range": BLUFFY},
        {"equity": 0.4},
        "only bluffs",
    ),
    (
        "line",
        "fold",
        "call",
        END | V_PAT | {"equity": 0.05, "bets": 2},
        {"equity": 0.2},
        "standing pat and then raising represents mostly sevens to eights",
    ),
    ("price", "fold", "call", {"equity": 0.16}, {"equity": 0.18}, "needs 20%"),
    ("price", "call", "fold", {"equity": 0.2}, {"equity": 0.19}, "16 outs to a nine or better"),
    ("bets_to_pay", "fold", "call", {"equity": 0.22}, END, "to pay on the end"),
    ("implied_odds", "call", "fold", {"equity": 0.17}, {"equity": 0.07}, "later bets"),
    ("long_draw", "fold", "call", {"draws": 2}, {"street": 1}, "two cards with 1 draw left"),
    (
        "free_card",
        "bet",
        "check",
        {"their_draws": (2,), "equity": 0.6},
        {"equity": 0.45},
        "free card",
    ),
    (
        "value",
        "bet",
        "check",
        END | {"equity": 0.8},
        {"equity": 0.5},
        "a bet for value",
    ),
    (
        "bluff",
        "bet",
        "check",
        END | {"cards": MISS, "equity": 0.02, "folds": [0.28]},
        {"equity": 0.4},
        "bluff: they fold 28%",
    ),
    ("lead", "bet", "check", {"equity": 0.5}, {"equity": 0.3}, "takes the lead"),
    (
        "let_them_bet",
        "check",
        "bet",
        END | {"equity": 0.9},
        {"acts_last": True},
        "check-raise",
    ),
    (
        "bad_bluff",
        "check",
        "bet",
        END | {"cards": MISS, "equity": 0.02},
        {"cards": TEN},
        "is a bluff",
    ),
    ("into_pat", "check", "bet", V_PAT, {"draws": 0}, "still drawing against a pat hand"),
    ("too_thin", "call", "raise", END | {"equity": 0.6}, {"equity": 0.45}, "too thin to raise"),
    ("behind", "call", "raise", {"equity": 0.4}, {"equity": 0.5}, "while you are behind"),
    (
        "snow",
        "2c 2d 2h 2s 7d",
        "2c 7d",
        {"cards": "2c 2d 2h 2s 7d"},
        {"cards": "2c 3d 4h 5s 7d"},
        "four deuces, which blocks",
    ),
    (
        "dead_card",
        "2c 3d 4h",
        "2c 3d 4h As",
        KEEP | {"cards": "2c 3d 4h Ks As"},
        BREAK,
        "ace is the highest",
    ),
    (
        "no_low",
        "3c 4d 5h 7s",
        "3c 4d 5h 6s 7s",
        KEEP | {"cards": "3c 4d 5h 6s 7s"},
        {"cards": "3c 4d 5h 6s 8s"},
        "the hand is a straight",
    ),
    (
        "flushes",
        "fold",
        "call",
        {"cards": "2h 3h 4h 7h Kd"},
        {"cards": "2h 3h 4h 7s Kd"},
        "any heart makes a flush",
    ),
    ("price", "fold", "call", {"equity": 0.1, "bets": 2}, {"equity": 0.2}, "facing a raise"),
    (
        "snow",
        FOUR,
        DRAW,
        KEEP,
        {"more_betting": False},
        "wins only as a bluff",
    ),
    ("keep", TEN, FOUR, KEEP | {"cards": TEN}, BREAK, "standing pat wins 60%"),
    ("too_rough", FOUR, TEN, KEEP | {"cards": TEN}, BREAK, "too rough to keep"),
    ("better_hold", FOUR, "2c 3d 4h Kd", KEEP, BREAK, "draw worse"),
    ("later_betting", TEN, FOUR, BREAK | {"cards": TEN}, KEEP, "represents a stronger hand"),
    ("outs", FOUR, "2c 3d 4h", {}, {"thrown": "", "equity": 0.6, "wrong_equity": 0.4}, "16 outs"),
    (
        "straights",
        "fold",
        "call",
        {"cards": "3c 4d 5h 6s Kd"},
        {"cards": "2c 3d 4h 7s Kd"},
        "any 2 or 7 makes a straight",
    ),
    (
        "rough_draw",
        "fold",
        "call",
        {"cards": "2c 3d 7h 9s Kd"},
        {"cards": "2c 3d 7h 8s Kd"},
        "loses when it hits",
    ),
    (
        "rough_draw",
        "fold",
        "call",
        V_PAT | {"cards": "2c 3d 7h 8s Kd"},
        {"their_range": None},
        "would still lose",
    ),
    ("sizing", "bet 2", "bet 20", END | {"equity": 0.9}, {"right": "check"}, "drives out worse"),
    ("sizing", "bet 4", "bet 1", END | {"equity": 0.9}, {"wrong": "check"}, "wins too little"),
    (
        "sizing",
        "bet 2",
        "bet 20",
        END | {"equity": 0.1, "folds": [0.4, 0.7]},
        {"right": "check"},
        "risks more than it needs to: they fold 70% of the time, and 40% to the smaller size",
    ),
    ("dead_outs", "fold", "call", {"thrown": "5c 8d"}, {"thrown": "Qc 2d"}, "2 outs, now dead"),
]


@pytest.mark.parametrize(("rule", "right", "wrong", "facts", "miss", "says"), RULES)
def test_a_reason_is_given_where_it_is_true_and_not_beside_it(
    rule, right, wrong, facts, miss, says
):
    assert says in reasons_for(case(right, wrong, **facts))[rule]
    assert rule not in reasons_for(case(**{"right": right, "wrong": wrong} | facts | miss))


def test_every_reason_has_such_a_test():
    assert {rule.__name__ for rule in (starting_hand, *DECIDING, *ADDED)} == {
        rule for rule, *_ in RULES
    }


@pytest.mark.parametrize(
    ("draws", "said"),
    [
        ((0, 0), "two pat hands"),
        ((0, 1), "two opponents, one of whom was pat"),
        ((0, 0, 2), "three opponents, two of whom were pat"),
        ((1, 1), "two opponents who both drew one"),
    ],
)
def test_the_opponents_draws_are_counted_rightly(draws, said):
    assert case("fold", "call", their_draws=draws, opponents=len(draws)).opponents == said


def test_outs_are_left_out_where_the_equity_comes_from_elsewhere():
    def told(equity):
        return case("call", "fold", "2c 3d 7h 9s Kd", **V_PAT, equity=equity).standing

    assert "no outs" in told(0.05)
    assert "outs" not in told(0.46)
