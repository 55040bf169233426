"""The stored texts: read them back, derive their hands again, or delete them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from analysis.errors import StandpatError
from analysis.results.selection import ALL_HANDS, EVERYONE, Picked, Selection
from ingest.store.database import Connection, Database
from ingest.store.hands.arrivals import derive, hide_unshown_cards, name_heroes, receive, save_plays
from ingest.store.rows import Columns, count_of
from ingest.store.schema import REVIEW_TABLES
from ingest.store.selection import selecting

SAME_HERO = "a.room = b.room AND a.hand_no = b.hand_no AND a.hero IS NOT DISTINCT FROM b.hero"

_READ_AT_ONCE = 8_000
_FINGERPRINT = "hash(room, hand_no, hero)"
_CHANGED = (
    "The database was restored, or its hands were changed, while this command ran. Run it again."
)


def forget_hands(connection: Connection, which: str) -> None:
    """Delete what `derive` added, for the hands in that table."""
    for table in ("hands", "results", "draws"):
        connection.execute(
            f"DELETE FROM stored_{table} a USING (SELECT DISTINCT room, hand_no FROM {which}) b "
            "WHERE a.room = b.room AND a.hand_no = b.hand_no"
        )


def forget_texts(connection: Connection, query: str, **values: object) -> None:
    """Delete the texts whose ids the query gives, with their reviews."""
    for table in (*REVIEW_TABLES, "plays", "partial"):
        connection.execute(f"DELETE FROM stored_{table} WHERE text_id IN ({query})", values)
    connection.execute(f"DELETE FROM stored_texts WHERE id IN ({query})", values)


class StoredText(NamedTuple):
    room: str
    hand_no: str
    hero: str | None
    file: str
    line: int
    text: str
    # After a restore an id can belong to another text, which then has another fingerprint.
    id: int
    fingerprint: int


def hands_with_texts(
    database: Database, selection: Selection = EVERYONE, picked: Picked = ALL_HANDS
) -> tuple[int, Iterator[list[StoredText]]]:
    """How many hands match, and the texts of each, the first stored first."""
    # A hand that was only watched is nobody's, and so in no selection.
    others = selection._replace(game=None, room=None, with_entered=False)
    watched_too = others == EVERYONE and picked.tag is None
    with selecting(database, selection, picked, every_hand=True) as connection:
        rows = connection.execute(
            f"""
            SELECT list(id ORDER BY id) AS ids, list({_FINGERPRINT} ORDER BY id)
            FROM stored_texts LEFT JOIN stored_hands USING (room, hand_no)
            WHERE CASE WHEN $watched_too THEN ($game IS NULL OR game = $game)
                AND ($room IS NULL OR room = $room)
                AND ($numbers::VARCHAR[] IS NULL OR list_contains($numbers::VARCHAR[], hand_no))
                ELSE id IN (SELECT text_id FROM selected) END
            GROUP BY room, hand_no ORDER BY ids[1]
            """,
            {
                "watched_too": watched_too,
                "game": selection.game,
                "room": selection.room,
                "numbers": [*picked.numbers] or None,
            },
        ).fetchall()
    return len(rows), _in_batches(database, rows)


def texts_by_id(connection: Connection, ids: Sequence[int]) -> dict[int, StoredText]:
    """In the order of their ids. Those of hands that were removed meanwhile are left out."""
    # The range lets DuckDB leave the other texts packed.
    rows = connection.execute(
        f"SELECT room, hand_no, hero, file, line, text, id, {_FINGERPRINT} FROM stored_texts "
        "WHERE id BETWEEN ? AND ? AND id IN (SELECT unnest(?::BIGINT[])) ORDER BY id",
        [min(ids, default=0), max(ids, default=0), ids],
    ).fetchall()
    return {stored.id: stored for stored in map(StoredText._make, rows)}


def still_stored(connection: Connection, texts: Sequence[StoredText]) -> set[int]:
    """The ids of those that no removal or restore has taken away since they were read."""
    now = texts_by_id(connection, [stored.id for stored in texts])
    return {
        was.id
        for was in texts
        if was.id in now and (now[was.id].hero, now[was.id].text) == (was.hero, was.text)
    }


def _in_batches(
    database: Database, hands: list[tuple[list[int], list[int]]]
) -> Iterator[list[StoredText]]:
    for start in range(0, len(hands), _READ_AT_ONCE):
        batch = hands[start : start + _READ_AT_ONCE]
        listed = {at: fingerprint for hand in batch for at, fingerprint in zip(*hand, strict=True)}
        with database.reading() as connection:
            texts = texts_by_id(connection, [*listed])
        if any(stored.fingerprint != listed[at] for at, stored in texts.items()):
            raise StandpatError(_CHANGED)
        yield from filter(None, ([texts[at] for at in ids if at in texts] for ids, _ in batch))


def derive_again(
    database: Database, texts: Sequence[StoredText], arrivals: Sequence[Columns]
) -> int:
    """From all the texts of some hands. One transaction, so no stop leaves a hand without rows."""
    with database.writing() as connection:
        if len(still_stored(connection, texts)) < len(texts):
            raise StandpatError(_CHANGED)
        receive(connection, arrivals)
        connection.execute(
            "CREATE TEMP TABLE held AS FROM arrived SEMI JOIN stored_texts USING (room, hand_no) "
            "QUALIFY row_number() OVER (PARTITION BY room, hand_no ORDER BY place) = 1"
        )
        forget_hands(connection, "held")
        derive(connection, "held")
        stored = f"(FROM arrived_by_hero a SEMI JOIN stored_texts b ON {SAME_HERO})"
        name_heroes(connection, stored)
        connection.execute(
            f"""
            CREATE TEMP TABLE replayed AS
            SELECT id, a.* EXCLUDE (text)
            FROM arrived_by_hero a JOIN stored_texts b ON {SAME_HERO}
            QUALIFY row_number() OVER (PARTITION BY id ORDER BY place) = 1;
            DELETE FROM stored_plays WHERE text_id IN (SELECT id FROM replayed)
            """
        )
        save_plays(connection, "(FROM replayed ORDER BY id)")
        hide_unshown_cards(connection, "replayed")
        return count_of(connection, "held")


def make_reviews_stale(database: Database) -> None:
    """They stay until they are replaced, so that the next review can tell what it has changed."""
    with database.writing() as connection:
        connection.execute("UPDATE stored_reviews SET stale = true")
        connection.execute("DELETE FROM stored_styles")
