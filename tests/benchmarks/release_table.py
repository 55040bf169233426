"""The table of self-play that release 79fb679 shipped, as a rival. It needs the git history."""

import re
import subprocess
from functools import cache, partial
from io import BytesIO

import numba
import numpy as np

from analysis.kernels.records import new_record
from analysis.kernels.table import DRAWING, STAGES
from tests.samples import ROOT


def _released(path):
    command = ["git", "show", f"79fb679:analysis/strategy/{path}"]
    return subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout


@cache
def _code():
    """Its two modules as one, compiled here since they are in no cache's hash."""
    names = {"__name__": __name__, "kernel": numba.njit, "HISTORY_DIGITS": 1 + STAGES}
    for module in ("situations", "baseline"):
        source = _released(f"{module}.py").decode().replace("    HISTORY_DIGITS,\n", "")
        exec(
            re.sub(r"from analysis\.(kernels\.compiler|strategy\.\w+) import .*", "", source), names
        )
    choose, hold_for = names["choose"], names["hold_for"]

    @numba.njit
    def play(baseline, tables, heroes, seeds, options, holds):
        for at in range(len(tables)):
            table = tables[at]
            if table.turn != heroes[at]:
                options[at] = choose(baseline, table, seeds[at])
                if table.phase == DRAWING:
                    cards, shape = table.cards[table.turn], table.shapes[table.turn]
                    holds[at] = hold_for(baseline, cards, shape, table.street, options[at])

    return names["Baseline"], play


@cache
def release_table(game):
    """Given tables, the heroes' seats and seeds, it fills in the other seats' options and holds."""
    kind, play = _code()
    baseline = new_record(kind)
    with np.load(BytesIO(_released(f"tables/{game.id}.npz"))) as saved:
        for field in {*saved} & {*kind.DTYPE.names}:
            setattr(baseline, field, saved[field])
    return partial(play, baseline)
