from dataclasses import replace
from importlib.util import find_spec

import numpy as np
import pytest

from analysis.engine.evaluation import OWN, evaluate
from analysis.engine.networks import load_committee
from analysis.engine.outputs import policy_outputs, value_outputs
from analysis.engine.playing import results_at
from analysis.engine.training import self_play, targets
from analysis.engine.training.calibration import Checks, played_out, trials_in, with_errors
from analysis.engine.training.losses import Lesson, value_slopes
from analysis.engine.training.openings import opening_tables
from analysis.engine.training.recipe import Recipe
from analysis.engine.training.self_play import SelfPlay
from analysis.errors import StandpatError
from analysis.kernels.records import new_records
from analysis.kernels.table import CALL, FOLD, RAISE, STAGES, Table, blinds_table, give
from analysis.poker.cards import parse_cards, to_mask
from analysis.poker.games import GAMES, TRIPLE_DRAW, Betting
from tests.analysis.engine.committees import TERMS, cards_of, untrained
from tests.running import standpat, standpat_json

BADUGI = GAMES["badugi"]
needs_torch = pytest.mark.skipif(not find_spec("torch"), reason="needs the extra called train")
# Self-play is then compiled once.
in_one_process = pytest.mark.xdist_group("self-play")


def dealt(**changes):
    """One deal of self-play, by networks whose every output is 0."""
    recipe = Recipe(**{"tables": 512} | changes)
    play = SelfPlay(cards_of("badugi"), opening_tables(BADUGI, [Betting.LIMIT], 200, 0), recipe)
    values, logits = (
        lambda _, count, width=width: np.zeros((count, width), np.float32)
        for width in (value_outputs(cards_of("badugi")), policy_outputs(cards_of("badugi")))
    )
    return play, play.turns[: play.deal(values, logits, 1)]


@in_one_process
def test_with_a_whole_trace_a_return_is_what_the_seat_went_on_to_win(monkeypatch):
    monkeypatch.setattr(self_play, "work_out_targets", targets._work_out_returns)
    play, turns = dealt(trace=1, exploration=(0,) * 4, hidden_styles=0, known_styles=0)
    # With outputs of 0, a play is worth what is held, and each later surprise is passed on whole.
    returns = (turns["surprise"] + turns["values"][:, CALL]) * turns["scale"] - turns["paid"]
    results, checked = results_at(cards_of("badugi"), play._now.tables[:512]), 0
    for table, seating, own in zip(*play._now, results, strict=False):
        row = seating["last_turn"]
        while row >= 0:
            if table["street"] < 3 and not np.isnan(turns[row]["target"]):
                assert returns[row] == pytest.approx(own[turns[row]["seat"]], abs=1e-4)
                checked += 1
            row = turns[row]["previous"]
    assert checked > 1_000


@in_one_process
def test_the_luck_that_is_taken_out_of_returns_averages_nothing_and_is_much_of_their_spread(
    monkeypatch,
):
    _, quiet = dealt(tables=4_096, exploration=(0,) * 4)
    monkeypatch.setattr(self_play, "work_out_targets", targets._work_out_returns)
    _, raw = dealt(tables=4_096, exploration=(0,) * 4)
    last_draws = (raw["street"] == 2) & (raw["drawing"] == 1)
    luck = raw["luck"][last_draws][:, -2:]
    assert (abs(luck.mean(axis=0)) < 4 * luck.std(axis=0) / len(luck) ** 0.5).all()
    assert quiet["target"][last_draws].var() < 0.85 * raw["target"][last_draws].var()


@in_one_process
def test_a_fork_takes_another_option_and_leaves_the_others_the_baselines_frequencies():
    plain = dict.fromkeys(["odd_holds", "hidden_styles", "known_styles", "rare_deals"], 0)
    _, turns = dealt(tables=4_096, exploration=(0.5, 0, 0, 0), **plain)
    forks = turns[turns["twin"] >= 0]
    assert len(forks) > 2_000
    assert (forks["taken"] != turns["taken"][forks["twin"]]).all()
    # The second player to act sees what the first did, with the weight of the baseline's share.
    first = np.flatnonzero(turns["previous"][:4_096] < 0)
    is_first = np.isin(np.arange(len(turns)), first) | np.isin(turns["twin"], first)
    seconds = turns[(turns["previous"] >= 0) & is_first[turns["previous"]]]
    raised = turns["taken"][seconds["previous"]] == RAISE
    expected = turns["shares"][first, RAISE].sum()
    assert seconds["weight"][raised].sum() == pytest.approx(expected, rel=0.05)
    assert raised.sum() > 1.15 * expected


