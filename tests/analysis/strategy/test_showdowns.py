import numpy as np
import pytest

from analysis.engine.card_tables import CardTables
from analysis.engine.shipped import shipped_committee
from analysis.kernels.records import new_record
from analysis.kernels.shapes import shapes_of
from analysis.kernels.table import blinds_table, give
from analysis.poker.cards import parse_cards, to_mask
from analysis.poker.games import GAMES, TRIPLE_DRAW, find_game
from analysis.poker.pots import settle, shares
from analysis.strategy.showdowns import Showdowns, pat_shapes, winnings, write_places

TRIPLE_DRAWS = {game.id: game for game in GAMES.values() if game.deal == TRIPLE_DRAW}
TRIPLE_DRAWS["archie, all split"] = find_game("archie", ["all-split"])
every_game = pytest.mark.parametrize("game", TRIPLE_DRAWS.values(), ids=list(TRIPLE_DRAWS))


def deal(game, players, rng):
    """From a short deck half the time, where ties, flushes and qualifying lows are common."""
    deck = rng.permutation([*range(24), *range(48, 52)] if rng.random() < 0.5 else 52).tolist()
    return [tuple(deck[at * game.cards : (at + 1) * game.cards]) for at in range(players)]


def shapes(hands):
    return shapes_of(np.array([to_mask(hand) for hand in hands]))


@every_game
def test_the_compiled_showdown_pays_as_the_rules_do(game):
    baseline, rng = new_record(CardTables), np.random.default_rng(0)
    write_places(baseline, game)
    for players in [2, 3, 5] * 300:
        hands = deal(game, players, rng)
        table = blinds_table(game.deal, [10] * players, small_blind=10, small_bet=10)
        table.paid[:players], table.pot = 10, 10 * players
        for seat, hand in enumerate(hands):
            give(table, seat, to_mask(hand))
        won = [winnings(baseline, table, seat) / table.pot for seat in range(players)]
        assert won == pytest.approx(shares(settle(game, hands), players))


@every_game
def test_a_hand_is_worth_its_mean_share_against_the_opponents_hands(game):
    rng = np.random.default_rng(1)
    hands = [deal(game, 1, rng)[0] for _ in range(60)]
    worth = Showdowns(game, shapes(hands), np.full(60, 1 / 60)).share(1)
    played = [
        np.mean([shares(settle(game, [mine, theirs]), 2)[0] for theirs in hands]) for mine in hands
    ]
    assert worth == pytest.approx(played)


@every_game
def test_the_table_of_pat_hands_agrees_with_the_game(game):
    rng = np.random.default_rng(2)
    hands = [deal(game, 1, rng)[0] for _ in range(300)]
    pat = [game.is_pat(hand) for hand in hands]
    assert pat_shapes(game)[shapes(hands)].tolist() == pat
    assert 0 < sum(pat) < len(pat)


@pytest.mark.parametrize(
    ("game", "cards", "pat"),
    [
        ("badeucey", "2s3h4d5c5s", True),
        ("badeucey", "2s3s4s5h7h", True),
        ("badeucey", "2s3s4s5hKh", False),
        ("archie", "6s6h9dJcKs", True),
        ("archie", "5s5h9dJcKs", False),
        ("duck-flush", "AsKsQs9s4s", True),
        ("duck-flush", "AsKhQsJsTs", False),
    ],
)
def test_a_pat_is_no_snow_if_it_is_made_for_either_half(game, cards, pat):
    assert GAMES[game].is_pat(parse_cards(cards)) == pat


def test_another_players_uncalled_bet_is_not_raked():
    game = GAMES["badugi"]
    table = blinds_table(game.deal, [10, 100, 40])
    table.paid[:3], table.pot, table.street = (10, 100, 40), 150, 3
    table.rake_rate, table.rake_cap = 0.5, 9
    for seat, cards in enumerate(("As2h3d4c", "KsKhKdKc", "QsQhQdQc")):
        give(table, seat, to_mask(parse_cards(cards)))
    assert winnings(shipped_committee(game).cards, table, 0) == pytest.approx(30 * (1 - 9 / 90))
