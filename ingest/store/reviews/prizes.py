"""What a tournament pays: the prizes that users type, and those that each hand is priced with."""

from decimal import Decimal

from analysis.errors import StandpatError
from analysis.poker.prizes import Prizes
from analysis.results.selection import EVERYONE, Selection
from analysis.results.tournaments import Payouts, PrizeSource
from ingest.rooms.notation import money_in
from ingest.store.database import Connection, Database
from ingest.store.rows import count_of, records
from ingest.store.selection import select
from ingest.store.stages import EVENT, STAGES, TOURNAMENTS


def gather_hand_prizes(connection: Connection) -> dict[int, Prizes]:
    """By text id. They are also left in the temporary table `hand_prizes`."""
    # Most databases have none, and need not wait for the query to be planned.
    source = "(SELECT NULL::BIGINT text_id, NULL::BIGINT[] prizes, '' prize_currency)"
    if count_of(connection, "(SELECT 1 FROM stored_prizes UNION SELECT 1 FROM stored_summaries)"):
        source = STAGES
    rows = connection.execute(
        f"""
        CREATE OR REPLACE TEMP TABLE hand_prizes AS SELECT text_id, prizes, prize_currency
        FROM {source} WHERE text_id NOT NULL AND prizes NOT NULL;
        FROM hand_prizes
        """
    ).fetchall()
    return {text_id: Prizes(tuple(amounts), currency) for text_id, amounts, currency in rows}


def _choose(connection: Connection, whose: Selection, tournament: str) -> None:
    """Fills the temporary table `events`, with a row for each hero who played it."""
    chosen = EVERYONE.of(whose)._replace(tournament=tournament, room=whose.room)
    select(connection, chosen, with_others=True)
    rooms = connection.execute(
        f"""
        CREATE OR REPLACE TEMP TABLE events AS FROM {TOURNAMENTS} SEMI JOIN (
            SELECT {EVENT} FROM selected_plays UNION SELECT {EVENT} FROM selected_others
        ) USING ({EVENT});
        SELECT DISTINCT room FROM events ORDER BY room
        """
    ).fetchall()
    if not rooms:
        raise StandpatError(
            f"There is no tournament #{tournament}{f' of {whose.player}' * bool(whose.player)}. "
            "For the numbers: standpat sessions --tournaments"
        )
    if len(rooms) > 1:
        named = " and ".join(room for (room,) in rooms)
        raise StandpatError(f"#{tournament} is a tournament on {named}. Choose with --room NAME.")


def payouts(database: Database, whose: Selection, tournament: str) -> Payouts:
    with database.reading() as connection:
        _choose(connection, whose, tournament)
        [row] = records(
            connection,
            f"""
            SELECT room, prizes, prize_currency AS currency, source, entrants, has_bounties, (
                SELECT count(DISTINCT hand_no) FROM {STAGES} SEMI JOIN events USING ({EVENT})
                WHERE is_whole AND text_id NOT NULL
            ) AS last_table_hands
            FROM events ORDER BY prizes IS NULL, hero LIMIT 1
            """,
        )
    prizes, source = row.pop("prizes") or (), row.pop("source")
    return Payouts(
        tournament=tournament,
        prizes=[Decimal(amount).scaleb(-2) for amount in prizes],
        source=source and PrizeSource(source),
        **row,
    )


def set_prizes(
    database: Database,
    whose: Selection,
    tournament: str,
    prizes: Prizes | None,
    *,
    entrants: int | None = None,
    for_all_like_it: bool = False,
) -> None:
    """With neither prizes nor entrants, it forgets what was typed."""
    with database.writing() as connection:
        _choose(connection, whose, tournament)
        [(stakes,)] = connection.execute("SELECT max(stakes) FROM events").fetchall()
        price = money_in((stakes or "").removesuffix(" tournament"))
        currency = prizes and (prizes.currency or (price.currency if price else ""))
        given: list[object] = [prizes and [*prizes.amounts], currency]
        if prizes or entrants:
            connection.execute(
                f"""
                INSERT INTO stored_prizes ({EVENT}) SELECT {EVENT} FROM events
                ANTI JOIN stored_prizes USING ({EVENT});
                UPDATE stored_prizes SET prizes = coalesce(?, prizes),
                    currency = coalesce(?, currency), entrants = coalesce(?, entrants)
                WHERE ({EVENT}) IN (SELECT {EVENT} FROM events)
                """,
                [*given, entrants],
            )
        else:
            connection.execute(
                f"DELETE FROM stored_prizes WHERE ({EVENT}) IN (SELECT {EVENT} FROM events)"
            )
        if for_all_like_it:
            _choose(connection, whose, tournament)
            _set_for_all_like_it(connection, given)


def _set_for_all_like_it(connection: Connection, given: list[object]) -> None:
    known = "events WHERE all_chips NOT NULL AND stakes <> 'tournament'"
    if not count_of(connection, known):
        raise StandpatError(
            "Tournaments are alike if they have the same buy-in and the same chips in all, and the "
            "hands of this one do not show both. Nothing was changed. Set its prizes alone, or "
            "give the number of entrants too."
        )
    key = "room, hero, stakes, all_chips"
    connection.execute(
        f"DELETE FROM stored_prizes WHERE tournament IS NULL "
        f"AND ({key}) IN (SELECT {key} FROM events)"
    )
    if given[0]:
        connection.execute(
            f"INSERT INTO stored_prizes ({key}, prizes, currency) SELECT {key}, ?, ? FROM {known}",
            given,
        )
