from decimal import Decimal

import pytest

from analysis.errors import StandpatError
from ingest.store.queries.sql import run_query

VIEWS = {
    "hands": "room, hand_no, game, played_at, pot, rake",
    "results": "room, hand_no, player, net, vpip",
    "draws": "room, hand_no, player, draw, cards_drawn",
    "showdowns": "room, hand_no, agrees",
    "decisions": "room, hand_no, player, round, kind, action, best_action, loss, error, verdict, "
    "leak",
}


@pytest.mark.parametrize("view", VIEWS)
def test_the_views_have_their_promised_columns(sample_database, view):
    first, *_ = run_query(
        sample_database, f"SELECT {VIEWS[view]} FROM {view} ORDER BY hand_no"
    ).rows
    assert first[:2] == ("PokerStars", "900000000101")


def test_money_is_decimal_and_draws_count_from_one(sample_database):
    def rows(columns, view):
        query = f"SELECT {columns} FROM {view} WHERE hand_no = '900000000101' ORDER BY ALL"
        return run_query(sample_database, query).rows

    assert rows("pot, rake", "hands") == [(Decimal("7.75"), Decimal("0.35"))]
    assert rows("player, draw, cards_drawn", "draws")[:3] == [
        ("Hero", 1, 1),
        ("Hero", 2, 1),
        ("Hero", 3, 0),
    ]
    assert rows("step, round, kind", "decisions")[1][1:] == (0, "draw")


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM stored_hands",
        "SELECT 1; DROP VIEW hands",
        "EXPLAIN ANALYZE DELETE FROM stored_hands",
        "COPY hands TO '{folder}/copy.csv'",
        "FROM read_text('{folder}/private.txt')",
        "ATTACH '{folder}/other.duckdb'",
        "SET enable_external_access = true",
        "SELEC 1",
        "SELECT INTERVAL 100000000 YEAR",
        "SELECT '\udcff'",
        "",
    ],
)
def test_a_refused_query_changes_nothing(sample_database, tmp_path, query):
    (tmp_path / "private.txt").write_text("mine")
    with pytest.raises(StandpatError):
        run_query(sample_database, query.format(folder=tmp_path.as_posix()))
    assert [path.name for path in tmp_path.iterdir()] == ["private.txt"]
    assert run_query(sample_database, "SELECT count(*) FROM hands").rows == [(7,)]


def test_sql_can_pivot_and_give_zoned_times(sample_database):
    pivot = run_query(sample_database, "PIVOT (SELECT game FROM hands) ON game USING count(*)")
    assert dict(zip(pivot.columns, pivot.rows[0], strict=True)) == {"27td": 4, "badugi": 3}
    [(zoned,)] = run_query(sample_database, "SELECT min(played_at)::TIMESTAMPTZ FROM hands").rows
    assert zoned.isoformat() == "2025-01-11T20:00:00+00:00"


def test_columns_of_one_name_all_survive(sample_database):
    assert run_query(sample_database, "SELECT 1 AS a, 2 AS a").columns == ["a", "a_1"]
