import random
from collections import Counter
from functools import cache, partial
from itertools import combinations

import numpy as np
import pokerkit
import pytest

from analysis.engine.shipped import shipped_committee
from analysis.kernels.shapes import shapes_of
from analysis.poker.cards import parse_cards, show_cards
from analysis.poker.games import GAMES
from analysis.poker.rankings import ACE_FIVE, BADUGI, DEUCE_SEVEN, HIGH

DECK = [(rank, suit) for rank in range(2, 15) for suit in range(4)]


def obvious_badugi(hand):
    playable = []
    for size in range(1, 5):
        for cards in combinations(hand, size):
            if all(a[0] != b[0] and a[1] != b[1] for a, b in combinations(cards, 2)):
                ranks = sorted((1 if rank == 14 else rank for rank, _ in cards), reverse=True)
                playable.append((4 - size, tuple(ranks)))
    return min(playable)


def obvious_deuce_seven(hand):
    ranks = [rank for rank, _ in hand]
    groups = sorted([(ranks.count(rank), rank) for rank in set(ranks)], reverse=True)
    sizes = [size for size, _ in groups]
    flush = all(suit == hand[0][1] for _, suit in hand)
    straight = len(groups) == 5 and max(ranks) - min(ranks) == 4
    worst_first = [
        straight and flush,
        sizes == [4, 1],
        sizes == [3, 2],
        flush,
        straight,
        sizes == [3, 1, 1],
        sizes == [2, 2, 1],
        sizes == [2, 1, 1, 1],
        True,
    ]
    return 8 - worst_first.index(True), tuple(groups)


def places(values):
    """Each value's place among the distinct values, best first."""
    first_seen = {}
    numbers = np.fromiter((first_seen.setdefault(v, len(first_seen)) for v in values), np.int64)
    place = {value: at for at, value in enumerate(sorted(first_seen))}
    return np.array([place[value] for value in first_seen])[numbers]


@pytest.mark.parametrize(
    ("game_id", "obvious", "hands", "distinct"),
    [
        ("badugi", obvious_badugi, 270_725, 1_092),
        pytest.param("27td", obvious_deuce_seven, 2_598_960, 7_462, marks=pytest.mark.long),
    ],
)
def test_every_hand_ranks_as_the_obvious_version_says(game_id, obvious, hands, distinct):
    game = GAMES[game_id]
    expected = places(map(obvious, combinations(DECK, game.cards)))
    assert (len(expected), expected.max() + 1) == (hands, distinct)

    ours = places(map(game.ranking.value, combinations(range(52), game.cards)))
    assert np.array_equal(ours, expected)

    masks = np.fromiter(map(sum, combinations([1 << c for c in range(52)], game.cards)), np.int64)
    assert np.array_equal(shipped_committee(game).cards.place[shapes_of(masks)], expected)


def test_badugi_hands_by_cards_that_play():
    sizes = Counter(-BADUGI.value(hand)[0] for hand in combinations(range(52), 4))
    assert sizes == {4: 17_160, 3: 154_440, 2: 96_252, 1: 2_873}


@pytest.mark.parametrize(
    ("game_id", "side", "oracle"),
    [
        ("badugi", 0, pokerkit.BadugiHand),
        ("27td", 0, pokerkit.StandardLowHand),
        ("a5td", 0, pokerkit.RegularLowHand),
        ("5cd", 0, pokerkit.StandardHighHand),
        ("badacey", 1, pokerkit.BadugiHand),
        ("badeucey", 1, pokerkit.StandardBadugiHand),
        ("drawmaha", 1, pokerkit.OmahaHoldemHand),
        ("27razz", 0, pokerkit.StandardLowHand),
    ],
)
def test_a_sample_ranks_as_pokerkit_says(game_id, side, oracle):
    game, rng = GAMES[game_id], random.Random(1)
    board = parse_cards("Ah 2h 5s Th Tc") if game.deal.board else ()
    deck = [card for card in range(52) if card not in board]
    hands = [tuple(rng.sample(deck, game.cards)) for _ in range(3_000 if game.only_draws else 200)]
    value = cache(partial(game.sides[side].value, board=board))
    hands.sort(key=value)
    theirs = [oracle.from_game(show_cards(hand), show_cards(board)) for hand in hands]
    for at in range(len(hands) - 1):
        if value(hands[at]) == value(hands[at + 1]):
            assert theirs[at] == theirs[at + 1], show_cards(hands[at])
        else:
            assert theirs[at] > theirs[at + 1], show_cards(hands[at])


