"""The player's tournaments: how each ended in money, and the course of one."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import polars as pl

from analysis.results.selection import EVERYONE, Selection
from analysis.results.tournaments import Outcome
from ingest.rooms.notation import Money, money_in
from ingest.rooms.tournament_notices import bounties_of, finish_of, rebuys_of
from ingest.store.database import Connection, Database
from ingest.store.rows import frame, records
from ingest.store.selection import select
from ingest.store.stages import EVENT, STAGES, SUMMARIES, TOURNAMENT_HANDS

_SELECTED = f"(SELECT {EVENT} FROM selected_plays UNION SELECT {EVENT} FROM selected_others)"


def outcomes(connection: Connection) -> dict[tuple[str, str], Outcome]:
    """Returns the selected tournaments' outcomes, by room and number.

    The view `selected_others` must exist.
    """
    hands = defaultdict[tuple[str, str], list[dict[str, Any]]](list)
    for hand in records(
        connection,
        f"""
        SELECT {EVENT}, notices, nullif(stakes, 'tournament')[:-12] AS buy_in
        FROM {TOURNAMENT_HANDS} SEMI JOIN {_SELECTED} USING ({EVENT})
        QUALIFY notices NOT NULL OR row_number() OVER (
            PARTITION BY {EVENT} ORDER BY played_at DESC, hand_no DESC
        ) = 1 ORDER BY played_at, hand_no
        """,
    ):
        hands[hand["room"], hand["tournament"]].append(hand)
    found = records(connection, f"FROM {SUMMARIES} SEMI JOIN {_SELECTED} USING ({EVENT})")
    summaries = {(summary["room"], summary["tournament"]): summary for summary in found}
    return {n: _outcome(hands[n], summaries.get(n, {})) for n in {*hands, *summaries}}


def _outcome(hands: Sequence[dict[str, Any]], summary: dict[str, Any]) -> Outcome:
    """Works out a tournament's outcome. `hands` has its last hand, and any with notices."""
    said = [(hand["notices"] or "", hand["hero"]) for hand in hands]
    *earlier, finish = [finish_of(*each) for each in said] or [None]
    entries = 1 + sum(map(bool, earlier))
    # A summary may be of an earlier entry.
    if summary.get("entries", 0) >= entries:
        entries, place, prize = summary["entries"], summary["place"], summary["prize"]
        cash = Money(summary["won"], summary["won_in"]) if summary["won"] else None
    else:
        place, prize = finish or (None, None)
        cash = money_in(prize or "")
    buy_ins = [*(hand["buy_in"] for hand in hands), summary.get("buy_in")]
    buy_in = next(filter(None, buy_ins), None)
    bounties = max(sum(bounties_of(*each) for each in said), summary.get("bounties", 0))
    rebuys = max(sum(rebuys_of(*each) for each in said), summary.get("rebuys", 0))
    price = (
        Money(0, cash.currency if cash else "") if buy_in == "Freeroll" else money_in(buy_in or "")
    )
    paid = price and price._replace(amount=entries * price.amount + rebuys)
    won = None
    if (finish or place) and (cash or not prize):
        won = Money(
            (cash.amount if cash else 0) + bounties, (cash or paid or Money(0, "")).currency
        )
    profit = won.amount - paid.amount if won and paid and won.currency == paid.currency else None
    return Outcome(
        buy_in=buy_in,
        place=place,
        prize=prize,
        entries=entries,
        paid=_in_units(paid and paid.amount),
        paid_in=(paid and paid.currency) or None,
        bounties=_in_units(bounties),
        won=_in_units(won and won.amount),
        won_in=(won and won.currency) or None,
        profit=_in_units(profit) if won and won.currency else None,
    )


def _in_units(hundredths: int | None) -> Decimal | None:
    return None if hundredths is None else Decimal(hundredths).scaleb(-2)


def course(database: Database, whose: Selection, tournament: str) -> pl.DataFrame:
    """Returns a tournament's hands in order, with the stack's `depth` and each hand's `swing`.

    The depth is in big blinds if no hand is limit. Otherwise it is in big bets, and a big bet
    counts as two big blinds in the hands that are not limit.
    """
    with database.reading() as connection:
        select(
            connection,
            EVERYONE.of(whose)._replace(tournament=tournament, room=whose.room),
            with_others=True,
        )
        return frame(
            connection,
            f"""
            SELECT row_number() OVER (ORDER BY played_at, hand_no) AS hand, room, hand_no, hero,
                text_id NOT NULL AS is_reviewed, game, played_at, stack / 100 AS chips,
                net / 100 AS net, net / stack AS swing, bool_or(in_limit) OVER () AS in_big_bets,
                bet / 100 * if(in_big_bets AND NOT in_limit, 2, 1) AS level,
                chips / level AS depth, players_left, is_whole, stage, dealt,
                worst_step AS step, worst_verdict AS verdict
            FROM {STAGES} SEMI JOIN {_SELECTED} USING ({EVENT})
            LEFT JOIN (SELECT text_id, dealt, worst_step, worst_verdict FROM stored_reviews)
                USING (text_id)
            ORDER BY hand
            """,
        )
