"""The fit, at simulated tables whose habits are known."""

from functools import cache

import numpy as np
import pytest

from analysis.kernels.table import CALL, FOLD, RAISE
from analysis.opponents.evidence import Evidence, opponents_lines
from analysis.opponents.fitting import fit_style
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
    hands = (opponents_lines(replay(hand), "Hero", BASELINE) for hand in dealt)
    return [line for lines in hands for line in lines.values()]


def shares_in(lines):
    return {name: found.share for name, found in fit_style(BASELINE, lines).shares.items()}


def test_the_slopes_are_those_of_the_likelihood():
    evidence, usual = Evidence(BASELINE, lines_at("soft")[:400]), np.array(USUAL, float)
    steps = 1e-5 * np.eye(usual.size).reshape(-1, *usual.shape)
    heights = [[evidence.score(usual + way * s).log_likelihood for way in (1, -1)] for s in steps]
    assert evidence.score(usual).slopes == pytest.approx(
        np.subtract(*np.array(heights).T) / 2e-5, abs=0.01
    )


def test_an_interval_holds_the_true_share_and_narrows_with_more_hands():
    few, many = (
        fit_style(BASELINE, lines_at("soft")[:n]).shares["loose-entry"] for n in (60, None)
    )
    assert few.low < many.low < 0.3 < many.high < few.high


def test_an_opponent_is_held_near_the_prior_that_is_given():
    lines, wild = lines_at("soft")[:5], style_with({"wild-draws": (0, 0)})
    assert (
        fit_style(BASELINE, lines, wild).style[-1][0] > fit_style(BASELINE, lines).style[-1][0] + 2
    )


def test_the_fit_finds_a_soft_tables_habits_and_no_others():
    shares = shares_in(lines_at("soft"))
    assert shares["loose-entry"] == pytest.approx(0.3, abs=0.05)
    assert shares["paying-off"] == pytest.approx(0.5, abs=0.15)
    assert shares["passivity"] == pytest.approx(0.5, abs=0.15)
    assert max(shares["limping"], shares["tight-entry"], shares["extra-cards"]) < 0.1


def test_a_few_hands_move_the_fit_less_than_many():
    styles = [fit_style(BASELINE, lines_at("soft")[:lines]).style for lines in (10, 300, None)]
    moved = [np.abs(np.subtract(style, USUAL)).sum() for style in styles]
    assert 0 < moved[0] < moved[1] < moved[2]
    assert fit_style(BASELINE, []).style == USUAL


def test_the_order_of_the_hands_makes_no_difference():
    lines = lines_at("soft")[:300]
    assert fit_style(BASELINE, lines) == fit_style(BASELINE, lines[::-1])


def test_a_line_has_the_cards_shown_down_and_not_those_shown_by_choice():
    def shown(text, *edits):
        lines = opponents_lines(replayed(text, *edits), "Hero", BASELINE)
        return [line.cards_drawn for line in lines.values() if line.shown >= 0]

    assert shown(SHOWDOWN) == [(2, 1, 1)]
    assert shown(SHOWDOWN, ("mucked [Ac 3h 6s Jd]", "mucked")) == []
    assert shown(CHASE, ("doesn't show hand", "shows [Ks Qh Jh Ts] (Badugi: 3-card)")) == []


def test_a_value_bet_is_worth_more_against_a_table_that_pays_off():
    def worth(style):
        last = review_of(replayed(SHOWDOWN), field=style, solves=False).decisions[-1]
        return -next(option.read_gain for option in last.options if option.action == "check")

    never, always = (style_with({"paying-off": Leaning(lean, 0)}) for lean in (-9, 9))
    assert worth(always) > max(worth(never) + 0.2, 0.8)
