"""One hand in full: its text, its replay, and the review of each decision."""

from typing import Any

from analysis.errors import StandpatError
from analysis.poker.dealer import IllegalHand
from analysis.poker.hand import ENTERED
from analysis.poker.prizes import Prizes
from analysis.poker.replay import Replay, with_prizes
from analysis.results.hands import ReviewedDecision, ReviewedHand, StoredNote, best_first
from analysis.results.selection import EVERYONE, Picked, Selection
from analysis.review.decision import Luck, OptionValue
from ingest.rooms.registry import read_stored_hand
from ingest.store.coaching.roster import find_player, heroes
from ingest.store.database import Database
from ingest.store.rows import records
from ingest.store.selection import AT_FAULT, selecting

_FACTS = """
SELECT game, betting, big_bet IS NOT NULL AS in_limit, played_at, currency, dispute, tournament,
    (SELECT (prizes, prize_currency) FROM stored_reviews WHERE text_id = $id) AS prizes,
    (SELECT text FROM stored_texts WHERE id = $id) AS text,
    (SELECT money(net) FROM stored_plays WHERE text_id = $id) AS net,
    (
        SELECT {deal: deal_luck, draws: draw_luck, all_in: all_in_luck} FROM stored_reviews
        WHERE text_id = $id AND reason IS NULL AND deal_luck IS NOT NULL
    ) AS luck,
    (
        SELECT coalesce(list(n ORDER BY turn), []) FROM (
            SELECT turn, note, tags, ruling, ticked FROM stored_notes
            WHERE room = $room AND hand_no = $hand_no AND hero = $player
        ) n
    ) AS notes
FROM stored_hands WHERE room = $room AND hand_no = $hand_no
"""
_DECISIONS = f"""
SELECT step, street AS round, kind, cards, pot, to_call, action, best_action, loss, error, verdict,
    CASE WHEN {AT_FAULT} THEN leak END AS leak, reason, explanation, snow, turn, equity,
    cards_needed, cards_drawn, usual_draw, engine_verdict, method, pattern, reasons, off_chart,
    sure, read_from, tip, valued_in, prize_loss, options
FROM stored_decisions LEFT JOIN (
    SELECT step, list({{
        action: action, baseline_share: baseline_share::DOUBLE, gain: gain::DOUBLE,
        error: error::DOUBLE, sound_gain: sound_gain::DOUBLE, sound_error: sound_error::DOUBLE,
        read_gain: read_gain::DOUBLE, read_error: read_error::DOUBLE
    }} ORDER BY rowid) AS options
    FROM stored_options WHERE text_id = $id GROUP BY step
) USING (step) WHERE text_id = $id ORDER BY step
"""


def reviewed_hand(
    database: Database, hand_no: str, player: str | None = None, room: str | None = None
) -> ReviewedHand:
    """Returns a hand as that player saw it, or else as the first hero who has it saw it."""
    with database.reading() as connection:
        # Find the id first, so that only one compressed text has to be decompressed.
        found = records(
            connection,
            """
            SELECT id, room, hand_no, hero AS player FROM stored_texts
            WHERE hand_no = $hand_no AND ($player IS NULL OR hero = $player)
                AND ($room IS NULL OR room = $room)
            ORDER BY hero IS NULL, id LIMIT 1
            """,
            {"hand_no": hand_no, "player": player, "room": room},
        )
        if not found:
            raise _no_such_hand(hand_no, player, room)
        [facts] = records(connection, _FACTS, found[0])
        text = {"id": found[0].pop("id")}
        decisions = records(connection, _DECISIONS, text)
    luck, notes = facts.pop("luck"), facts.pop("notes")
    amounts, currency = facts.pop("prizes") or (None, "")
    entered = replay_of(facts["text"]).hand if found[0]["room"] == ENTERED else None
    return ReviewedHand(
        **found[0],
        **facts,
        prizes=Prizes(tuple(amounts), currency) if amounts else entered and entered.prizes,
        caveats=entered.caveats if entered else (),
        luck=luck and Luck(**luck),
        notes=[StoredNote(**note) for note in notes],
        decisions=[ReviewedDecision(options=_options(row), **row) for row in decisions],
    )


def _options(decision: dict[str, Any]) -> list[OptionValue]:
    options = (OptionValue(**option) for option in decision.pop("options") or ())
    return best_first(options, decision["best_action"])


def holders(
    database: Database, hand_no: str, player: str | None, room: str | None = None
) -> list[tuple[str, str, str]]:
    """Returns the room, number and hero of each stored text of a hand.

    `player` limits them to one screen name or student.
    """
    whose = EVERYONE
    if player:
        # Within one room a screen name is one person, even if someone else has it in another room.
        exact = room and player in heroes(database)
        whose = Selection(player) if exact else find_player(database, player)
    with selecting(database, whose._replace(room=room), Picked((hand_no,))) as connection:
        found = connection.execute(
            "SELECT room, hand_no, hero FROM selected ORDER BY text_id"
        ).fetchall()
    if not found:
        if player:
            others = ", ".join(hero for _, _, hero in holders(database, hand_no, None, room))
            raise StandpatError(
                f"Hand #{hand_no} has the cards of {others}, and not of {player}. Check the name."
            )
        raise _no_such_hand(hand_no, "a player", room)
    return found


def rooms_with(database: Database, hand_no: str) -> list[str]:
    return database.column(
        "SELECT room FROM stored_hands WHERE hand_no = ? ORDER BY room", [hand_no]
    )


def _no_such_hand(hand_no: str, player: str | None, room: str | None) -> StandpatError:
    where, whose = f" on {room}" if room else "", f" with the cards of {player}" if player else ""
    return StandpatError(
        f"There is no hand #{hand_no}{where}{whose}. Check the number, or import its file."
    )


def replay_of(text: str, prizes: Prizes | None = None) -> Replay:
    try:
        return with_prizes(read_stored_hand(text), prizes)
    except IllegalHand as fault:
        raise StandpatError(f"This hand's text no longer reads: {fault}.") from fault
