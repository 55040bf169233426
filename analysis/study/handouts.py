"""The common spots of the tables that a coach hands out. To list them does not load Numba."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from analysis.errors import StandpatError
from analysis.poker.games import Game
from analysis.poker.lines import Line
from analysis.poker.starting_hands import AT_THE_END, MADE, SECTIONS, check_has_charts
from analysis.poker.typed_table import read_stacks, seat_labels
from analysis.study.spots import LineSpot, check_priced

# The cases' lines are written for this many players. With more, the extra seats fold first, and
# with fewer the first folds are left out.
_PLAYERS = 6


class Case(NamedTuple):
    heading: str
    detail: str
    line: str
    # The acting player's stack in big blinds, if it differs from the table's.
    stack: int | None = None
    players: int = _PLAYERS


@dataclass(frozen=True, kw_only=True)
class Handout:
    title: str
    about: str
    cases: Sequence[Case]
    sections: Collection[str] = SECTIONS
    # The leaks that this table helps with.
    leaks: Collection[str] = ()


_SEATS = ("Early", "Hijack", "Cutoff", "Button", "Small blind")
_FULL_TABLES = (8, 7)
_DEFENDED, _THREE_WAYS = "f f f r f c", "f f r c f c"
_ONE_DRAW_ON = f"{_DEFENDED} / 2 1 / x b c"
_TWO_DRAWS_ON = f"{_ONE_DRAW_ON} / 1 1"
_BOTH_DRAW = f"{_TWO_DRAWS_ON} / x b c / 1 1"
_BUTTON_PAT = f"{_TWO_DRAWS_ON} / x b c / 1 0"
_BLIND_PAT = f"{_TWO_DRAWS_ON} / b c / 0 1"
_BOTH_PAT = f"{_TWO_DRAWS_ON} / b c / 0 0"
_ALL_CALLED = f"{_THREE_WAYS} / 2 1 2 / x b c c"
_DRAWS = SECTIONS[1:]
_THE_POT = "The button raised and drew one, and the big blind called and drew two."
_THE_END = "Each later round was bet and called. A column has the last draw; the blind acts first."

HANDOUTS = {
    "opens": Handout(
        title="Opens",
        about="Everyone before you has folded.",
        cases=[
            *(Case("Early", f"{n - 3} off the button", "", players=n) for n in _FULL_TABLES),
            *(Case(seat, "", "f " * at) for at, seat in enumerate(_SEATS)),
        ],
        leaks=("loose-entry", "tight-entry", "limping"),
    ),
    "blind-defence": Handout(
        title="Blind defence",
        about="You are the big blind. One seat has raised, and the others have folded.",
        cases=[
            *(
                Case("Early", f"raised, {n - 3} off the button", "r" + " f" * (n - 2), players=n)
                for n in _FULL_TABLES
            ),
            *(
                Case(seat, "raised", "f " * at + "r " + "f " * (4 - at))
                for at, seat in enumerate(_SEATS)
            ),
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
        sections=_DRAWS,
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
    "three-way-pots": Handout(
        title="Three-way pots",
        about="The cutoff raised and drew one. The button and the big blind called and drew two.",
        cases=[
            Case("Cutoff, after draw 1", "checked to", f"{_THREE_WAYS} / 2 1 2 / x"),
            Case("Button, after draw 1", "the cutoff bet", f"{_THREE_WAYS} / 2 1 2 / x b"),
            Case("Big blind, after draw 1", "a bet and a call", f"{_THREE_WAYS} / 2 1 2 / x b c"),
            Case("Cutoff, after draw 2", "all drew one; checked to", f"{_ALL_CALLED} / 1 1 1 / x"),
            Case("Button, after draw 2", "all drew one; a bet", f"{_ALL_CALLED} / 1 1 1 / x b"),
            Case(
                "Big blind, after draw 2",
                "the cutoff pat; a bet and a call",
                f"{_ALL_CALLED} / 1 0 1 / x b c",
            ),
        ],
    ),
    "snows": Handout(
        title="Snows",
        about=f"{_THE_POT} You have missed. To snow is to stand pat all the same, and bet.",
        cases=[
            Case("Button, draw 2", "you bet; they drew two", f"{_ONE_DRAW_ON} / 2"),
            Case("Button, draw 2", "you bet; they drew one", f"{_ONE_DRAW_ON} / 1"),
            Case("Button, draw 3", "you bet; they drew one", f"{_TWO_DRAWS_ON} / x b c / 1"),
            Case("Big blind, draw 3", "you led, and were called", f"{_TWO_DRAWS_ON} / b c"),
            Case("Big blind, draw 3", "you check-raised", f"{_TWO_DRAWS_ON} / x b r c"),
        ],
        sections=_DRAWS,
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
_SINGLE_DRAW_HANDOUTS = {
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
    "three-way-pots": replace(
        HANDOUTS["three-way-pots"],
        about="The cutoff raised, and the button and the big blind called. All three drew one.",
        cases=[
            Case("Big blind", "first to act", f"{_THREE_WAYS} / 1 1 1"),
            Case("Cutoff", "checked to", f"{_THREE_WAYS} / 1 1 1 / x"),
            Case("Button", "checked to twice", f"{_THREE_WAYS} / 1 1 1 / x x"),
            Case("Button", "the cutoff bet", f"{_THREE_WAYS} / 1 1 1 / x b"),
            Case("Big blind", "a bet and a call", f"{_THREE_WAYS} / 1 1 1 / x b c"),
        ],
        sections=[AT_THE_END],
    ),
    "snows": replace(
        HANDOUTS["snows"],
        about="The button raised. You have no hand. To snow is to stand pat all the same, and bet.",
        cases=[
            Case("Button", "they called and drew two", f"{_DEFENDED} / 2"),
            Case("Button", "they called and drew one", f"{_DEFENDED} / 1"),
            Case("Big blind", "you re-raised", "f f f r f r c"),
        ],
    ),
    "short-stacks": replace(
        HANDOUTS["short-stacks"],
        about="You alone are short. A stack is counted before the blinds.",
        cases=[
            case._replace(detail=f"{case.stack} big blinds")
            for case in HANDOUTS["short-stacks"].cases
        ],
    ),
}


def handouts_of(game: Game) -> dict[str, Handout]:
    check_has_charts(game)
    return _SINGLE_DRAW_HANDOUTS if game.draws == 1 else HANDOUTS


def find_handout(typed: str, game: Game) -> Handout:
    known = handouts_of(game)
    found = known.get("-".join(typed.lower().split()).replace("defense", "defence"))
    if not found:
        raise StandpatError(f"There is no table '{typed}'. Choose one of: {', '.join(known)}.")
    return found


def handout_for(leak: str, game: Game) -> Handout:
    return next(handout for handout in handouts_of(game).values() if leak in handout.leaks)


def spots_of(handout: Handout, table: LineSpot) -> list[tuple[Case, LineSpot]]:
    """The cases that can come up at that table. With short stacks or few players, some cannot."""
    if not 3 <= table.players <= table.game.max_seats:
        raise StandpatError(
            f"The tables of {table.game.name} are for 3 to {table.game.max_seats} players."
        )
    check_priced(table)
    spots = ((case, _spot_of(case, table)) for case in handout.cases)
    return [(case, spot) for case, spot in spots if spot]


def _spot_of(case: Case, table: LineSpot) -> LineSpot | None:
    from analysis.study.position import standard_choices

    letters, absent = case.line.replace("/", " ").split(), case.players - table.players
    if absent > 0 and letters[:absent] != ["f"] * absent:
        return None
    letters = ["f"] * -absent + letters[max(absent, 0) :]
    if case.stack:
        short = Line(table.game, _PLAYERS).read(case.line).to_act
        given = read_stacks(table.stacks, table.players)
        stacks = dict(zip(seat_labels(table.players), given, strict=True))
        stacks[str(short)] = case.stack
        table = table._replace(
            stacks=", ".join(f"{seat} {n:g}" for seat, n in stacks.items() if n).lower()
        )
    line = table.table()
    for letter in letters:
        offered = standard_choices(table._replace(line=line.text)) if line.to_act else {}
        if not (taken := next((each for each in offered if each[0] == letter), None)):
            return None
        line.take(taken)
    is_reached = line.to_act and (not case.stack or line.to_act == short)
    return table._replace(line=line.text) if is_reached else None
