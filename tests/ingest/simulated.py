"""Simulated badugi hands, enough to fit a field to."""

from analysis.kernels.table import CALL, FOLD
from analysis.poker.games import GAMES
from analysis.results.selection import Selection
from analysis.strategy.simulation import SimulatedTable
from analysis.strategy.slips import SOUND, slips_from
from ingest.rooms.pokerstars.writer import write_hand
from ingest.store.queries.leaks import leak_report
from tests.samples import imported

LOOSE = slips_from({(0, FOLD, CALL): 0.6})


def import_hands(database, hands, hero="Hero", others=LOOSE, first_number=1, seed=0):
    habits = {hero: SOUND} | {f"P{seat}": others for seat in range(5)}
    table = SimulatedTable(
        game=GAMES["badugi"], habits=habits, first_number=first_number, seed=seed
    )
    imported(database, "\n\n".join(write_hand(table.play(at)[0], hero) for at in hands))


def fields(database, hero="Hero"):
    return leak_report(database, Selection(hero)).fields
