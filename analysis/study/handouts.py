"""Tables that a coach hands out: what the baseline does with each kind of hand in common spots.

This does not load Numba until a table is filled in.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import TYPE_CHECKING, NamedTuple

from analysis.errors import StandpatError
from analysis.poker.games import Game
from analysis.poker.lines import Line, read_stacks, seat_labels
from analysis.poker.starting_hands import AT_THE_END, MADE, ONE_CARD, REST, SECTIONS, TWO_CARDS
from analysis.report.markup import tone_of
from analysis.report.tables import Cell, Column, Sheet, Table
from analysis.study.spots import Spot, check_priced

if TYPE_CHECKING:
    from analysis.study.range_groups import GroupStrategy, Hands

# An action that is taken this often stands alone in its cell, and a rarer one is left out.
_NEARLY_ALWAYS, _MOSTLY, _HARDLY_EVER = 0.85, 0.7, 0.1
_AGGRESSIVE = ("bet", "raise")
# How much more often a cutoff must be right than one play alone.
_WORTH_A_CUTOFF = 0.02
# Of a range. Fewer weak hands than this are the odd ones that were played, and tell nothing of
# the rest.
_ODD_ONES = 0.05
_NOT_THERE = Cell("·")
# The lines of the cases are for this many. With fewer, the first folds are left out.
_PLAYERS = 6
_IN_WORDS = {3: "Three", 4: "Four", 5: "Five", 6: "Six"}

_LEGEND = (
    "no rake, against sound play. A row has only the hands that come "
    f"to the spot, and a dot means few do. A play alone is made {_NEARLY_ALWAYS:.0%} of the time "
    "or more. A cutoff counts from the best hand down."
)
_SIZES = "Sizes are in big blinds, and the bets before the spot had the smallest standard one."


class Case(NamedTuple):
    heading: str
    detail: str
    line: str
    # Of the player to act, in big blinds, in place of the table's.
    stack: int | None = None


@dataclass(frozen=True, kw_only=True)
class Handout:
    title: str
    about: str
    cases: Sequence[Case]
    sections: Collection[str] = SECTIONS
    # Those that it helps with.
    leaks: Collection[str] = ()


_SEATS = ("Early", "Hijack", "Cutoff", "Button", "Small blind")
_DEFENDED = "f f f r f c"
_ONE_DRAW_ON = f"{_DEFENDED} / 2 1 / x b c"
_TWO_DRAWS_ON = f"{_ONE_DRAW_ON} / 1 1"
_BOTH_DRAW = f"{_TWO_DRAWS_ON} / x b c / 1 1"
_BUTTON_PAT = f"{_TWO_DRAWS_ON} / x b c / 1 0"
_BLIND_PAT = f"{_TWO_DRAWS_ON} / b c / 0 1"
_BOTH_PAT = f"{_TWO_DRAWS_ON} / b c / 0 0"
_THE_POT = "The button raised and drew one, and the big blind called and drew two."
_THE_END = "Each later round was bet and called. A column has the last draw; the blind acts first."

HANDOUTS = {
    "opens": Handout(
        title="Opens",
        about="Everyone before you has folded.",
        cases=[Case(seat, "", "f " * at) for at, seat in enumerate(_SEATS)],
        leaks=("loose-entry", "tight-entry", "limping"),
    ),
    "blind-defence": Handout(
        title="Blind defence",
        about="You are the big blind. One seat has raised, and the others have folded.",
        cases=[
            Case(seat, "raised", "f " * at + "r " + "f " * (4 - at))
            for at, seat in enumerate(_SEATS)
        ],
    ),
    "re-raises": Handout(
        title="Re-raises",
        about="One seat has raised before the first draw, or has re-raised your open.",
        cases=[
            Case("Button", "against early", "r f f"),
            Case("Button", "against cutoff", "f f r"),
            Case("Small blind", "against button", "f f f r"),
            Case("Big blind", "against button", "f f f r f"),
            Case("Your button open", "re-raised by the big blind", "f f f r f r"),
        ],
    ),
    "pat-or-break": Handout(
        title="Pat or break",
        about="You raised on the button, the big blind has stayed in, and you hold a made hand. "
        "One that has no entry here counts as the draw under it.",
        cases=[
            Case("Draw 1", "they drew two", f"{_DEFENDED} / 2"),
            Case("Draw 1", "they re-raised, then pat", "f f f r f r c / 0"),
            Case("Draw 2", "they drew one", f"{_ONE_DRAW_ON} / 1"),
            Case("Draw 2", "they raised, then pat", f"{_DEFENDED} / 2 1 / x b r c / 0"),
            Case("Draw 3", "they drew one", f"{_TWO_DRAWS_ON} / x b c / 1"),
            Case("Draw 3", "they raised, then pat", f"{_TWO_DRAWS_ON} / x b r c / 0"),
        ],
        sections=[MADE],
        leaks=("over-drawing", "under-drawing", "wrong-hold"),
    ),
    "calls-with-a-draw": Handout(
        title="Calls with a draw",
        about=f"{_THE_POT} You are the big blind, have checked, and face a bet.",
        cases=[
            Case("After draw 1", "small bet", f"{_DEFENDED} / 2 1 / x b"),
            Case("After draw 2", "you drew one, they one", f"{_TWO_DRAWS_ON} / x b"),
            Case("After draw 2", "you drew two, they one", f"{_ONE_DRAW_ON} / 2 1 / x b"),
            Case("After draw 2", "you drew one, they pat", f"{_ONE_DRAW_ON} / 1 0 / x b"),
            Case("After draw 2", "you drew two, they pat", f"{_ONE_DRAW_ON} / 2 0 / x b"),
        ],
        sections=[ONE_CARD, TWO_CARDS, SECTIONS[-1]],
        leaks=("chasing", "over-folding"),
    ),
    "value-bets": Handout(
        title="Value bets on the end",
        about=f"{_THE_POT} {_THE_END} Bets with weak hands are bluffs.",
        cases=[
            Case("First to act", "both drew one", _BOTH_DRAW),
            Case("Checked to", "both drew one", f"{_BOTH_DRAW} / x"),
            Case("First to act", "you pat, they drew one", _BLIND_PAT),
            Case("Checked to", "you pat, they drew one", f"{_BUTTON_PAT} / x"),
            Case("First to act", "both pat", _BOTH_PAT),
        ],
        sections=[AT_THE_END],
        leaks=("missed-value", "over-betting", "bet-sizing"),
    ),
    "calls-on-the-end": Handout(
        title="Calls on the end",
        about=f"{_THE_POT} {_THE_END} Now you face a bet.",
        cases=[
            Case("They led", "both drew one", f"{_BOTH_DRAW} / b"),
            Case("You checked", "both drew one", f"{_BOTH_DRAW} / x b"),
            Case("They led", "you drew one, they pat", f"{_BLIND_PAT} / b"),
            Case("They led", "you pat, they drew one", f"{_BUTTON_PAT} / b"),
            Case("They led", "both pat", f"{_BOTH_PAT} / b"),
        ],
        sections=[AT_THE_END],
        leaks=("paying-off",),
    ),
    "short-stacks": Handout(
        title="Short stacks",
        about="You alone are short. A big bet is two big blinds, counted before the blinds.",
        cases=[
            Case(heading, f"{big_bets} big bets", line, 2 * big_bets)
            for heading, line, depths in (
                ("First in, button", "f f f", (2, 5, 10)),
                ("Big blind against a button raise", "f f f r f", (2, 5, 10)),
                ("Your button raise is re-raised", "f f f r f r", (3, 5, 10)),
            )
            for big_bets in depths
        ],
    ),
}


_SINGLE_DRAW_POT = (
    "The button raised and the big blind called. A column has the draw; the blind acts first."
)
_OF_SINGLE_DRAW = {
    **{name: HANDOUTS[name] for name in ("opens", "blind-defence", "re-raises")},
    "pat-or-break": replace(
        HANDOUTS["pat-or-break"],
        about="The button raised, and the big blind has stayed in.",
        cases=[
            Case("Big blind", "first to draw", _DEFENDED),
            Case("Button", "they drew two", f"{_DEFENDED} / 2"),
            Case("Button", "they drew one", f"{_DEFENDED} / 1"),
            Case("Button", "they stood pat", f"{_DEFENDED} / 0"),
            Case("Button", "they re-raised, then drew one", "f f f r f r c / 1"),
            Case("Button", "they re-raised, then pat", "f f f r f r c / 0"),
        ],
        sections=SECTIONS,
    ),
    "value-bets": replace(
        HANDOUTS["value-bets"],
        about=f"{_SINGLE_DRAW_POT} Bets with weak hands are bluffs.",
        cases=[
            Case("First to act", "both drew one", f"{_DEFENDED} / 1 1"),
            Case("Checked to", "both drew one", f"{_DEFENDED} / 1 1 / x"),
            Case("First to act", "you pat, they drew one", f"{_DEFENDED} / 0 1"),
            Case("Checked to", "you pat, they drew one", f"{_DEFENDED} / 1 0 / x"),
            Case("Checked to", "you drew one, they two", f"{_DEFENDED} / 2 1 / x"),
        ],
    ),
    "calls-on-the-end": replace(
        HANDOUTS["calls-on-the-end"],
        about=f"{_SINGLE_DRAW_POT} Now you face a bet.",
        cases=[
            Case("They led", "both drew one", f"{_DEFENDED} / 1 1 / b"),
            Case("You checked", "both drew one", f"{_DEFENDED} / 1 1 / x b"),
            Case("They led", "you drew one, they pat", f"{_DEFENDED} / 0 1 / b"),
            Case("They led", "you pat, they drew one", f"{_DEFENDED} / 1 0 / b"),
            Case("You checked", "you drew one, they pat", f"{_DEFENDED} / 1 0 / x b"),
        ],
        leaks=("paying-off", "over-folding", "chasing"),
    ),
    "short-stacks": HANDOUTS["short-stacks"],
}


def handouts_of(game: Game) -> dict[str, Handout]:
    return _OF_SINGLE_DRAW if game.draws == 1 else HANDOUTS


def find_handout(typed: str, game: Game) -> Handout:
    known = handouts_of(game)
    if not (found := known.get("-".join(typed.lower().split()).replace("defense", "defence"))):
        raise StandpatError(f"There is no table '{typed}'. Choose one of: {', '.join(known)}.")
    return found


def handout_for(leak: str, game: Game) -> Handout:
    return next(handout for handout in handouts_of(game).values() if leak in handout.leaks)


def spots_of(handout: Handout, table: Spot) -> list[tuple[Case, Spot]]:
    """The cases that can come up at that table. With short stacks or few players, some cannot."""
    if not 3 <= table.players <= _PLAYERS:
        raise StandpatError(f"The tables are for 3 to {_PLAYERS} players.")
    check_priced(table)
    spots = ((case, _spot_of(case, table)) for case in handout.cases)
    return [(case, spot) for case, spot in spots if spot]


def _spot_of(case: Case, table: Spot) -> Spot | None:
    from analysis.study.position import standard_choices

    letters, absent = case.line.replace("/", " ").split(), _PLAYERS - table.players
    if letters[:absent] != ["f"] * absent:
        return None
    if case.stack:
        short = Line(table.game, _PLAYERS).read(case.line).to_act
        stacks = dict(
            zip(seat_labels(table.players), read_stacks(table.stacks, table.players), strict=True)
        )
        stacks[str(short)] = case.stack
        table = table._replace(
            stacks=", ".join(f"{seat} {n:g}" for seat, n in stacks.items() if n).lower()
        )
    line = table.table()
    for letter in letters[absent:]:
        offered = standard_choices(table._replace(line=line.text)) if line.to_act else {}
        if not (taken := next((each for each in offered if each[0] == letter), None)):
            return None
        line.take(taken)
    is_reached = line.to_act and (not case.stack or line.to_act == short)
    return table._replace(line=line.text) if is_reached else None


def fill_in(
    handout: Handout, table: Spot, progress: Callable[[int, int], None] = lambda *_: None
) -> Sheet:
    """`table` is a spot before its first action."""
    from analysis.study.line_strategy import strategy_at
    from analysis.study.range_groups import order_of

    found, columns, kinds = [], [Column("Hands", kind="whole")], []
    game, spots = table.game, spots_of(handout, table)
    for done, (case, spot) in enumerate(spots):
        progress(done, len(spots))
        strategy = strategy_at(spot)
        found.append(
            {g.name: g for g in strategy.groups if g.name != REST.name or g.weight >= _ODD_ONES}
        )
        listed = [group for group in found[-1].values() if group.section in handout.sections]
        round_ = spot.walk().dealer.street
        kinds += [(order_of(game, group, round_), group.name) for group in listed]
        columns.append(Column(case.heading, case.detail))
    progress(len(found), len(found))
    rows: list[list[str | Cell]] = [
        [name, *(_cell(groups[name]) if name in groups else _NOT_THERE for groups in found)]
        for name in dict.fromkeys(name for _, name in sorted(kinds))
    ]
    sizes = _SIZES * bool(table.betting.pot_share)
    sides = " / ".join(side.name for side in game.ways_to_win)
    key = (
        f"A row gives the hand as {sides}."
        if AT_THE_END in handout.sections and " / " in sides
        else ""
    )
    return Sheet(
        title=f"{handout.title}: {table.name}",
        about=handout.about if spots else "With these stacks, none of its spots comes up.",
        table=Table(columns, rows),
        legend=" ".join(
            filter(
                None,
                [f"{_IN_WORDS[table.players]} players, {table.money()}, {_LEGEND}", sizes, key],
            )
        ),
    )


def _cell(group: "GroupStrategy") -> Cell:
    """A cutoff between two plays, one play, or else the mix."""
    usual, *others = sorted(group.options, key=lambda option: -option.share)
    # By how often each rule makes the baseline's play. It must hold on both of its sides.
    cutoffs = [
        (right + _taking(worse, then), better[-1].name.rpartition(" to ")[2], first, then)
        for at in range(1, len(group.hands))
        for better, worse in [(group.hands[:at], group.hands[at:])]
        for first, then in permutations([option.action for option in group.options], 2)
        if (right := _taking(better, first)) >= _NEARLY_ALWAYS * _weight(better)
        and _taking(worse, then) >= _MOSTLY * _weight(worse)
        # A worse hand that raises is a bluff on the end, and before that only a mix.
        and (not then.startswith(_AGGRESSIVE) or group.section == AT_THE_END)
    ]
    right, cutoff, first, then = max(cutoffs, default=(0, "", "", ""))
    if right / group.weight >= max(_NEARLY_ALWAYS, usual.share + _WORTH_A_CUTOFF):
        worse = (
            f"{then} as a bluff"
            if then.startswith(_AGGRESSIVE) and not first.startswith(_AGGRESSIVE)
            else then
        )
        return Cell(first.capitalize(), f"to {cutoff}, then {worse}", tone_of(first))
    if usual.share >= _NEARLY_ALWAYS:
        return Cell(usual.action.capitalize(), tone=tone_of(usual.action))
    rest = ", ".join(f"{o.action} ({o.share:.0%})" for o in others if o.share >= _HARDLY_EVER)
    return Cell(f"{usual.action.capitalize()} ({usual.share:.0%})", rest, tone_of(usual.action))


def _weight(some: Sequence["Hands"]) -> float:
    return sum(hands.weight for hands in some)


def _taking(some: Sequence["Hands"], action: str) -> float:
    return sum(
        hands.weight * o.share for hands in some for o in hands.options if o.action == action
    )
