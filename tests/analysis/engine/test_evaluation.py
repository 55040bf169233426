import numpy as np
import pytest

from analysis.engine.card_tables import are_alike, best_holds
from analysis.engine.evaluation import NOTHING, OWN, evaluate
from analysis.engine.inputs import _OUTS, input_count, observe
from analysis.engine.networks import load_committee, save_committee
from analysis.engine.prospects import new_prospects
from analysis.engine.styles import TENDENCIES, Tendency
from analysis.errors import StandpatError
from analysis.kernels.records import new_record, new_records
from analysis.kernels.shapes import all_catches, shapes_of
from analysis.kernels.table import (
    CALL,
    DRAWING,
    FOLD,
    MAX_SEATS,
    RAISE,
    Table,
    allowed,
    bet,
    blinds_table,
    chips_for,
    give,
)
from analysis.poker.cards import parse_cards, to_mask
from analysis.poker.games import TRIPLE_DRAW
from tests.analysis.engine.committees import cards_of, untrained, wild_hands

games = pytest.mark.parametrize("game", ["badugi", "badugi-hilo", "27td"])


def mask(cards):
    return to_mask(parse_cards(cards))


def same(one, other, where=slice(None)):
    def fields(found):
        return found.shares, found.holds, found.read.values, found.read.equity, found.read.showdown

    pairs = zip(fields(one), fields(other), strict=True)
    return all(np.array_equal(a[where], b, equal_nan=True) for a, b in pairs)


@games
def test_every_legal_option_has_a_value_at_any_table(game):
    committee, (tables, _, _) = untrained(game), wild_hands(game)
    assert {*tables["seats"]} == {*range(2, MAX_SEATS + 1)}
    assert all(each.any() for each in (tables["all_in"], tables["rake_rate"], tables["bets"] > 4))
    found = evaluate(committee, tables)
    for table, values in zip(tables, found.sound.values, strict=True):
        table = new_record(Table, table)
        bets = [option for option in (FOLD, CALL, RAISE) if allowed(table, option) == option]
        legal = range(committee.game.cards + 1) if table["phase"] == DRAWING else bets
        assert np.flatnonzero(np.isfinite(values)).tolist() == [*legal]
    assert found.shares.sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert not found.shares[np.isnan(found.sound.values)].any()
    assert not np.nan_to_num(found.sound.values[tables["phase"] != DRAWING, FOLD]).any()


@games
def test_the_seats_results_add_up_to_the_rake(game):
    _, tables, results = wild_hands(game)
    taken = (tables["dead_money"] / tables["unit"] - results.sum(axis=1)).round(9)
    is_raked = (tables["rake_rate"] > 0) & (tables["street"] > 0)
    assert not taken[~is_raked].any()
    assert (taken[is_raked] > 0).all()
    assert (taken <= tables["rake_cap"] / tables["unit"] + 1e-9).all()


@games
def test_a_value_rests_on_no_hidden_card(game):
    tables = wild_hands(game)[0]
    blind, is_other = tables.copy(), np.arange(MAX_SEATS) != tables["turn"][:, None]
    for hidden in ("cards", "thrown", "shapes"):
        blind[hidden][is_other] = 0
    blind["gone"] = blind["just_thrown"] = 0
    assert same(evaluate(untrained(game), tables), evaluate(untrained(game), blind))


def test_a_value_does_not_depend_on_what_is_evaluated_beside_it():
    committee, tables = untrained("badugi"), wild_hands("badugi")[0]
    random = np.random.default_rng(0)
    reads = random.random((len(tables), MAX_SEATS, TENDENCIES)).astype(np.float32)
    reads[::3] = 0
    whole = evaluate(committee, tables, reads)
    for size in (0, 1, 7, 1_500):
        some = random.permutation(len(tables))[:size]
        assert same(whole, evaluate(committee, tables[some], reads[some]), some)


def test_a_read_moves_the_values_as_read_and_nothing_else():
    committee, tables = untrained("badugi"), wild_hands("badugi")[0][:200]
    reads, each = np.zeros((len(tables), MAX_SEATS, TENDENCIES), np.float32), np.arange(len(tables))
    reads[each, tables["turn"], Tendency.CHASES] = 1
    blind = evaluate(committee, tables)
    assert same(blind, evaluate(committee, tables, reads))
    reads[:, :, Tendency.CHASES] = 1
    read = evaluate(committee, tables, reads)
    assert np.array_equal(read.sound.values, blind.sound.values, equal_nan=True)
    assert np.array_equal(read.shares, blind.shares)
    assert (read.read.values[:, CALL] != read.sound.values[:, CALL]).all()


