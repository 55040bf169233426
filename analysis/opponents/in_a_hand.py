"""The reads that bear on one hand."""

from collections.abc import Mapping

from analysis.kernels.table import Table
from analysis.opponents.read import Read
from analysis.poker.hand import Move
from analysis.poker.replay import Replay
from analysis.strategy.walk import BETTING_OPTION


def reads_that_matter(replay: Replay, hero: str, reads: Mapping[str, Read]) -> dict[str, Read]:
    """Returns the reads of the opponents who had not folded by the hero's first turn.

    An unknown opponent gets an empty `Read`.
    """
    left = [player for player in replay.hand.players if player != hero]
    for action in replay.hand.actions:
        if action.player == hero and (action.move in BETTING_OPTION or action.move is Move.DRAW):
            return {player: reads.get(player, Read()) for player in left}
        if action.move is Move.FOLD:
            left.remove(action.player)
    return {}


def reads_in_the_pot(by_seat: Mapping[int, Read], table: Table) -> list[Read]:
    """Returns the live opponents' reads.

    In the first round, once any opponent has entered the pot, those who have not are left out.
    """
    live = int(table.live) & ~(1 << int(table.turn))
    seats = live & int(table.entered) or live if table.street == 0 else live
    return [read for seat, read in by_seat.items() if seats >> seat & 1]
