"""The table of games. Nothing outside it compares a game's name."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from enum import StrEnum
from functools import cache, cached_property
from itertools import combinations
from typing import Any, NamedTuple

from analysis.errors import StandpatError
from analysis.poker.cards import Cards, parse_cards
from analysis.poker.rankings import (
    ACE_FIVE,
    ACE_HIGH_BADUGI,
    BADUGI,
    DEUCE_SEVEN,
    FEWEST_POINTS,
    HIGH,
    HIGH_BADUGI,
    MOST_POINTS,
    NEAREST_TO_21,
    Ranking,
    Value,
)

_ANY_STACK = 1e9


class Betting(StrEnum):
    LIMIT = "limit"
    HALF_POT = "half pot"
    POT_LIMIT = "pot limit"
    NO_LIMIT = "no limit"

    @property
    def pot_share(self) -> float:
        """The largest raise as a multiple of the pot, or 0 in limit."""
        return {"limit": 0, "half pot": 0.5, "pot limit": 1}.get(self, _ANY_STACK)

    @property
    def slug(self) -> str:
        return self.replace(" ", "-")


def find_betting(typed: str) -> Betting:
    """
    >>> [str(find_betting(typed)) for typed in ("No-Limit", "pl", "half_pot")]
    ['no limit', 'pot limit', 'half pot']
    """
    short = dict(zip(("fl", "hpl", "pl", "nl"), Betting, strict=True))
    known = {_spelling(kind): kind for kind in Betting} | short | {"fixedlimit": Betting.LIMIT}
    if not (found := known.get(_spelling(typed).replace("halfpotlimit", "halfpot"))):
        kinds = ", ".join(kind.slug for kind in Betting)
        raise StandpatError(f"'{typed}' is no kind of betting. Choose one of: {kinds}.")
    return found


class Deal(NamedTuple):
    """How the betting rounds and the cards follow each other. Rounds count from 0."""

    rounds: int
    # The rounds that a draw follows.
    draws_after: tuple[int, ...]
    # In limit, the first round with the big bet.
    big_bets_from: int
    # In limit, the most bets and raises in a round that pricing allows. Histories may have more.
    bet_cap: int = 4
    board: int = 0
    # Stud has no button and no blinds, and the open cards decide who acts first.
    stud: bool = False

    def draws_before(self, round_: int) -> int:
        return sum(after < round_ for after in self.draws_after)

    def draws_left(self, round_: int) -> int:
        return len(self.draws_after) - self.draws_before(round_)

    def board_in(self, round_: int) -> int:
        """Returns the size of the board in that round. The flop comes before the second round."""
        return self.board - (self.rounds - 1 - round_) if self.board and round_ else 0

    def by_round(self, held: Sequence[Cards]) -> tuple[Cards, ...]:
        """Returns the hand in each betting round, given it as dealt and after each draw so far."""
        if len(self.draws_after) == self.rounds - 1:
            return tuple(held)
        made = map(self.draws_before, range(self.rounds))
        return tuple(held[draws] for draws in made if draws < len(held))


TRIPLE_DRAW = Deal(rounds=4, draws_after=(0, 1, 2), big_bets_from=2)
SINGLE_DRAW = Deal(rounds=2, draws_after=(0,), big_bets_from=1)
DRAWMAHA = Deal(rounds=4, draws_after=(1,), big_bets_from=2, board=5)
TRIPLE_DRAWMAHA = TRIPLE_DRAW._replace(board=5)
STUD = Deal(rounds=5, draws_after=(), big_bets_from=2, stud=True)
BOARD_ROUNDS = ("before the flop", "on the flop", "on the turn", "on the river")

# The low rankings in which every card of the hand plays, keyed by the size of the hand.
_LOWS = {5: (DEUCE_SEVEN, ACE_FIVE), 4: (BADUGI,)}


@cache
def _value_of(ranking: Ranking, bound: Cards) -> Value:
    return ranking.value(bound)


class Side(NamedTuple):
    """One way to win the pot, or in a split game one half of it."""

    ranking: Ranking
    # True if a hand uses exactly two of its cards and three of the board, as in Omaha.
    with_board: bool = False
    # The worst hand that can win it, and how players say that.
    qualifier: str = ""
    qualifier_name: str = ""

    @property
    def name(self) -> str:
        name = f"Omaha {self.ranking.name}" if self.with_board else self.ranking.name
        return f"{name}, {self.qualifier_name} or better" if self.qualifier else name

    @property
    def short_name(self) -> str:
        """The name that this side has as one half of a split pot."""
        return "Omaha" if self.with_board else self.ranking.name.partition(",")[0]

    @property
    def worst(self) -> Value | None:
        return _value_of(self.ranking, parse_cards(self.qualifier)) if self.qualifier else None

    @property
    def worst_pat(self) -> Value:
        """The worst hand that is worth standing pat on for this side."""
        return self.worst or _value_of(self.ranking, self.ranking.worst_pat)

    @property
    def good(self) -> tuple[Value, str]:
        """The hand that outs are counted to, and its name."""
        usual = _value_of(self.ranking, self.ranking.worst_good)
        if self.worst and self.worst < usual:
            return self.worst, f"{self.qualifier_name} or better"
        return usual, self.ranking.good_name

    def qualifies(self, value: Value) -> bool:
        return value <= (self.worst or value)

    def value(self, cards: Cards, board: Cards = ()) -> Value:
        value = self.ranking.value
        if self.with_board:
            return min(value(a + b) for a in combinations(cards, 2) for b in combinations(board, 3))
        return min(map(value, combinations(cards, 5))) if len(cards) > 5 else value(cards)


# Each game exists once, so it is compared and cached by identity.
@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    id: str
    name: str
    sides: tuple[Side, ...]
    deal: Deal = TRIPLE_DRAW
    # The betting structures for which a baseline is shipped, the usual one first.
    priced_in: tuple[Betting, ...] = ()
    # The betting structures that also have networks for tournament prizes.
    with_prizes_in: tuple[Betting, ...] = ()
    # The number of cards in a finished hand.
    cards: int = 5
    max_seats: int = 6
    # The side that wins if nobody qualifies for any other. If it is None, all split the pot.
    without_a_qualifier: Side | None = None
    odd_chip_to_first_side: bool = False
    # For each house option's name, the fields of the game that it replaces.
    house_options: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    aliases: tuple[str, ...] = ()
    note: str = ""

    @cached_property
    def ranking(self) -> Ranking:
        """The first side's ranking, by which a whole hand is arranged and named."""
        return self.sides[0].ranking

    @cached_property
    def ways_to_win(self) -> tuple[Side, ...]:
        return (*self.sides, *filter(None, [self.without_a_qualifier]))

    @cached_property
    def without_the_board(self) -> "Game":
        """This game without its Omaha half, or the game itself if it has no board."""
        own = tuple(side for side in self.sides if not side.with_board)
        return (
            replace(self, sides=own, deal=self.deal._replace(board=0)) if self.deal.board else self
        )

    @cached_property
    def only_lows(self) -> bool:
        return all(side.ranking.is_low for side in self.ways_to_win)

    @property
    def drawing_low(self) -> Ranking | None:
        """The low ranking that typed targets and ranges refer to, or None if the game has none."""
        lows = _LOWS.get(self.cards, ()) if self.draws else ()
        return next((side.ranking for side in self.ways_to_win if side.ranking in lows), None)

    def describe(self, cards: Cards, board: Cards = ()) -> str:
        """Names a whole hand for each side that it qualifies for. Omaha needs the flop at least."""
        own = self.without_the_board
        sides = [side for side in own.sides if side.qualifies(side.value(cards))]
        names = [
            side.ranking.name_value(side.value(cards)) for side in sides or own.ways_to_win[-1:]
        ]
        if board:
            names.append(f"in Omaha {HIGH.name_value(OMAHA.value(cards, board))}")
        return " and ".join(names)

    def is_pat(self, cards: Cards) -> bool:
        """Returns whether the hand is made for some side, so that standing pat is not a snow."""
        sides = self.without_the_board.ways_to_win
        return any(side.value(cards) <= side.worst_pat for side in sides)

    @cached_property
    def draws(self) -> int:
        return len(self.deal.draws_after)

    def is_limit_as_usual(self, betting: Betting) -> bool:
        """Returns whether this is limit and the game usually is, so that it goes without saying."""
        return betting is self.usual_betting is Betting.LIMIT

    @property
    def last_round(self) -> int:
        return self.deal.rounds - 1

    @property
    def has_a_solver(self) -> bool:
        """Whether the solver can play it. The solver knows no split pot or qualifier."""
        return bool(self.priced_in) and len(self.ways_to_win) == 1

    @property
    def usual_betting(self) -> Betting:
        return next(iter(self.priced_in), Betting.LIMIT)

    @property
    def only_draws(self) -> bool:
        """Whether this is a pure draw game, with no board and no open cards."""
        return not self.deal.board and not self.deal.stud


