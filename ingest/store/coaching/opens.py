"""The coach's charts, and a player's starting hands against them or the baseline's."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from analysis.errors import StandpatError
from analysis.poker.cards import parse_cards
from analysis.poker.games import GAMES, Betting
from analysis.poker.hand import SEATS
from analysis.results.selection import OffChart, Selection
from analysis.results.students import BASELINE, Opens, SeatOpens
from ingest.files.decoding import MixedEncodings, read_blocks
from ingest.store.database import Database
from ingest.store.rows import frame
from ingest.store.selection import rating

if TYPE_CHECKING:
    from analysis.odds.coach_chart import CoachChart

_LONGEST_CHART = 20_000


@lru_cache(8)
def chart_from(file: str, text: str) -> "CoachChart":
    # This import loads Numba, which the baseline's figures do not need.
    from analysis.odds.coach_chart import read_chart

    return read_chart(text, file)


def save_chart(database: Database, file: str, content: bytes) -> str:
    """Saves a chart in place of its game's earlier one, and returns the game's id.

    An invalid chart raises StandpatError and changes nothing.
    """
    try:
        text = "".join(read_blocks(BytesIO(content)))
    except MixedEncodings as fault:
        raise StandpatError(f"{file}, line {fault.line}: {fault} No chart was changed.") from None
    if len(text) > _LONGEST_CHART:
        raise StandpatError(f"{file} is too long for a chart: over {_LONGEST_CHART:,} characters.")
    try:
        game = chart_from(file, text).game.id
    except StandpatError as error:
        raise StandpatError(f"{error} No chart was changed.") from None
    with database.writing() as connection:
        connection.execute("DELETE FROM stored_charts WHERE game = ?", [game])
        connection.execute(
            "INSERT INTO stored_charts (game, file, text) VALUES (?, ?, ?)", [game, file, text]
        )
    return game


def forget_chart(database: Database, game: str) -> None:
    database.execute("DELETE FROM stored_charts WHERE game = ?", [game])


def charts(database: Database) -> dict[str, tuple[str, str]]:
    """Returns each stored chart's file name and text, by game."""
    rows = database.rows("SELECT game, file, text FROM stored_charts ORDER BY game")
    return {game: (file, text) for game, file, text in rows}


def _fault_of(file: str, text: str) -> str | None:
    """Returns why a stored chart is invalid, or None. It may predate a check that it now fails."""
    try:
        chart_from(file, text)
    except StandpatError as error:
        return f"Your chart is not used until you mend it and load it again. {error}"
    return None


# Between these frequencies the baseline mixes, so neither playing nor folding is off its chart.
_SELDOM, _NEARLY_ALWAYS = 0.1, 0.9
_TOO_LOOSE = (pl.col("chart") < _SELDOM) & (pl.col("played") == 1)
_TOO_TIGHT = (pl.col("chart") > _NEARLY_ALWAYS) & (pl.col("played") == 0)
_GROUPS_NAMED = 3


def opens(database: Database, selection: Selection, *, baseline: bool = False) -> list[Opens]:
    """Compares the starting hands played in each game with the coach's chart.

    The baseline's chart is used if the coach has none, or if `baseline` is set.
    """
    by_game = groupby(_first_in(database, selection, baseline), lambda found: found[:3])
    coachs = {} if baseline else charts(database)
    found = {
        game: Opens(
            game=game,
            in_limit=in_limit,
            chart=chart,
            chart_fault=_fault_of(*coachs[game]) if game in coachs else None,
            seats=[_of_a_seat(seat, hands) for *_, seat, hands in seats],
        )
        for (game, in_limit, chart), seats in by_game
    }
    for game, in_limit, rows in _facing_a_raise(database, selection, coachs) if coachs else ():
        alone = Opens(game=game, in_limit=in_limit, chart=coachs[game][0], seats=[])
        found[game] = replace(found.get(game, alone), facing_a_raise=rows)
    return [found[game] for game in GAMES if game in found]


def _chart_in_use(
    coachs: dict[str, tuple[str, str]], game: str, in_limit: bool
) -> "CoachChart | None":
    # A chart is for the game as it is usually played, which in triple draw is limit.
    fits = game in coachs and in_limit == (GAMES[game].usual_betting is Betting.LIMIT)
    return chart_from(*coachs[game]) if fits and not _fault_of(*coachs[game]) else None