@pytest.mark.parametrize(
    ("ranking", "winner", "loser"),
    [
        (BADUGI, "KsQhJdTc", "As2h3d3c"),
        (BADUGI, "Ad2c3h6h", "Ac3d4h5h"),
        (BADUGI, "7s4h2d2c", "7h5dAcAs"),
        (BADUGI, "2d4c7h8s", "Ad3c5hTs"),
        (BADUGI, "2c3d5s9h", "Ac2h4c6s"),
        (BADUGI, "As4cTsTd", "Ac2hThTc"),
        (BADUGI, "8c5d3hAs", "8d6h2sAc"),
        (DEUCE_SEVEN, "7h5d4c3s2h", "7s6d4h3c2d"),
        (DEUCE_SEVEN, "8h7d6c5s3h", "9h5d4c3s2d"),
        (DEUCE_SEVEN, "KhQdJcTs8h", "7h6d5c4s3d"),
        (DEUCE_SEVEN, "KhQdJc9s8h", "Ah5d4c3s2h"),
        (DEUCE_SEVEN, "Ah5d4c3s2h", "2c2d5s4h3d"),
        (DEUCE_SEVEN, "2h2d5s4c3d", "6h5d4h3s2s"),
    ],
)
def test_known_showdowns(ranking, winner, loser):
    assert ranking.value(parse_cards(winner)) < ranking.value(parse_cards(loser))


def test_unused_cards_break_no_tie():
    assert BADUGI.value(parse_cards("3s2hAd7s")) == BADUGI.value(parse_cards("3h3c2dAs"))


def test_the_best_and_worst_badugi_hands():
    low_cards = [card for card in range(52) if card >> 2 in (12, 0, 1, 2, 3, 4, 11)]
    values = sorted({BADUGI.value(hand) for hand in combinations(low_cards, 4)})
    best = [BADUGI.name_value(value).removesuffix(" badugi") for value in values[:6]]
    assert best == ["4-3-2-A", "5-3-2-A", "5-4-2-A", "5-4-3-A", "5-4-3-2", "6-3-2-A"]
    assert values[-1] == BADUGI.value(parse_cards("KsKhKdKc"))


@pytest.mark.parametrize(
    ("ranking", "cards", "name"),
    [
        (BADUGI, "As2sAh3d", "3-card 3-2-A"),
        (DEUCE_SEVEN, "Ah5d4c3s2h", "A-5-4-3-2 low"),
        (DEUCE_SEVEN, "7h5h4h3h2h", "a flush, 7-5-4-3-2"),
    ],
)
def test_descriptions(ranking, cards, name):
    assert ranking.describe(parse_cards(cards)) == name


def test_the_wheel_is_the_lowest_straight_for_high_and_the_best_hand_in_ace_to_five():
    wheel, six_high, trips = map(parse_cards, ("As2h3d4c5s", "2h3d4c5s6s", "AsAhAdKcQs"))
    assert HIGH.value(six_high) < HIGH.value(wheel) < HIGH.value(trips)
    assert HIGH.describe(wheel) == "a straight, 5-4-3-2-A"
    assert ACE_FIVE.value(parse_cards("As2s3s4s5s")) == ACE_FIVE.value(wheel)
    assert ACE_FIVE.describe(wheel) == "5-4-3-2-A low"
