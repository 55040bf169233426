"""The fit, at simulated tables whose habits are known."""

from functools import cache

import numpy as np
import pytest

from analysis.kernels.table import CALL, FOLD, RAISE
from analysis.opponents.field import fit_field, opponents_lines
from analysis.poker.games import GAMES
from analysis.poker.replay import replay
from analysis.strategy.shipped import shipped_baseline
from analysis.strategy.simulation import SimulatedTable
from analysis.strategy.slips import SOUND, slips_from
from analysis.strategy.tendencies import USUAL, Leaning, style_with
from tests.analysis.reviews import review_of
from tests.samples import CHASE, SHOWDOWN, replayed

BADUGI = GAMES["badugi"]
BASELINE = shipped_baseline(BADUGI)
HABITS = {
    "sound": SOUND,
    "soft": slips_from(
        {(0, FOLD, CALL): 0.3, (6, FOLD, CALL): 0.5} | {(s, RAISE, CALL): 0.5 for s in (2, 4, 6)}
    ),
}


@cache
def lines_at(others, hero="sound", hands=600):
    habits = {"Hero": HABITS[hero]} | {f"P{seat}": HABITS[others] for seat in range(5)}
    dealt = SimulatedTable(game=BADUGI, habits=habits).deal(hands)
    return [line for hand in dealt for line in opponents_lines(replay(hand), "Hero", BASELINE)]


def test_the_fit_finds_a_soft_tables_habits_and_no_others():
    shares = fit_field(BASELINE, lines_at("soft")).shares
    assert shares["loose-entry"] == pytest.approx(0.3, abs=0.05)
    assert shares["paying-off"] == pytest.approx(0.5, abs=0.15)
    assert shares["passivity"] == pytest.approx(0.5, abs=0.15)
    assert max(shares["limping"], shares["tight-entry"], shares["extra-cards"]) < 0.1


def test_the_heros_own_habits_are_not_put_down_to_the_opponents():
    shares = fit_field(BASELINE, lines_at("sound", hero="soft")).shares
    assert shares["loose-entry"] < 0.02
    assert shares["passivity"] < 0.1


def test_a_few_hands_move_the_fit_less_than_many():
    styles = [fit_field(BASELINE, lines_at("soft")[:lines]).style for lines in (10, 300, None)]
    moved = [np.abs(np.subtract(style, USUAL)).sum() for style in styles]
    assert 0 < moved[0] < moved[1] < moved[2]
    assert fit_field(BASELINE, []).style == USUAL


def test_the_order_of_the_hands_makes_no_difference():
    lines = lines_at("soft")[:300]
    assert fit_field(BASELINE, lines) == fit_field(BASELINE, lines[::-1])


def test_a_line_has_the_cards_shown_down_and_not_those_shown_by_choice():
    def shown(text, *edits):
        lines = opponents_lines(replayed(text, *edits), "Hero", BASELINE)
        return [line.cards_drawn for line in lines if line.shown is not None]

    assert shown(SHOWDOWN) == [(2, 1, 1)]
    assert shown(SHOWDOWN, ("mucked [Ac 3h 6s Jd]", "mucked")) == []
    assert shown(CHASE, ("doesn't show hand", "shows [Ks Qh Jh Ts] (Badugi: 3-card)")) == []


def test_a_value_bet_is_worth_more_against_a_table_that_pays_off():
    def worth(style):
        last = review_of(replayed(SHOWDOWN), field=style, solves=False).decisions[-1]
        return -next(option.gain for option in last.options if option.action == "check")

    never, always = (style_with(paying_off=Leaning(lean, 0)) for lean in (-9, 9))
    assert worth(always) > max(worth(never) + 0.2, 0.8)
