"""A hand as it arrives from a worker, and the stored rows that are derived from it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from analysis.poker.cards import show_cards
from analysis.poker.hand import Move
from analysis.poker.replay import Replay
from ingest.rooms.tournament_notices import notices_in
from ingest.store.rows import Columns, Timestamp, create_temporary, insert_columns

# Workers import this module, and DuckDB is slow to load.
if TYPE_CHECKING:
    from ingest.store.database import Connection

# Binding a statement takes a while, but a large one takes memory.
_PARTS_A_STATEMENT = 5
_DRAW = Move.DRAW


class Arrival(NamedTuple):
    text: str
    # Orders the hands of a batch.
    place: int
    source: str
    file: str
    line: int
    # [None] for a hand that was only watched.
    heroes: Sequence[str | None]
    room: str
    hand_no: str
    game: str
    betting: str
    played_at: Timestamp
    currency: str
    tournament: str | None
    buy_in: str | None
    table_name: str
    big_blind: int
    big_bet: int | None
    pot: int
    rake: int
    showdown: bool
    dispute: str | None
    card_faults: Sequence[str]
    notices: str | None
    # One value for each seat.
    seats: Sequence[int]
    names: Sequence[str]
    stacks: Sequence[int]
    bounties: Sequence[int | None] | None
    nets: Sequence[int]
    vpips: Sequence[bool]
    shown: Sequence[str | None] | None
    # One value for each draw that a player made.
    drawers: Sequence[str]
    draws: Sequence[int]
    cards_drawn: Sequence[int]


def arrival(place: int, source: str, file: str, line: int, replay: Replay) -> Arrival:
    hand = replay.hand
    seats, names, stacks, bounties = zip(*sorted(hand.seats), strict=True)
    shown, first_draw = hand.shown, min(hand.game.deal.draws_after, default=0)
    draws = [action for action in hand.actions if action.move is _DRAW]
    return Arrival(
        text=hand.text,
        place=place,
        source=source,
        file=file,
        line=line,
        heroes=[*hand.dealt] or [None],
        room=hand.room,
        hand_no=hand.number,
        game=hand.game.id,
        betting=hand.betting,
        played_at=Timestamp(hand.played_at.isoformat()[:19]),
        currency=hand.currency,
        tournament=hand.tournament,
        buy_in=hand.buy_in,
        table_name=hand.table,
        big_blind=hand.big_blind,
        big_bet=hand.big_bet,
        pot=hand.pot,
        rake=hand.rake,
        showdown=bool(replay.at_showdown),
        dispute=replay.dispute,
        card_faults=[held.fault for held in replay.holdings.values() if held.fault],
        notices=notices_in(hand.text) if hand.tournament else None,
        seats=seats,
        names=names,
        stacks=stacks,
        bounties=bounties if any(bounties) else None,
        nets=[*map(replay.net.__getitem__, names)],
        vpips=[*map(replay.vpip.__contains__, names)],
        shown=[show_cards(shown[n]) if n in shown else None for n in names] if shown else None,
        drawers=[draw.player for draw in draws],
        draws=[draw.street - first_draw + 1 for draw in draws],
        cards_drawn=[draw.cards_drawn for draw in draws],
    )


def receive(connection: "Connection", arrivals: Sequence[Columns]) -> None:
    """Fill the temporary table `arrived`. The view `arrived_by_hero` has a row for each hero."""
    create_temporary(connection, "arrived", Arrival)
    for at in range(0, len(arrivals), _PARTS_A_STATEMENT):
        insert_columns(connection, "arrived", arrivals[at : at + _PARTS_A_STATEMENT])
    connection.execute(
        "CREATE TEMP VIEW arrived_by_hero AS "
        "SELECT *, seats[list_position(names, hero)] AS hero_seat "
        "FROM (SELECT *, unnest(heroes) AS hero, length(text) AS length FROM arrived)"
    )


def save_texts(connection: "Connection", by_hero: str) -> None:
    """An id is never used twice: a review that is under way may still hold a removed one."""
    numbered = (
        "(SELECT (SELECT last_text_id FROM standpat_format) + row_number() OVER () AS id, * "
        f"FROM (FROM {by_hero} ORDER BY place, hero))"
    )
    save_plays(connection, numbered)
    connection.execute(
        f"""
        INSERT INTO stored_texts BY NAME
        SELECT id, room, hand_no, hero, file, line, text, length FROM {numbered};
        UPDATE standpat_format
        SET last_text_id = greatest(last_text_id, (SELECT max(id) FROM stored_texts))
        """
    )


def save_plays(connection: "Connection", by_hero: str) -> None:
    """From rows of `arrived_by_hero` that also have their text's `id`."""
    connection.execute(
        f"""
        INSERT INTO stored_plays BY NAME
        SELECT id AS text_id, room, hand_no, hero, game, betting, played_at, currency, pot,
            showdown, len(heroes) > 1 AS shows_others,
            stakes_of(betting, currency, tournament, buy_in, big_blind, big_bet) AS stakes,
            tournament IS NOT NULL AS in_tournament, len(seats) AS players,
            big_bet IS NOT NULL AS in_limit, coalesce(big_bet, big_blind) AS bet,
            nets[list_position(names, hero)] AS net, vpips[list_position(names, hero)] AS vpip,
            tournament, notices, stacks[list_position(names, hero)] AS stack,
            list_sum(stacks) AS table_chips
        FROM {by_hero} WHERE hero IS NOT NULL
        """
    )