_27, _A5, _HIGH, _BADUGI = map(Side, (DEUCE_SEVEN, ACE_FIVE, HIGH, BADUGI))
_LIMIT = (Betting.LIMIT,)
_SINGLE_DRAW_BETTINGS = (Betting.NO_LIMIT, Betting.POT_LIMIT, Betting.LIMIT)
OMAHA = Side(HIGH, with_board=True)

_EIGHT_LOW = Side(ACE_FIVE, qualifier="8s 7h 6d 5c 4s", qualifier_name="eight")
_SIXES = Side(HIGH, qualifier="6s 6h 4d 3c 2s", qualifier_name="sixes")
_NINES = Side(HIGH, qualifier="9s 9h 4d 3c 2s", qualifier_name="nines")
_FLUSH = Side(HIGH, qualifier="7s 5s 4s 3s 2s", qualifier_name="a flush")
_HIGH_BADUGI_NOTE = (
    "No full high badugi ranking is published. Ours is the most cards, then the highest."
)


def _drawmaha(
    ending: str, name: str, hand: Ranking, deal: Deal = DRAWMAHA, *, is_priced: bool = False
) -> Game:
    return Game(
        id=f"drawmaha{ending}",
        name=name,
        sides=(Side(hand), OMAHA),
        deal=deal,
        priced_in=(Betting.LIMIT, Betting.POT_LIMIT) if is_priced else (),
        aliases=(f"dramaha{ending}",),
        note=_HIGH_BADUGI_NOTE if hand is HIGH_BADUGI else "",
    )


