"""Ranking and equity, beside pokerkit and the Rust package poker-equity, each on one core."""

from functools import partial

import numpy as np
import poker_equity
import pokerkit
import pytest

from analysis.kernels.ranking_tables import ranking_table
from analysis.kernels.shapes import all_hands
from analysis.poker.cards import from_mask, show_cards
from analysis.poker.games import GAMES
from analysis.report.calculations import hand_equity
from tests.benchmarks.figures import TIMING_ROOM, Figure, around, at_least, at_most, check
from tests.benchmarks.test_speed import timed

THEIRS = {"badugi": "badugi", "27td": "deuce_seven", "5cd": "five_card_draw"}


def rate(work, hands):
    return hands / min(timed(work)[1] for _ in range(3))


def as_text(hands):
    return [show_cards(from_mask(hand)).replace(" ", "") for hand in hands.tolist()]


@pytest.mark.parametrize(
    ("game_id", "reached"), [("badugi", (8_700, 44, 21)), ("27td", (7_800, 33, 9))]
)
def test_ranking_in_batches(game_id, reached):
    """poker-equity's batches take text, so its own dealing of showdowns is timed as well."""
    game, rng = GAMES[game_id], np.random.default_rng(0)
    hands, table = (
        rng.choice(all_hands(game.cards), 2_000_000),
        ranking_table(game.ranking, game.cards),
    )
    texts, badugis = as_text(hands[:200_000]), as_text(rng.choice(all_hands(4), 3_000))
    ours = rate(lambda: table.of(hands), len(hands))
    slow = rate(lambda: [pokerkit.BadugiHand.from_game(text) for text in badugis], len(badugis))
    batch = rate(lambda: poker_equity.score_batch(THEIRS[game_id], texts), len(texts))
    dealt = rate(
        lambda: poker_equity.chunk_from_text(
            THEIRS[game_id], ["2c3d4h", "2d3h5s"], samples=10**6, threads=1
        ),
        2 * 10**6,
    )
    # Ours waits on memory, so a busy neighbour slows it more than it does the others.
    others = {"pokerkit's badugi": slow, "poker-equity's batches": batch, "its showdowns": dealt}
    check(
        f"{game_id}, ranking",
        Figure("million hands a second", ours / 1e6, None),
        *(
            Figure(f"times {name}", ours / others[name], at_least(was / 2))
            for name, was in zip(others, reached, strict=True)
        ),
    )
    theirs = np.array(poker_equity.score_batch(THEIRS[game_id], texts))
    in_order = [np.unique(s, return_inverse=True)[1] for s in (theirs, table.of(hands[:200_000]))]
    assert np.array_equal(*in_order)


@pytest.mark.parametrize(
    ("game_id", "hands", "dead"),
    [
        ("27td", ["7c5d4h2s", "8d6c5h2c"], "Kc"),
        ("27td", ["7c3d2s", "9d8c5h3c2c", "8h4s3h2h"], ""),
        ("badugi", ["Ac2d3h", "2c5d6s"], ""),
        ("badugi", ["Ac2d", "3c4d5h", "KsQhJdTc"], "9s"),
        ("5cd", ["AcAd", "KhQh9h4h"], "2c3d"),
    ],
)
def test_one_draw_equity_agrees(game_id, hands, dead):
    ours = hand_equity(GAMES[game_id], hands, 1, dead, 0)
    theirs = poker_equity.exact_from_text(THEIRS[game_id], hands, "", dead)["players"]
    assert ours.exact
    assert ours.equity == pytest.approx([player["equity"] for player in theirs], abs=1e-9)


@pytest.mark.parametrize(
    ("game_id", "hands"),
    [
        ("27td", ["7542", "8652"]),
        ("27td", ["237", "2458"]),
        ("27td", ["one card to a seven", "pat 9 or better"]),
        ("badugi", ["A23", "A4"]),
        ("badeucey", ["2347", "235"]),
    ],
)
def test_three_draws_heads_up(game_id, hands):
    equity = partial(hand_equity, GAMES[game_id], hands, 3, "", 0)
    words = "one two three " * 1_000_000
    found = equity()
    seconds, split = (min(timed(work)[1] for _ in range(3)) for work in (equity, words.split))
    check(
        f"{game_id} {hands}, three draws",
        Figure("error", found.error, at_most(0.001), at_most(0.001), ".2%"),
        Figure("seconds", seconds, None, form=".2f"),
        Figure("times splitting 3 million words", seconds / split, at_most(TIMING_ROOM * 1.0)),
    )


@pytest.mark.parametrize(
    ("game_id", "hands", "draws", "reached", "published"),
    [
        ("badugi", ["A23", "256"], 1, 0.807, 0.81),
        ("badugi", ["A23", "256"], 2, 0.688, 0.69),
        ("27td", ["97542", "8652"], 2, 0.585, 0.57),
        ("27td", ["7542", "8652"], 2, 0.561, 0.56),
    ],
)
def test_the_published_approximate_equities(game_id, hands, draws, reached, published):
    ours = hand_equity(GAMES[game_id], hands, draws, "", 0).equity[0]
    check(
        f"{game_id} {hands}, {draws} to come, published as {published:.0%}",
        Figure("equity", ours, around(reached, 0.002), form=".1%"),
    )
