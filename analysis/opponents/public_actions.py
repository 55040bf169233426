"""What opponents did and showed in some hands, with what each of those choices tells."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from analysis.engine.networks import Committee
from analysis.engine.tells import Tells, shown_classes, tells_at
from analysis.kernels.records import from_snapshots, snapshot
from analysis.kernels.shapes import shapes_of
from analysis.kernels.table import DRAWING, OVER, Table
from analysis.poker.cards import to_mask
from analysis.poker.hand import Move
from analysis.poker.rake import Rake
from analysis.poker.replay import Replay
from analysis.strategy.holds import Ints
from analysis.strategy.walk import opening_table, option_of, walk, why_unpriced

# This stage marks a hand that was shown down.
SHOWN = -1


class Actions(NamedTuple):
    """The opponents' choices. Each array is indexed by choice."""

    tells: Tells
    taken: Ints
    stage: Ints
    # For each hand, in the order given, and each opponent: the indexes of their choices.
    places: list[dict[str, list[int]]]


def opponents_actions(committee: Committee, replays: Sequence[Replay], hero: str) -> Actions:
    """Collects the opponents' choices in the hands that can be priced. Bet sizes are ignored."""
    tables, taken, places = list[bytes](), list[int](), list[dict[str, list[int]]]()

    def note(player: str, table: Table, choice: int) -> None:
        places[-1].setdefault(player, []).append(len(tables))
        tables.append(snapshot(table))
        taken.append(choice)

    for replay in replays:
        places.append({})
        hand = replay.hand
        if why_unpriced(hand):
            continue
        table = opening_table(hand, Rake())
        for _, action in walk(replay, table):
            if action.move is not Move.RESHUFFLE and action.player != hero and not action.away:
                note(action.player, table, option_of(action))
        # A hand shown by choice is no fair sample, nor is the winner's if the loser's stays hidden.
        shown = {p: hand.shown.get(p, ()) for p in replay.at_showdown if p != hero}
        if table.phase == OVER and all(len(cards) == hand.game.cards for cards in shown.values()):
            for player, cards in shown.items():
                table.turn = hand.players.index(player)
                note(player, table, to_mask(cards))
    assert committee.survey
    every, choices = from_snapshots(Table, tables), np.array(taken, np.int64)
    phase, street = (np.asarray(every)[field] for field in ("phase", "street"))
    choices[phase == OVER] = shown_classes(committee.cards, shapes_of(choices[phase == OVER]))
    stage = np.where(phase == OVER, SHOWN, 2 * street + (phase == DRAWING))
    return Actions(tells_at(committee.cards, committee.survey.tells, every), choices, stage, places)


def joined(parts: Sequence[Actions]) -> Actions:
    """Concatenates the parts, as if their hands had been given together."""
    if len(parts) == 1:
        return parts[0]
    tells, taken, stages, _ = zip(*parts, strict=True)
    places, first = [*parts[0].places], 0
    for before, part in pairwise(parts):
        first += len(before.taken)
        places += [
            {who: [first + at for at in own] for who, own in hand.items()} for hand in part.places
        ]
    whole = Tells._make(map(np.concatenate, zip(*tells, strict=True)))
    return Actions(whole, np.concatenate(taken), np.concatenate(stages), places)
