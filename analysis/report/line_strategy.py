"""The strategy at the end of a typed line: for all hands, by kind of hand, and for one hand."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from analysis.errors import StandpatError
from analysis.kernels.ranking_tables import Floats
from analysis.kernels.shapes import shape_of, shapes_of
from analysis.kernels.table import DRAWING, OVER, Table, blinds_table, give, playable
from analysis.margins import Z95
from analysis.opponents.play_options import WON, play_options
from analysis.opponents.ranges import deals_of, no_clues, observe
from analysis.poker.cards import from_mask, show_cards, to_mask
from analysis.poker.games import Betting, Game
from analysis.poker.hand import seat_name
from analysis.poker.lines import name_draw
from analysis.poker.starting_hands import group_in_round
from analysis.poker.typed_cards import lacks_suits, read_cards
from analysis.report.showdowns import SUITS_CHOSEN
from analysis.review.decision import Method
from analysis.review.solved import error_of, first_round_error
from analysis.strategy.baseline import hold_for
from analysis.strategy.lines import betting_moves, play_line
from analysis.strategy.shipped import priced_games, shipped_baseline, solved_game
from analysis.strategy.slips import ALL_SOUND, SOUND
from analysis.strategy.solver.blockers import clear_of
from analysis.strategy.solver.first_round import first_round_values
from analysis.strategy.solver.hand_values import HandValues
from analysis.strategy.solver.public_line import FULL, PublicLine
from analysis.strategy.solver.solving import no_progress
from analysis.strategy.solver.tree import options_at

_BIG_BLIND, DEEP_STACK = 100, 100
_PLAY_OUTS = 20_000
# A rarer kind of hand is left out of the groups' list, and counted under this name.
_RAREST_GROUP, _OTHERS = 0.001, "Rare hands"

_BORROWED = "The first two rounds are those of the nearest pot that was solved in advance."
_FIRST_ROUND = "These shares were fitted to the values of the solved pots that follow."
_SELF_PLAY = (
    "This spot is too large to solve, so these are the shares that self-play learned. They are "
    "rougher than a solve's."
)


@dataclass(frozen=True)
class Share:
    action: str
    share: float


@dataclass(frozen=True)
class Value(Share):
    # In big bets from here on, so that a fold is worth 0.
    value: float
    # The half-width of the 95% interval of its gap to the hand's most usual option.
    error: float


@dataclass(frozen=True)
class GroupStrategy:
    name: str
    # Its share of the player's range.
    weight: float
    options: list[Share]


@dataclass(frozen=True)
class HandStrategy:
    cards: str
    options: list[Value]


@dataclass(frozen=True, kw_only=True)
class LineStrategy:
    """For the player to act."""

    game: str
    seat: str
    # In big bets, with the bets on the table.
    pot: float
    method: Method
    # What a best response wins in the game of classes, in big bets per 100 such pots.
    exploitability: float | None
    options: list[Share]
    groups: list[GroupStrategy]
    hand: HandStrategy | None
    notes: list[str]


def strategy_at(
    game: Game,
    text: str,
    *,
    players: int = 6,
    cards: str = "",
    dead: str = "",
    betting: Betting = Betting.LIMIT,
    stack: float = DEEP_STACK,
    progress: Callable[[int, int], None] = no_progress,
) -> LineStrategy:
    """`stack` is everyone's, in big blinds."""
    _check_table(game, players, betting)
    held, gone = map(to_mask, read_cards([cards, dead]))
    _check_cards(game, cards, held, gone)

    def new_table() -> Table:
        stacks = [round(stack * _BIG_BLIND)] * players
        return blinds_table(game.deal, stacks, small_blind=_BIG_BLIND // 2, small_bet=_BIG_BLIND)

    # The whole line is read before any of it is solved, so that a fault is told at once.
    for _ in play_line(text, table := new_table(), game.cards):
        pass
    if table.phase == OVER:
        raise StandpatError("The hand is over, so nobody is to act. End the line earlier.")

    baseline, solved = shipped_baseline(game), solved_game(game)
    seat, clues = int(table.turn), no_clues()
    line = PublicLine(baseline, solved, table := new_table(), FULL, progress)
    for option in play_line(text, table, game.cards):
        line.see(option)
        if table.turn != seat:
            observe(baseline, table, SOUND, option, clues)
    point, clues.dead[:] = line.point(), held | gone

    def play_out(codes: list[int]) -> Floats:
        give(table, seat, held)
        deals, options = deals_of(baseline), np.array(codes)
        won: Floats = play_options(
            baseline, ALL_SOUND, deals, table, seat, clues, options, _PLAY_OUTS, 0
        )[WON]
        if not won.size:
            raise StandpatError("No hand plays this line in self-play, so it has no values.")
        return won

    options, groups = _whole_range(game, line, gone)
    entering = solved.charts(table) or first_round_values(line, 0)
    notes = {
        _SELF_PLAY: not point and not entering,
        _FIRST_ROUND: not point and entering,
        _BORROWED: point and point.borrowed and players > 2,
        SUITS_CHOSEN: lacks_suits(cards) or lacks_suits(dead),
    }
    return LineStrategy(
        game=game.id,
        seat=seat_name(seat, players, int(table.big_blind_seat)),
        pot=float(table.pot / table.big_bet),
        method=Method.SOLVED if point else Method.SELF_PLAY,
        exploitability=point and 100 * line.exploitability(point),
        options=options,
        groups=groups,
        hand=_one_hand(game, line, held, gone, play_out) if held else None,
        notes=[note for note, applies in notes.items() if applies],
    )


def _check_table(game: Game, players: int, betting: Betting) -> None:
    if not game.priced_in:
        known = ", ".join(priced_games())
        raise StandpatError(f"{game.name} is not solved. These are: {known}.")
    if betting not in game.priced_in:
        known = " or ".join(game.priced_in)
        raise StandpatError(f"{game.name} is not solved in {betting}. Use --betting {known}.")
    if not 2 <= players <= game.max_seats:
        raise StandpatError(f"{game.name} is dealt to 2 to {game.max_seats} players.")


def _check_cards(game: Game, text: str, held: int, dead: int) -> None:
    if held and held.bit_count() != game.cards:
        raise StandpatError(
            f"A hand of {game.name} has {game.cards} cards, and '{text}' has {held.bit_count()}. "
            "Give the whole hand, with the cards that you would throw."
        )
    if dead.bit_count() > (most := game.cards * game.draws):
        raise StandpatError(f"Give at most {most} dead cards: a player can have seen no more.")


def _shares(line: PublicLine, shapes: NDArray[np.int32]) -> dict[int, Floats]:
    """By option: how often each hand takes it."""
    shares = {option: np.zeros(len(shapes)) for option in options_at(line.table)}
    for meant, by_hand in enumerate(line.shares(shapes)):
        if by_hand.any():
            option = playable(line.table, meant)
            shares[option] = shares.get(option, 0) + by_hand
    return shares


def _name(table: Table, option: int, kept: str = "") -> str:
    return name_draw(option, kept) if table.phase == DRAWING else str(betting_moves(table)[option])


def _whole_range(
    game: Game, line: PublicLine, dead: int
) -> tuple[list[Share], list[GroupStrategy]]:
    """Each class is stood for by its examples."""
    table, classes = line.table, line.game.classes
    examples = classes.examples[table.street]
    weights = line.ranges(table.turn, clear_of(classes.avoids, dead))[-1].repeat(examples.shape[1])
    hands, weights = examples.ravel()[weights > 0], weights[weights > 0].astype(float)
    shares, weights = _shares(line, shapes_of(hands)), weights / weights.sum()

    def options(members: list[int]) -> list[Share]:
        return [
            Share(_name(table, option), float(np.average(by[members], weights=weights[members])))
            for option, by in shares.items()
        ]

    groups = [group_in_round(game, from_mask(hand), int(table.street)) for hand in hands.tolist()]
    found = defaultdict[str, list[int]](list)
    for at in sorted(range(len(groups)), key=groups.__getitem__):
        found[groups[at].name].append(at)
    for name in [name for name in found if weights[found[name]].sum() < _RAREST_GROUP]:
        found[_OTHERS] += found.pop(name)
    return options([*range(len(hands))]), [
        GroupStrategy(name, float(weights[members].sum()), options(members))
        for name, members in found.items()
    ]


def _one_hand(
    game: Game, line: PublicLine, held: int, dead: int, play_out: Callable[[list[int]], Floats]
) -> HandStrategy:
    table, shape = line.table, shape_of(held)
    shares = {option: float(by[0]) for option, by in _shares(line, np.array([shape])).items()}
    codes, usual = [*shares], int(np.argmax([*shares.values()]))
    if drawing := table.phase == DRAWING:
        codes = [hold_for(line.baseline, held, shape, table.street, count) for count in codes]
    if point := line.point():
        values, by_class = (
            np.array(HandValues(line, point, held, seen).of(codes)) for seen in (held | dead, None)
        )
        gaps = zip(values - values[usual], by_class - by_class[usual], strict=True)
        errors = [error_of(table, point, *gap) * (at != usual) for at, gap in enumerate(gaps)]
    elif entering := first_round_values(line, shape):
        values = np.array([entering[code].value for code in codes])
        errors = [first_round_error(entering[code], entering[codes[usual]]) for code in codes]
        errors[usual] = 0
    else:
        values = (won := play_out(codes)).mean(axis=1)
        errors = Z95 * (won - won[usual]).std(axis=1) / _PLAY_OUTS**0.5

    def shown(cards: int) -> str:
        return show_cards(game.ranking.arrange(from_mask(cards)))

    names = [
        _name(table, o, shown(c) if drawing else "") for o, c in zip(shares, codes, strict=True)
    ]
    rows = zip(names, shares.values(), map(float, values), map(float, errors), strict=True)
    return HandStrategy(shown(held), [Value(*row) for row in rows])
