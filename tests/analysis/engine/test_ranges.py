from dataclasses import replace

import numpy as np
import pytest

from analysis.engine.ranges import dealt_range, equity_keeping
from analysis.engine.shipped import shipped_committee
from analysis.engine.styles import USUAL
from analysis.kernels.shapes import all_catches, shapes_of
from analysis.kernels.table import CALL, RAISE, Choice, act, blinds_table, chips_for, give
from analysis.poker.cards import parse_cards, to_mask
from analysis.poker.games import GAMES, TRIPLE_DRAW
from tests.analysis.engine.test_deals import MINE, STEP, raising_by_strength

BADUGI, BUTTON = GAMES["badugi"], 1


def after(options, committee=None, style=()):
    """Heads-up, from the big blind's seat: the table, and the button's range."""
    table = blinds_table(TRIPLE_DRAW, [1000] * 2)
    held = dealt_range(committee or shipped_committee(BADUGI), 3_000, MINE, style)
    for option in options:
        held = held.after(table, Choice(option)) if table.turn == BUTTON else held
        act(table, option, chips_for(table, option))
    return table, held


def badugis(options, **more):
    _, held = after(options, **more)
    return held.weights @ (held.committee.cards.place[shapes_of(held.cards)] < 715)


def test_a_raisers_range_is_the_one_that_bayes_rule_gives():
    committee = raising_by_strength()
    cards, (best, worst) = committee.cards, committee.cards.steps[0, STEP : STEP + 2]
    places = cards.place[shapes_of(all_catches(4, MINE))].astype(float)
    odds = np.exp(5 * np.clip((worst - places) / (worst - best), 0, 1) - 2)
    _, held = after([RAISE], committee)
    assert held.weights @ (cards.place[shapes_of(held.cards)] < worst) == pytest.approx(
        np.average(places < worst, weights=odds / (odds + 2)), abs=0.015
    )


def test_a_one_card_draw_hits_one_time_in_five():
    assert badugis([RAISE, CALL, 1, 1]) == pytest.approx(10 / 48, abs=0.03)


def test_a_raise_after_the_draw_makes_the_range_stronger_and_a_passive_players_more_so():
    called, raised = ([RAISE, CALL, 1, 1, RAISE, last] for last in (CALL, RAISE))
    assert badugis(raised, style=tuple(USUAL)) > badugis(raised) > badugis(called) + 0.2


def test_no_range_holds_a_card_that_the_player_has_seen_or_that_it_threw():
    later = to_mask(parse_cards("4c5c"))
    held = after([RAISE, CALL, 1, 2, CALL, CALL, 1, 1])[1].clear_of(MINE | later)
    assert not ((held.cards | held.thrown) & (MINE | later)).any()
    assert not (held.cards & held.thrown).any()
    assert {*np.bitwise_count(held.cards)} == {4}
    assert {*np.bitwise_count(held.thrown)} == {3}
    assert held.weights.sum() == pytest.approx(1)


def test_a_line_that_the_baseline_never_takes_still_has_a_range():
    _, held = after([RAISE, CALL, 1, 0, CALL, RAISE, CALL, 1, 4])
    assert {*np.bitwise_count(held.thrown)} == {4}
    assert badugis([RAISE, RAISE, RAISE, CALL, *[1, 0, CALL, CALL] * 3]) > 0.1


def test_a_player_who_limp_reraises_and_stands_pat_is_read_as_made():
    assert badugis([CALL, RAISE, RAISE, CALL, *[1, 0, CALL, RAISE, CALL] * 3]) > 0.75


def test_a_raising_war_leaves_many_different_hands():
    _, held = after([RAISE, CALL, 1, 1, CALL, RAISE, CALL, 1, 1, RAISE, RAISE, RAISE, RAISE])
    assert 1 / (held.weights**2).sum() > 100


def test_the_equity_of_a_last_draw_against_one_known_hand_is_its_outs():
    table, held = after([RAISE, CALL, *[1, 0, CALL, CALL] * 2])
    give(table, 0, MINE)
    nine = np.array([to_mask(parse_cards("9s8h7d6c"))])
    known = replace(held, cards=nine, thrown=0 * nine, weights=np.ones(1))
    # The clubs from the four to the nine, but for the six.
    found = equity_keeping(table, to_mask(parse_cards("As2h3d")), {BUTTON: known})
    assert found == pytest.approx(5 / 44, abs=0.01)