@in_one_process
def test_the_last_call_is_known_whether_or_not_it_is_made():
    _, turns = dealt()
    closing = turns[~np.isnan(turns["last_call"])]
    called = closing[(closing["taken"] == CALL) & (closing["twin"] < 0)]
    assert called["target"] == pytest.approx(called["last_call"])
    assert min(len(called), (closing["taken"] != CALL).sum()) > 10


@in_one_process
def test_exploration_covers_odd_holds_and_never_folds_or_teaches_the_policy_of_one():
    _, turns = dealt(exploration=(0.3,) * 4, hidden_styles=0, known_styles=0, odd_holds=0.5)
    assert (turns["taken"][(turns["drawing"] == 0) & (turns["twin"] >= 0)] != FOLD).all()
    odd = turns[turns["odd_hold"] > 0]
    assert len(odd) > 100
    assert odd["is_for_values"].all()
    kept = odd["holds"][np.arange(len(odd)), odd["taken"]]
    assert (np.bitwise_count(kept) == 4 - odd["taken"]).all()
    assert not (kept & ~odd["holds"][:, 0]).any()


@in_one_process
def test_thinning_out_keeps_the_sum_of_the_weights():
    play, turns = dealt(first_round_share=1)
    before, kept = turns["weight"].sum(), play.rows_to_learn(len(turns), 1)
    assert len(kept) < 0.8 * len(turns)
    assert turns["weight"][kept].sum() == pytest.approx(before, rel=0.04)


def test_a_value_is_moved_toward_its_target_and_a_fold_teaches_nothing():
    _, turns = dealt(rare_deals=0)
    rows = np.flatnonzero(np.isnan(turns["last_call"]) & (turns["drawing"] == 0))
    outputs = np.zeros((len(rows), value_outputs(cards_of("badugi"))), np.float32)
    slopes = value_slopes(cards_of("badugi"), turns, rows, Lesson(0.1, 0.1, 0.0, 0.0), outputs)
    turns = turns[rows]
    own = slopes[np.arange(len(rows)), turns["taken"]]
    assert np.array_equal(np.sign(own), -np.sign(np.nan_to_num(turns["target"])))
    assert np.array_equal(np.isnan(turns["target"]), turns["taken"] == FOLD)


def test_a_fold_is_played_out_to_nothing():
    committee, opening = untrained("badugi"), blinds_table(TRIPLE_DRAW, [1000] * 2)
    trials = (each for seed in range(50) for each in trials_in(committee, opening, seed, deals=50))
    facing = next(each for each in trials if each.table["street"][0] and each.table["high_bet"][0])
    values = played_out(committee, facing, np.array([FOLD, CALL]), 0).mean(axis=2)
    assert values[:, 0] == pytest.approx(0)
    assert values[0, 1] != values[1, 1]


def made_up_checks(seed, count=4_000):
    """The true error grows with the stage and the pot, and has long tails."""
    random = np.random.default_rng(seed)
    stage, scale = random.integers(STAGES, size=count), random.uniform(1, 6, count)
    terms = np.c_[np.ones(count), scale**2, random.random((count, TERMS - 2))]
    truth = random.standard_t(5, count) * scale * 0.02 * (1 + stage)
    measured = truth[:, None] + random.normal(0, 0.03, (count, 2)) * scale[:, None]
    return Checks(stage, np.zeros(count), terms, measured, (0.03 * scale) ** 2 / 2)


def test_fitted_errors_cover_95_in_100_fresh_gains_at_every_stage():
    weights = with_errors(untrained("badugi"), made_up_checks(0)).error_weights
    fresh = made_up_checks(1, 20_000)
    within = np.bincount(fresh.stage, fresh.within(weights)) / np.bincount(fresh.stage)
    assert within == pytest.approx([0.95] * STAGES, abs=0.025)


