import random
from collections import Counter

import pytest

from analysis.engine.simulation import SimulatedTable
from analysis.engine.styles import USUAL
from analysis.opponents.read import Read
from analysis.poker.hand import Move
from analysis.poker.rake import Rake
from analysis.poker.replay import replay
from analysis.results.hand_review import HeroHand, review_hands
from analysis.review.decision import Play
from analysis.strategy.planted_habits import SOUND
from tests.analysis.kernels.test_table import wild_hands
from tests.analysis.reviews import always_calls, find, review, review_of
from tests.games import the_main_games
from tests.samples import (
    CHASE,
    IMPOSSIBLE_REDEAL,
    PAT_ALL_THE_WAY,
    ROOT,
    SHOWDOWN,
    SIDE_POTS,
    UNPRICED,
    WALK,
    replayed,
)


@pytest.mark.parametrize(("text", "least"), [(CHASE, 0.3), (PAT_ALL_THE_WAY, 0.5)], ids=["1", "0"])
def test_calling_to_draw_two_at_the_last_draw_is_a_chase(text, least):
    call = find(review(text, rake=Rake(0.05, 100)), 2, "bet")
    assert (call.action, call.best_action, call.leak) == ("call", "fold", "chasing")
    assert (call.pot, call.to_call, call.verdict) == (4.25, 1, "mistake")
    assert least < call.loss < 1


def test_folding_junk_and_keeping_a_seven_are_good():
    assert [d.verdict for d in review(WALK).decisions] == ["good"]
    assert find(review(SHOWDOWN), 2, "draw").verdict == "good"


def test_folding_a_premium_hand_is_tight_entry():
    fold = find(review(WALK, ("Ks Qs Js 9h", "As 2h 3d 5c")), 0, "bet")
    assert (fold.best_action, fold.verdict, fold.leak) == ("raise", "blunder", "tight-entry")


def test_breaking_a_seven_is_over_drawing():
    broke = ("stands pat on [As 2h 5d 7c]", "discards 1 card [7c]\nDealt to Hero [As 2h 5d] [6c]")
    draw = find(review(SHOWDOWN, broke, ("[7c As 2h 5d]", "[6c As 2h 5d]")), 2, "draw")
    # It came out better, and is a blunder all the same.
    assert (draw.action, draw.best_action) == ("draw 1, keep As 2h 5d", "pat")
    assert (draw.verdict, draw.leak) == ("blunder", "over-drawing")


def test_keeping_a_clashing_suit_is_a_wrong_hold():
    edits = [
        ("[Qd Qc]\nDealt to Hero [3c 8d]", "[8d Qd]\nDealt to Hero [3c 4c]"),
        ("[3c 8d Qd Qc]", "[3c 8d Qd 4c]"),
        ("[3c 8d]", "[3c 4c]"),
    ]
    draw = find(review(CHASE, *edits), 0, "draw")
    assert "wrong-hold" in {c.leak for c in draw.charges if c.took and c.cost > 0}


def test_either_card_of_a_pair_is_the_same_hold():
    def first_draw(thrown, kept):
        edits = [("8h Kd]", "8h 8s]"), ("[Kd]", f"[{thrown}]"), ("6d 8h]", f"6d {kept}]")]
        edits += [("8h 4s", f"{kept} 4s")]
        return find(review(SIDE_POTS, *edits), 0, "draw")

    for draw in (first_draw("8s", "8h"), first_draw("8h", "8s")):
        assert not any(charge.took for charge in draw.charges if charge.leak == "wrong-hold")
        assert sum(option.action.startswith("draw 1") for option in draw.options) == 1


def test_later_cards_and_the_opponents_hand_change_no_earlier_verdict():
    other_future = review(
        SHOWDOWN,
        ("[As 2h 5d] [7c]", "[As 2h 5d] [Qc]"),
        ("As 2h 5d 7c", "As 2h 5d Qc"),
        ("7c As 2h 5d", "Qc As 2h 5d"),
        ("Ac 3h 6s Jd", "Kc Kh Ks Jd"),
    ).decisions
    decisions = review(SHOWDOWN).decisions
    assert [d.street for d in decisions[:4]] == [0, 0, 1, 1]
    assert other_future[:4] == decisions[:4]
    assert other_future[4] != decisions[4]


def test_rake_makes_a_hand_worth_less():
    def worth(rake):
        return find(review(WALK, ("Ks Qs Js 9h", "As 2h 3d 5c"), rake=rake), 0, "bet").loss

    assert worth(Rake(0.2, 0)) < worth(Rake()) - 0.3


