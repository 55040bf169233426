"""The strategy in a spot: for all hands, by kind of hand, and for one hand."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from analysis.engine.evaluation import NOTHING
from analysis.errors import StandpatError
from analysis.kernels.ranking_tables import Floats
from analysis.kernels.table import live_seats
from analysis.poker.cards import from_mask, show_cards, to_mask
from analysis.poker.entry import BRICKS
from analysis.poker.games import Betting
from analysis.poker.hand import seat_name
from analysis.poker.money import in_bets, unit_of
from analysis.poker.remembered_cards import follow_remembered
from analysis.poker.typed_cards import cards_among, lacks_suits, read_cards
from analysis.report.showdowns import SUITS_CHOSEN
from analysis.review.decision import Method, ValuedIn
from analysis.review.halves import Halves
from analysis.study.position import Position
from analysis.study.range_groups import (
    Examples,
    GroupStrategy,
    Share,
    Value,
    grouped,
    mean_shares,
    rules_by_group,
)
from analysis.study.solved_position import second_opinion
from analysis.study.spots import LineSpot, Lock

# This is in big bets. A smaller gain against a locked opponent is within the values' error.
_WORTH_A_CHANGE = 0.1


RARE_LINE = "Sound play hardly ever takes this line, so the ranges on it are rough."
RARE_HAND = "Sound play hardly ever has this hand here. Go by its values, and not by its shares."
_BEST_REPLY = (
    "The best reply changes a hand's play where that gains over {}, and plays soundly afterwards."
)
_BY_NETWORKS = "From the networks, which price your hands too. There is no rake."
_IN_PRIZES = "Values are in prize money, by ICM. To this seat, {} stands for {}."
_SECOND_OPINION = (
    "A second opinion from the solver, which starts from the networks' ranges. Your hands are "
    "priced by the networks."
)


@dataclass(frozen=True)
class HandStrategy:
    cards: str
    options: list[Value]
    # The hand's share of the pot if nobody bet or folded again.
    equity: float
    # In a game with a board, these are its shares of the draw half and the Omaha half.
    halves: Halves | None = None


@dataclass(frozen=True)
class OtherRange:
    player: str
    groups: list[GroupStrategy]


@dataclass(frozen=True)
class Reply:
    options: list[Share]
    groups: list[GroupStrategy]
    # The reply's mean gain over the baseline's play, each time that the spot comes up.
    gain: float


@dataclass(frozen=True, kw_only=True)
class LineStrategy:
    """The strategy of the player to act."""

    game: str
    betting: Betting
    # Every amount is in this unit.
    unit: str
    seat: str
    # The pot includes the bets on the table.
    pot: float
    to_call: float
    method: Method
    valued_in: ValuedIn
    # If values are in prizes, this is the prize money that one `unit` stands for.
    unit_worth: float | None
    # If the solver was used, this is what a best response wins in its game of classes, per 100
    # pots.
    exploitability: float | None
    options: list[Share]
    groups: list[GroupStrategy]
    hand: HandStrategy | None
    others: list[OtherRange]
    # The best reply to a locked opponent, if there is one.
    reply: Reply | None
    notes: list[str]

    @property
    def warnings(self) -> list[str]:
        """The notes that should be read before the figures."""
        return [note for note in self.notes if note in (RARE_LINE, RARE_HAND)]

    @property
    def exactness(self) -> list[str]:
        solved = self.exploitability is not None and (
            f"Solved without rake. Against classes of hand, a perfect reply gains "
            f"{self.exploitability:.2f} {self.unit} in 100 such pots."
        )
        return [*self.notes, solved] if solved else self.notes


@lru_cache(256)
def strategy_at(
    spot: LineSpot,
    cards: str = "",
    dead: str = "",
    lock: Lock | None = None,
    *,
    played: str = "",
    solved: bool = False,
) -> LineStrategy:
    """Returns the strategy of the player to act, and that of one hand if `cards` are given.

    `solved` asks for the solver's second opinion, where there is one and nobody is locked. `played`
    is a further option for the hand: a bet with its size, or at a draw the cards kept.
    """
    held, gone = _read_cards(spot, cards, dead)
    own = _read_play(spot, held, played)
    solved = solved and not lock and spot.has_a_second_opinion()
    position = second_opinion(spot) if solved else Position(spot, lock)
    game, table, line = spot.game, position.table, position.line
    examples, weights = position.range_of(position.seat, gone)
    shares = position.shares()
    # A cutoff needs one order of hands, and a game with a board has two.
    rules = (
        {} if game.deal.board else rules_by_group(game, examples, position.thrown, weights, shares)
    )
    reply = _reply(position, examples, weights, shares)
    least = in_bets(_WORTH_A_CHANGE * position.scale, not spot.betting.pot_share)
    prizes, worth = line.hand.prizes, float(table.unit * table.chip_worth[position.seat])
    one = in_bets(1, not spot.betting.pot_share)
    notes = {
        RARE_LINE: position.is_rare,
        RARE_HAND: held and position.seldom_has(held, gone),
        _BY_NETWORKS: position.method is Method.NETWORK,
        _SECOND_OPINION: position.method is Method.SOLVED,
        _IN_PRIZES.format(one, prizes and prizes.in_money(worth)): prizes,
        **position.notes(held, gone),
        _BEST_REPLY.format(least): reply,
        BRICKS: "x" in cards.lower(),
        SUITS_CHOSEN: lacks_suits(cards.lower().replace("x", ""))
        or lacks_suits(f"{dead} {spot.board}"),
    }
    hand, exploitability = None, position.exploitability()
    if held:
        arranged = show_cards(game.ranking.arrange(from_mask(held)))
        hand = HandStrategy(
            arranged,
            position.values(held, gone, own),
            position.equity(held, gone),
            position.halves(held, gone),
        )
    return LineStrategy(
        game=game.id,
        betting=spot.betting,
        unit=unit_of(not spot.betting.pot_share),
        seat=seat_name(position.seat, spot.players, int(table.big_blind_seat)),
        pot=float(table.pot / table.unit),
        to_call=float(line.owed / table.unit),
        method=position.method,
        valued_in=ValuedIn.PRIZES if prizes else ValuedIn.CHIPS,
        unit_worth=worth / 100 if prizes else None,
        exploitability=exploitability and 100 * exploitability,
        options=mean_shares(shares, weights),
        groups=grouped(game, examples, weights, shares, rules),
        hand=hand,
        others=[
            _other_range(position, seat, held | gone)
            for seat in live_seats(table)
            if seat != position.seat and (table.street or table.entered >> seat & 1)
        ],
        reply=reply,
        notes=[note for note, applies in notes.items() if applies],
    )


def equity_on_a_line(spot: LineSpot, cards: str, dead: str, keep: str | None) -> float:
    """Returns the acting player's equity, keeping `keep` next draw or drawing naturally."""
    held, gone = _read_cards(spot, cards, dead)
    position = Position(spot)
    drawing = keep is not None and spot.game.deal.draws_left(position.table.street)
    hold = to_mask(read_cards([keep or ""])[0]) if drawing else None
    return position.equity(held, gone, hold)