def _single_draw(game_id: str, name: str, side: Side, max_seats: int) -> Game:
    return Game(
        id=game_id,
        name=name,
        sides=(side,),
        deal=SINGLE_DRAW,
        max_seats=max_seats,
        priced_in=_SINGLE_DRAW_BETTINGS,
        # No room that we read has tournaments of A-5.
        with_prizes_in=() if side is _A5 else _SINGLE_DRAW_BETTINGS,
    )


def _stud(game_id: str, name: str, *sides: Side, odd_chip_to_first_side: bool = False) -> Game:
    return Game(
        id=game_id,
        name=name,
        sides=sides,
        deal=STUD,
        cards=7,
        max_seats=8,
        odd_chip_to_first_side=odd_chip_to_first_side,
    )


GAMES = {
    game.id: game
    for game in (
        Game(
            id="badugi",
            name="Badugi",
            sides=(_BADUGI,),
            cards=4,
            max_seats=8,
            priced_in=(*Betting,),
            with_prizes_in=_LIMIT,
        ),
        Game(
            id="27td",
            name="2-7 triple draw",
            sides=(_27,),
            priced_in=(*_LIMIT, Betting.POT_LIMIT),
            with_prizes_in=_LIMIT,
        ),
        Game(id="a5td", name="A-5 triple draw", sides=(_A5,), priced_in=_LIMIT),
        Game(
            id="badeucey",
            name="Badeucey",
            sides=(_27, Side(ACE_HIGH_BADUGI)),
            priced_in=_LIMIT,
            aliases=("badeucy",),
        ),
        Game(
            id="badacey",
            name="Badacey",
            sides=(_A5, _BADUGI),
            priced_in=_LIMIT,
            aliases=("badacy",),
        ),
        Game(
            id="archie",
            name="Archie",
            sides=(_SIXES, _EIGHT_LOW),
            without_a_qualifier=_HIGH,
            priced_in=_LIMIT,
            house_options={
                "nines": {"sides": (_NINES, _EIGHT_LOW)},
                "all-split": {"without_a_qualifier": None},
            },
        ),
        Game(
            id="duck-flush",
            name="Duck Flush",
            sides=(_FLUSH,),
            without_a_qualifier=_27,
            priced_in=_LIMIT,
        ),
        Game(
            id="badugi-hilo",
            name="Badugi High-Low",
            sides=(_BADUGI, Side(HIGH_BADUGI)),
            cards=4,
            max_seats=8,
            priced_in=_LIMIT,
            note=_HIGH_BADUGI_NOTE,
        ),
        _single_draw("27sd", "2-7 single draw", _27, max_seats=7),
        _single_draw("a5sd", "A-5 single draw", _A5, max_seats=7),
        _single_draw("5cd", "Five-card draw", _HIGH, max_seats=6),
        _drawmaha("", "Drawmaha", HIGH, is_priced=True),
        _drawmaha("-27", "2-7 Drawmaha", DEUCE_SEVEN, is_priced=True),
        _drawmaha("-a5", "A-5 Drawmaha", ACE_FIVE, is_priced=True),
        _drawmaha("-badugi", "Badugi Drawmaha", BADUGI, is_priced=True),
        _drawmaha("-hidugi", "Hidugi Drawmaha", HIGH_BADUGI),
        _drawmaha("-49", "Drawmaha 49", MOST_POINTS),
        _drawmaha("-zero", "Drawmaha Zero", FEWEST_POINTS),
        _drawmaha("-21", "Drawmaha 21", NEAREST_TO_21),
        _drawmaha("-td", "Triple Draw Dramaha", HIGH, TRIPLE_DRAWMAHA),
        _stud("razzdugi", "Razzdugi", _A5, _BADUGI, odd_chip_to_first_side=True),
        _stud("razzdeucey", "Razzdeucey", _A5, _27, odd_chip_to_first_side=True),
        _stud("27razz", "2-7 razz", _27),
        _stud("super-stud", "Super Stud", _HIGH),
        _stud("super-stud-8", "Super Stud eight or better", _HIGH, _EIGHT_LOW),
    )
}