@pytest.mark.parametrize(
    ("text", "edits", "reason"),
    [
        (IMPOSSIBLE_REDEAL, [], "cards unknown"),
        (UNPRICED, [], "no baseline for no limit"),
    ],
    ids=["impossible redeal", "no limit"],
)
def test_what_cannot_be_judged_says_why(text, edits, reason):
    reviewed = review(text, *edits)
    assert reason in reviewed.reason
    assert {(d.verdict, d.loss, d.charges) for d in reviewed.decisions} == {("unjudged", None, ())}


def test_a_fold_by_the_clock_is_not_the_players_mistake():
    edits = ("Ks Qs Js 9h", "As 2h 3d 5c"), ("Hero: folds", "Hero has timed out\nHero: folds")
    [fold] = review(WALK, *edits).decisions
    assert (fold.verdict, "timed out" in fold.reason) == ("unjudged", True)


@the_main_games
def test_wild_hands_with_all_ins_and_reshuffles_are_followed_to_the_end(game):
    reasons = Counter()
    for hand, _ in wild_hands(game, 60):
        for decision in review_of(replay(hand), "P0", Rake(0.05, 100)).decisions:
            reasons[decision.reason] += 1
            # A far-off draw that the baseline makes under one time in a hundred is not listed.
            if not decision.reason:
                assert sum(o.baseline_share for o in decision.options) == pytest.approx(1, abs=0.04)
    assert [*reasons] == [None]


def test_the_play_goes_on_being_priced_after_the_room_folds_an_all_in_player():
    text = (ROOT / "tests/ingest/rooms/dialects/allin-absent-folds.txt").read_text("utf-8")
    decisions = review_of(replayed(text), "wren77").decisions
    assert [(d.street, d.kind, d.reason) for d in decisions] == [
        (0, "bet", None),
        (0, "draw", None),
        (1, "bet", None),
    ]
    as_absent = replayed(
        text, (" [Kh]\nDealt to wren77 [Ac 3d 6h] [8s]", ""), ("to wren77 [", "to finchy [")
    )
    [fold] = review_of(as_absent, "finchy").decisions
    assert fold.reason.startswith("the room acted")


FIELD = Read(tuple(USUAL.tolist()))


def with_other_cards(hand, step, rng):
    """Every card that the hero has not seen by that step becomes another such card."""
    seen = set(hand.dealt["Hero"])
    seen.update(*(a.received or () for a in hand.actions[:step] if a.player == "Hero"))
    unseen = sorted(set(range(52)) - seen)
    other = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))

    def swap(cards):
        return cards and tuple(other.get(card, card) for card in cards)

    return hand._replace(
        dealt={player: swap(cards) for player, cards in hand.dealt.items()},
        shown={player: swap(cards) for player, cards in hand.shown.items()},
        actions=tuple(
            a._replace(thrown=swap(a.thrown), kept=swap(a.kept), received=swap(a.received))
            for a in hand.actions
        ),
    )


def verdicts(hand):
    reviewed = review_of(replay(hand), "Hero", Rake(0.05, 100), read=FIELD)
    # The snow label alone looks ahead, to whether the hero went on to bet.
    return [decision._replace(snow=False) for decision in reviewed.decisions]


@the_main_games
def test_later_cards_and_the_opponents_cards_change_no_verdict(game):
    rng, later_changed, showdowns = random.Random(1), 0, 0
    table = SimulatedTable(game=game, habits={"Hero": SOUND, "A": SOUND, "B": SOUND})
    for hand in table.deal(60):
        made = verdicts(hand)
        if not made or any(action.move is Move.RESHUFFLE for action in hand.actions):
            continue
        kept = rng.randint(1, len(made))
        again = verdicts(with_other_cards(hand, made[kept - 1].step, rng))
        assert again[:kept] == made[:kept]
        later_changed += again != made
        showdowns += bool(hand.shown)
    assert min(later_changed, showdowns) >= 10


def test_a_hand_is_reviewed_by_the_baseline_that_it_is_given():
    shipped = find(review(SHOWDOWN), 3, "bet")
    other = find(review_hands(always_calls(), [HeroHand(replayed(SHOWDOWN), "Hero")])[0], 3, "bet")
    usual = [max(decision.usual, key=lambda each: each[1])[0] for decision in (shipped, other)]
    assert usual == [Play(Move.BET), Play(Move.CHECK)]
