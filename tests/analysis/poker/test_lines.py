import random
from functools import partial

import pytest

from analysis.errors import StandpatError
from analysis.kernels.table import DRAWING, OVER, RAISE, act, blinds_table, chips_for, most_chips
from analysis.poker.games import GAMES, Betting
from analysis.poker.lines import LETTERS, Line
from analysis.poker.rake import Rake
from analysis.poker.replay import replay
from analysis.poker.typed_table import find_seat, read_stacks
from analysis.strategy.lines import betting_moves, standard_bets
from analysis.strategy.walk import choice_of, opening_table
from analysis.study.spots import LineSpot

BADUGI = GAMES["badugi"]


def legal_bets(table):
    return [
        LETTERS[betting_moves(table)[option]] for option in standard_bets(table) if option <= RAISE
    ]


@pytest.mark.parametrize("seed", range(4))
def test_a_line_allows_what_the_compiled_table_allows(seed):
    rng, all_ins = random.Random(seed), 0
    for _ in range(150):
        stacks = [rng.choice([None, 1, 1.3, 2.5, 3.2, 5, 7.7]) for _ in range(rng.randint(2, 6))]
        line = Line(BADUGI, len(stacks), stacks)
        chips = [seat.stack for seat in line.hand.seats]
        table = blinds_table(BADUGI.deal, chips, small_blind=50, small_bet=100)
        while line.to_act:
            assert line.players[table.turn] == line.to_act, (stacks, line.text)
            assert line.drawing == (table.phase == DRAWING), (stacks, line.text)
            if not line.drawing:
                legal = [*legal_bets(table)]
                assert [*line.choices()] == legal, (stacks, line.text)
            line.take(rng.choice([*line.choices(), [*line.choices()][-1]]))
            act(table, *choice_of(line.steps[-1].action, table))
        assert table.phase == OVER
        assert replay(line.hand).waiting is None
        assert Line(BADUGI, len(stacks), stacks).read(line.text).actions == line.actions
        all_ins += any(action.all_in for action in line.actions)
    assert all_ins > 50


@pytest.mark.parametrize("betting", [kind for kind in Betting if kind.pot_share])
def test_a_line_allows_the_sizes_that_the_compiled_table_allows(betting):
    rng, short_raises = random.Random(betting), 0
    for _ in range(300):
        stacks = [rng.choice([None, 1.3, 2.5, 4.2, 7.7, 11]) for _ in range(rng.randint(2, 6))]
        new = partial(
            Line, BADUGI, len(stacks), stacks, betting=betting, ante=rng.choice([0, 0.25])
        )
        if len(stacks) > 2 and not stacks[-1]:
            new = partial(new, straddles={len(stacks) - 1: 2})
        line = new()
        table = opening_table(line.hand, Rake())
        while line.to_act:
            assert line.players[table.turn] == line.to_act, (stacks, line.text)
            letter = rng.choice([*line.choices(), [*line.choices()][-1]])
            assert line.drawing or [*line.choices()] == [*legal_bets(table)], (stacks, line.text)
            if letter in "br":
                ends = table.in_round[table.turn] + [chips_for(table, RAISE), most_chips(table)]
                assert line.raise_range() == (*ends,), (stacks, line.text)
                letter, _ = line.sized(rng.choice([*ends, rng.randint(*ends)]))
            bets = table.bets
            line.take(letter)
            act(table, *choice_of(line.steps[-1].action, table))
            short_raises += letter[0] in "br" and table.bets == bets
        assert table.phase == OVER
        assert new().read(line.text).actions == line.actions
    assert short_raises > 20


@pytest.mark.parametrize(
    "typed", ["r2.5 r100 c", "R 2.50, all-in, call", "raise to 2.5bb jam c", "raises 2.5 a c"]
)
def test_a_size_may_be_typed_in_many_ways(typed):
    assert Line(BADUGI, 2, betting=Betting.NO_LIMIT).read(typed).text == "r2.5 r100 c"


def test_a_line_is_written_one_way_however_it_is_typed():
    assert Line(BADUGI, 2).read("RC,21 X Ｂ").text == "r c / 2 1 / x b"  # noqa: RUF001


def test_actions_may_be_words():
    assert Line(BADUGI, 2).read("Raise, calls / pat 1 / check bet").text == "r c / 0 1 / x b"


def test_as_much_of_a_line_is_followed_as_is_possible():
    assert Line(BADUGI, 3).follow("r f c / 1 b c").text == "r f c / 1"


@pytest.mark.parametrize(
    ("name", "players", "seat"),
    [
        ("BB", 2, 0),
        ("button", 2, 1),
        ("utg", 2, 1),
        ("utg", 4, 2),
        ("Big-Blind", 6, 1),
        ("co", 6, 4),
    ],
)
def test_a_seat_is_found_by_any_of_its_names(name, players, seat):
    assert find_seat(name, players) == seat


@pytest.mark.parametrize("text", ["deep", "0.5", "7,5", "cutoff 3", "1e9", "button 3, btn 4"])
def test_stacks_that_cannot_be_are_refused(text):
    with pytest.raises(StandpatError, match=r"stack|seat"):
        read_stacks(text, 3)


def test_a_call_for_less_is_priced_by_what_it_can_win():
    line = LineSpot(GAMES["27sd"], "a f", 3, "button 20, big blind 8", Betting.NO_LIMIT).walk()
    assert line.call_needs == pytest.approx(7 / 16.5)
