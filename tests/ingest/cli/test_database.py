import os

from tests.running import standpat, standpat_json
from tests.samples import CHASE, WALK, imported, stored_numbers


def test_sql_prints_row_objects(sample_database):
    query = "SELECT hand_no, played_at, pot, tournament, 'nan'::DOUBLE AS x FROM hands ORDER BY 1"
    environment = {**os.environ, "STANDPAT_DB": str(sample_database.path)}
    assert standpat_json("sql", query, env=environment)[0] == {
        "hand_no": "900000000101",
        "played_at": "2025-07-04T00:05:09",
        "pot": 7.75,
        "tournament": None,
        "x": None,
    }


def test_removal_asks_first(database):
    imported(database, f"{WALK}\n{CHASE}")
    command = ("remove", "--file", database.path.with_name("hands.txt"), "--db", database.path)
    assert "Remove 2 hands of" in standpat(*command, input="no\n", status=1).stderr
    assert stored_numbers(database) == [102, 103]
    assert standpat_json(*command, input="y\n")["hands"] == 2
    assert stored_numbers(database) == []
