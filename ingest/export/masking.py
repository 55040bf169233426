"""Take opponents' names and hands' numbers out of what a coach has typed."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from analysis.report.frames import masks
from analysis.results.hands import ListedNote
from analysis.results.selection import Selection
from ingest.store.database import Database
from ingest.store.queries.hand import replay_of, reviewed_hand
from ingest.store.selection import selecting

# Shorter than this, a number that stands alone is more likely a count or an amount.
_SHORTEST_BARE_NUMBER = 4
# A hand's number by its looks, whether or not the hand is stored. Ranks run to five digits.
_ANY_NUMBER = r"#\s?\d{4,}|\d{6,}"
_MENTIONED = """
SELECT player, bool_or((room, hand_no) IN (SELECT room, hand_no FROM selected_plays))
FROM stored_results
WHERE player IN (
    FROM (SELECT DISTINCT player FROM stored_results) WHERE contains(lower($typed), lower(player))
) AND player NOT IN (SELECT hero FROM selected_plays) GROUP BY player
"""


def masked_notes(
    database: Database, selection: Selection, notes: Sequence[ListedNote]
) -> list[ListedNote]:
    """An opponent in the note's own hand is called by their seat, and any other "an opponent"."""
    if not notes:
        return []
    typed = {"typed": "\n".join(text for note in notes for text in (note.note, *note.tags))}
    with selecting(database, Selection(None).of(selection)) as connection:
        players = connection.execute(_MENTIONED, typed).fetchall()
        numbers = connection.execute(
            "SELECT hand_no FROM stored_hands WHERE contains(lower($typed), lower(hand_no))", typed
        ).fetchall()
    # A stranger who is called River must not take that word out of every note.
    others = {name: met or not name.isalpha() for name, met in players}
    number = _pattern_of([number for (number,) in numbers])

    def masked(note: ListedNote) -> ListedNote:
        text = reviewed_hand(database, note.hand_no, note.player, note.room).text
        seats = masks(replay_of(text).hand, note.player)

        def hide(text: str) -> str:
            return number.sub("[number]", _without_names(text, seats, others))

        return replace(note, note=hide(note.note), tags=[hide(tag) for tag in note.tags])

    return [masked(note) for note in notes]


def _pattern_of(numbers: Sequence[str]) -> re.Pattern[str]:
    each = [
        (r"#?(?<!\d)" if len(number) >= _SHORTEST_BARE_NUMBER else r"(?:#|(?<=hand ))")
        + rf"{re.escape(number)}(?!\d)"
        for number in sorted(numbers, key=len, reverse=True)
    ]
    return re.compile("|".join([*each, _ANY_NUMBER]), re.IGNORECASE)


def _without_names(text: str, seats: Mapping[str, str], others: Mapping[str, bool]) -> str:
    """`others` says of each name whether it is to be found in any letter case."""
    any_case = {**others, **dict.fromkeys(seats, True)}
    names = "|".join(
        f"(?i:{re.escape(name)})" if any_case[name] else re.escape(name)
        for name in sorted(any_case, key=len, reverse=True)
    )
    seat_of = {name.casefold(): seat for name, seat in seats.items()}
    return re.sub(
        rf"(?<!\w)(?:{names})(?!\w)",
        lambda found: seat_of.get(found[0].casefold(), "an opponent"),
        text,
    )
