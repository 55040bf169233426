import numpy as np
import pytest

from analysis.kernels.shapes import all_hands, shapes_of
from analysis.kernels.table import (
    CALL,
    DRAWING,
    RAISE,
    announce_draw,
    bet,
    blinds_table,
    chips_for,
    give,
)
from analysis.opponents.ranges import deals_of, no_clues, observe, sample_range
from analysis.poker.cards import from_mask, parse_cards, to_mask
from analysis.poker.games import GAMES
from analysis.strategy.shipped import shipped_baseline
from analysis.strategy.tendencies import USUAL, slips_of

BADUGI = GAMES["badugi"]
HERO, VILLAIN = 0, 1
FIELD = slips_of(USUAL)


def after(options, cards="As2h3dKd", stacks=(1000, 1000), game=BADUGI):
    """Heads-up, with the hero in the big blind: the table and the clues after those options."""
    table, clues = blinds_table(game.deal, stacks), no_clues()
    give(table, HERO, to_mask(parse_cards(cards)))
    clues.dead[:] = table.cards[HERO]
    for option in options:
        if table.turn == VILLAIN:
            observe(shipped_baseline(game), table, FIELD, option, clues)
        if table.phase == DRAWING:
            announce_draw(table, option)
        else:
            bet(table, option, chips_for(table, option))
    return table, clues


def villains_range(options):
    _, clues = after(options)
    out = np.zeros((2_000, 2), np.int64)
    assert sample_range(
        shipped_baseline(BADUGI), deals_of(shipped_baseline(BADUGI)), clues, VILLAIN, out, 5
    )
    return out


def badugis(hands):
    return np.mean([BADUGI.ranking.value(from_mask(hand))[0] == -4 for hand in hands[:, 0]])


def test_a_pat_range_is_the_one_that_enumeration_gives():
    pat = [RAISE, CALL, 1, 0]
    (table, clues), baseline = after(pat), shipped_baseline(BADUGI)
    hands = all_hands(4)
    shapes = shapes_of(hands[hands & table.cards[HERO] == 0])
    weights = clues.likelihood[VILLAIN, 0, baseline.bucket[shapes, 0]]
    exact = np.average(baseline.place[shapes] < 715, weights=weights)
    assert exact > 0.5
    assert badugis(villains_range(pat)) == pytest.approx(exact, abs=0.03)


def test_a_one_card_draw_hits_one_time_in_five():
    assert badugis(villains_range([RAISE, CALL, 1, 1])) == pytest.approx(10 / 48, abs=0.03)


def test_a_raise_after_the_draw_makes_the_range_stronger():
    called, raised = (villains_range([RAISE, CALL, 1, 1, RAISE, last]) for last in (CALL, RAISE))
    assert badugis(raised) > badugis(called) + 0.2


def test_no_range_holds_a_card_that_the_hero_has_seen_or_that_it_threw():
    hands = villains_range([RAISE, CALL, 1, 2, CALL, CALL, 1, 1])
    assert not (hands & to_mask(parse_cards("As2h3dKd"))).any()
    assert not (hands[:, 0] & hands[:, 1]).any()
    assert {(len(from_mask(held)), len(from_mask(thrown))) for held, thrown in hands} == {(4, 3)}


def test_a_line_that_the_baseline_never_takes_still_has_a_range():
    hands = villains_range([RAISE, CALL, 1, 0, CALL, RAISE, CALL, 1, 4])
    assert {len(from_mask(thrown)) for thrown in hands[:, 1]} == {4}


def test_a_pat_hand_that_caps_and_then_checks_down_still_has_a_range():
    checked_down = [RAISE, RAISE, RAISE, CALL, *[1, 0, CALL, CALL] * 3]
    assert badugis(villains_range(checked_down)) > 0.1
