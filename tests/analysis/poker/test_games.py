"""One battery over the whole table of games, and each game's own rule."""

import random
from fractions import Fraction

import pytest

from analysis.errors import StandpatError
from analysis.poker.cards import show_cards
from analysis.poker.games import GAMES, find_game
from analysis.poker.pots import chips, settle, shares
from analysis.poker.typed_cards import read_cards
from analysis.report.showdowns import rank_hands

VARIANTS = {
    **GAMES,
    **{f"{g.id} {o}": find_game(g.id, [o]) for g in GAMES.values() for o in g.house_options},
}
every_game = pytest.mark.parametrize("game", VARIANTS.values(), ids=list(VARIANTS))


def showdowns(game, count):
    rng = random.Random(1)
    for _ in range(count):
        deck, size = rng.sample(range(52), 52), game.cards
        hands = [tuple(deck[at * size : (at + 1) * size]) for at in range(rng.randint(2, 5))]
        yield hands, tuple(deck[52 - game.deal.board :])


@every_game
def test_every_chip_is_paid_and_neither_seats_nor_suits_nor_order_matter(game):
    for hands, board in showdowns(game, 15):
        parts = settle(game, hands, board)
        won, paid = shares(parts, len(hands)), chips(game, parts, len(hands), 101)
        assert (sum(won), sum(paid)) == (1, 101)
        assert all(abs(got - 101 * share) < 2 for got, share in zip(paid, won, strict=True))
        *others, other_board = (
            tuple(c ^ 1 for c in cards[::-1]) for cards in (*hands[::-1], board)
        )
        assert shares(settle(game, others, other_board), len(hands)) == won[::-1]
        told = rank_hands(game, [*map(show_cards, hands)], show_cards(board), None)
        assert told.shares == [float(share) for share in won]
        assert all([*told.descriptions, told.reasons])


@pytest.mark.parametrize(
    ("game", "hands", "expected"),
    [
        ("a5td", "As2s3s4s5s Ah2d3h4d6c", "1 0"),
        ("badeucey", "As2h3d4c7s 2c3h4d5s8s", "0 1"),
        ("badacey", "As2h3d4c9s 2c3h4d5s8s", "1/2 1/2"),
        ("badacey", "As2h3d4c9s Ac2d3h4s8s", "1/4 3/4"),
        ("archie", "6s6h4d3c2s 8c7d5h3sAs", "1/2 1/2"),
        ("archie", "5s5hKdQcJs 8c7d5d3sAs", "0 1"),
        ("archie", "6s6h4d3c2s 9c7d5h3sAs", "1 0"),
        ("archie", "As2h3d4c5s KsKhQd9c8s", "1 0"),
        ("archie", "5s5hKdQcJs 9c7d5d3sAs", "1 0"),
        ("archie nines", "8s8h4d3c2s 8c7d5h3sAs", "0 1"),
        ("archie all-split", "5s5hKdQcJs 9c7d5d3sAs 2c2d4hTsJh", "1/3 1/3 1/3"),
        ("duck-flush", "7s5h4d3c2s Kd9d8d5d2d", "0 1"),
        ("duck-flush", "2s2h2d3c3s Ad9d8d5dKd", "1 0"),
        ("duck-flush", "7s5h4d3c2s AsKhQdJcTs", "1 0"),
        ("badugi-hilo", "As2h3d4c KsQhJdTc", "1 0"),
        ("badugi-hilo", "5s2h3d4c KsQhJdTc AcAdAhKc", "1/2 1/2 0"),
        ("5cd", "As2h3d4c5s KsKhKd9c8s", "1 0"),
        ("razzdugi", "As2s3s4s5sKsQs 2h3d4c6sKhKdKc", "1/2 1/2"),
        ("razzdeucey", "As2h3d4c5sKsQs 2c3h4d5c7sKhKd", "1/2 1/2"),
        ("27razz", "2s3h4d5c6sKsQs 2c3d4h5s8sKhKd", "0 1"),
        ("super-stud", "AsAh3d4c9sKsQs 2c2d2h5s8sKhJd", "0 1"),
        ("super-stud-8", "As2s3d4c8hKdQs 2c2d2h5s9sKhJd", "1/2 1/2"),
        ("super-stud-8", "As2s3d4c9hKdQs 2c2d2h5s9sKhJd", "0 1"),
    ],
)
def test_a_games_own_rule(game, hands, expected):
    parts = settle(VARIANTS[game], read_cards(hands.split()))
    assert shares(parts, len(hands.split())) == [*map(Fraction, expected.split())]


@pytest.mark.parametrize(
    ("game", "second", "first_wins_the_hand_half"),
    [
        ("drawmaha", "2c2d5s8sJd", False),
        ("drawmaha-td", "2c3d5s8sJd", True),
        ("drawmaha-27", "2c3d5s8sJd", False),
        ("drawmaha-a5", "2c2d5s8sJd", True),
        ("drawmaha-badugi", "2c2d5s8sJs", True),
        ("drawmaha-hidugi", "KsQdJcTh2c", False),
        ("drawmaha-49", "TsTdTc9s9d", False),
        ("drawmaha-zero", "KsQdJcJsAc", False),
        # 21 with three cards, against 21 with all five.
        ("drawmaha-21", "Ts9d2c8s8d", True),
    ],
)
def test_drawmaha_is_half_the_hand_and_half_omaha(game, second, first_wins_the_hand_half):
    # The first hand has 21 points, and the only flush: the board's three hearts and its own two.
    *hands, board = read_cards(["AhKh4c7d9c", second, "2h6hQh3s5c"])
    won = shares(settle(GAMES[game], hands, board), 2)
    assert won == ([1, 0] if first_wins_the_hand_half else [0.5, 0.5])


def test_omaha_takes_exactly_two_from_the_hand():
    told = rank_hands(GAMES["drawmaha"], ["AhKs4c7d9s", "2c2d5s8sJd"], "3h6hQhTh9h", None)
    assert "Omaha high: a pair, 9-9" in told.descriptions[0]


@pytest.mark.parametrize(("game", "paid"), [("razzdugi", [50, 51]), ("badacey", [51, 50])])
def test_the_odd_chip_goes_left_of_the_button_unless_the_game_says_otherwise(game, paid):
    # The first hand has the badugi and the second the A-5 low.
    hands = [hand[: GAMES[game].cards] for hand in read_cards(["2h3d4c6sKhKdKc", "As2s3s4s5sJsQs"])]
    assert chips(GAMES[game], settle(GAMES[game], hands), 2, 101) == paid


def test_a_game_is_found_by_either_spelling_and_a_wrong_option_is_named():
    assert find_game("Dramaha-27") is GAMES["drawmaha-27"]
    with pytest.raises(StandpatError, match="nines and all-split"):
        find_game("archie", ["tens"])
