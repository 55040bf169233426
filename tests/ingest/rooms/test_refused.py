import pytest
from hypothesis import given, settings

from ingest.rooms.registry import RejectFacts, facts_of_reject
from tests.ingest.rooms.test_properties import HANDS, damaged_hands
from tests.samples import PHH, SHOWDOWN, changed, replayed


@pytest.mark.parametrize("text", HANDS, ids=range(len(HANDS)))
def test_a_hand_that_is_cut_short_has_the_time_and_heroes_of_the_whole_one(text):
    hand = replayed(text).hand
    cut = text.partition("*** SUMMARY")[0].partition("finishing_stacks")[0]
    assert facts_of_reject(cut) == RejectFacts(hand.played_at.replace(tzinfo=None), [*hand.dealt])


def test_the_cards_kept_at_a_draw_are_no_part_of_a_name():
    one_kept = changed(SHOWDOWN, ("[As 2h 5d] [9s]", "[As] [9s 2h 5d]"), ("Hero", "x [Ah]"))
    assert facts_of_reject(one_kept).heroes == ["x [Ah]"]


def test_each_fact_reads_without_the_other():
    assert facts_of_reject(SHOWDOWN.partition("\n")[2]) == RejectFacts(None, ["Hero"])
    assert facts_of_reject(changed(PHH, ("year = 2024\n", ""))) == RejectFacts(
        None, ["Big", "Button"]
    )
    unknown_game = changed(
        SHOWDOWN, ("Badugi Limit", "Badoogie"), ("Dealt to", 'x said, "Dealt to')
    )
    assert facts_of_reject(unknown_game) == RejectFacts(facts_of_reject(SHOWDOWN).played_at, [])


@settings(max_examples=300)
@given(damaged_hands())
def test_no_damage_raises_or_invents_a_player(damaged):
    assert all(hero in damaged for hero in facts_of_reject(damaged).heroes)
