"""How a player's hands came out: by session, in all, and as a graph."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

import numpy as np
import polars as pl

from analysis.margins import Z95
from analysis.poker.money import CHIPS
from analysis.results.selection import EVERYONE, PlayMoney, Selection
from analysis.results.sessions import BREAK_MINUTES, GameResult, Session, SessionsReport, Total
from analysis.results.tournaments import Outcome, returns_of
from analysis.results.unjudged import Unjudged, UnjudgedSums
from analysis.review.decision import FAULTS
from ingest.store.database import Connection, Database
from ingest.store.queries.tournaments import outcomes
from ingest.store.rows import count_of, frame
from ingest.store.selection import (
    IS_PLAY_MONEY,
    IS_PRICED,
    Unit,
    play_money_among,
    scope_of,
    select,
    select_real_money,
    selected_ids,
    unit_for,
    unjudged_hands,
)
from ingest.store.settings import is_simulated

_LUCKS = "^(.*[lwn]_)?luck$"
_IN_BETS = pl.col("result", "adjusted", "loss", "luck_error", _LUCKS)
# Whether a hand is priced, and so counts in the rates.
_COUNTS = pl.col("luck").is_not_null()


def _played_hands(connection: Connection, chosen: str) -> pl.DataFrame:
    """The `chosen` hands in the order of play, with what a total or a graph needs of each."""
    hands = frame(
        connection,
        f"SELECT text_id, played_at, net, bet, in_limit FROM stored_plays WHERE {chosen}",
    )
    reviews = frame(
        connection,
        f"""
        SELECT text_id, stale AS unreviewed, lost, luck_error, CASE WHEN {IS_PRICED}
            THEN deal_luck + coalesce(draw_luck, 0) + coalesce(all_in_luck, 0) END AS luck
        FROM stored_reviews WHERE {chosen}
        """,
    )
    unjudged = frame(connection, f"FROM {unjudged_hands(chosen)}")
    counted, in_bets = pl.when(_COUNTS), pl.col("net") / pl.col("bet")
    return (
        _beside(_beside(_in_order(hands), reviews), unjudged)
        .with_columns(
            counted.then("luck_error"),
            pl.col("unreviewed").fill_null(True),
            loss=counted.then(pl.col("lost").fill_null(0)),
            result=counted.then(in_bets),
            in_big_blinds=pl.when(~pl.col("in_limit")).then(in_bets),
        )
        .with_columns(
            adjusted=pl.col("result") - pl.col("luck"),
            net_luck=(pl.col("luck") * pl.col("bet")).fill_null(0),
            net_luck_error=pl.col("luck_error") * pl.col("bet"),
        )
    )


# Two rooms may give their tournaments the same number.
_ITS_ROOM = "if(in_tournament, room, NULL) AS room"
_OTHERS = {
    **{"text_id": pl.Int64, "played_at": pl.Datetime, "net": pl.Int64, "tournament": pl.String},
    **{"room": pl.String, "is_play": pl.Boolean, "key": pl.UInt64},
}


def _others(connection: Connection) -> pl.DataFrame:
    """Returns the selected hands of other games. `other_game` is null if damaged or a summary.

    Their text ids are made up, and follow the real ones. `key` identifies a hand in any selection.
    """
    return frame(
        connection,
        f"""
        SELECT last_text_id + row_number() OVER (ORDER BY played_at, hand_no) AS text_id, played_at,
            coalesce(net, 0)::BIGINT AS net, tournament, {_ITS_ROOM}, {IS_PLAY_MONEY} AS is_play,
            if(selected_others.net IS NULL, NULL, game) AS other_game,
            selected_others.net IS NULL AS is_damaged,
            hash(room, hand_no, hero, tournament) AS key
        FROM selected_others, standpat_format
        """,
    )


def _with_others(played: pl.DataFrame, others: pl.DataFrame) -> pl.DataFrame:
    """Adds the hands of other games, which count only toward the money won or lost."""
    played = played.with_columns(
        other_game=pl.lit(None, pl.String), is_other=False, is_damaged=False
    )
    if others.is_empty():
        return played
    rows = others.select(
        "text_id",
        "played_at",
        "net",
        "other_game",
        "is_damaged",
        is_other=True,
        unreviewed=False,
        net_luck=0.0,
    )
    return _in_order(pl.concat([played, rows], how="diagonal_relaxed"))


def _in_order(hands: pl.DataFrame) -> pl.DataFrame:
    """Sorts hands by time and id. NumPy's sort, unlike Polars', is fast on nearly sorted data."""
    hands = hands.rechunk()
    keys = hands["text_id"], hands["played_at"].to_physical()
    return hands[pl.Series(np.lexsort([key.to_numpy() for key in keys]))]


def _beside(hands: pl.DataFrame, more: pl.DataFrame) -> pl.DataFrame:
    """Left-joins on `text_id`. The ids are small integers, so an array replaces a hash table."""
    # Rows are picked several times faster from one chunk. The extra row of nulls is for missing
    # ids.
    padded = pl.concat([more, more.clear(1)], rechunk=True)
    ids, theirs = hands["text_id"].to_numpy(), padded["text_id"][:-1].to_numpy()
    rows = np.full(max(ids.max(initial=0), theirs.max(initial=0)) + 1, len(more), np.uint32)
    rows[theirs] = np.arange(len(more), dtype=np.uint32)
    return hands.hstack(padded.drop("text_id")[pl.Series(rows[ids])])


def _with_more(
    connection: Connection, played: pl.DataFrame, chosen: str, columns: str
) -> pl.DataFrame:
    """Adds columns of `selected` to some of the `chosen` hands."""
    first, last = played.select(pl.min("text_id"), last=pl.max("text_id")).fill_null(0).row(0)
    rows = f"selected WHERE text_id BETWEEN {first} AND {last} AND {chosen}"
    return _beside(played, frame(connection, f"SELECT text_id, {columns} FROM {rows}"))


def _in_one_unit(played: pl.DataFrame, in_limit: pl.Expr) -> pl.DataFrame:
    """Blanks the figures in bets of hands in the other unit. Their money still counts."""
    differs = _COUNTS & (pl.col("in_limit") != in_limit)
    played = played.with_columns(in_limit=in_limit, other_unit=differs, is_rated=~differs)
    return played.with_columns(pl.when("is_rated").then(_IN_BETS))


_GRAPH_POINTS = 1_000


def _running(played: pl.DataFrame, rows: pl.Series) -> pl.DataFrame:
    """Returns those rows, with the hand's number `hand` and running `profit` and `without_luck`."""
    net = pl.col("net")
    sums = played.select(profit=net.cum_sum(), without_luck=(net - pl.col("net_luck")).cum_sum())
    return played[rows].with_columns(*sums[rows] / 100, hand=rows.cast(pl.Int64) + 1)


