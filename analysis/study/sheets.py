"""Fill in a table to hand out with rules, and work out what following them loses."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from analysis.plurals import COUNTS
from analysis.poker.money import unit_of
from analysis.poker.starting_hands import AT_THE_END, MADE, REST, Group
from analysis.report.markup import tone_of
from analysis.report.tables import Cell, Column, Sheet, Table
from analysis.study.handouts import Handout, spots_of
from analysis.study.position import Position
from analysis.study.range_groups import order_of, rules_by_group
from analysis.study.spots import LineSpot

# A row is left out below these shares of a range: the first for weak hands, and the second for any
# other unmade kind after a draw. So few hands say nothing about the rest of their kind.
_ODD_ONES, _ODD_DRAWS = 0.05, 0.01
_NOT_THERE = Cell("·")
_LEGEND = (
    "no rake, against sound play. A row has only the hands that come to the spot, and a dot means "
    "that few do."
)
_SIZES = "Sizes are in big blinds, and the bets before the spot had the smallest standard one."


class _Entry(NamedTuple):
    order: tuple[int, Group]
    section: str
    cell: Cell
    # The share of all dealt hands in which this entry is used, and its loss per hand dealt.
    used: float
    loss: float


@lru_cache(256)
def _column(spot: LineSpot) -> dict[str, _Entry]:
    """Returns the spot's entries, keyed by the name of the group."""
    position, game = Position(spot), spot.game
    examples, weights = position.range_of(position.seat, 0)
    shares, values = position.shares(), position.range_values()
    baseline = np.nansum([shares[action] * values[action] for action in shares], axis=0)
    rules = rules_by_group(game, examples, position.thrown, weights, shares)
    often, found = position.reached / spot.players, {}
    for section, name in examples.groups:
        if name not in rules:
            continue
        its, rule = rules[name]
        is_a_late_draw = position.table.street and section not in (MADE, AT_THE_END)
        if weights[its].sum() >= (_ODD_ONES if name == REST.name else _ODD_DRAWS * is_a_late_draw):
            followed = [values[action][at] for action, at in zip(rule.plays, its, strict=True)]
            # Where the rule's play seems the better, that may be the networks' error.
            losses = (baseline[its] - followed).clip(0)
            found[name] = _Entry(
                order_of(game, int(examples.masks[its[0]]), int(position.table.street)),
                section,
                Cell(rule.lead, rule.rest, tone_of(rule.first)),
                often * float(weights[its].sum()),
                often * float(weights[its] @ losses),
            )
    return found


def fill_in(
    handout: Handout, table: LineSpot, progress: Callable[[int, int], None] = lambda *_: None
) -> Sheet:
    """Returns the handout filled in for `table`, which is a spot before its first action."""
    spots, found = spots_of(handout, table), []
    for done, (_, spot) in enumerate(spots):
        progress(done, len(spots))
        entries = _column(spot).items()
        found.append({name: entry for name, entry in entries if entry.section in handout.sections})
    progress(len(found), len(found))
    names = sorted((entry.order, name) for column in found for name, entry in column.items())
    rows: list[list[str | Cell]] = [
        [name, *(column[name].cell if name in column else _NOT_THERE for column in found)]
        for name in dict.fromkeys(name for _, name in names)
    ]
    columns = [Column("Hands", kind="whole"), *(Column(c.heading, c.detail) for c, _ in spots)]
    used, loss = (
        100 * sum(getattr(entry, field) for column in found for entry in column.values())
        for field in ("used", "loss")
    )
    return Sheet(
        title=f"{handout.title}: {table.name}",
        about=handout.about if spots else "With these stacks, none of its spots comes up.",
        table=Table(columns, rows),
        legend=_legend(handout, table, used, loss),
        loss_per_100=loss,
    )


def _legend(handout: Handout, table: LineSpot, used: float, loss: float) -> str:
    said = [f"{COUNTS[table.players].capitalize()} players, {table.money()}, {_LEGEND}"]
    if table.betting.pot_share:
        said.append(_SIZES)
    sides = table.game.ways_to_win
    if AT_THE_END in handout.sections and len(sides) > 1:
        said.append(f"A row gives the hand as {' / '.join(side.name for side in sides)}.")
    if used:
        unit = unit_of(not table.betting.pot_share)
        said.append(
            f"Following it loses about {100 * loss / used:.1f} {unit} to the baseline in 100 of "
            f"these decisions, which is {max(loss, 0.01):.2f} or less in 100 hands dealt."
        )
    return " ".join(said)
