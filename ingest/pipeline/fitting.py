"""Fit the styles that are due. Workers read the hands, and the fits are quick."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future
from itertools import chain, pairwise

from analysis.engine.shipped import shipped_committee
from analysis.opponents.fitting import fit_style
from analysis.opponents.public_actions import Actions, joined
from analysis.opponents.read import Fit
from analysis.poker.games import GAMES
from ingest.pipeline.review_worker import actions_in
from ingest.store.database import Database
from ingest.store.reviews.fits import THE_TABLE, DueFit, FitJob, fit_jobs, save_fits

_TEXTS_AT_ONCE = 250


def fit_styles(database: Database, fits: Sequence[DueFit], pool: Executor) -> None:
    """A table's must come before its opponents', each of which is held near one of those."""
    # By whose table it is, and hands_met: the leans that this run has fitted.
    tables: dict[tuple[object, ...], tuple[float, ...]] = {}
    begun = (_begin(job, pool) for job in fit_jobs(database, fits))
    # The workers read the next job's hands while this one's are fitted and saved.
    for this, _ in pairwise(chain(begun, [None])):
        assert this
        job, parts = this
        save_fits(database, job, dict(_fit(job, joined([part.result() for part in parts]), tables)))


def _begin(job: FitJob, pool: Executor) -> tuple[FitJob, list[Future[Actions]]]:
    due, texts = job.fits[0], job.texts
    parts = (texts[at : at + _TEXTS_AT_ONCE] for at in range(0, len(texts), _TEXTS_AT_ONCE))
    return job, [pool.submit(actions_in, due.game, due.hero, part) for part in parts]


def _fit(
    job: FitJob, actions: Actions, tables: dict[tuple[object, ...], tuple[float, ...]]
) -> Iterator[tuple[int, Fit]]:
    """Each with its place in the job. One whose prior a restore has taken away is left out."""
    by_hand = {text.id: places for text, places in zip(job.texts, actions.places, strict=True)}
    game = GAMES[job.fits[0].game]
    survey = shipped_committee(game, game.usual_betting).survey
    assert survey
    for at, due in enumerate(job.fits):
        table, is_the_table = (*due[:4], due.table_hands), due.opponent == THE_TABLE
        prior = () if is_the_table else tables.get(table, job.tables_styles.get(due.table_hands))
        if prior is None:
            continue
        hands = [by_hand[text_id].items() for text_id in due.text_ids]
        lines = [line for hand in hands for who, line in hand if due.opponent in (who, THE_TABLE)]
        # A table that is mostly this opponent would count their hands twice.
        theirs = len(lines) / max(sum(map(len, hands)), 1) * due.hands_met / due.table_hands
        places = [place for line in lines for place in line]
        fit = fit_style(survey, actions, places, prior if theirs <= 0.5 else ())
        if is_the_table:
            tables[table] = fit.style
        yield at, fit