def profit_graph(played: pl.DataFrame) -> pl.DataFrame:
    """Returns about 1,000 points at most of hand, played_at, profit and without_luck.

    `played` is from `_played_hands`, and must be in one currency.
    """
    every = len(played) // _GRAPH_POINTS + 1
    rows = [*range(every - 1, len(played) - 1, every), len(played) - 1] if len(played) else []
    graph = _running(played, pl.Series(rows, dtype=pl.UInt32))
    graph = graph.select("hand", "played_at", "profit", "without_luck")
    start = graph.head(1).with_columns(pl.exclude("played_at") * 0, played["played_at"].head(1))
    return pl.concat([start, graph])


def timeline(
    database: Database, selection: Selection, most: int
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The `profit_graph`, and the worst mistakes, each with its `hand` and `profit` on it."""
    worst = "worst_step AS step, worst_verdict AS verdict, worst_loss"
    with database.reading() as connection:
        select(connection, selection, with_others=True)
        chosen, others = selected_ids(connection), _others(connection)
        played = _with_others(_played_hands(connection, chosen), others)
        played = _with_more(connection, played, chosen, f"room, hand_no, hero, dealt, {worst}")
    faults = _running(played, played["verdict"].is_in([*map(str, FAULTS)]).arg_true())
    badness = pl.col("verdict").cast(pl.Enum([*map(str, FAULTS)]))
    return profit_graph(played), faults.top_k(most, by=[badness, "in_limit", "worst_loss"]).select(
        "hand", "profit", "room", "hand_no", "hero", "dealt", "step", "verdict", "in_limit",
        loss="worst_loss",
    )  # fmt: skip


_ANY_OTHERS = "((SELECT 1 FROM stored_other_hands LIMIT 1) UNION (SELECT 1 FROM stored_summaries))"
_NO_OUTCOME = Outcome()
_BREAK = timedelta(minutes=BREAK_MINUTES)
# The columns that identify a session within a currency, and the extra columns that it needs.
_SESSION = ("room", "tournament", "began")
_OF_A_SESSION = """game, repriced_at, precedence, deal_luck, draw_luck, all_in_luck,
    text_id IN (SELECT text_id FROM stored_partial) AS may_be_partial"""


def _rate(column: str, name: str) -> list[pl.Expr]:
    values = pl.col(column)
    error = 100 * Z95 * values.std() / values.count().sqrt()
    return [(100 * values.mean()).alias(name), error.alias(f"{name}_error")]


def _in_money(row: dict[str, Any], currency: str) -> dict[str, Any]:
    amounts = (
        name for name in ("net", "other_net", "net_luck", "net_luck_error") if row[name] is not None
    )
    return {
        **row,
        **{name: Decimal(round(row[name])).scaleb(-2) for name in amounts},
        "currency": currency,
        "unjudged": Unjudged.of(UnjudgedSums(currency, **row["unjudged"])),
    }


def sessions_report(database: Database, selection: Selection) -> SessionsReport:
    return sessions_and_graphs(database, selection)[0]


def sessions_and_graphs(
    database: Database, selection: Selection, *, latest_only: bool = False
) -> tuple[SessionsReport, dict[str, pl.DataFrame]]:
    """Returns the sessions report, and each currency's `profit_graph`.

    With `latest_only`, only each currency's latest session of draw games is listed. The totals
    still cover all sessions, but are not split by game.
    """
    everything = EVERYONE.of(selection)._replace(with_entered=selection.with_entered)
    totals, sessions, graphs, unjudged = [], [], {}, []
    unreviewed = other_unit_hands = play_money_hands = 0
    with database.reading() as connection:
        has_others = bool(count_of(connection, _ANY_OTHERS))
        select_real_money(connection, selection)
        in_limit = unit_for(connection, selection).in_limit
        select(connection, selection, with_others=has_others)
        with_others = "UNION SELECT currency FROM selected_others" if has_others else ""
        currencies = connection.execute(
            f"SELECT DISTINCT currency FROM selected_plays {with_others} ORDER BY currency"
        ).fetchall()
        select(connection, everything)
        rejected, simulated = _times_of_rejects(connection), is_simulated(connection)
        for (currency,) in currencies:
            of_it = selection._replace(currency=currency)
            played, others = _in_sessions(connection, of_it, has_others or currency == CHIPS)
            money = play_money_among(connection, selection).get(None)
            money = money or PlayMoney(play_money=others["is_play"].all())
            chosen = selected_ids(connection)
            ended = outcomes(connection) if currency == CHIPS else {}
            unreviewed += int(played["unreviewed"].sum())
            play_money_hands += money.play_money_hands
            played = _with_counted(connection, played, others, money)
            counted = played if played["is_counted"].all() else played.filter("is_counted")
            graphs[currency] = profit_graph(counted)
            sums = _in_one_unit(counted, pl.lit(in_limit)).select(_totals()).row(0, named=True)
            other_unit_hands += sums.pop("other_unit_hands")
            unjudged.append(UnjudgedSums(currency, **sums["unjudged"]))
            listed = _of_the_latest(played) if latest_only else played
            listed = _with_more(connection, listed, chosen, _OF_A_SESSION)
            sessions += _sessions(listed, currency, sorted(filter(None, rejected)), ended)
            by_game = {} if latest_only else _by_game(listed.filter("is_counted"), "is_counted")
            events = counted.select("room", "tournament").drop_nulls().unique().rows()
            totals.append(
                Total(
                    **_in_money(sums, currency),
                    play_money=money.play_money,
                    by_game=by_game.get((True,), []),
                    returns=returns_of([ended[event] for event in events if event in ended]),
                )
            )
    since, until = selection.since or datetime.min, selection.until or datetime.max  # noqa: DTZ901
    report = SessionsReport(
        **scope_of(
            Unit(in_limit, other_unit_hands),
            PlayMoney({total.play_money for total in totals} == {True}, play_money_hands),
            Unjudged.of(*unjudged),
        ),
        player=selection.player,
        game=selection.game,
        simulated=simulated,
        unreviewed_hands=unreviewed,
        rejected_hands=sum(not moment or since <= moment <= until for moment in rejected),
        totals=sorted(totals, key=lambda total: (total.play_money, -total.hands, total.currency)),
        sessions=sorted(sessions, key=lambda s: (s.start, s.currency, s.tournament or "")),
    )
    return report, graphs


def _in_sessions(
    connection: Connection, selection: Selection, has_others: bool
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Selects one currency's hands. Returns all of them, and separately those of other games.

    The first frame has the `_SESSION` columns. Sessions are found before the filters are applied,
    so a filter never splits one.
    """
    everything = EVERYONE.of(selection)._replace(
        with_entered=selection.with_entered, currency=selection.currency
    )
    is_filtered = selection._replace(zone="UTC", zone_of_days="UTC") != everything
    select(connection, everything, with_others=has_others)
    others = every_other = _others(connection) if has_others else pl.DataFrame(schema=_OTHERS)
    times = None
    if is_filtered or selection.currency == CHIPS:
        times = frame(
            connection, f"SELECT text_id, played_at, tournament, {_ITS_ROOM} FROM selected_plays"
        )
        times = _in_order(pl.concat([times, every_other[times.columns]], how="vertical_relaxed"))
        select(connection, selection, with_others=has_others)
        others = others.join(_others(connection), "key", "semi") if len(others) else others
    played = _with_others(_played_hands(connection, selected_ids(connection)), others)
    gap = pl.col("played_at").diff()
    begins = gap.is_null() | (gap > _BREAK) & pl.col("tournament").is_null()
    began = pl.when(begins).then("played_at").forward_fill()
    if times is None:
        none = pl.lit(None, pl.String)
        played = played.with_columns(tournament=none, room=none)
        return played.with_columns(began=began), others
    marked = times.with_columns(began=began.over("tournament", "room")).drop("played_at")
    return _beside(played, marked), others


def _with_counted(
    connection: Connection, played: pl.DataFrame, others: pl.DataFrame, money: PlayMoney
) -> pl.DataFrame:
    """Adds the column `is_counted`, so that a total never mixes play money with real money.

    Cash play money is a currency of its own, but all tournaments are played for chips.
    """
    left_out = others.filter(pl.col("is_play") != money.play_money)["text_id"]
    if money.play_money_hands:
        ids = frame(connection, f"SELECT text_id FROM selected_plays WHERE {IS_PLAY_MONEY}")
        left_out = pl.concat([left_out, ids["text_id"]])
    is_counted = ~pl.col("text_id").is_in(left_out.implode()) if len(left_out) else pl.lit(True)
    return played.with_columns(is_counted=is_counted)


def _of_the_latest(played: pl.DataFrame) -> pl.DataFrame:
    """The hands of the session whose draw hands ended last, or of several that ended together."""
    ended = played.select(pl.col("played_at").filter(~pl.col("is_other")).max()).item()
    if ended is None:
        return played.clear()
    last = played.filter(pl.col("played_at") == ended, ~pl.col("is_other"))
    recent = played.filter(pl.col("played_at") >= last["began"].min())
    return recent.join(last, _SESSION, "semi", nulls_equal=True, maintain_order="left")


def _by_game(played: pl.DataFrame, *keys: str) -> dict[tuple[Any, ...], list[GameResult]]:
    """Returns the results by game for each value of the `keys` columns, most hands first."""
    found = defaultdict[tuple[Any, ...], list[GameResult]](list)
    sums = played.group_by(*keys, game=pl.coalesce("game", "other_game")).agg(
        pl.len(), pl.sum("net")
    )
    for *key, game, hands, net in (
        sums.drop_nulls("game").sort(-pl.col("len").cast(int), "game").rows()
    ):
        found[tuple(key)].append(GameResult(game, hands, Decimal(net).scaleb(-2)))
    return found


def _times_of_rejects(connection: Connection) -> list[datetime | None]:
    """Returns the times of the player's rejected hands that no other file has supplied."""
    rows = connection.execute(
        """
        SELECT text, list(hero) FROM (SELECT DISTINCT text FROM stored_rejects)
        JOIN (SELECT DISTINCT hero FROM selected_plays WHERE EXISTS (FROM stored_rejects))
            ON contains(text, hero)
        GROUP BY text
        """
    ).fetchall()
    if not rows:
        return []
    # The readers are slow to load, and most databases have no rejected hand.
    from ingest.rooms.registry import facts_of_reject

    found = {}
    for text, named in rows:
        played_at, heroes = facts_of_reject(text)
        # A truncated text may stop before the deal, and so name no hero.
        if not heroes or {*heroes} & {*named}:
            found[played_at or text] = played_at
    if not found:
        return []
    stored = connection.execute(
        "SELECT played_at FROM selected_plays WHERE played_at IN (SELECT unnest(?::TIMESTAMP[]))",
        [[*found.values()]],
    ).fetchall()
    return [found[key] for key in found.keys() - {played_at for (played_at,) in stored}]


def _sums() -> list[pl.Expr]:
    """Returns the aggregates that sessions and totals share, for a frame from `_in_one_unit`."""
    net, is_other = pl.col("net"), pl.col("is_other")
    is_rated = pl.col("is_rated") & ~is_other
    is_unjudged = is_rated & pl.col("unjudged").is_not_null()
    return [
        pl.struct(
            decisions=(pl.col("unjudged") * is_rated).sum(),
            hands=is_unjudged.sum(),
            unpriced_hands=pl.sum("unpriced"),
            net=(net * is_unjudged).sum(),
            won_and_lost=(net.abs() * is_unjudged).sum(),
            won_and_lost_in_all=(net.abs() * is_rated).sum(),
        ).alias("unjudged"),
        pl.sum("other_unit").alias("other_unit_hands"),
        (~is_other).sum().alias("hands"),
        pl.col("other_game").count().alias("other_hands"),
        (net * is_other).sum().alias("other_net"),
        pl.sum("net", "net_luck"),
        pl.col("luck").count().alias("priced_hands"),
        _added_errors(pl.col("net_luck_error")).alias("net_luck_error"),
    ]


def _added_errors(errors: pl.Expr) -> pl.Expr:
    """Adds errors in quadrature. It is null if no hand has one, as between upgrade and review."""
    return pl.when(errors.count() > 0).then(errors.pow(2).sum().sqrt())


def _sessions(
    played: pl.DataFrame,
    currency: str,
    rejected: Sequence[datetime],
    ended: dict[tuple[str, str], Outcome],
) -> list[Session]:
    loss, parts = pl.col("loss"), pl.col("deal_luck", "draw_luck", "all_in_luck")
    its_unit = pl.col("in_limit").get(pl.col("precedence").fill_null(-1).arg_max()).over(_SESSION)
    by_game = _by_game(played, *_SESSION)
    sessions = (
        _in_one_unit(played.with_columns(pl.when(_COUNTS).then(parts)), its_unit.fill_null(True))
        .group_by(_SESSION)
        .agg(
            *_sums(),
            pl.when(loss.count() > 0).then(pl.sum("result", "adjusted", "loss", _LUCKS)),
            pl.max("repriced_at"),
            (pl.col("may_be_partial") | pl.col("is_damaged")).any(),
            pl.first("in_limit"),
            start=pl.min("played_at"),
            end=pl.max("played_at"),
            games=pl.col("game").drop_nulls().unique().sort(),
            luck_error=_added_errors(pl.col("luck_error")),
            loss_error=Z95 * loss.std() * loss.count().sqrt(),
        )
    )
    return [
        Session(
            **_in_money(row, currency),
            **vars(ended.get((row["room"], row["tournament"]), _NO_OUTCOME)),
            by_game=by_game[tuple(row[key] for key in _SESSION)],
            rejected_hands=bisect_right(rejected, row["end"] + _BREAK)
            - bisect_left(rejected, row["began"] - _BREAK),
        )
        for row in sessions.iter_rows(named=True)
    ]


def _totals() -> list[pl.Expr]:
    return [
        *_sums(),
        *_rate("result", "win_rate"),
        *_rate("adjusted", "adjusted_win_rate"),
        *_rate("loss", "loss_per_100"),
        *_rate("in_big_blinds", "big_blind_win_rate"),
        pl.col("in_big_blinds").count().alias("big_blind_hands"),
        (pl.col("room") + pl.col("tournament")).drop_nulls().n_unique().alias("tournaments"),
    ]