def _facing_a_raise(
    database: Database, selection: Selection, coachs: dict[str, tuple[str, str]]
) -> Iterator[tuple[str, bool, list[SeatOpens]]]:
    """Yields, for each game, how the player met a raise on each chart line that has come up."""
    from analysis.odds.coach_chart import GOES_ON, RE_RAISES

    with rating(database, selection) as (connection, unit):
        in_limit = unit["in_limit"]
        raised_into = frame(
            connection,
            """
            SELECT game, position, raiser, dealt, start_group, (action <> 'fold')::INT AS played,
                starts_with(action, 'raise')::INT AS raised
            FROM (FROM stored_decisions WHERE turn = 1 AND raiser NOT NULL AND loss NOT NULL)
            JOIN selected USING (text_id) WHERE in_limit = $in_limit
            """,
            {"in_limit": in_limit},
        )
    for game in coachs:
        if not (chart := _chart_in_use(coachs, game, in_limit)):
            continue
        by_line = defaultdict(list)
        for (seat, raiser), hands in raised_into.filter(game=game).group_by("position", "raiser"):
            dealt = [*map(parse_cards, hands["dealt"])]
            goes_on, re_raises = (chart.line_for(seat, p, raiser) for p in (GOES_ON, RE_RAISES))
            bold = chart.plays(re_raises, dealt) if re_raises else np.zeros(len(dealt), bool)
            if goes_on:
                plays = (chart.plays(goes_on, dealt) | bold).astype(float)
                by_line[goes_on].append(hands.with_columns(chart=plays))
            if re_raises:
                by_line[re_raises].append(
                    hands.with_columns(chart=bold.astype(float), played="raised")
                )
        rows = [
            _of_a_seat(
                f"{line.seat} {line.play} {line.raiser or 'a raise'}", pl.concat(by_line[line])
            )
            for line in chart.holds
            if line in by_line
        ]
        if rows:
            yield game, in_limit, rows


def hands_off_chart(database: Database, selection: Selection, which: OffChart) -> list[int]:
    """Returns the text ids of the hands that were opened too loosely, or folded too tightly."""
    return [
        text_id
        for *_, hands in _first_in(database, selection, which.baseline)
        for text_id in hands.filter(_TOO_LOOSE if which.loose else _TOO_TIGHT)["text_id"]
    ]


def _first_in(
    database: Database, selection: Selection, baseline: bool
) -> Iterator[tuple[str, bool, str, str, pl.DataFrame]]:
    """For each game and seat: the game, `in_limit`, its chart's name, the seat, and the hands."""
    coachs = {} if baseline else charts(database)
    with rating(database, selection) as (connection, unit):
        in_limit = unit["in_limit"]
        first_in = frame(
            connection,
            """
            SELECT text_id, game, position, dealt, start_group, priced, a.did AS raised,
                b.did AS played, b.baseline_did::DOUBLE AS chart
            FROM (FROM stored_counts WHERE statistic = 'raise-first-in') a
            JOIN (FROM stored_counts WHERE statistic = 'vpip') b USING (text_id)
            JOIN selected USING (text_id) WHERE start_group IS NOT NULL AND in_limit = $in_limit
            """,
            {"in_limit": in_limit},
        )
    for game in GAMES:
        hands = first_in.filter(game=game)
        chart = _chart_in_use(coachs, game, in_limit) if len(hands) else None
        for seat in (seat for seat in SEATS if not chart or chart.opens_from(seat)):
            there = hands.filter(position=seat)
            if chart:
                opened = chart.opens(seat, [*map(parse_cards, there["dealt"])])
                there = there.with_columns(chart=pl.Series(opened.astype(np.float64)))
            if not chart:
                there = there.filter("priced")
            if len(there):
                yield game, in_limit, coachs[game][0] if chart else BASELINE, seat, there


def _of_a_seat(seat: str, hands: pl.DataFrame) -> SeatOpens:
    loose, tight = (hands.filter(off)["start_group"] for off in (_TOO_LOOSE, _TOO_TIGHT))
    played, raised, chart = hands.select("played", "raised", "chart").mean().row(0)
    return SeatOpens(
        seat=seat,
        chances=len(hands),
        played=played,
        raised=raised,
        chart_plays=chart,
        too_loose=len(loose),
        too_tight=len(tight),
        loose_with=[name for name, _ in Counter(loose.sort()).most_common(_GROUPS_NAMED)],
        tight_with=[name for name, _ in Counter(tight.sort()).most_common(_GROUPS_NAMED)],
    )
