"""Simulated badugi hands, enough to read opponents from."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from analysis.engine.simulation import SimulatedTable
from analysis.kernels.table import CALL, FOLD
from analysis.poker.games import GAMES
from analysis.results.selection import Selection
from analysis.strategy.planted_habits import SOUND, planted_habit
from ingest.pipeline.fitting import fit_styles
from ingest.rooms.pokerstars.writer import write_hand
from ingest.store.database import Database
from ingest.store.queries.leaks import leak_report
from ingest.store.reviews.fits import due_for_a_fit
from ingest.store.reviews.saving import due_for_review
from tests.samples import imported

LOOSE = planted_habit({(0, FOLD, CALL): 0.6})


def import_hands(database, hands, hero="Hero", others=LOOSE, first_number=1, seed=0):
    habits = {hero: SOUND} | {f"P{seat}": others for seat in range(5)}
    table = SimulatedTable(
        game=GAMES["badugi"], habits=habits, first_number=first_number, seed=seed
    )
    imported(database, "\n\n".join(write_hand(table.play(at)[0], hero) for at in hands))


def fields(database, hero="Hero"):
    return leak_report(database, Selection(hero)).fields


def reads_in(text):
    """By hand number and hero, then by opponent: the reads that a review of those hands uses."""
    with TemporaryDirectory() as folder, ThreadPoolExecutor(1) as pool:
        database = Database(Path(folder) / "hands.duckdb")
        imported(database, text)
        fit_styles(database, due_for_a_fit(database, ""), pool)
        numbers = dict(database.rows("SELECT text_id, hand_no FROM stored_plays"))
        return {
            (numbers[due.text_id], due.hero): {seat.opponent: seat.read for seat in due.reads}
            for due in due_for_review(database, "")
        }