def test_play_outs_that_disagree_with_each_other_do_not_narrow_the_errors():
    checks = made_up_checks(0)
    broken = checks._replace(measured=checks.measured.copy())
    broken.measured[:40] += [-8, 8]
    assert broken.noise.mean() > 10 * checks.noise.mean()
    assert np.array_equal(broken.trusted().measured, checks.measured[40:])


def test_options_of_two_trainers_are_not_mixed(tmp_path):
    out = tmp_path / "a.npz"
    done = standpat("train", "badugi", "--out", out, "--lookahead", "--start", out, status=2)
    assert "--start is for networks" in done.stderr


@needs_torch
@pytest.mark.long
def test_a_run_that_is_stopped_ends_as_one_that_is_not(tmp_path):
    from analysis.engine.training.run import train

    def stop_at(number):
        def report(point, seen=[]):  # noqa: B006
            seen.append(point)
            if len(seen) == number:
                raise KeyboardInterrupt

        return report

    recipe, curve = Recipe(decisions=40_000, tables=64, batch=256, value_width=32), []
    whole = train(BADUGI, recipe, tmp_path / "whole", lambda point: None)
    for number in (5, 32, 36, 38):
        with pytest.raises(KeyboardInterrupt):
            train(BADUGI, recipe, tmp_path / "stopped", stop_at(number))
    resumed = train(BADUGI, recipe, tmp_path / "stopped", curve.append)
    first, second = (member.values[0].weights for member in whole.members)
    assert not np.array_equal(first, second)
    assert np.array_equal([first, second], [each.values[0].weights for each in resumed.members])
    assert [point.decisions for point in curve] == [*range(1_000, 40_001, 1_000)]
    with pytest.raises(StandpatError, match="other settings"):
        train(BADUGI, replace(recipe, seed=1), tmp_path / "stopped", curve.append)


@needs_torch
@pytest.mark.long
def test_a_short_run_of_the_command_learns_what_to_open_and_can_start_another_game(tmp_path):
    out, sibling = tmp_path / "badugi.npz", tmp_path / "hilo.npz"
    done = standpat_json("train", "badugi", "--hands", 400_000, "--out", out)
    assert [path.name for path in tmp_path.iterdir()] == [out.name]
    # The regret starts near 0, as untrained values are all alike, and rises before it falls.
    regrets = [point["regret"] for point in done["curve"]]
    assert regrets[0] < regrets[-1] < max(regrets[:30])
    tables = [blinds_table(TRIPLE_DRAW, [1000] * 6) for _ in range(2)]
    for table, cards in zip(tables, ("As2h3d4c", "KsKhQsQh"), strict=True):
        give(table, table.turn, to_mask(parse_cards(cards)))
    found = evaluate(load_committee(out), new_records(Table, tables))
    gain, error = found.gains(np.full(2, FOLD))
    assert found.shares.argmax(axis=1).tolist() == [RAISE, FOLD]
    assert gain[0, RAISE] > 1 > error[1, RAISE] > 0 > gain[1, RAISE]
    standpat("train", "badugi-hilo", "--hands", 1, "--start", out, "--out", sibling)
    assert (
        evaluate(load_committee(sibling), new_records(Table, tables)).sound.values[0, RAISE] > 0.5
    )


@needs_torch
@pytest.mark.long
def test_a_short_run_of_single_draw_values_any_size_in_each_betting(tmp_path):
    standpat_json("train", "27sd", "--hands", 20_000, "--out", out := tmp_path / "27sd.npz")
    committee = load_committee(out)
    assert committee.bettings == [*GAMES["27sd"].priced_in]
    table = blinds_table(committee.game.deal, [1000] * 3, betting=Betting.NO_LIMIT)
    give(table, table.turn, to_mask(parse_cards("2c3d4h5s7c")))
    found = evaluate(committee, new_records(Table, [table] * 2), own=np.array([45, 1000]))
    gains, errors = found.gains(np.array([FOLD] * 2))
    assert gains[0, OWN] != gains[1, OWN]
    assert (errors[:, OWN] > 0).all()
