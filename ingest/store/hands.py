"""Store replayed hands, once each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from analysis.poker.cards import show_cards
from analysis.poker.hand import Move
from analysis.poker.replay import Replay
from ingest.rooms.outcome import Rejected
from ingest.store.database import Connection, Database, Row, insert


class Arrival(NamedTuple):
    file: str
    line: int
    replay: Replay


@dataclass
class Saved:
    new: list[Arrival] = field(default_factory=list)
    duplicates: int = 0
    rejected: list[Rejected] = field(default_factory=list)


class _Known(NamedTuple):
    game: str
    # Each seat's result: two tellings of one hand agree on it, even if one masks the names.
    nets: list[int]
    heroes: set[str | None]


def save_hands(database: Database, arrivals: Sequence[Arrival]) -> Saved:
    """A hand that is stored already counts as a duplicate, but a new hero's text of it is kept."""
    saved = Saved()
    texts: list[Row] = []
    with database.writing() as connection:
        known = _known_hands(connection, arrivals)
        [(last_id,)] = connection.execute(
            "SELECT coalesce(max(id), 0) FROM stored_texts"
        ).fetchall()
        for arrival in arrivals:
            hand, key = arrival.replay.hand, _key(arrival)
            nets = [arrival.replay.net[seat.player] for seat in sorted(hand.seats)]
            if key not in known:
                known[key] = _Known(hand.game.id, nets, set())
                saved.new.append(arrival)
            elif (known[key].game, known[key].nets) == (hand.game.id, nets):
                saved.duplicates += 1
            else:
                reason = (
                    f"hand #{hand.number} is stored already with another result; that one stays"
                )
                saved.rejected.append(Rejected(arrival.file, arrival.line, reason))
                continue
            heroes: list[str | None] = [*hand.dealt] or [None]
            for hero in heroes:
                if hero not in known[key].heroes:
                    known[key].heroes.add(hero)
                    last_id += 1
                    texts.append((last_id, *key, hero, arrival.file, arrival.line, hand.text))
        insert(connection, "stored_texts", texts)
        insert(connection, "stored_hands", [_hand_row(new) for new in saved.new])
        insert(connection, "stored_results", [r for new in saved.new for r in _result_rows(new)])
        insert(connection, "stored_draws", [r for new in saved.new for r in _draw_rows(new)])
    return saved


def save_rejects(database: Database, files: Iterable[str], rejects: Sequence[Rejected]) -> None:
    """Replace what was last rejected from those files."""
    with database.writing() as connection:
        connection.execute(
            "DELETE FROM stored_rejects WHERE file IN (SELECT unnest(?::VARCHAR[]))", [list(files)]
        )
        insert(connection, "stored_rejects", sorted(set(rejects)))


def mark_simulated(database: Database) -> None:
    with database.writing() as connection:
        connection.execute("UPDATE standpat_format SET simulated = true")


def _key(arrival: Arrival) -> tuple[str, str]:
    return arrival.replay.hand.room, arrival.replay.hand.number


def _known_hands(
    connection: Connection, arrivals: Sequence[Arrival]
) -> dict[tuple[str, str], _Known]:
    connection.execute("CREATE TEMP TABLE arrived (room VARCHAR, hand_no VARCHAR)")
    insert(connection, "arrived", [_key(arrival) for arrival in arrivals])
    rows = connection.execute(
        """
        WITH known AS (FROM stored_hands SEMI JOIN arrived USING (room, hand_no))
        SELECT room, hand_no, game, nets, heroes FROM known
        JOIN (
            SELECT room, hand_no, list(net ORDER BY seat) AS nets
            FROM stored_results SEMI JOIN known USING (room, hand_no) GROUP BY ALL
        ) USING (room, hand_no)
        JOIN (
            SELECT room, hand_no, list(hero) AS heroes
            FROM stored_texts SEMI JOIN known USING (room, hand_no) GROUP BY ALL
        ) USING (room, hand_no)
        """
    ).fetchall()
    return {(room, no): _Known(game, nets, set(heroes)) for room, no, game, nets, heroes in rows}


def _hand_row(arrival: Arrival) -> Row:
    replay, hand = arrival.replay, arrival.replay.hand
    return (
        *_key(arrival),
        hand.game.id,
        str(hand.betting),
        hand.played_at.replace(tzinfo=None),
        hand.currency,
        hand.tournament,
        hand.table,
        len(hand.seats),
        hand.big_blind,
        hand.big_bet,
        hand.pot,
        hand.rake,
        any(action.move is Move.DRAW for action in hand.actions),
        bool(replay.at_showdown),
        replay.dispute,
    )


def _result_rows(arrival: Arrival) -> Iterable[Row]:
    replay, hand = arrival.replay, arrival.replay.hand
    for number, player, _ in hand.seats:
        shown = show_cards(hand.shown[player]) if player in hand.shown else None
        yield (*_key(arrival), player, number, replay.net[player], player in replay.vpip, shown)


def _draw_rows(arrival: Arrival) -> Iterable[Row]:
    for action in arrival.replay.hand.actions:
        if action.move is Move.DRAW:
            yield (*_key(arrival), action.player, action.street + 1, action.cards_drawn)