def _spelling(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


_BY_SPELLING = {
    _spelling(name): game for game in GAMES.values() for name in (game.id, game.name, *game.aliases)
}


def _suggestion(typed: str) -> str:
    """Suggests games for a name that was not found. A short name such as 2-7 fits several."""
    typed = re.sub("^deuce(to)?(seven)?", "27", typed)
    fitting = [name for name in _BY_SPELLING if len(typed) > 1 and typed in name]
    near = fitting or get_close_matches(typed, _BY_SPELLING, 2, cutoff=0.7)
    games = [*dict.fromkeys(_BY_SPELLING[name] for name in near)][:3]
    if not games:
        return f"Choose one of: {', '.join(GAMES)}."
    named = " or ".join(g.id if g.id == g.name.lower() else f"{g.id} ({g.name})" for g in games)
    return f"Did you mean {named}? For the list: standpat games"


def find_game(typed: str, house_options: Sequence[str] = ()) -> Game:
    """Finds a game by its id, its name or an alias.

    >>> find_game("2-7 Triple Draw").id
    '27td'
    """
    if not (game := _BY_SPELLING.get(_spelling(typed))):
        raise StandpatError(f"There is no game '{typed}'. {_suggestion(_spelling(typed))}")
    for option in house_options:
        if option not in game.house_options:
            known = " and ".join(game.house_options) or "none"
            raise StandpatError(f"{game.name} has no house option '{option}'. It has {known}.")
        game = replace(game, **game.house_options[option])
    return game
