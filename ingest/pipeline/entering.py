"""Store a hand that was typed from memory, new or in place of an earlier one."""

from datetime import UTC, datetime, timedelta
from itertools import count, takewhile
from typing import NamedTuple

from analysis.errors import StandpatError
from analysis.poker.entry import Entry, entered_hand
from analysis.poker.hand import BETS, DRAWS, ENTERED, PLACEHOLDER, Hand
from analysis.results.hands import Subject
from analysis.results.selection import Selection
from analysis.results.students import ScreenName
from ingest.pipeline.batches import FileHands, parse_hands
from ingest.rooms import entered
from ingest.rooms.cutter import HandText
from ingest.store.coaching import roster
from ingest.store.database import Connection, Database
from ingest.store.hands.saving import save_hands
from ingest.store.hands.texts import forget_hands, forget_texts
from ingest.store.queries.hand import replay_of, reviewed_hand

# In place of a file's name.
_TYPED = "(entered)"


class StoredEntry(NamedTuple):
    entry: Entry
    played_at: datetime
    text: str


def stored_entry(database: Database, number: str) -> StoredEntry:
    hand = reviewed_hand(database, number, room=ENTERED)
    if not entered.ROOM.opening.match(hand.text):
        raise StandpatError(f"Hand #{number} came from a PHH file. Remove it, and enter it again.")
    entry = entered.read_entry(hand.text)
    return StoredEntry(entry, hand.played_at.replace(tzinfo=UTC), hand.text)


def enter_hand(
    database: Database,
    entry: Entry,
    whose: Selection | None = None,
    played_at: datetime | None = None,
    replacing: str | None = None,
    *,
    apart: bool = False,
) -> Subject:
    """A hand that is replaced keeps its number, notes, time and player, unless others are given.

    `apart` is under the student's own name, since a screen name may yet be moved to another.
    """
    old = stored_entry(database, replacing) if replacing else None
    usual = next(iter(roster.players(database).values()), Selection(PLACEHOLDER))
    whose = whose or (Selection(old.entry.player) if old else usual)
    name = _screen_name(database, whose, apart)
    entry, now = entry._replace(player=name.name), datetime.now(UTC)
    played_at = played_at or (old.played_at if old else now)
    if played_at > now + timedelta(days=1):
        raise StandpatError(f"{played_at:%d %b %Y} is still to come. Give the day of the hand.")
    # So that a fault is told in the entry's terms, and before anything is written.
    hand = entered_hand(entry, "", played_at)
    with database.writing() as connection:
        number = replacing or _free_number(connection, now)
        if old:
            _make_way(connection, number, replay_of(old.text).hand, hand)
        text = HandText(1, entered.write_entry(entry, number, played_at))
        parsed = parse_hands([FileHands(_TYPED, _TYPED, [text])])
        roster.set_owner(connection, [name], name.student)
        saved = save_hands(connection, [parsed.arrivals], asked_for=True, student=name.student)
        if rejects := parsed.rejects + saved.rejects:
            raise StandpatError(f"The hand was not stored: {rejects[0].reason}.")
    return Subject(ENTERED, number, name.name)


def _screen_name(database: Database, whose: Selection, apart: bool) -> ScreenName:
    """The name that the player has in the rooms, so that all their hands are one person's."""
    known, name = roster.screen_names(database), str(whose.player)
    owners = {each.name: each.student for each in known if each.room == ENTERED}
    if not whose.is_student:
        elsewhere = [each.student for each in known if each.name == name and not whose.only_unfiled]
        return ScreenName(ENTERED, name, owners.get(name, next(iter(elsewhere), None)), 0)
    theirs = [each.name for each in known if each.student == name]
    for choice in (name, *theirs) if apart else (*theirs, name):
        if owners.get(choice, name) == name:
            return ScreenName(ENTERED, choice, name, 0)
    raise StandpatError(
        f"Another player's hands were entered as {name}. If they are this student's: "
        f'standpat student "{name}" --add "{name}" --room {ENTERED}'
    )


def _free_number(connection: Connection, now: datetime) -> str:
    """From the time, so that hands entered on two computers seldom share one."""
    rows = connection.execute(
        "SELECT hand_no FROM stored_hands WHERE room = $room "
        "UNION SELECT hand_no FROM stored_removed WHERE room = $room",
        {"room": ENTERED},
    ).fetchall()
    return next(n for n in map(str, count(int(f"{now:%y%m%d%H%M%S}"))) if (n,) not in rows)


def _make_way(connection: Connection, number: str, old: Hand, new: Hand) -> None:
    """Notes stay. Rulings and drill answers stay only on decisions that are still the same."""
    [was], [hero] = old.dealt, new.dealt
    same_deal = (old.game, old.seats, old.dealt) == (new.game, new.seats, new.dealt)
    pairs = zip(old.actions if same_deal else (), new.actions, strict=False)
    alike = [action for action, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]
    kept = sum(action.player == hero and action.move in BETS | DRAWS for action in alike)
    last = sum(action.player == hero and action.move in BETS | DRAWS for action in new.actions)
    this, key = "room = ? AND hand_no = ? AND hero = ?", [ENTERED, number, was]
    connection.execute(f"DELETE FROM stored_answers WHERE {this} AND turn > ?", [*key, kept])
    connection.execute(
        f"UPDATE stored_notes SET hero = ?, ruling = CASE WHEN turn <= ? THEN ruling END "
        f"WHERE {this}",
        [hero, kept, *key],
    )
    connection.execute(
        f"UPDATE stored_questions SET hero = ?, turn = least(turn, ?) WHERE {this}",
        [hero, last, *key],
    )
    key[-1] = hero
    if connection.execute(
        f"FROM stored_notes WHERE {this} AND turn > ? AND (note <> '' OR len(tags) > 0)",
        [*key, last],
    ).fetchall():
        raise StandpatError(
            f"The hand would end at decision {last}, and a later one has a note. Move or delete "
            "that note first."
        )
    connection.execute(
        f"DELETE FROM stored_notes WHERE {this} AND note = '' AND len(tags) = 0 "
        "AND ruling IS NULL AND NOT ticked",
        key,
    )
    connection.execute(
        "CREATE TEMP TABLE replaced AS SELECT id, room, hand_no FROM stored_texts "
        "WHERE room = ? AND hand_no = ?",
        key[:2],
    )
    forget_texts(connection, "SELECT id FROM replaced")
    forget_hands(connection, "replaced")
