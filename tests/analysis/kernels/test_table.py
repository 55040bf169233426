"""The betting rules exist twice, compiled and for reading histories. These hold them together."""

import random

import pytest

from analysis.engine.shipped import shipped_committee
from analysis.engine.simulation import SimulatedTable
from analysis.kernels.table import (
    CALL,
    DRAWING,
    FOLD,
    OVER,
    RAISE,
    allowed,
    announce_draw,
    bet,
    blinds_table,
    chips_for,
    deal,
    draw,
    give,
)
from analysis.poker.cards import to_mask
from analysis.poker.games import GAMES, SINGLE_DRAW, STUD, TRIPLE_DRAW
from analysis.poker.hand import Move
from analysis.poker.replay import replay
from analysis.strategy.planted_habits import planted_habit
from analysis.strategy.showdowns import winnings
from tests.games import the_main_games

WILD = planted_habit(
    {(stage, FOLD, CALL): 0.8 for stage in (0, 2, 4, 6)}
    | {(stage, CALL, RAISE): 0.3 for stage in (0, 2, 4, 6)}
    | {(stage, count, 4): 0.3 for stage in (1, 3, 5) for count in range(4)}
)


def wild_hands(game, count):
    """Loose play on short stacks, at tables of every size."""
    rng = random.Random(3)
    for index in range(count):
        players = [f"P{seat}" for seat in range(rng.randint(2, game.max_seats))]
        stacks = {p: rng.choice([rng.randint(1, 300), rng.randint(1, 1500), 6000]) for p in players}
        habits = dict.fromkeys(players, WILD)
        yield SimulatedTable(game=game, habits=habits, stacks=stacks).play(index)


@the_main_games
def test_both_sets_of_rules_agree_on_every_turn_and_pot(game):
    assert min(side_pots_and_reshuffles(game, 1_500)) > 50


def test_they_agree_with_a_board_too():
    side_pots, reshuffles = side_pots_and_reshuffles(GAMES["drawmaha-27"], 500)
    assert side_pots > 20
    assert reshuffles


def side_pots_and_reshuffles(game, hands):
    side_pots = reshuffles = 0
    for hand, table in wild_hands(game, hands):
        replayed = replay(hand)
        assert replayed.dispute is None
        assert sum(replayed.net.values()) == 0
        for seat, player in enumerate(hand.players):
            won = (
                winnings(shipped_committee(game).cards, table, seat)
                if table.live >> seat & 1
                else 0
            )
            # The compiled rules split a pot exactly, with no odd chip.
            assert won - table.paid[seat] == pytest.approx(replayed.net[player], abs=3)
            assert replayed.holdings[player].fault is None
        side_pots += any(payout.pot > 1 for payout in hand.payouts)
        reshuffles += any(action.move is Move.RESHUFFLE for action in hand.actions)
    return side_pots, reshuffles


@pytest.mark.parametrize("game", ["badugi", "27td"])
def test_the_simulated_table_never_deals_players_their_own_discards(game):
    for hand, _ in wild_hands(GAMES[game], 300):
        thrown = dict.fromkeys(hand.players, 0)
        for action in (action for action in hand.actions if action.move is Move.DRAW):
            thrown[action.player] |= to_mask(action.thrown)
            assert not to_mask(action.received) & thrown[action.player]


@pytest.mark.parametrize("full_tilt", [False, True])
def test_the_deck_is_made_again_by_the_rooms_rule(full_tilt):
    own, this_draws, stub = to_mask(range(8, 16)), to_mask(range(16, 20)), 1 << 51
    always, ever = -1, 0
    for seed in range(1_000):
        table = blinds_table(TRIPLE_DRAW, [100, 100])
        act(table, CALL, CALL)
        give(table, 0, 0x0F)
        give(table, 1, 0xF0)
        table.discards_return, table.thrown[0], table.just_thrown = full_tilt, own, this_draws
        table.gone = stub - 1
        draw(table, 0x03, seed)
        assert int(table.cards[0]).bit_count() == 4
        always, ever = always & table.cards[0], ever | table.cards[0]
    assert always == 0x03 | (stub if full_tilt else 0)
    assert ever == to_mask(range(52)) & ~0xFC & ~(this_draws if full_tilt else own)


def act(table, *options):
    for option in options:
        bet(table, option, chips_for(table, option))


def test_betting_is_capped_at_four_bets():
    table = blinds_table(TRIPLE_DRAW, [100] * 3)
    act(table, RAISE, RAISE)
    assert allowed(table, RAISE) == RAISE
    act(table, RAISE)
    assert allowed(table, RAISE) == CALL


@pytest.mark.parametrize(("stack", "reopened"), [(24, CALL), (25, RAISE)])
def test_an_all_in_reopens_the_betting_from_half_a_bet(stack, reopened):
    table = blinds_table(TRIPLE_DRAW, [stack, 100, 100])
    act(table, RAISE, RAISE, CALL)
    assert (table.turn, allowed(table, RAISE)) == (2, reopened)


@pytest.mark.parametrize(("cap", "paid_out"), [(100, 19), (0.5, 19.5)])
def test_the_rake_comes_out_of_the_pot_up_to_its_cap(cap, paid_out):
    cards = shipped_committee(GAMES["badugi"]).cards
    table = blinds_table(TRIPLE_DRAW, [100, 100])
    table.rake_rate, table.rake_cap = 0.05, cap
    deal(cards.hand_size, table, 1)
    while table.phase != OVER:
        announce_draw(table, 0) if table.phase == DRAWING else act(table, CALL)
    assert sum(winnings(cards, table, seat) for seat in (0, 1)) == pytest.approx(paid_out)


@pytest.mark.parametrize(
    ("streets", "bets"),
    [
        (TRIPLE_DRAW, [40, 40, 80, 80]),
        (TRIPLE_DRAW._replace(big_bets_from=3, bet_cap=3), [30, 30, 30, 60]),
        (SINGLE_DRAW, [40, 80]),
    ],
)
def test_the_rounds_the_big_bet_and_the_cap_come_from_the_games_row(streets, bets):
    table, by_round = blinds_table(streets, [1000, 1000]), [0] * 4
    while table.phase != OVER:
        if table.phase == DRAWING:
            announce_draw(table, 0)
        else:
            by_round[table.street] = table.high_bet
            act(table, allowed(table, RAISE))
    assert (by_round[: table.street + 1], table.pot) == (bets, 2 * sum(bets))


@pytest.mark.parametrize("streets", [STUD, TRIPLE_DRAW._replace(bet_cap=5)])
def test_a_deal_that_the_table_cannot_play_is_refused(streets):
    with pytest.raises(ValueError, match="cannot play"):
        blinds_table(streets, [100, 100])