def derive(connection: "Connection", arrived: str) -> None:
    """Add the hands, results and draws of those rows of `arrived`."""
    connection.execute(
        f"""
        INSERT INTO stored_hands BY NAME
        SELECT room, hand_no, game, betting, played_at, currency, tournament, table_name,
            big_blind, big_bet, pot, rake, showdown, dispute, buy_in, len(seats) AS players,
            len(draws) > 0 AS reached_draw
        FROM {arrived};
        INSERT INTO stored_results (room, hand_no, player, seat, net, vpip, shown, stack, bounty)
        SELECT room, hand_no, unnest(names), unnest(seats), unnest(nets), unnest(vpips),
            unnest(shown), unnest(stacks), unnest(bounties)
        FROM {arrived};
        INSERT INTO stored_draws (room, hand_no, player, draw, cards_drawn)
        SELECT room, hand_no, unnest(drawers), unnest(draws), unnest(cards_drawn) FROM {arrived}
        """
    )


def hide_unshown_cards(connection: "Connection", by_hero: str) -> None:
    """The text that a hand was derived from may name cards of its hero that another did not see."""
    connection.execute(
        f"""
        UPDATE stored_results a SET shown = NULL FROM (
            SELECT DISTINCT room, hand_no, seat FROM {by_hero} b
            JOIN (SELECT room, hand_no, player, seat FROM stored_results WHERE shown IS NOT NULL)
                USING (room, hand_no)
            JOIN (SELECT room, hand_no, hero AS player FROM stored_plays)
                USING (room, hand_no, player)
            WHERE player <> b.hero AND b.shown[list_position(b.seats, seat)] IS NULL
        ) unshown WHERE (a.room, a.hand_no, a.seat) = (unshown.room, unshown.hand_no, unshown.seat)
        """
    )


def name_heroes(connection: "Connection", by_hero: str) -> None:
    """The text that a hand was derived from may mask the name of another text's hero."""
    connection.execute(
        f"""
        CREATE TEMP TABLE masked AS SELECT DISTINCT room, hand_no, player AS mask, hero
        FROM {by_hero} JOIN stored_results USING (room, hand_no)
        WHERE seat = hero_seat AND player <> hero
        """
    )
    if connection.execute("FROM masked LIMIT 1").fetchall():
        for table in ("results", "draws"):
            connection.execute(
                f"UPDATE stored_{table} a SET player = hero FROM masked b "
                "WHERE a.room = b.room AND a.hand_no = b.hand_no AND player = mask"
            )
