import pytest

from analysis.review.insight import insights
from tests import samples
from tests.analysis.reviews import strategy_of
from tests.samples import replayed


def insights_into(text, *edits):
    replay = replayed(text, *edits)
    return insights(replay, next(iter(replay.hand.dealt)), strategy_of(replay), {})


def test_outs_and_ranges_do_not_depend_on_what_is_shown_later():
    told = insights_into(samples.SHOWDOWN)
    assert told == insights_into(samples.SHOWDOWN, ("Ac 3h 6s Jd", "Ac 3h 6s Qd"))
    first_draw = sorted(told.items())[1][1]
    [prospect], [theirs] = first_draw.prospects, first_draw.ranges
    assert (prospect.hold, prospect.chance, len(prospect.outs.split())) == ("As 2h 5d", 10 / 48, 10)
    assert (theirs.player, sum(dict(theirs.shares).values())) == ("tri:corn", pytest.approx(1))


def test_a_split_game_has_outs_and_a_range_for_each_half():
    last = [*insights_into(samples.BADEUCEY).values()][-1]
    assert [likely.side for likely in last.ranges][:2] == ["2-7", "badugi, ace high"]
