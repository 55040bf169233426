"""The public views: a user's own read-only query, and the tables of an export."""

from dataclasses import asdict
from typing import NamedTuple

import duckdb
import polars as pl

from analysis.errors import StandpatError
from analysis.results.selection import Picked, Selection
from ingest.contract import VIEWS_IN_WORDS
from ingest.store.coaching.practice import practice_table
from ingest.store.coaching.roster import players
from ingest.store.database import Database
from ingest.store.queries.leaks import leak_report
from ingest.store.rows import frame
from ingest.store.selection import selecting

# The order matters, since nothing can be set after `lock_configuration`. The time limit stops a
# query from blocking other commands for long.
_SANDBOX = (
    "TimeZone = 'UTC'",
    "memory_limit = '2GB'",
    "temp_directory = ''",
    "max_execution_time = 60000",
    "python_enable_replacements = false",
    "enable_external_access = false",
    "lock_configuration = true",
)
# This check only gives a clear message: the read-only connection is what prevents writes. DuckDB
# classes a PIVOT as MULTI.
_READS = (duckdb.StatementType.SELECT, duckdb.StatementType.EXPLAIN, duckdb.StatementType.MULTI)


class Answer(NamedTuple):
    columns: list[str]
    rows: list[tuple[object, ...]]


def run_query(database: Database, query: str) -> Answer:
    with database.reading_apart() as connection:
        for setting in _SANDBOX:
            connection.execute(f"SET {setting}")
        try:
            # A shell can pass bytes that are no text; encoding them fails with a reason.
            statements = connection.extract_statements(query.encode().decode())
            if not statements or any(s.type not in _READS for s in statements):
                raise StandpatError(
                    f"standpat sql only reads. Give it a SELECT on the views {VIEWS_IN_WORDS}."
                )
            result = connection.execute(query)
            names = _distinct([column[0] for column in result.description])
            return Answer(names, result.fetchall())
        except (duckdb.Error, OverflowError, UnicodeError) as error:
            raise StandpatError(
                f"The query failed. {str(error).strip()}\nThe views are {VIEWS_IN_WORDS}."
            ) from error


def _distinct(names: list[str]) -> list[str]:
    """Numbers any repeated column names, since JSON output would keep only one of each."""
    distinct: list[str] = []
    for name in names:
        candidates = (name, *(f"{name}_{n}" for n in range(1, len(names))))
        distinct.append(next(c for c in candidates if c not in distinct))
    return distinct


_THE_HANDS = "SEMI JOIN selected USING (room, hand_no)"
_THEIR_OWN = (
    "SEMI JOIN (SELECT room, hand_no, hero AS player FROM selected) USING (room, hand_no, player)"
)
_QUERIES = {
    "hands": f"FROM hands {_THE_HANDS} ORDER BY played_at, room, hand_no",
    "results": f"FROM results {_THE_HANDS} ORDER BY room, hand_no, seat",
    "decisions": f"FROM decisions {_THEIR_OWN} ORDER BY room, hand_no, player, step",
    "notes": f"FROM notes {_THEIR_OWN} ORDER BY room, hand_no, player, turn NULLS FIRST",
    "drill_answers": f"FROM drill_answers {_THEIR_OWN} ORDER BY answered_at",
}
_OF_A_LEAK = {
    **{"player": pl.String, "hands": pl.Int64, "id": pl.String},
    **dict.fromkeys(("cost_per_100", "low", "high"), pl.Float64),
    **{"count": pl.Int64, "opportunities": pl.Int64, "significant": pl.Boolean},
    **{"unit": pl.String, "other_unit_hands": pl.Int64},
    **{"unjudged_decisions": pl.Int64, "unjudged_share": pl.Float64},
    **{"play_money": pl.Boolean, "play_money_hands": pl.Int64},
}


def table_of(database: Database, name: str, selection: Selection, picked: Picked) -> pl.DataFrame:
    if name == "practice":
        return practice_table(database, selection, picked)
    if name != "leaks":
        with selecting(database, selection, picked, every_hand=True) as connection:
            return frame(connection, _QUERIES[name])
    # Leaks are reported for each player. `picked` is ignored, as picked hands are a biased sample.
    each = (
        [selection] if selection.player else [selection.of(p) for p in players(database).values()]
    )
    reports = (leak_report(database, one) for one in each)
    rows = [
        {
            "player": r.player,
            "hands": r.hands,
            "other_unit_hands": r.other_unit_hands,
            "unjudged_decisions": r.unjudged.decisions,
            "unjudged_share": r.unjudged.highest_share,
            "play_money": r.play_money,
            "play_money_hands": r.play_money_hands,
            **asdict(leak),
        }
        for r in reports
        if r.hands
        for leak in r.leaks
    ]
    return pl.DataFrame(rows, _OF_A_LEAK).rename({"id": "leak"})
