"""What the user has set: the time zone."""

from ingest.store.database import Database


def saved_zone(database: Database) -> str | None:
    with database.reading() as connection:
        rows = connection.execute(
            "SELECT value FROM stored_settings WHERE name = 'zone'"
        ).fetchall()
    return rows[0][0] if rows else None


def save_zone(database: Database, zone: str | None) -> None:
    """None goes back to the computer's own."""
    with database.writing() as connection:
        connection.execute("DELETE FROM stored_settings WHERE name = 'zone'")
        if zone:
            connection.execute("INSERT INTO stored_settings VALUES ('zone', ?)", [zone])
