"""What the opponents did in a hand, reduced to what their tendencies can be fitted to."""

from typing import NamedTuple

from analysis.poker.cards import to_mask
from analysis.poker.hand import Move
from analysis.poker.replay import Replay
from analysis.review.rake import Rake
from analysis.review.ranges import look_alikes
from analysis.review.walk import beyond_the_baseline, opening_table, option_of, walk
from analysis.strategy.baseline import row_of
from analysis.strategy.shapes import shape_of
from analysis.strategy.shipped import shipped_baseline
from analysis.strategy.situations import stage_of
from analysis.strategy.table import LAST_ROUND, PAT


class Turn(NamedTuple):
    row: int
    stage: int
    stood_pat: bool
    # As bits, the options that come to what was seen.
    seen: int


class Line(NamedTuple):
    """One opponent's way through one hand."""

    turns: tuple[Turn, ...]
    cards_drawn: tuple[int, ...]
    # The bucket of the hand shown down.
    shown: int | None


def opponents_lines(replay: Replay, hero: str) -> list[Line]:
    hand = replay.hand
    if beyond_the_baseline(hand):
        return []
    baseline, table = shipped_baseline(hand.game), opening_table(hand, Rake())
    turns: dict[str, list[Turn]] = {}
    draws: dict[str, list[int]] = {}
    for _, action in walk(replay, table):
        if action.move is Move.RESHUFFLE or action.player == hero:
            continue
        if action.move is Move.DRAW:
            draws.setdefault(action.player, []).append(action.cards_drawn)
        if not action.away:
            row, stood_pat = row_of(baseline, table), table.drew[table.turn] <= PAT
            seen = look_alikes(table, option_of(action))
            turn = Turn(int(row), stage_of(table), bool(stood_pat), seen)
            turns.setdefault(action.player, []).append(turn)
    # A hand shown by choice is no fair sample, nor is the winner's if the loser's stays hidden.
    fair = all(
        len(hand.shown.get(p, ())) == hand.game.cards for p in replay.at_showdown if p != hero
    )
    lines = []
    for player, taken in turns.items():
        drawn, shown = tuple(draws.get(player, ())), None
        if fair and player in replay.at_showdown and len(drawn) == LAST_ROUND:
            shown = int(baseline.bucket[shape_of(to_mask(hand.shown[player])), LAST_ROUND])
        lines.append(Line(tuple(taken), drawn, shown))
    return lines