def test_any_hold_has_a_value_and_the_best_one_has_that_of_its_size():
    committee, tables = untrained("27td"), wild_hands("27td")[0]
    tables = tables[tables["phase"] == DRAWING][:50]
    plain = evaluate(committee, tables)
    best = evaluate(committee, tables, own=plain.holds[:, 2])
    assert np.isnan(plain.sound.values[:, OWN]).all()
    assert (plain.holds[:, OWN] == NOTHING).all()
    for field in (best.sound.values, best.shares, best.sound.equity):
        assert np.array_equal(field[:, OWN], field[:, 2])
    kept = plain.holds[:, 2]
    holds = plain.holds[:, 0] ^ kept | kept & -kept
    is_odd = [
        not are_alike(committee.cards, new_record(Table, table), best, hold, new_prospects())
        for table, best, hold in zip(tables, kept, holds, strict=True)
    ]
    assert sum(is_odd) > 40
    tables, plain = tables[is_odd], evaluate(committee, tables[is_odd])
    odd = evaluate(committee, tables, own=holds[is_odd])
    assert (odd.sound.values[:, OWN] != odd.sound.values[:, 2]).all()
    assert np.array_equal(odd.sound.values[:, :OWN], plain.sound.values[:, :OWN])
    assert np.isfinite(odd.sound.equity[:, OWN]).all()
    assert not odd.shares[:, OWN].any()


@pytest.mark.parametrize(
    ("game", "hand", "drawn", "hold"),
    [
        ("27td", "2c2d7h4s3c", 1, "2d7h4s3c"),
        ("27td", "2c3d7hKsKc", 2, "2c3d7h"),
        ("badugi", "As2s3d4h", 1, "As3d4h"),
        ("badugi", "As2hKsKh", 2, "As2h"),
    ],
)
def test_the_best_hold_of_a_size(game, hand, drawn, hold):
    holds = np.zeros(6, np.int64)
    best_holds(cards_of(game), mask(hand), 0, holds)
    ranks = [
        sorted(c // 4 for c in range(52) if m >> c & 1) for m in (int(holds[drawn]), mask(hold))
    ]
    assert ranks[0] == ranks[1]


def test_a_pair_may_be_split_either_way():
    table = blinds_table(TRIPLE_DRAW, [1000] * 2)
    for option in (CALL, CALL):
        bet(table, option, chips_for(table, option))
    give(table, table.turn, mask("2c2d7h4s3c"))
    holds = np.array([mask("2c7h4s3c"), mask("2d7h4s3c"), mask("2c2d4s3c")])
    found = evaluate(untrained("27td"), new_records(Table, [table] * 3), own=holds)
    values, shares = found.sound.values[:, OWN], found.shares[:, OWN]
    assert values[0] == values[1] != values[2]
    assert shares[0] == shares[1] > shares[2] == 0


def test_the_outs_in_the_inputs_are_those_of_a_plain_count():
    cards, tables = cards_of("27td"), wild_hands("27td")[0]
    tables = tables[(tables["street"] == 2) & (tables["reshuffles"] == 0)][:40]
    row, holds = np.zeros(input_count(cards), np.float32), evaluate(untrained("27td"), tables).holds
    for table, own in zip(tables, holds, strict=True):
        observe(cards, new_record(Table, table), own, new_prospects(), row)
        seen = table["cards"][table["turn"]] | table["thrown"][table["turn"]]
        made = cards.place[shapes_of(all_catches(1, seen) | own[1])]
        chances = (made[:, None] <= cards.targets[0]).mean(axis=0)
        assert row[_OUTS : _OUTS + len(chances)] == pytest.approx(3 * chances, abs=1e-5)
    assert len(tables) == 40


def test_the_baseline_never_limps_first_in_but_a_limp_has_a_value():
    tables = [blinds_table(TRIPLE_DRAW, [1000] * seats) for seats in (6, 2)]
    for table in tables:
        give(table, table.turn, mask("As2h3d4c"))
    found = evaluate(untrained("badugi"), new_records(Table, tables))
    assert (found.shares[:, CALL] > 0).tolist() == [False, True]
    assert np.isfinite(found.sound.values[:, CALL]).all()


def test_a_gain_has_an_error_and_the_play_itself_has_none():
    found = evaluate(untrained("badugi"), wild_hands("badugi")[0][:100])
    gain, error = found.gains(np.full(100, CALL))
    is_legal = np.isfinite(gain)
    assert not (gain[:, CALL].any() or error[:, CALL].any())  # noqa: PT018
    is_legal[:, CALL] = False
    assert (error[is_legal] > 0).all()


def test_a_committee_is_read_back_from_its_file(tmp_path):
    committee, tables = untrained("badugi-hilo"), wild_hands("badugi-hilo")[0][:100]
    save_committee(committee, path := tmp_path / "networks.npz")
    again, over = evaluate(load_committee(path), tables), np.full(100, CALL)
    for now, was in zip(again.gains(over), evaluate(committee, tables).gains(over), strict=True):
        assert now == pytest.approx(was, abs=0.01, nan_ok=True)
    survey = load_committee(path).survey
    assert np.array_equal(survey.deal_values, committee.survey.deal_values)
    assert survey.tells[0].weights == pytest.approx(committee.survey.tells[0].weights, abs=1e-4)
    path.write_bytes(path.read_bytes()[:5_000])
    with pytest.raises(StandpatError, match="cannot be read as networks"):
        load_committee(path)
