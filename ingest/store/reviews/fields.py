"""The fitted fields: one for each hero, game, currency and room, from that hero's hands alone."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from analysis.poker.hand import Hand
from analysis.results.leaks import FieldSummary
from ingest.store.database import Connection, Database
from ingest.store.hands.texts import StoredText, still_stored, texts_by_id
from ingest.store.rows import insert_columns, records, to_columns

# As in `analysis.strategy.tendencies`, which would load Numba.
Style: TypeAlias = tuple[tuple[float, float], ...]

# A field is fitted to the earliest 30 hands, then 60, 120 and so on. A new fit makes every review
# stale, so it waits until the hands have doubled. Of many hands, it reads an even spread.
FEWEST_HANDS = 30
MOST_HANDS = 64 * FEWEST_HANDS


class DueFit(NamedTuple):
    hero: str
    game: str
    currency: str
    room: str
    sample: str
    text_ids: list[int]
    # All the hands that will be priced against it.
    hands: int


def sample_of(plays: str, group: str) -> str:
    """SQL for the sample of each group of those plays. A group of under 30 is sampled whole.

    `stored_plays` has a hand from its hero's own text. `stored_hands` may have another's.
    """
    return f"""(
        SELECT *, count(*) OVER whose AS hands,
            row_number() OVER (whose ORDER BY played_at, hand_no) - 1 AS earlier,
            {FEWEST_HANDS} * 2 ** greatest(floor(log2(hands / {FEWEST_HANDS})), 0) AS reach
        FROM {plays} WINDOW whose AS (PARTITION BY hero, room, {group})
        QUALIFY earlier < reach AND earlier % ceil(reach / {MOST_HANDS}) = 0
    )"""


def due_for_a_fit(database: Database, engine: str, games: list[str]) -> list[DueFit]:
    """`games` are those with a baseline to fit to."""
    with database.reading() as connection:
        return _due(connection, engine, games)


def _due(
    connection: Connection, engine: str, games: list[str], hero: str | None = None
) -> list[DueFit]:
    plays = (
        "(FROM stored_plays WHERE in_limit AND list_contains($games, game) "
        "AND ($hero IS NULL OR hero = $hero))"
    )
    rows = connection.execute(
        f"""
        FROM (
            SELECT hero, game, currency, room,
                md5($engine || string_agg(room || hand_no ORDER BY earlier)) AS sample,
                list(text_id ORDER BY text_id), max(hands)
            FROM {sample_of(plays, "game, currency")} WHERE hands >= {FEWEST_HANDS} GROUP BY ALL
        ) ANTI JOIN stored_fields USING (hero, game, currency, room, sample) ORDER BY ALL
        """,
        {"engine": engine, "games": games, "hero": hero},
    ).fetchall()
    return [DueFit(*row) for row in rows]


def _is_still_due(connection: Connection, engine: str, due: DueFit) -> bool:
    """A removal or a restore may have changed the sample."""
    return any(
        (now.sample, now.text_ids) == (due.sample, due.text_ids)
        for now in _due(connection, engine, [due.game], due.hero)
    )


def texts_to_fit(database: Database, engine: str, due: DueFit) -> list[StoredText]:
    with database.reading() as connection:
        ids = due.text_ids if _is_still_due(connection, engine, due) else []
        return [*texts_by_id(connection, ids).values()]


def save_field(
    database: Database,
    engine: str,
    due: DueFit,
    texts: Sequence[StoredText],
    style: Sequence[Sequence[float]],
    shares: Mapping[str, float],
) -> None:
    """Only if the texts that it was fitted to are still the sample."""
    with database.writing() as connection:
        whole = still_stored(connection, texts) == {*due.text_ids}
        if not whole or not _is_still_due(connection, engine, due):
            return
        connection.execute(
            "DELETE FROM stored_fields WHERE hero = ? AND game = ? AND currency = ? AND room = ?",
            [due.hero, due.game, due.currency, due.room],
        )
        row = to_columns(
            [due._replace(hands=len(due.text_ids))],
            only=("hero", "game", "currency", "room", "sample", "hands"),
            style=[json.dumps(style)],
            shares=[json.dumps(shares)],
        )
        insert_columns(connection, "stored_fields", [row])


def field_summaries(connection: Connection) -> list[FieldSummary]:
    """Those that the selected hands are priced against."""
    rows = records(
        connection,
        "SELECT game, currency, room, hands, shares FROM stored_fields "
        "SEMI JOIN (SELECT DISTINCT hero, game, currency, room FROM selected_plays) "
        "USING (hero, game, currency, room) ORDER BY hands DESC, game, currency, room",
    )
    return [FieldSummary(tendencies=json.loads(row.pop("shares")), **row) for row in rows]


def fitted_style(database: Database, hero: str, hand: Hand) -> Style | None:
    styles = database.column(
        "SELECT style FROM stored_fields WHERE hero = ? AND game = ? AND currency = ? AND room = ?",
        [hero, hand.game.id, hand.currency, hand.room],
    )
    return read_style(styles[0] if styles else None)


def read_style(stored: str | None) -> Style | None:
    return tuple(map(tuple, json.loads(stored))) if stored else None
