"""A player's statistics, results by starting hand, and opponents."""

from math import sqrt
from typing import Any

from analysis.margins import Z95
from analysis.poker.cards import parse_cards
from analysis.poker.games import GAMES
from analysis.poker.hand import SEATS
from analysis.poker.starting_hands import Group, group_of
from analysis.results.selection import Selection
from analysis.results.statistics import (
    STATISTICS,
    Figure,
    PlayerStatistic,
    SeatHands,
    StartingHands,
    Statistic,
    StatisticsReport,
    share_interval,
)
from ingest.store.database import Database
from ingest.store.rows import records
from ingest.store.selection import rating, select_real_money
from ingest.store.settings import is_simulated


def statistics_report(database: Database, selection: Selection) -> StatisticsReport:
    with rating(database, selection) as (connection, scope):
        games = records(
            connection,
            "SELECT game || betting AS game, bool_or(priced) AS priced, count(*) AS hands, "
            "count(*) FILTER (NOT stale) AS reviewed FROM selected GROUP BY 1",
        )
        # Games without a baseline are left out, or the player's figures and the baseline's would
        # cover different hands.
        compared = [game for game in games if game["priced"]] or games
        rows = records(
            connection,
            """
            WITH cells AS (
                SELECT statistic, position, street, sum(did::INTEGER * did) AS squares,
                    sum(COLUMNS('did$|chances$'))
                FROM stored_counts JOIN selected USING (text_id)
                WHERE list_contains($games::VARCHAR[], game || betting) GROUP BY ALL
            )
            SELECT statistic, position, street, sum(chances)::BIGINT AS chances,
                sum(did) / sum(chances) AS value, sum(squares) / sum(chances) AS mean_square,
                sum(baseline_did) / nullif(sum(baseline_chances), 0) AS baseline
            FROM cells
            GROUP BY GROUPING SETS (statistic, (statistic, position), (statistic, street))
            HAVING sum(chances) > 0""",
            {"games": [game["game"] for game in compared]},
        )
        simulated = is_simulated(connection)
    return StatisticsReport(
        **scope,
        player=selection.player,
        game=selection.game,
        hands=sum(game["reviewed"] for game in compared),
        other_hands=sum(game["reviewed"] for game in games if game not in compared),
        unreviewed_hands=sum(game["hands"] - game["reviewed"] for game in games),
        simulated=simulated,
        statistics=[
            _gather(statistic, [row for row in rows if row["statistic"] == statistic.id])
            for statistic in STATISTICS.values()
        ],
    )


def _gather(statistic: Statistic, rows: list[dict[str, Any]]) -> PlayerStatistic:
    figures = {(row["position"], row["street"]): _figure(statistic, row) for row in rows}
    streets = sorted(street for _, street in figures if street is not None and statistic.by_street)
    return PlayerStatistic(
        **vars(figures.get((None, None), Figure())),
        id=statistic.id,
        name=statistic.name,
        definition=statistic.definition,
        by_seat={seat: figures[seat, None] for seat in SEATS if (seat, None) in figures},
        by_street={str(street + statistic.at_draws): figures[None, street] for street in streets},
    )


def _figure(statistic: Statistic, row: dict[str, Any]) -> Figure:
    value, chances, low, high = row["value"], row["chances"], None, None
    if statistic.is_share:
        low, high = share_interval(value, chances)
    elif chances > 1:
        reach = Z95 * sqrt(max(row["mean_square"] - value**2, 0) / (chances - 1))
        low, high = max(value - reach, 0), value + reach
    return Figure(chances=chances, value=value, low=low, high=high, baseline=row["baseline"])


def starting_hand_results(database: Database, selection: Selection) -> list[StartingHands]:
    """Returns the results by group of starting hands, in the order of each game's opening chart."""
    with database.reading() as connection:
        select_real_money(connection, selection)
        rows = records(
            connection,
            f"""
            SELECT game, start_group AS name, in_limit, any_value(dealt) AS example,
                count(*) AS hands, avg(vpip::INTEGER) AS played, avg(net / bet) AS result,
                {Z95} * stddev_samp(net / bet) / sqrt(count(*)) AS result_error,
                sum(coalesce(lost, 0)) FILTER (priced) AS lost
            FROM selected WHERE start_group IS NOT NULL GROUP BY ALL
            """,
        )

    def place(row: dict[str, Any]) -> tuple[int, bool, Group]:
        group = group_of(GAMES[row["game"]], parse_cards(row.pop("example")))
        return [*GAMES].index(row["game"]), not row["in_limit"], group

    return [StartingHands(**row) for row in sorted(rows, key=place)]


def starting_hand_grid(database: Database, selection: Selection) -> list[SeatHands]:
    """Returns how the priced hands were played, by game, group of starting hands and seat."""
    with database.reading() as connection:
        select_real_money(connection, selection)
        rows = records(
            connection,
            """
            SELECT game, in_limit, start_group AS name, position AS seat, count(*) AS hands,
                avg(did) AS played, avg(baseline_did) AS baseline, avg(net / bet) AS result
            FROM (FROM stored_counts WHERE statistic = 'vpip' AND baseline_chances > 0)
            JOIN selected USING (text_id) WHERE start_group IS NOT NULL GROUP BY ALL
            """,
        )
    return [SeatHands(**row) for row in rows]
