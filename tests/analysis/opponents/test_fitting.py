import numpy as np
import pytest

from analysis.engine.habits import HABITS
from analysis.engine.styles import SPANS, TENDENCIES, USUAL, Tendency
from analysis.engine.tells import Tells
from analysis.kernels.table import OPTIONS
from analysis.opponents.fitting import fit_style, style_of
from analysis.opponents.public_actions import SHOWN, Actions, opponents_actions
from analysis.opponents.read import SET_READS, Read
from tests.analysis.engine.committees import untrained
from tests.samples import SHOWDOWN, WALK, replayed


def fitted(style, count, seed=0, prior=()):
    """To made-up choices among three options, of which the last tendency tells nothing."""
    random = np.random.default_rng(seed)
    odds = random.normal(0, 1, (count, OPTIONS, 1 + TENDENCIES)).astype(np.float32)
    odds[..., 1 + Tendency.SNOWS] = 0
    taken = (odds[:, :3] @ np.r_[1, style] + random.gumbel(size=(count, 3))).argmax(axis=1)
    actions = Actions(Tells(odds, np.full(count, 0b111)), taken, np.zeros(count, np.int64), [])
    return fit_style(untrained("badugi").survey, actions, range(count), prior)


def test_a_style_is_found_but_for_a_tendency_of_which_there_is_no_evidence():
    leans = fitted(USUAL, 5_000).style
    assert leans[Tendency.SNOWS] == 0
    assert np.delete(leans, Tendency.SNOWS) == pytest.approx(
        np.delete(USUAL, Tendency.SNOWS), abs=0.07
    )


def test_a_read_is_surer_and_its_intervals_narrower_with_more_actions():
    few, many = (fitted(USUAL, count) for count in (150, 5_000))
    assert few.doubt > many.doubt > 0
    assert {*many.shares} == {*HABITS}
    widths = [sum(s.high - s.low for s in fit.shares.values()) for fit in (few, many)]
    assert widths[0] > 1.2 * widths[1] > 0
    assert all(share.low <= share.share <= share.high for share in few.shares.values())


def test_a_sound_player_is_seldom_given_a_read():
    assert sum(bool(fitted(0 * USUAL, 300, seed).style) for seed in range(60)) <= 6


def test_a_few_actions_leave_an_opponent_near_their_table():
    leans = fitted(0 * USUAL, 2, prior=(2 * USUAL).clip(*SPANS.T).tolist()).style
    assert np.sign(leans).tolist() == np.sign(USUAL).tolist()


def test_a_read_that_is_set_replaces_its_own_tendencies_within_what_was_trained_on():
    read = Read(style=tuple(USUAL.tolist()), set_reads=("bluffs-often",))
    assert np.flatnonzero(style_of(read) != USUAL).tolist() == [Tendency.BLUFFS]
    for name in SET_READS:
        leans = np.array(style_of(Read(set_reads=(name,))))
        low, high = SPANS[leans != 0].T
        assert len(low)
        assert ((low <= leans[leans != 0]) & (leans[leans != 0] <= high)).all()


def test_the_evidence_is_each_opponents_own_choices_and_the_hand_that_they_had_to_show():
    hands = [replayed(WALK), replayed(SHOWDOWN)]
    actions = opponents_actions(untrained("badugi"), hands, "Hero")
    assert not any("Hero" in places for places in actions.places)
    shown = {who for who, at in actions.places[1].items() if SHOWN in actions.stage[at]}
    assert shown == {*hands[1].at_showdown} - {"Hero"} != set()
    assert sum(len(at) for hand in actions.places for at in hand.values()) == len(actions.taken)
    assert (actions.tells.legal >> actions.taken & 1).all()
