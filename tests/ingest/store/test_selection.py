from datetime import date

import pytest

from ingest.store.selection import choices as filter_choices
from ingest.store.selection import select, selected_ids
from tests.samples import CHASE, HERO, SIDE_POTS, changed, imported


def test_a_day_on_which_the_clocks_change_has_23_hours():
    day = HERO._replace(zone_of_days="America/New_York").between(date(2025, 3, 9), date(2025, 3, 9))
    assert (f"{day.since:%d %H:%M}", f"{day.until:%d %H:%M}") == ("09 05:00", "10 03:59")


def test_the_filters_offer_what_was_played(sample_database):
    offered = filter_choices(sample_database)
    assert offered.games == ["badugi", "27td"]
    assert offered.stakes[0] == "0.50/1 USD"


def test_the_filters_offer_a_players_own_stakes(database):
    higher = changed(SIDE_POTS, ("Hero", "Other"))
    imported(database, f"{CHASE}\n\n{higher}")
    assert filter_choices(database, HERO) == (
        ["badugi"],
        ["limit"],
        ["0.50/1 USD"],
        0,
        False,
        False,
    )
    assert len(filter_choices(database).stakes) == 2


@pytest.mark.parametrize("ids", [[], [4], [2, 3, 4], [2, 5, 6], [1, 7]])
def test_the_test_of_ids_passes_the_selected_and_no_other(sample_database, ids):
    with sample_database.reading() as connection:
        select(connection, HERO, test=f"list_contains({ids}, text_id)")
        passed = connection.execute(f"FROM range(20) r(text_id) WHERE {selected_ids(connection)}")
        assert [text_id for (text_id,) in passed.fetchall()] == ids
