from analysis.results.hand_review import HeroHand, review_hands
from analysis.results.selection import Selection
from ingest.pipeline.reviewing import review_due
from ingest.store.queries.leaks import leak_report
from tests.samples import BADEUCEY, CHASE, DRAWN_TWICE, SINGLE_DRAW, changed, imported, replayed

POT_LIMIT = changed(CHASE, ("Badugi Limit ($0.50/$1.00", "Badugi Pot Limit ($0.25/$0.50"))


def decisions_in(text, *edits):
    return review_hands(None, [HeroHand(replayed(text, *edits), "Hero")])[0].decisions


def test_a_draw_is_set_beside_the_best_of_its_size():
    _, draw, _ = decisions_in(SINGLE_DRAW)
    # 2358 needs a 4, 6, 7 or 9: 16 of 47.
    assert draw.explanation == (
        "Not priced. This draw makes a nine or better 34.0% of the time. "
        "No hold of that size does better."
    )
    _, worse, _ = decisions_in(
        SINGLE_DRAW,
        ("1 card [Kd]", "1 card [8s]"),
        ("5h 8s] [", "5h Kd] ["),
        ("5h 8s 6c", "5h Kd 6c"),
    )
    assert (worse.action, worse.verdict, worse.loss) == (
        "draw 1, keep 2c 3d 5h Kd",
        "unjudged",
        None,
    )
    assert "0.0% of the time. Keeping 2c 3d 5h 8s makes it 34.0%" in worse.explanation


def test_a_draw_that_cannot_make_a_good_hand_has_the_odds_of_what_it_can():
    _, draw, _ = decisions_in(SINGLE_DRAW, ("8s", "Ts"))
    # A 4, 6, 7, 8 or 9: 20 of 47.
    assert "makes tens or better 42.6% of the time" in draw.explanation


def test_a_call_for_less_is_priced_against_the_pot_that_it_can_win():
    _, call, _ = decisions_in(DRAWN_TWICE)
    assert (call.to_call, call.pot) == (235 / 20, 365 / 20)
    assert call.explanation == (
        "Not priced. The call needs 39% of the pot. Keeping 2s 4c 6d 7d has 16 outs of 47 to a "
        "nine or better: 34.0% at the next draw, with 1 draw to come."
    )


def test_discards_are_dead_and_later_cards_are_not_known():
    decisions = decisions_in(POT_LIMIT)
    draws = [d.explanation.split("%")[0][-3:] for d in decisions if d.kind == "draw"]
    # A heart and a spade of two new ranks: 11 * 10 catches, of 48, 46 and 44 cards.
    assert draws == [f"{110 / (n * (n - 1) / 2):.1%}"[-4:-1] for n in (48, 46, 44)]
    assert decisions_in(POT_LIMIT, ("Tc 9d", "Ah 2s"))[:8] == decisions[:8]


def test_a_split_game_is_not_told_by_one_half():
    decisions = decisions_in(BADEUCEY, ("Limit Badeucey", "Limit Archie"))
    assert {(decision.verdict, decision.explanation) for decision in decisions} == {
        ("unjudged", None)
    }


def test_such_hands_stay_out_of_the_costs(database):
    imported(database, changed(POT_LIMIT, ("Badugi Pot", "Badugi Hi/Lo Pot")))
    review_due(database)
    report = leak_report(database, Selection("Hero"))
    assert (report.hands, report.unjudged_hands) == (0, 1)
    assert not any(leak.opportunities for leak in report.leaks)
