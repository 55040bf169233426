"""Odds, equity and opening charts, from what a player typed to the answer that is shown."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analysis.engine.shipped import shipped_committee
from analysis.errors import StandpatError
from analysis.odds.drawing import Odds, odds_of, rank_holds, read_target
from analysis.odds.equity import equity
from analysis.odds.openings import Opening, opening_chart, opening_plays
from analysis.odds.typed_ranges import is_a_range, read_range
from analysis.plurals import counted
from analysis.poker.cards import Cards, show_cards, to_mask
from analysis.poker.games import GAMES, Betting, Game
from analysis.poker.lines import DEEP_STACK, Line
from analysis.poker.rake import Rake
from analysis.poker.rankings import Ranking
from analysis.poker.starting_hands import check_has_charts
from analysis.poker.typed_cards import lacks_suits, read_cards
from analysis.report.showdowns import SUITS_CHOSEN
from analysis.strategy.walk import opening_table

_MOST_HANDS = 6
_LATE_SEATS = ("hijack", "cutoff", "button", "small blind")
_CANNOT_GET_THERE = (
    "No draw gets there. Look in the hold for a pair, a card that is too high or, in badugi, two "
    "of a suit."
)
_STANDS_PAT = "A whole hand stands pat, however bad. To draw to it, leave out its discards."
_FOR_ITS_OWN_HALF = "Those choices are made for the hand's own half, and not for Omaha."
_DEALT_UP = (
    "Each hand is dealt up to seven cards at random, so a down card that is not given is any card."
)
_DRAWING_RULE = (
    "A drawer keeps the hold. Before the last draw, the drawer also keeps whichever new cards win "
    "most against how the other hands turn out, and stands pat once no draw does better. Against "
    "one known pat hand, that is drawing until ahead. Nobody reacts to another's draws."
)


@dataclass(frozen=True, kw_only=True)
class HoldOdds:
    hold: str
    cards_drawn: int
    outs: int
    out_cards: str
    unseen: int
    probability: float
    # The chance with one draw, with two, and so on.
    by_draws: list[float]


@dataclass(frozen=True, kw_only=True)
class DrawOdds(HoldOdds):
    """The odds of the hold that was given, or of the best hold of a whole hand."""

    game: str
    target: str
    # If a whole hand was given, this has every hold, best first.
    holds: list[HoldOdds]
    notes: list[str]


@dataclass(frozen=True)
class SideEquity:
    side: str
    # Each hand's share of that half of the pot.
    equity: list[float]


@dataclass(frozen=True, kw_only=True)
class HandEquity:
    game: str
    hands: list[str]
    cards_drawn: list[int]
    draws: int
    board: str
    equity: list[float]
    # This is empty unless the pot is split.
    by_side: list[SideEquity]
    # The chance of the whole pot.
    scoop: list[float]
    exact: bool
    error: float
    deals: int
    seed: int | None
    notes: list[str]


@dataclass(frozen=True, kw_only=True)
class Chart:
    game: str
    betting: Betting
    # Each player's stack in big blinds, or None where stacks are too deep to matter.
    stack: float | None
    ante: float
    seats: list[str]
    # The share of each seat's raises that are all-in.
    all_ins: list[float]
    groups: list[Opening]


def _draws(game: Game, draws: int | None, fewest: int) -> int:
    if draws is not None and not fewest <= draws <= game.draws:
        raise StandpatError(f"In {game.name}, --draws is {fewest} to {game.draws}.")
    return game.draws if draws is None else draws


def _check_size(game: Game, text: str, cards: int) -> None:
    if cards > game.cards:
        raise StandpatError(
            f"'{text}' has {cards} cards, and a hand of {game.name} has {game.cards}."
        )


def draw_odds(game: Game, text: str, goal: str, draws: int | None, dead_text: str) -> DrawOdds:
    target, (hold, dead) = read_target(game, goal), read_cards([text, dead_text])
    _check_size(game, text, len(hold))
    draws, whole = _draws(game, draws, 1), len(hold) == game.cards
    found = rank_holds(target, hold, draws, dead) if whole else [odds_of(target, hold, draws, dead)]
    holds = [_hold_odds(odds, target.ranking, game.cards) for odds in found]
    notes = [SUITS_CHOSEN] if lacks_suits(text) else []
    if not whole and not found[0].outs:
        notes.append(_CANNOT_GET_THERE)
    if len(game.sides) > 1 or game.without_a_qualifier:
        notes.append(
            f"This is the {target.ranking.name} low alone, which is not all of {game.name}."
        )
    return DrawOdds(
        **vars(holds[0]),
        game=game.id,
        target=target.name,
        holds=holds if whole else [],
        notes=notes,
    )


def _hold_odds(odds: Odds, ranking: Ranking, cards: int) -> HoldOdds:
    return HoldOdds(
        hold=show_cards(ranking.arrange(odds.hold)),
        cards_drawn=cards - len(odds.hold),
        outs=len(odds.outs),
        out_cards=show_cards(ranking.arrange(odds.outs)),
        unseen=odds.unseen,
        probability=odds.chances[-1],
        by_draws=list(odds.chances),
    )


def _round_of(game: Game, board: Cards) -> int:
    sizes = [game.deal.board_in(round_) for round_ in range(game.deal.rounds)]
    if len(board) not in sizes:
        has = "has a board of 3 to 5 cards, or none yet" if game.deal.board else "has no board"
        raise StandpatError(f"{game.name} {has}, and '{show_cards(board)}' was given as one.")
    return sizes.index(len(board))


def hand_equity(
    game: Game, texts: Sequence[str], draws: int | None, dead_text: str, seed: int,
    board_text: str = "",
) -> HandEquity:  # fmt: skip
    if not 2 <= len(texts) <= _MOST_HANDS:
        raise StandpatError(f"Give 2 to {_MOST_HANDS} hands, with any that has spaces in quotes.")
    if game.deal.stud and any(map(is_a_range, texts)):
        raise StandpatError(
            f"{game.name} has no ranges. Give the cards that you know of each hand."
        )
    typed = ["" if is_a_range(text) else text for text in texts]
    *cards, dead, board = read_cards([*typed, dead_text, board_text])
    left = game.deal.draws_left(_round_of(game, board))
    if (draws := left if draws is None else _draws(game, draws, 0)) > left:
        raise StandpatError(
            f"With that board, {game.name} has {counted(left, 'draw')} to come. Leave out --draws."
        )
    holds, names = [], []
    for text, hand in zip(texts, cards, strict=True):
        _check_size(game, text, len(hand))
        holds.append(read_range(game, text) if is_a_range(text) else np.array([to_mask(hand)]))
        names.append(text if is_a_range(text) else show_cards(hand))
    drawn = [game.cards - int(hold[0]).bit_count() for hold in holds]
    if not draws and any(drawn) and not game.deal.stud:
        short = texts[np.flatnonzero(drawn)[0]]
        raise StandpatError(f"With no draw to come, '{short}' needs {counted(game.cards, 'card')}.")
    found = equity(game, holds, draws, to_mask(dead), seed, to_mask(board))
    notes = {
        _DRAWING_RULE: draws > 1 and any(drawn),
        _FOR_ITS_OWN_HALF: draws > 1 and any(drawn) and game.deal.board,
        _DEALT_UP: game.deal.stud and any(drawn),
        _STANDS_PAT: draws
        and any(len(c) == game.cards and (game.deal.board or not game.is_pat(c)) for c in cards),
        SUITS_CHOSEN: any(map(lacks_suits, [*typed, board_text])),
        game.note: game.note,
    }
    return HandEquity(
        game=game.id,
        hands=names,
        cards_drawn=drawn,
        draws=draws,
        board=show_cards(board),
        equity=found.shares,
        by_side=[
            SideEquity(side.name, its) for side, its in zip(game.sides, found.by_side, strict=False)
        ],
        scoop=found.scoops,
        exact=found.exact,
        error=found.error,
        deals=found.deals,
        seed=None if found.exact else seed,
        notes=[note for note, applies in notes.items() if applies],
    )


def chart_of(
    game: Game,
    players: int,
    betting: Betting | None = None,
    stack: float | None = None,
    ante: float = 0,
) -> Chart:
    """Returns the opening chart. `stack` and `ante` apply to every player, in big blinds."""
    betting = betting or game.usual_betting
    check_has_charts(game)
    if not game.priced_in:
        known = ", ".join(each.id for each in GAMES.values() if each.priced_in and each.only_draws)
        raise StandpatError(f"{game.name} has no baseline to chart. These have: {known}.")
    if betting not in game.priced_in:
        known = " or ".join(kind.slug for kind in game.priced_in)
        raise StandpatError(f"{game.name} has no chart in {betting}. Use --betting {known}.")
    if players > game.max_seats:
        raise StandpatError(f"{game.name} is dealt to at most {game.max_seats} players.")
    early = [f"early {at}" for at in range(1, players - len(_LATE_SEATS))]
    seats = [*(["early"] if len(early) == 1 else early), *_LATE_SEATS][1 - players :]
    if (chips := stack or DEEP_STACK) <= 1 + ante:
        raise StandpatError("Give a stack of more than the big blind and the ante.")
    hand = Line(game, players, [chips] * players, betting=betting, ante=ante).hand
    table = opening_table(hand, Rake())
    plays, all_ins = opening_plays(shipped_committee(game, betting), table)
    return Chart(
        game=game.id,
        betting=betting,
        stack=stack if game.is_limit_as_usual(betting) else chips,
        ante=ante,
        seats=seats,
        all_ins=all_ins,
        groups=opening_chart(game, plays, seats),
    )
