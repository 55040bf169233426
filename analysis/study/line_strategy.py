"""The strategy in a spot: for all hands, by kind of hand, and for one hand."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from analysis.errors import StandpatError
from analysis.kernels.ranking_tables import Floats
from analysis.kernels.shapes import shape_of
from analysis.kernels.table import DRAWING, MAX_DRAWS
from analysis.margins import Z95
from analysis.poker.cards import from_mask, show_cards, to_mask
from analysis.poker.entry import BRICKS
from analysis.poker.games import Game
from analysis.poker.hand import Move, seat_name
from analysis.poker.remembered_cards import follow_remembered
from analysis.poker.typed_cards import lacks_suits, read_cards
from analysis.report.showdowns import SUITS_CHOSEN
from analysis.review.decision import Method
from analysis.review.solved import error_of, first_round_error
from analysis.strategy.baseline import hold_for
from analysis.strategy.solver.blockers import clear_of
from analysis.strategy.solver.first_round import first_round_values
from analysis.strategy.solver.hand_values import HandValues
from analysis.strategy.solver.range_equity import RangeEquity
from analysis.strategy.solver.solving import no_progress
from analysis.strategy.solver.tree import Keyed, live_seats
from analysis.study.position import PLAY_OUTS, Position, Progress
from analysis.study.range_groups import (
    GroupStrategy,
    Share,
    examples_of,
    grouped,
    mean_shares,
    weights_of,
)
from analysis.study.spots import SHORT, Lock, Spot

# In big bets. A smaller gain against a lock is within the error of a class's values.
_WORTH_A_CHANGE = 0.1
_SELDOM_HELD = 0.02

_BORROWED = "The first two rounds are those of the nearest pot that was solved in advance."
_FIRST_ROUND = "These shares were fitted to the values of the solved pots that follow."
_SELF_PLAY = (
    "This spot is too large to solve, so these are the shares that self-play learned. They are "
    "rougher than a solve's."
)
_DEEP_SHARES = (
    "These shares were learned with deep stacks, and can be far off for short ones. Only a typed "
    "hand's values allow for the stacks."
)
_RARE_LINE = "Sound play hardly ever takes this line, so the ranges on it are rough."
_RARE_HAND = "Sound play hardly ever has this hand here. Go by its values, and not by its shares."
_BEST_REPLY = (
    f"The best reply changes a hand's play where that gains over {_WORTH_A_CHANGE} big bets, and "
    "plays soundly afterwards."
)
_NO_REPLY = "The whole range's best reply needs a solve. Type a hand for its own, by play-outs."


@dataclass(frozen=True)
class Value(Share):
    # In big bets from here on, so that a fold is worth 0.
    value: float
    # The half-width of the 95% interval of its gap to the hand's most usual option.
    error: float
    against_the_lock: float | None


@dataclass(frozen=True)
class HandStrategy:
    cards: str
    options: list[Value]
    # Its share of the pot if nobody bet or folded again.
    equity: float


@dataclass(frozen=True)
class OtherRange:
    player: str
    groups: list[GroupStrategy]


@dataclass(frozen=True)
class Reply:
    options: list[Share]
    groups: list[GroupStrategy]
    # Over the sound shares, in big bets each time that the spot comes.
    gain: float


@dataclass(frozen=True, kw_only=True)
class LineStrategy:
    """For the player to act."""

    game: str
    seat: str
    # In big bets. The pot has the bets on the table.
    pot: float
    to_call: float
    method: Method
    # What a best response wins in the game of classes, in big bets per 100 such pots.
    exploitability: float | None
    options: list[Share]
    groups: list[GroupStrategy]
    hand: HandStrategy | None
    others: list[OtherRange]
    # To a locked opponent.
    reply: Reply | None
    notes: list[str]

    @property
    def warnings(self) -> list[str]:
        """The notes that should be read before the figures."""
        return [note for note in self.notes if note in (_DEEP_SHARES, _RARE_LINE, _RARE_HAND)]

    @property
    def is_rough(self) -> bool:
        return _SELF_PLAY in self.notes

    @property
    def exactness(self) -> list[str]:
        solved = self.exploitability is not None and (
            f"Solved without rake. Against classes of hand, a perfect reply gains "
            f"{self.exploitability:.2f} big bets in 100 such pots."
        )
        return [*self.notes, solved] if solved else self.notes


def strategy_at(
    spot: Spot,
    cards: str = "",
    dead: str = "",
    lock: Lock | None = None,
    progress: Progress = no_progress,
) -> LineStrategy:
    return _strategy_at(spot, cards, dead, lock, Keyed(None, progress))


@lru_cache(256)
def _strategy_at(
    spot: Spot, cards: str, dead: str, lock: Lock | None, progress: Keyed[Progress]
) -> LineStrategy:
    held, gone = _read_cards(spot.game, cards, dead)
    position = Position(spot, lock, progress.thing)
    game, line, table, point = spot.game, position.sound, position.table, position.point
    examples = examples_of(game, int(table.street))
    weights = _weights(position, position.seat, gone)
    shares = position.shares(examples.shapes)
    named = {position.name(option): by for option, by in shares.items()}
    reply = _reply(position, weights, shares)
    entering = line.game.charts(table) or first_round_values(line, 0)
    notes = {
        _SELF_PLAY: not point and not entering,
        _FIRST_ROUND: not point and entering,
        _DEEP_SHARES: not point
        and any(s.stack < SHORT * table.small_bet for s in position.line.hand.seats),
        _RARE_LINE: position.is_rare,
        _RARE_HAND: held and _beside_any_hand(position, held) < _SELDOM_HELD,
        _BORROWED: point and point.borrowed and spot.players > 2,
        _BEST_REPLY: reply,
        _NO_REPLY: lock and not position.is_locked and not reply,
        BRICKS: "x" in cards.lower(),
        SUITS_CHOSEN: lacks_suits(cards.lower().replace("x", "")) or lacks_suits(dead),
    }
    return LineStrategy(
        game=game.id,
        seat=seat_name(position.seat, spot.players, int(table.big_blind_seat)),
        pot=float(table.pot / table.big_bet),
        to_call=float(position.line.owed / table.big_bet),
        method=Method.SOLVED if point else Method.SELF_PLAY,
        exploitability=point and 100 * line.exploitability(point),
        options=mean_shares(named, weights),
        groups=grouped(game, examples, weights, named),
        hand=_one_hand(position, held, gone) if held else None,
        others=[
            _other_range(position, seat, held | gone)
            for seat in live_seats(table)
            if seat != position.seat and (table.street or table.entered >> seat & 1)
        ],
        reply=reply,
        notes=[note for note, applies in notes.items() if applies],
    )


def equity_on_a_line(
    spot: Spot, cards: str, dead: str, keep: str | None, progress: Progress = no_progress
) -> float:
    """Of the player to act, who keeps those cards at the next draw, or else draws naturally."""
    held, gone = _read_cards(spot.game, cards, dead)
    position = Position(spot, None, progress)
    drawing = keep is not None and position.table.street < MAX_DRAWS
    hold = to_mask(read_cards([keep or ""])[0]) if drawing else None
    return RangeEquity(position.sound, held, held | gone).equity(hold)


def _read_cards(game: Game, cards: str, dead: str) -> tuple[int, int]:
    if "x" in cards.lower():
        held, gone = (
            to_mask(follow_remembered(game, [cards], []).held[0]),
            to_mask(*read_cards([dead])),
        )
        gone &= ~held
    else:
        held, gone = map(to_mask, read_cards([cards, dead]))
    if held and held.bit_count() != game.cards:
        raise StandpatError(
            f"A hand of {game.name} has {game.cards} cards, and '{cards}' has {held.bit_count()}. "
            "Give the whole hand, with the cards that you would throw."
        )
    if gone.bit_count() > (most := game.cards * game.draws):
        raise StandpatError(f"Give at most {most} dead cards: a player can have seen no more.")
    return held, gone


def _weights(position: Position, seat: int, dead: int) -> Floats:
    """By example of the round that the seat has reached."""
    line = position.as_played
    by_round = line.ranges(seat, clear_of(line.game.classes.avoids, dead))
    return weights_of(examples_of(position.game, len(by_round) - 1), by_round[-1])


def _beside_any_hand(position: Position, held: int) -> float:
    """The share of the hand's class in the range, over its share if any hand made those draws."""
    game, player = position.sound.game, position.line.to_act
    draws = [a for a in position.line.actions if a.player == player and a.move is Move.DRAW]
    anyones = game.classes.dealt
    for draw in draws:
        anyones = anyones @ game.chance.forward[draw.street, draw.cards_drawn]
    [label] = position.classes_of(np.array([shape_of(held)], np.int32))
    return float(position.sound.ranges(position.seat)[-1][label] / (anyones[label] + 1e-12))


