"""The options that a decision is weighed among."""

from math import inf
from typing import NamedTuple

from analysis.kernels.shapes import shape_of
from analysis.kernels.table import CALL, FOLD, RAISE, Table, allowed, owed
from analysis.poker.cards import from_mask, show_cards, to_mask
from analysis.poker.games import Game
from analysis.poker.hand import Action, Move
from analysis.review.decision import Play
from analysis.strategy.baseline import PARTS, REGRETS, Baseline, bucket_of, hold_for, row_of
from analysis.strategy.walk import BETTING_OPTION

# Two holds whose chances differ by less are the same play, as when a pair is split either way.
_SAME_HOLD = 0.002
_SELDOM = 0.5
_REGRETS = [*REGRETS.tolist(), inf]


class Option(NamedTuple):
    # For the kernels: FOLD, CALL or RAISE, or the cards kept.
    code: int
    play: Play
    name: str
    share: float
    # Wins, if at all, by what it makes opponents believe: a bluff, a slow-play or a snow that the
    # baseline seldom makes. That only exploits the model, so it is priced but never recommended.
    is_trick: bool = False
    # What it lost to the best option in training, in big bets, if it was tried there.
    regret: float = inf


def name_draw(count: int, kept: str = "") -> str:
    if count == 0:
        return "pat"
    return f"draw {count}, keep {kept}" if kept else f"draw {count}"


def _shares_and_regrets(baseline: Baseline, table: Table) -> tuple[list[float], list[float]]:
    cell = row_of(baseline, table), bucket_of(baseline, table)
    shares = [part / PARTS for part in baseline.parts[cell].tolist()]
    return shares, [_REGRETS[step] for step in baseline.regret[cell].tolist()]


def betting_options(baseline: Baseline, table: Table, action: Action) -> list[Option]:
    """The option taken, then the other legal ones."""
    moves = {
        FOLD: Move.FOLD,
        CALL: Move.CALL if owed(table) else Move.CHECK,
        RAISE: Move.RAISE if table.high_bet else Move.BET,
    }
    shares = {BETTING_OPTION[action.move]: 0.0}
    meant, regrets = _shares_and_regrets(baseline, table)
    for option, share in zip(moves, meant, strict=False):
        legal = allowed(table, option)
        shares[legal] = shares.get(legal, 0.0) + share
    slow_play = shares.get(RAISE, 0) > _SELDOM and not shares.get(FOLD)
    deceives = {FOLD: False, CALL: slow_play, RAISE: True}
    return [
        Option(
            code,
            Play(moves[code]),
            str(moves[code]),
            share,
            deceives[code] and share < _SELDOM,
            regrets[code],
        )
        for code, share in shares.items()
    ]


def draw_options(baseline: Baseline, table: Table, action: Action, game: Game) -> list[Option]:
    """The hold chosen, then the best hold of that size and of each other sensible size."""
    street, cards = int(table.street), int(table.cards[table.turn])
    shape = shape_of(cards)
    chosen = cards & ~to_mask(action.thrown or ())
    bucket = bucket_of(baseline, table)
    sensible, natural = baseline.sensible[street, bucket], baseline.natural_draw[street, bucket]
    chance = baseline.hold_chance[street]

    found = {chosen: (0.0, inf)}
    meant, regrets = _shares_and_regrets(baseline, table)
    for count, share in enumerate(meant):
        if sensible[count] or count == action.cards_drawn:
            hold = hold_for(baseline, cards, shape, street, count)
            same_size = count == action.cards_drawn and hold != chosen
            if same_size and chance[shape_of(hold)] - chance[shape_of(chosen)] < _SAME_HOLD:
                hold = chosen
            found[hold] = share, regrets[count]

    options = []
    for hold, (share, regret) in found.items():
        count = game.cards - hold.bit_count()
        name = name_draw(count, show_cards(game.ranking.arrange(from_mask(hold))))
        is_trick = share < _SELDOM and count < natural and count != action.cards_drawn
        options.append(Option(hold, Play(Move.DRAW, count), name, share, is_trick, regret))
    return options
