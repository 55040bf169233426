"""What holds for the whole database: its time zone, whether it is simulated, and its backlog."""

from typing import NamedTuple

from ingest.store.database import Connection, Database


def saved_zone(database: Database) -> str | None:
    saved = database.column("SELECT value FROM stored_settings WHERE name = 'zone'")
    return saved[0] if saved else None


def save_zone(database: Database, zone: str | None) -> None:
    """None goes back to the computer's own."""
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
            "SELECT (SELECT count(*) FROM stored_plays) - count(draws) FROM stored_reviews"
        ).fetchall()
        return Status(is_simulated(connection), unreviewed)


def mark_simulated(database: Database) -> None:
    database.execute("UPDATE standpat_format SET simulated = true")
