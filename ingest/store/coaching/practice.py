"""Decisions in practice hands. No report on real play reads them."""

from collections.abc import Sequence
from datetime import datetime

import polars as pl

from analysis.poker.games import Betting
from analysis.results.practice import (
    PracticeAnswer,
    PracticeAnswers,
    PracticeSpot,
    Practised,
    Progress,
    progress,
)
from analysis.results.selection import ALL_HANDS, BIG_BLINDS, Picked, Selection
from analysis.review.decision import FAULTS, Decision
from analysis.zones import in_zone
from ingest.store.database import Connection, Database
from ingest.store.rows import count_of, frame, records
from ingest.store.selection import AT_FAULT

# Practice from before any hand was imported has no hero. It is the user's own, not a student's.
_THEIRS = """CASE WHEN $is_student
    THEN student = $player OR hero IN (SELECT hero FROM stored_screen_names WHERE student = $player)
    ELSE student IS NULL AND (hero IS NULL OR hero = $player) END"""
_IN_LIMIT = f"(betting = '{Betting.LIMIT}')"
_OF_THE_SPOT = ", ".join(PracticeSpot._fields)
# The filters that mean something for practice, which has no stakes, room or tournament.
_FILTERS = {
    "game": "game = $game",
    "betting": f"$betting IN (betting, if({_IN_LIMIT}, betting, '{BIG_BLINDS}'))",
    "since": "practised_at >= $since",
    "until": "practised_at <= $until",
    "fewest_players": "players >= $fewest_players",
    "most_players": "players <= $most_players",
    "seat": "seat = $seat",
}


def save_practice(
    database: Database,
    whose: Selection,
    game: str,
    betting: Betting,
    focus: str | None,
    decisions: Sequence[Decision],
    now: datetime,
    spots: Sequence[PracticeSpot] = (),
) -> None:
    """Stores practice decisions, except unjudged ones. `spots` has one spot for each decision."""
    owner = (whose.player, None) if whose.is_student else (None, whose.player)
    rows = [
        [
            *(*owner, now, game, str(betting), focus, _chances(d)),
            *(d.street, d.kind, d.cards, d.action, d.best_action, str(d.verdict)),
            *((d.leak, d.loss) if d.verdict in FAULTS else (None, 0)),
            *spot,
        ]
        for d, spot in zip(decisions, spots or [PracticeSpot()] * len(decisions), strict=True)
        if d.best_action
    ]
    if rows:
        with database.writing() as connection:
            connection.executemany(
                "INSERT INTO stored_practice (student, hero, practised_at, game, betting, focus, "
                "chances, round, kind, cards, action, best_action, verdict, leak, loss, "
                f"{_OF_THE_SPOT}) VALUES ({', '.join('?' * len(rows[0]))})",
                rows,
            )


def _chances(decision: Decision) -> list[str]:
    return sorted({*(charge.leak for charge in decision.charges), *filter(None, [decision.leak])})


def practice(database: Database, whose: Selection, in_limit: bool = True) -> Progress:
    theirs, values = _matching(whose)
    rows = database.rows(
        f"SELECT practised_at, focus, chances, leak, loss FROM {theirs} "
        f"AND {_IN_LIMIT} = $in_limit",
        values | {"in_limit": in_limit},
    )
    practised = (Practised(in_zone(at, whose.zone).date(), *rest) for at, *rest in rows)
    return progress(practised, in_limit)


def _matching(whose: Selection, test: str = _THEIRS) -> tuple[str, dict[str, object]]:
    """Returns the SQL after FROM that selects the player's practice, and its parameters."""
    given = {name: getattr(whose, name) for name in _FILTERS if getattr(whose, name) is not None}
    tests = " AND ".join([test, *(_FILTERS[name] for name in given)])
    return (
        f"stored_practice WHERE {tests}",
        given | {"player": whose.player, "is_student": whose.is_student},
    )


def practice_answers(
    database: Database, whose: Selection, most: int, skipped: int = 0, *, only_faults: bool = False
) -> PracticeAnswers:
    """Returns one page of the practice answers, latest first, and their total number."""
    rows, values = _matching(whose)
    if only_faults:
        rows += f" AND {AT_FAULT}"
    with database.reading() as connection:
        total = count_of(connection, rows, values)
        found = records(
            connection,
            f"""
            SELECT practised_at, game, betting, focus, round, kind, cards, action, best_action,
                verdict, leak, loss, {_IN_LIMIT} AS in_limit, {_OF_THE_SPOT}
            FROM {rows} ORDER BY practised_at DESC, rowid DESC LIMIT $most OFFSET $skipped
            """,
            values | {"most": most, "skipped": skipped},
        )
    answers = []
    for row in found:
        spot = PracticeSpot(*map(row.pop, PracticeSpot._fields))
        answers.append(PracticeAnswer(spot=spot, **row))
    return PracticeAnswers(total, answers)


def practice_table(database: Database, selection: Selection, picked: Picked) -> pl.DataFrame:
    """Returns the practice rows for an export: the selected player's, or else everyone's.

    It has no rows if particular hands were picked.
    """
    rows, values = _matching(selection, f"($player IS NULL OR {_THEIRS})")
    if picked != ALL_HANDS:
        rows += " AND false"
    with database.reading() as connection:
        return frame(
            connection,
            f"""
            SELECT student, hero AS player, practised_at, game, betting, players, seat, stacks,
                round, kind, line, story, cards, dead, action, best_action, verdict, leak, loss,
                unit_of({_IN_LIMIT}) AS unit, focus, chances, prizes, board
            FROM {rows} ORDER BY practised_at, rowid
            """,
            values,
        )


def spot_losses(
    connection: Connection, whose: Selection, leak: str, since: datetime
) -> list[tuple[bool, float]]:
    """Returns (in limit, loss) for each practice spot that focused on the leak, oldest first."""
    return connection.execute(
        f"SELECT {_IN_LIMIT}, loss FROM stored_practice WHERE {_THEIRS} AND focus = $leak "
        "AND practised_at >= $since ORDER BY practised_at, rowid",
        {"player": whose.player, "is_student": whose.is_student, "leak": leak, "since": since},
    ).fetchall()
