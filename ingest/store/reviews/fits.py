"""The fitted styles: which are due, and their storage.

Each is of one opponent, or of all of them, in one hero's own hands of one game, currency and room.
"""

import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from analysis.opponents.read import Fit
from analysis.poker.games import GAMES
from analysis.poker.hand import ENTERED
from ingest.store.database import Database
from ingest.store.hands.texts import StoredText, still_stored, texts_by_id
from ingest.store.rows import insert

# In place of an opponent's name.
THE_TABLE = ""
# A style is fitted when this many hands have been played, to the latest MOST_HANDS of them.
MOST_HANDS = 1_250
REFIT_AT = (
    10,
    15,
    22,
    33,
    50,
    75,
    110,
    165,
    250,
    375,
    560,
    840,
    *(MOST_HANDS << n for n in range(12)),
)
# The texts that are held at once, unless one opponent needs more.
_TEXTS_A_JOB = 15_000

WHOSE = "hero, game, currency, room"
_PRICED = tuple(f"{game.id} {betting}" for game in GAMES.values() for betting in game.priced_in)
# Whether styles are fitted to a hand. A game's bettings share one style.
IS_FITTED = f"game || ' ' || betting IN {_PRICED} AND room <> '{ENTERED}'"
# A row for each opponent in each such hand, and one for its table. `met` counts their hands from 1,
# and `place` the hero's. `so_far` stands for all the hero's hands up to this one.
MEETINGS = f"""(
    WITH numbered AS (
        SELECT text_id, hand_no, {WHOSE}, row_number() OVER in_order AS place,
            bit_xor(hash(hand_no)) OVER in_order AS so_far
        FROM stored_plays WHERE {IS_FITTED}
        WINDOW in_order AS (
            PARTITION BY {WHOSE} ORDER BY played_at, hand_no ROWS UNBOUNDED PRECEDING
        )
    )
    SELECT numbered.* EXCLUDE (hand_no), player AS opponent, seat,
        row_number() OVER (PARTITION BY {WHOSE}, player ORDER BY place) AS met
    FROM numbered JOIN stored_results USING (room, hand_no) WHERE player <> hero
    UNION ALL SELECT * EXCLUDE (hand_no), '{THE_TABLE}', NULL, place FROM numbered
)"""


def latest_refit(hands: str) -> str:
    """SQL for the largest of REFIT_AT that so many hands have reached, or NULL."""
    cases = (f"WHEN {hands} >= {count} THEN {count}" for count in reversed(REFIT_AT))
    return f"CASE {' '.join(cases)} END"


class DueFit(NamedTuple):
    hero: str
    game: str
    currency: str
    room: str
    opponent: str
    hands_met: int
    # It names the engine and the hands behind the fit.
    sample: str
    # That of the table's style which an opponent's is held near.
    table_hands: int
    text_ids: list[int]


class _StoredFit(NamedTuple):
    hero: str
    game: str
    currency: str
    room: str
    opponent: str
    hands_met: int
    sample: str
    hands: int
    style: str
    shares: str
    stamp: int


def due_for_a_fit(database: Database, engine: str) -> list[DueFit]:
    with database.reading() as connection:
        rows = connection.execute(
            f"""
            WITH meetings AS MATERIALIZED {MEETINGS}, due AS (
                FROM (
                    SELECT {WHOSE}, opponent, met AS hands_met, md5($engine || so_far) AS sample,
                        {latest_refit("place")} AS table_hands
                    FROM meetings WHERE met IN {REFIT_AT}
                ) ANTI JOIN stored_styles USING ({WHOSE}, opponent, hands_met, sample)
            )
            SELECT due.*, list(text_id ORDER BY text_id)
            FROM meetings JOIN due USING ({WHOSE}, opponent)
            WHERE met <= hands_met AND met > hands_met - {MOST_HANDS} GROUP BY ALL ORDER BY ALL
            """,
            {"engine": engine},
        ).fetchall()
    return [DueFit(*row) for row in rows]


class FitJob(NamedTuple):
    """Fits of one hero and game."""

    fits: list[DueFit]
    texts: list[StoredText]
    # By hands_met: the table's, as they were stored when the job was made.
    tables_styles: dict[int, tuple[float, ...]]


def fit_jobs(database: Database, fits: Sequence[DueFit]) -> Iterator[FitJob]:
    """Fits that share their hands go together, so that each hand is seldom read twice."""
    some, ids = list[DueFit](), set[int]()
    for fit in fits:
        if some and (
            fit[:4] != some[0][:4]
            or (len(ids) >= _TEXTS_A_JOB and fit.opponent != some[-1].opponent)
        ):
            yield from _job(database, some, ids)
            some, ids = [], set()
        some.append(fit)
        ids.update(fit.text_ids)
    if some:
        yield from _job(database, some, ids)


def _job(database: Database, fits: Sequence[DueFit], ids: set[int]) -> Iterator[FitJob]:
    """Without the fits whose hands a removal or a restore has taken away, and none if all are."""
    with database.reading() as connection:
        texts = texts_by_id(connection, [*ids])
        styles = connection.execute(
            "SELECT hands_met, style FROM stored_styles "
            f"WHERE ({WHOSE}, opponent) = (?, ?, ?, ?, ?)",
            [*fits[0][:4], THE_TABLE],
        ).fetchall()
    own = {at: text for at, text in texts.items() if text.hero == fits[0].hero}
    if whole := [fit for fit in fits if own.keys() >= {*fit.text_ids}]:
        yield FitJob(
            whole, [*own.values()], {hands_met: read_style(style)[0] for hands_met, style in styles}
        )


def save_fits(database: Database, job: FitJob, fitted: Mapping[int, Fit]) -> None:
    """`fitted` is by place in the job. Nothing is saved if any of its texts has gone."""
    rows = []
    for at, fit in fitted.items():
        due, style = job.fits[at], json.dumps([fit.style, fit.doubt])
        stamp = zlib.crc32(f"{style} {due.hands_met} {due.opponent}".encode())
        rows.append(_StoredFit(*due[:7], len(due.text_ids), style, json.dumps(fit.shares), stamp))
    with database.writing() as connection:
        if rows and len(still_stored(connection, job.texts)) == len(job.texts):
            connection.execute("CREATE TEMP TABLE fitted AS FROM stored_styles LIMIT 0")
            insert(connection, "fitted", rows)
            connection.execute(
                f"""
                DELETE FROM stored_styles
                WHERE ({WHOSE}, opponent, hands_met)
                    IN (SELECT {WHOSE}, opponent, hands_met FROM fitted);
                INSERT INTO stored_styles FROM fitted
                """
            )


def read_style(stored: str) -> tuple[tuple[float, ...], float]:
    """The leans and the doubt."""
    leans, doubt = json.loads(stored)
    return tuple(leans), doubt
