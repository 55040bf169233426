"""Simulated players with one narrow habit, and the plans that they are given."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import numpy as np

from analysis.engine.evaluation import evaluate
from analysis.engine.playing import choose
from analysis.engine.shipped import shipped_committee
from analysis.engine.simulation import SimulatedTable
from analysis.kernels.records import new_records
from analysis.kernels.table import CALL, DRAWING, FOLD, RAISE, Table
from analysis.poker.cards import RANKS, from_mask
from analysis.poker.games import GAMES
from analysis.strategy.planted_habits import SOUND
from ingest.rooms.pokerstars.writer import write_hand

FIRST_DAY = datetime(2026, 1, 1, 18, tzinfo=UTC)


def _breaks_rough_badugis(game, table, meant, natural, chance):
    size, top, *_ = game.ranking.value(from_mask(table.cards[table.turn]))
    is_rough = size == -4 and top > RANKS.index("T")
    return 1 if table.phase == DRAWING and is_rough and not meant and chance < 0.5 else meant


def _open_limps(game, table, meant, natural, chance):
    is_first_in = table.phase != DRAWING and not table.street and not table.entered
    return CALL if is_first_in and meant == RAISE and chance < 0.5 else meant


def _never_folds_two_on_the_turn(game, table, meant, natural, chance):
    is_the_spot = table.phase != DRAWING and table.street == 2 and natural == 2
    return CALL if is_the_spot and meant == FOLD else meant


class Planted(NamedTuple):
    game: str
    # Given what the baseline means to do, it returns the option that is taken.
    slip: object
    # What its lesson's id must have.
    words: tuple


BREAKS = Planted("badugi", _breaks_rough_badugis, ("over-drawing",))
LIMPS = Planted("27td", _open_limps, ("limping",))
CHASES = Planted("27td", _never_folds_two_on_the_turn, ("chasing", "round-2"))


def _player(game, slip):
    def play(table, seed):
        tables = new_records(Table, [table])
        found = evaluate(shipped_committee(game), tables)
        [meant] = choose(found, tables, np.array([seed])).options.tolist()
        chance = np.random.default_rng([seed % 2**63, table.street]).random()
        option = slip(game, table, meant, found.natural_draw[0], chance)
        return int(found.holds[0, option]) if table.phase == DRAWING else option

    return play


def history(game, slip, hands, *, players=6, seed=0, hero="Hero", day=0):
    """With no slip, the hero is sound."""
    game = GAMES[game]
    habits = {hero: _player(game, slip) if slip else SOUND}
    table = SimulatedTable(
        game=game,
        habits=habits | {f"Regular{seat}": SOUND for seat in range(1, players)},
        seed=seed,
        first_number=1 + 10_000 * seed,
        opens_at=FIRST_DAY + timedelta(days=day),
    )
    return "\n\n".join(write_hand(hand, hero) for hand in table.deal(hands))
