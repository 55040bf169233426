"""How the player's tournaments ended."""

from collections.abc import Sequence
from dataclasses import replace

from analysis.results.selection import EVERYONE, Selection
from analysis.results.sessions import Session
from ingest.rooms.pokerstars.reader import finish_of
from ingest.store.database import Database
from ingest.store.hands.texts import texts_by_id
from ingest.store.selection import selecting

TOURNAMENT_HANDS = (
    "(FROM selected_plays WHERE in_tournament) JOIN stored_hands USING (room, hand_no)"
)


def with_finishes(
    database: Database, selection: Selection, sessions: Sequence[Session]
) -> list[Session]:
    """A finish is in the text of the player's last hand. Texts are slow to read, so ask for few."""
    if not (numbers := [session.tournament for session in sessions if session.tournament]):
        return [*sessions]
    with selecting(database, EVERYONE.of(selection)) as connection:
        last_hands = connection.execute(
            "SELECT arg_max(text_id, (stored_hands.played_at, hand_no)), tournament "
            f"FROM {TOURNAMENT_HANDS} WHERE list_contains(?, tournament) GROUP BY tournament",
            [numbers],
        ).fetchall()
        tournament_of = dict(last_hands)
        texts = texts_by_id(connection, [*tournament_of])
    finishes = {
        tournament_of[text_id]: finish._asdict()
        for text_id, stored in texts.items()
        if (finish := finish_of(stored.text, stored.hero or ""))
    }
    return [replace(session, **finishes.get(session.tournament, {})) for session in sessions]
