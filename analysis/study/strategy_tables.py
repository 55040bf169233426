"""A spot's strategy as the tables that the terminal and the explorer show."""

from analysis.report import wording
from analysis.report.tables import Column, Table, number
from analysis.study.line_strategy import HandStrategy, LineStrategy
from analysis.study.range_groups import Share

UNDER_A_HAND = (
    "A value counts from here on, so a fold is worth 0. Its error is of the gap to the most usual "
    "option."
)
_LEAST_SHOWN, _USUAL_DRAWS = 0.005, 3


def _share(option: Share) -> str:
    return f"{option.share:.0%}" if option.share >= _LEAST_SHOWN else "-"


def range_strategy(found: LineStrategy) -> Table:
    """Tabulates the strategy by group, with all hands together in the last row."""
    groups = [(group.name, group.weight, group.options) for group in found.groups]
    groups.append(("All hands", 1, found.options))
    # Draws of more than three cards are listed only if some kind of hand makes them.
    shown = [
        at
        for at in range(len(found.options))
        if at <= _USUAL_DRAWS
        or not found.options[at].action.startswith("draw")
        or any(options[at].share >= _LEAST_SHOWN for *_, options in groups)
    ]
    rows = [
        [name, wording.percent(weight), *(_share(options[at]) for at in shown)]
        for name, weight, options in groups
    ]
    actions = [number(found.options[at].action.capitalize()) for at in shown]
    return Table([Column("Hands"), number("Of the range"), *actions], rows)


def hand_strategy(hand: HandStrategy, unit: str) -> Table:
    columns = [Column("Option"), number("How often"), number("Value", unit), number("Error")]
    rows = [
        [o.action, _share(o), wording.figure(o.value, 2), f"± {o.error:.2f}" if o.error else ""]
        for o in hand.options
    ]
    if locked := [o.against_the_lock for o in hand.options if o.against_the_lock is not None]:
        columns.append(number("Locked", "roughly"))
        rows = [[*row, wording.figure(value, 2)] for row, value in zip(rows, locked, strict=True)]
    return Table(columns, rows)
