"""Store the hands that arrive, once each."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from analysis.poker.hand import PLACEHOLDER
from ingest.rooms import phh
from ingest.rooms.room import StoredReject
from ingest.store.database import Connection
from ingest.store.hands.arrivals import derive, hide_unshown_cards, name_heroes, receive, save_texts
from ingest.store.hands.claims import keep_own_hands
from ingest.store.hands.texts import SAME_HERO, forget_hands, forget_texts
from ingest.store.rows import Columns, count_of, create_temporary, insert

_BY_HERO = "PARTITION BY room, hand_no, hero"
_ANOTHER_RESULT = "with another result; that one stays"
ANOTHER_SEAT = (
    "with this player's name in another seat. If two players' files both say Hero, put each "
    "player's own name in its place"
)

# SQL for whose file `source` is: the import's student, or else that of the nearest folder.
STUDENT_OF_SOURCE = """coalesce($student, (
    SELECT arg_max(student, length(folder)) FROM stored_folders
    WHERE starts_with(source, folder || $slash)
))"""
_ADVICE = (
    "Hero is already the screen name of {}. If this is another player, put their own name in place "
    "of Hero in the file. If it is the same one, {}"
)


class Flagged(NamedTuple):
    """A hand that was imported, though something in it is amiss."""

    file: str
    line: int
    hand_no: str
    reason: str


class Saved(NamedTuple):
    new: int
    duplicates: int
    rejects: list[StoredReject]
    flagged: list[Flagged]
    # By source.
    left_out: dict[str, int]
    # By room and screen name, for everyone whose cards arrived: the hands that are new to them.
    heroes: dict[tuple[str, str], int]
    # The duplicates that were stored only from other players' texts.
    new_to_player: int
    # Hands with nobody's cards, where those are not stored.
    watched: int


class _Repeat(NamedTuple):
    place: int
    # How it differs from the earlier text of the same hand, if it does.
    clash: str | None


def save_hands(
    connection: Connection,
    arrivals: Sequence[Columns],
    *,
    asked_for: bool,
    student: str | None = None,
    is_a_retry: bool = False,
    own_only: bool = False,
) -> Saved:
    """A hand that is stored already counts as a duplicate, but a new hero's text of it is kept.

    Hands that the user has removed come back only if they are `asked_for` by their path. With
    `own_only`, no hand is stored but the student's own.
    """
    receive(connection, arrivals)
    if own_only:
        watched, misnamed = keep_own_hands(connection, str(student))
    else:
        watched, misnamed = 0, [] if is_a_retry else _reject_another_hero(connection, student)
    left_out = _leave_out_removed(connection, asked_for)
    _forget_unfinished_phh(connection)
    if not is_a_retry and count_of(connection, "stored_partial"):
        connection.execute(
            "DELETE FROM stored_partial WHERE text_id IN (SELECT text_id FROM stored_plays "
            "SEMI JOIN arrived_by_hero USING (room, hand_no, hero))"
        )
    create_temporary(connection, "repeats", _Repeat)
    insert(connection, "repeats", repeats := _repeats(connection))
    rejects = _reject_clashes(connection) if any(repeat.clash for repeat in repeats) else []
    heroes, new_to_player = _count_by_hero(connection)
    new = "(FROM arrived ANTI JOIN repeats USING (place))"
    derive(connection, new)
    if repeats:
        _save_texts_of_repeats(connection)
    else:
        save_texts(connection, "arrived_by_hero")
    count = count_of(connection, new)
    rows = connection.execute(
        f"""
        SELECT file, line, hand_no, unnest(
            list_filter([dispute], lambda d: d IS NOT NULL)
            || list_transform(card_faults, lambda fault: 'cards unknown: ' || fault)
        ) FROM {new} WHERE dispute IS NOT NULL OR len(card_faults) > 0 ORDER BY place
        """
    ).fetchall()
    flagged = [Flagged(*row) for row in rows]
    duplicates = len(repeats) - len(rejects)
    rejects = misnamed + rejects
    return Saved(count, duplicates, rejects, flagged, left_out, heroes, new_to_player, watched)


def _count_by_hero(connection: Connection) -> tuple[dict[tuple[str, str], int], int]:
    """Before the texts are saved."""
    rows = connection.execute(
        """
        CREATE TEMP TABLE firsts AS
        SELECT room, hero, min(place) AS place, text_id IS NULL AS is_new
        FROM arrived_by_hero LEFT JOIN stored_plays USING (room, hand_no, hero)
        WHERE hero IS NOT NULL GROUP BY room, hand_no, hero, text_id;
        SELECT room, hero, count(*) FILTER (is_new) FROM firsts GROUP BY ALL
        """
    ).fetchall()
    [(new_to_player,)] = connection.execute(
        "SELECT count(DISTINCT place) FROM firsts SEMI JOIN repeats USING (place) WHERE is_new"
    ).fetchall()
    return {(room, hero): new for room, hero, new in rows}, new_to_player


def _leave_out_removed(connection: Connection, asked_for: bool) -> dict[str, int]:
    """Returns, for each source that has removed hands, how many are left out altogether."""
    if not connection.execute("FROM stored_removed LIMIT 1").fetchall():
        return {}
    if asked_for:
        connection.execute(
            f"DELETE FROM stored_removed a USING arrived_by_hero b WHERE {SAME_HERO}"
        )
        return {}
    connection.execute(
        f"""
        CREATE TEMP TABLE removed AS
        SELECT place, source, list(a.hero) FILTER (b.room IS NULL) AS others
        FROM arrived_by_hero a LEFT JOIN stored_removed b ON {SAME_HERO}
        GROUP BY place, source HAVING count(b.room) > 0;
        DELETE FROM arrived WHERE place IN (SELECT place FROM removed WHERE others IS NULL);
        UPDATE arrived a SET heroes = others FROM removed b WHERE a.place = b.place
        """
    )
    counts = "SELECT source, count(*) FILTER (others IS NULL) FROM removed GROUP BY source"
    return dict(connection.execute(counts).fetchall())


def _forget_unfinished_phh(connection: Connection) -> None:
    """Without its last fields a PHH hand is still sound, but has another number or result."""
    connection.execute(
        """
        CREATE TEMP TABLE unfinished AS SELECT id, a.room, a.hand_no, place
        FROM stored_texts a JOIN arrived b USING (file, line)
        WHERE a.room = ? AND a.length < length(b.text)
        """,
        [phh.NAME],
    )
    if connection.execute("FROM unfinished LIMIT 1").fetchall():
        connection.execute(
            "DELETE FROM unfinished WHERE id NOT IN (SELECT id FROM stored_texts a "
            "JOIN unfinished USING (id) JOIN arrived b USING (place) "
            "WHERE starts_with(b.text, a.text))"
        )
        forget_texts(connection, "SELECT id FROM unfinished")
        forget_hands(connection, "unfinished")


def _repeats(connection: Connection) -> list[_Repeat]:
    """The hands that were stored or arrived earlier.

    Two texts of one hand agree on each seat's result, even if one masks the names.
    """
    connection.execute(
        "CREATE TEMP TABLE known AS SELECT room, hand_no, game FROM stored_hands "
        "SEMI JOIN arrived USING (room, hand_no)"
    )
    [(any_known, any_twice)] = connection.execute(
        "SELECT EXISTS (FROM known), count(*) > count(DISTINCT (room, hand_no)) FROM arrived"
    ).fetchall()
    if not any_known and not any_twice:
        return []
    rows = connection.execute(
        """
        WITH versions AS (
            SELECT -1 AS place, room, hand_no, game, list(net ORDER BY seat) AS nets,
                list(player ORDER BY seat) AS names, [] AS heroes
            FROM known JOIN stored_results USING (room, hand_no) GROUP BY ALL
            UNION ALL SELECT place, room, hand_no, game, nets, names, heroes FROM arrived
        ), later AS (
            SELECT *, first(game) OVER hand AS its_game, first(nets) OVER hand AS its_nets,
                first(names) OVER hand AS its_names
            FROM versions WINDOW hand AS (PARTITION BY room, hand_no ORDER BY place)
            QUALIFY row_number() OVER hand > 1
        )
        SELECT place, CASE
            WHEN game <> its_game OR nets <> its_nets THEN $result
            WHEN list_position(its_names, heroes[1]) <> list_position(names, heroes[1]) THEN $seat
        END FROM later
        """,
        {"result": _ANOTHER_RESULT, "seat": ANOTHER_SEAT},
    ).fetchall()
    return [_Repeat(*row) for row in rows]


def _reject_clashes(connection: Connection) -> list[StoredReject]:
    rows = connection.execute(
        "SELECT file, line, 'hand #' || hand_no || ' is stored already ' || clash, source, text, "
        "line FROM arrived JOIN repeats USING (place) WHERE clash IS NOT NULL ORDER BY place"
    ).fetchall()
    connection.execute(
        "DELETE FROM arrived WHERE place IN (SELECT place FROM repeats WHERE clash IS NOT NULL)"
    )
    return [StoredReject(*row) for row in rows]


def _save_texts_of_repeats(connection: Connection) -> None:
    """Keep each hero's first text, and note every other file that has the hand.

    But a client may have been in the middle of the summary, so a text that goes on from the first
    one takes its place.
    """
    connection.execute(
        f"""
        CREATE TEMP TABLE fullest AS
        FROM (
            FROM arrived_by_hero
            QUALIFY starts_with(text, first(text) OVER ({_BY_HERO} ORDER BY place))
        )
        QUALIFY row_number() OVER ({_BY_HERO} ORDER BY length DESC, place) = 1;
        CREATE TEMP TABLE held AS
        SELECT id, place, a.length < b.length AS shorter
        FROM stored_texts a JOIN fullest b ON {SAME_HERO}
        """
    )
    # Reading stored texts is slow, so only these few are compared.
    if connection.execute("FROM held WHERE shorter LIMIT 1").fetchall():
        cut_short = connection.execute(
            "SELECT id FROM stored_texts a JOIN held USING (id) JOIN arrived b USING (place) "
            "WHERE shorter AND starts_with(b.text, a.text)"
        ).fetchall()
        ids = {"ids": [text_id for (text_id,) in cut_short]}
        # The file that had the start of the text still has the hand.
        connection.execute(
            "INSERT INTO stored_copies BY NAME SELECT a.room, a.hand_no, hero, a.file, a.line "
            "FROM stored_texts a JOIN held USING (id) JOIN arrived b USING (place) "
            "WHERE list_contains($ids::BIGINT[], id) AND a.file <> b.file",
            ids,
        )
        forget_texts(connection, "SELECT unnest($ids::BIGINT[])", **ids)
    connection.execute(
        f"""
        CREATE TEMP TABLE kept AS FROM fullest a ANTI JOIN stored_texts b ON {SAME_HERO};
        CREATE TEMP TABLE completed AS FROM kept a
        WHERE NOT EXISTS (FROM stored_texts b WHERE a.room = b.room AND a.hand_no = b.hand_no)
        QUALIFY row_number() OVER (PARTITION BY room, hand_no ORDER BY place) = 1
            AND place IN (SELECT place FROM repeats)
        """
    )
    if connection.execute("FROM completed LIMIT 1").fetchall():
        forget_hands(connection, "completed")
        derive(connection, "completed")
    save_texts(connection, "kept")
    name_heroes(connection, "kept")
    hide_unshown_cards(connection, "kept")
    connection.execute(
        f"""
        INSERT INTO stored_copies BY NAME SELECT room, hand_no, hero, file, min(line) AS line
        FROM (
            SELECT a.* FROM arrived_by_hero a
            JOIN stored_texts b ON {SAME_HERO} AND a.file <> b.file
        ) a ANTI JOIN stored_copies b ON {SAME_HERO} AND a.file = b.file GROUP BY ALL
        """
    )


def _reject_another_hero(connection: Connection, student: str | None) -> list[StoredReject]:
    """Take out of `arrived` the new hands of a Hero whom the roster has as someone else.

    Their text is not kept, since a retry would not know whose it was.
    """
    if not student and not connection.execute("FROM stored_students LIMIT 1").fetchall():
        return []
    connection.execute(
        f"""
        CREATE TEMP TABLE claimed AS
        SELECT place, file, line, source, room, hand_no, hero, len(heroes) = 1 AS alone,
            {STUDENT_OF_SOURCE} AS whose
        FROM arrived_by_hero WHERE hero = $hero
        """,
        {"student": student, "slash": os.sep, "hero": PLACEHOLDER},
    )
    rows = connection.execute(
        """
        INSERT INTO stored_screen_names (room, hero, student)
        SELECT room, hero, arg_min(whose, place) FROM claimed
        ANTI JOIN stored_screen_names USING (room, hero) ANTI JOIN stored_plays USING (room, hero)
        WHERE whose IS NOT NULL AND alone GROUP BY room, hero;
        INSERT INTO stored_students (student, id) SELECT student, uuid()
        FROM (SELECT student FROM stored_screen_names EXCEPT SELECT student FROM stored_students);
        SELECT place, file, line, source, student, hand_no FROM claimed
        LEFT JOIN stored_screen_names USING (room, hero)
        ANTI JOIN stored_plays USING (room, hand_no, hero)
        ANTI JOIN stored_removed USING (room, hand_no, hero)
        WHERE student IS DISTINCT FROM whose AND alone ORDER BY place
        """
    ).fetchall()
    places = [place for place, *_ in rows]
    connection.execute("DELETE FROM arrived WHERE place IN (SELECT unnest(?::BIGINT[]))", [places])
    return [
        StoredReject(file, line, _advice(owner), source, None, line, hand_no)
        for _, file, line, source, owner, hand_no in rows
    ]


def _advice(owner: str | None) -> str:
    if owner:
        return _ADVICE.format(f"the student {owner}", "import it under that student")
    return _ADVICE.format("hands that are no student's", "give the student that screen name first")