def _other_range(position: Position, seat: int, dead: int) -> OtherRange:
    examples = examples_of(position.game, int(position.sound.actions.draws_made[seat]))
    groups = grouped(position.game, examples, _weights(position, seat, dead), {})
    return OtherRange(position.line.players[seat], groups)


def _reply(position: Position, weights: Floats, shares: dict[int, Floats]) -> Reply | None:
    if not (by_class := position.values_against_the_lock()):
        return None
    examples = examples_of(position.game, int(position.table.street))
    classes = position.classes_of(examples.shapes)
    values = np.array([by_class[option][classes] for option in shares])
    sound = np.array([*shares.values()])
    gains = values.max(axis=0) - (values * sound).sum(axis=0)
    changes = gains > _WORTH_A_CHANGE
    best = np.where(changes, np.arange(len(values))[:, None] == values.argmax(axis=0), sound)
    named = dict(zip(map(position.name, shares), best, strict=True))
    groups = grouped(position.game, examples, weights, named)
    return Reply(mean_shares(named, weights), groups, float(weights @ (gains * changes)))


def _one_hand(position: Position, held: int, dead: int) -> HandStrategy:
    line, table, shape = position.sound, position.table, shape_of(held)
    locked = None if position.is_locked else position.locked
    shares = {option: float(by[0]) for option, by in position.shares(np.array([shape])).items()}
    codes, usual = [*shares], int(np.argmax([*shares.values()]))
    if drawing := table.phase == DRAWING:
        codes = [hold_for(line.baseline, held, shape, table.street, count) for count in codes]
    against: list[float] = []
    if point := position.point:
        real = HandValues(line, point, held, held | dead)
        values, by_class = (
            np.array(v.of(codes)) for v in (real, HandValues(line, point, held, None))
        )
        gaps = zip(values - values[usual], by_class - by_class[usual], strict=True)
        errors = [error_of(table, point, *gap) * (at != usual) for at, gap in enumerate(gaps)]
        if locked and (locked_point := locked.point()):
            against = real.against(locked, locked_point).of(codes)
    elif entering := first_round_values(line, shape):
        values = np.array([entering[code].value for code in codes])
        errors = [first_round_error(entering[code], entering[codes[usual]]) for code in codes]
        errors[usual] = 0
        if locked and (worths := first_round_values(locked, shape)):
            against = [worths[code].value for code in codes]
    else:
        values = (won := position.play_out(held, dead, codes, locked=False)).mean(axis=1)
        errors = Z95 * (won - won[usual]).std(axis=1) / PLAY_OUTS**0.5
        if locked:
            against = position.play_out(held, dead, codes, locked=True).mean(axis=1).tolist()

    def shown(cards: int) -> str:
        return show_cards(position.game.ranking.arrange(from_mask(cards)))

    options = [
        Value(
            position.name(option, shown(codes[at]) if drawing else ""),
            share,
            float(values[at]),
            float(errors[at]),
            against[at] if against else None,
        )
        for at, (option, share) in enumerate(shares.items())
    ]
    equity = RangeEquity(position.as_played, held, held | dead).equity(None)
    return HandStrategy(shown(held), options, equity)