def _read_cards(spot: LineSpot, cards: str, dead: str) -> tuple[int, int]:
    game, board = spot.game, show_cards(spot.board_now())
    if "x" in cards.lower():
        held, gone = (
            to_mask(follow_remembered(game, [cards], [], board=board).held[0]),
            to_mask(read_cards([dead, board])[0]),
        )
        gone &= ~held
    else:
        held, gone, _ = map(to_mask, read_cards([cards, dead, board]))
    if held and held.bit_count() != game.cards:
        raise StandpatError(
            f"A hand of {game.name} has {game.cards} cards, and '{cards}' has {held.bit_count()}. "
            "Give the whole hand, with the cards that you would throw."
        )
    most = game.cards * game.draws
    if gone.bit_count() > most:
        raise StandpatError(f"Give at most {most} dead cards: a player can have seen no more.")
    return held, gone


def _read_play(spot: LineSpot, held: int, played: str) -> int:
    """Converts a typed play to the `own` argument of `evaluate`."""
    if not played.strip():
        return NOTHING
    if not held:
        raise StandpatError(f"Give the hand to value '{played}' with.")
    line, _ = spot.to_play()
    if line.drawing:
        return to_mask(cards_among(played, from_mask(held)))
    before, in_front = len(line.steps), line.dealer.in_round[str(line.to_act)]
    steps = line.read(played).steps[before:]
    if len(steps) != 1:
        raise StandpatError(f"'{played}' is not one action. Give one, such as a bet with its size.")
    return steps[0].action.amount - in_front if steps[0].letter[1:] else NOTHING


def _other_range(position: Position, seat: int, dead: int) -> OtherRange:
    groups = grouped(position.game, *position.range_of(seat, dead), {})
    return OtherRange(position.line.players[seat], groups)


def _reply(
    position: Position, examples: Examples, weights: Floats, shares: dict[str, Floats]
) -> Reply | None:
    if not (by_action := position.values_against_the_lock()):
        return None
    values = np.array([by_action[name] for name in shares])
    sound = np.array([*shares.values()])
    gains = values.max(axis=0) - (values * sound).sum(axis=0)
    changes = gains > _WORTH_A_CHANGE * position.scale
    best = np.where(changes, np.arange(len(values))[:, None] == values.argmax(axis=0), sound)
    named = dict(zip(shares, best, strict=True))
    groups = grouped(position.game, examples, weights, named)
    return Reply(mean_shares(named, weights), groups, float(weights @ (gains * changes)))
