"""The stored texts, and the rows that are derived from them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from analysis.errors import StandpatError
from analysis.results.selection import ALL_HANDS, EVERYONE, Picked, Selection
from ingest.store.database import Connection, Database
from ingest.store.rows import ARRIVAL, Columns, insert_columns
from ingest.store.schema import REVIEW_TABLES
from ingest.store.selection import selecting

SAME_HERO = "a.room = b.room AND a.hand_no = b.hand_no AND a.hero IS NOT DISTINCT FROM b.hero"


def receive(connection: Connection, arrivals: Iterable[Columns]) -> None:
    """Put the hands in the temporary table `arrived`. The view `told` has each once a hero."""
    connection.execute(f"CREATE TEMP TABLE arrived ({ARRIVAL})")
    insert_columns(connection, "arrived", arrivals)
    connection.execute(
        "CREATE TEMP VIEW told AS SELECT *, seats[list_position(names, hero)] AS hero_seat "
        "FROM (SELECT *, unnest(heroes) AS hero, length(text) AS length FROM arrived)"
    )


def save_texts(connection: Connection, told: str) -> None:
    """An id is never used twice: a review that is under way may still hold a removed one."""
    numbered = (
        "(SELECT (SELECT last_text_id FROM standpat_format) + row_number() OVER () AS id, * "
        f"FROM (FROM {told} ORDER BY place, hero))"
    )
    save_plays(connection, numbered)
    connection.execute(
        f"""
        INSERT INTO stored_texts
        SELECT id, room, hand_no, hero, file, line, text, length(text) FROM {numbered};
        UPDATE standpat_format
        SET last_text_id = greatest(last_text_id, (SELECT max(id) FROM stored_texts))
        """
    )


def save_plays(connection: Connection, told: str) -> None:
    """From rows of `told` that also have their text's `id`."""
    connection.execute(
        f"""
        INSERT INTO stored_plays
        SELECT id, room, hand_no, hero, game, played_at, currency,
            stakes_of(betting, currency, tournament, buy_in, big_blind, big_bet),
            tournament IS NOT NULL, len(seats), big_bet IS NOT NULL, coalesce(big_bet, big_blind),
            pot, showdown, nets[list_position(names, hero)], vpips[list_position(names, hero)]
        FROM {told} WHERE hero IS NOT NULL
        """
    )


def derive(connection: Connection, arrived: str) -> None:
    """Add the hands, results and draws of those rows of `arrived`."""
    connection.execute(
        f"""
        INSERT INTO stored_hands
        SELECT room, hand_no, game, betting, played_at, currency, tournament, table_name,
            len(seats), big_blind, big_bet, pot, rake, len(draws) > 0, showdown, dispute, buy_in
        FROM {arrived};
        INSERT INTO stored_results
        SELECT room, hand_no, unnest(names), unnest(seats), unnest(nets), unnest(vpips),
            unnest(shown), unnest(stacks), unnest(bounties)
        FROM {arrived};
        INSERT INTO stored_draws
        SELECT room, hand_no, unnest(drawers), unnest(draws), unnest(cards_drawn) FROM {arrived}
        """
    )


def name_heroes(connection: Connection, told: str) -> None:
    """The text that a hand was derived from may mask the name of another text's hero."""
    connection.execute(
        f"""
        CREATE TEMP TABLE masked AS SELECT DISTINCT room, hand_no, player AS mask, hero
        FROM {told} JOIN stored_results USING (room, hand_no)
        WHERE seat = hero_seat AND player <> hero
        """
    )
    if connection.execute("FROM masked LIMIT 1").fetchall():
        for table in ("results", "draws"):
            connection.execute(
                f"UPDATE stored_{table} a SET player = hero FROM masked b "
                "WHERE a.room = b.room AND a.hand_no = b.hand_no AND player = mask"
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
    for table in (*REVIEW_TABLES, "plays"):
        connection.execute(f"DELETE FROM stored_{table} WHERE text_id IN ({query})", values)
    connection.execute(f"DELETE FROM stored_texts WHERE id IN ({query})", values)


_READ_AT_ONCE = 8_000
_FINGERPRINT = "hash(room, hand_no, hero)"
_CHANGED = (
    "The database was restored, or its hands were changed, while this command ran. Run it again."
)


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
    watched_too = selection._replace(game=None, room=None) == EVERYONE and picked.tag is None
    with selecting(database, selection, picked) as connection:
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
    database: Database, texts: Sequence[StoredText], arrivals: Iterable[Columns]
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
        name_heroes(connection, f"(FROM told a SEMI JOIN stored_texts b ON {SAME_HERO})")
        connection.execute(
            f"""
            CREATE TEMP TABLE retold AS
            SELECT id, a.* EXCLUDE (text) FROM told a JOIN stored_texts b ON {SAME_HERO}
            QUALIFY row_number() OVER (PARTITION BY id ORDER BY place) = 1;
            DELETE FROM stored_plays WHERE text_id IN (SELECT id FROM retold)
            """
        )
        save_plays(connection, "(FROM retold ORDER BY id)")
        [(count,)] = connection.execute("SELECT count(*) FROM held").fetchall()
    return int(count)


def make_reviews_stale(database: Database) -> None:
    """They stay until they are replaced, so that the next review can tell what it has changed."""
    with database.writing() as connection:
        # A review that lacks these, as one of an older format does, counts as awaited.
        connection.execute("UPDATE stored_reviews SET field = NULL, draws = NULL")
        connection.execute("DELETE FROM stored_fields")
