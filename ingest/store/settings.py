"""Database-wide facts: the time zone, whether hands are simulated, and the unreviewed count."""

from typing import NamedTuple

from ingest.store.database import Connection, Database


def saved_zone(database: Database) -> str | None:
    saved = database.column("SELECT value FROM stored_settings WHERE name = 'zone'")
    return saved[0] if saved else None


def save_zone(database: Database, zone: str | None) -> None:
    """Saves the time zone. None means that the computer's own zone is used."""
    with database.writing() as connection:
        connection.execute("DELETE FROM stored_settings WHERE name = 'zone'")
        if zone:
            connection.execute("INSERT INTO stored_settings VALUES ('zone', ?)", [zone])


def is_simulated(connection: Connection) -> bool:
    [(simulated,)] = connection.execute("SELECT simulated FROM standpat_format").fetchall()
    return bool(simulated)


class Status(NamedTuple):
    simulated: bool
    unreviewed_hands: int


def status(database: Database) -> Status:
    with database.reading() as connection:
        [(unreviewed,)] = connection.execute(
            "SELECT (SELECT count(*) FROM stored_plays) - count(*) FROM stored_reviews "
            "WHERE NOT stale"
        ).fetchall()
        return Status(is_simulated(connection), unreviewed)


def mark_simulated(database: Database) -> None:
    database.execute("UPDATE standpat_format SET simulated = true")
