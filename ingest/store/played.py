"""The selected hands in the order of play, each with its result, luck and loss."""

import polars as pl

from ingest.store.database import Connection
from ingest.store.tables import frame


def played_hands(connection: Connection, more_columns: str = "") -> pl.DataFrame:
    """The selected hands, in the order of play."""
    hands = frame(
        connection,
        f"""
        SELECT text_id, played_at, currency, net, bet, in_limit, field IS NULL AS unreviewed,
            priced AND deal_luck IS NOT NULL AS counts, deal_luck, draw_luck, all_in_luck, lost,
            luck_error
            {more_columns}
        FROM selected
        """,
    )
    counted, in_bets = pl.when("counts"), pl.col("net") / pl.col("bet")
    return (
        hands.sort("played_at", "text_id")
        .with_columns(
            counted.then(pl.col("deal_luck", "draw_luck", "all_in_luck", "luck_error")),
            luck=counted.then(pl.sum_horizontal("deal_luck", "draw_luck", "all_in_luck")),
            loss=counted.then(pl.col("lost").fill_null(0)),
            result=counted.then(in_bets),
            in_big_blinds=pl.when(~pl.col("in_limit")).then(in_bets),
        )
        .with_columns(
            adjusted=pl.col("result") - pl.col("luck"),
            net_luck=(pl.col("luck") * pl.col("bet")).fill_null(0),
        )
    )
