"""Heads-up hands from an independent solve, with each option's true value. Never tune to them."""

import json
import lzma
from typing import NamedTuple

from analysis.review.decision import FAULTS, OFF_CHART, Decision, Verdict
from tests.samples import REAL

FOLDER = REAL.with_name("cases") / "solved"
CLEAR_ERROR, HARMLESS = 0.15, 0.1


class Compared(NamedTuple):
    ours: Decision
    # What the play really lost: by class, and with the real cards.
    by_class: float
    real: float
    # The hero had already made a play that their solve makes under one time in a hundred.
    after_a_slip: bool

    @property
    def is_false_mistake(self):
        return self.ours.verdict in (Verdict.MISTAKE, Verdict.BLUNDER) and self.real < HARMLESS

    @property
    def is_clear_error(self):
        return min(self.by_class, self.real) >= CLEAR_ERROR

    @property
    def is_flagged(self):
        return self.ours.verdict in FAULTS

    @property
    def is_priced_well(self):
        return abs((self.ours.loss or 0) - self.real) <= max(self.real / 4, 0.1)


def _losses(taken, options):
    """The best option is chosen on one set of play-outs, and measured on the other."""
    _, by_class, chosen_on, fresh = zip(*options.values(), strict=True)
    at, best = [*options].index(str(taken)), chosen_on.index(max(chosen_on))
    return max(by_class) - by_class[at], fresh[best] - fresh[at]


def held_against(name, reviews):
    rows = lzma.decompress((FOLDER / f"{name}.json.xz").read_bytes())
    decisions = [decision for review in reviews for decision in review.decisions]
    found, slipped = [], set()
    for decision, (hand, *_, taken, options) in zip(decisions, json.loads(rows), strict=True):
        found.append(Compared(decision, *_losses(taken, options), hand in slipped))
        if options[str(taken)][0] < OFF_CHART:
            slipped.add(hand)
    return found
