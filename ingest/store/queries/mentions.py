"""The people and hands that a coach's notes may name, for masking them."""

from typing import NamedTuple

from analysis.results.selection import Selection
from ingest.store.database import Database
from ingest.store.selection import selecting


class Mentions(NamedTuple):
    # The selected player's screen names, and the students that they are filed under.
    own_screen_names: list[str]
    own_students: list[str]
    # Other students, and the addresses that they sign in with.
    students: list[str]
    addresses: list[str]
    # The screen names and hand numbers that occur in the text.
    players: list[str]
    hand_numbers: list[str]


_OWNERS = "SELECT student FROM stored_screen_names SEMI JOIN selected_plays USING (room, hero)"
_PLAYERS = """
SELECT player FROM (
    SELECT player FROM stored_results UNION SELECT hero FROM stored_screen_names
) WHERE contains(lower(?), lower(player))
"""


def mentions(database: Database, whose: Selection, text: str) -> Mentions:
    with selecting(database, whose, every_hand=True) as connection:

        def column(query: str, *values: str) -> list[str]:
            return [value for (value,) in connection.execute(query, [*values]).fetchall()]

        return Mentions(
            own_screen_names=column("SELECT DISTINCT hero FROM selected_plays"),
            own_students=column(_OWNERS),
            students=column(f"SELECT student FROM stored_students EXCEPT {_OWNERS}"),
            addresses=column(
                f"SELECT address FROM stored_invitations WHERE student NOT IN ({_OWNERS})"
            ),
            players=column(_PLAYERS, text),
            hand_numbers=column(
                "SELECT hand_no FROM stored_hands WHERE contains(lower(?), lower(hand_no))", text
            ),
        )
