"""A coach's own chart of starting hands, from a small text file.

game: badugi
early: pat J or better, three-card 6 or better, A2
hijack: early, three-card 7
big blind vs button: hijack, three-card 9, A3
big blind re-raises: pat 9 or better
"""

import re
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.errors import StandpatError
from analysis.kernels.ranking_tables import Masks
from analysis.kernels.shapes import SHAPES, shapes_of
from analysis.odds.typed_ranges import EXAMPLES, is_a_range, read_range
from analysis.poker.cards import Cards, to_mask
from analysis.poker.games import Game, find_game
from analysis.poker.hand import BIG_BLIND, SEATS, SHORT_SEATS
from analysis.poker.typed_cards import ranks_and_suits

FIRST_IN, GOES_ON, RE_RAISES = "first in", "vs", "re-raises"

_SEATS = dict(zip(SEATS, SEATS, strict=True)) | SHORT_SEATS
_A_SEAT = "|".join(_SEATS)
_A_LINE = re.compile(
    rf"({_A_SEAT})(?: (?:(?:vs?\.?|versus|against) (?:the )?(?:({_A_SEAT})|(?:an? |any )?raise)"
    rf"|(re-?raises?|3-?bets?)(?: (?:vs?\.? |against )?(?:the )?({_A_SEAT}))?))?"
)


class ChartLine(NamedTuple):
    seat: str
    # The play is `FIRST_IN`, `GOES_ON` or `RE_RAISES`.
    play: str = FIRST_IN
    # The raiser is None for a raise from any seat that has no line of its own.
    raiser: str | None = None


class CoachChart(NamedTuple):
    game: Game
    # Indexed by line and shape: whether a hand that contains such cards is played that way.
    holds: dict[ChartLine, NDArray[np.bool_]]

    def plays(self, line: ChartLine, hands: Sequence[Cards]) -> NDArray[np.bool_]:
        masks, played = np.array([*map(to_mask, hands)], np.int64), np.zeros(len(hands), bool)
        for positions in range(1, 2**self.game.cards):
            played |= self.holds[line][shapes_of(masks, positions)]
        return played

    def opens_from(self, seat: str) -> bool:
        return ChartLine(seat) in self.holds

    def opens(self, seat: str, hands: Sequence[Cards]) -> NDArray[np.bool_]:
        return self.plays(ChartLine(seat), hands)

    def line_for(self, seat: str, play: str, raiser: str) -> ChartLine | None:
        lines = ChartLine(seat, play, raiser), ChartLine(seat, play)
        return next((line for line in lines if line in self.holds), None)


def _line_named(name: str) -> ChartLine | None:
    if not (found := _A_LINE.fullmatch(name.lower())):
        return None
    seat, against, re_raises, re_raised = found.groups()
    play = RE_RAISES if re_raises else FIRST_IN if seat == found[0] else GOES_ON
    return ChartLine(_SEATS[seat], play, _SEATS.get(against or re_raised))


def read_chart(text: str, file: str) -> CoachChart:
    """Parses a chart. An error names the file and the line."""
    game, holds = None, dict[ChartLine, NDArray[np.bool_]]()
    # For each line, these are the lines whose hands it includes, directly or through another.
    borrowed: dict[ChartLine, set[ChartLine]] = {}
    for number, line in enumerate(text.splitlines(), start=1):
        if not (words := " ".join(line.partition("#")[0].split())):
            continue
        name, colon, rest = (part.strip() for part in words.partition(":"))
        try:
            if not colon:
                raise StandpatError(
                    f"'{words}' has no colon. Start each line with game: or a seat."
                )
            if name.lower() == "game":
                game = _read_game(rest, game)
            elif not game:
                raise StandpatError("Name the game first, on a line such as: game: badugi")
            else:
                _add_hands(game, holds, borrowed, name, rest)
        except StandpatError as error:
            raise StandpatError(f"{file}, line {number}: {error}") from None
    if not game or not holds:
        raise StandpatError(
            f"{file} has no hands. It needs a line such as 'button: pat 9 or better'."
        )
    return CoachChart(game, holds)


def _read_game(name: str, earlier: Game | None) -> Game:
    if earlier:
        raise StandpatError("A chart is of one game. Put the other in a file of its own.")
    if not (game := find_game(name)).only_draws:
        raise StandpatError(f"{game.name} has a board or open cards, so its opens are not counted.")
    return game


def _add_hands(
    game: Game,
    holds: dict[ChartLine, NDArray[np.bool_]],
    borrowed: dict[ChartLine, set[ChartLine]],
    name: str,
    text: str,
) -> None:
    # The big blind is never first in.
    if not (seat := _line_named(name)) or seat == ChartLine(BIG_BLIND):
        raise StandpatError(
            f"'{name}' is not a seat that can be first in. They are: {', '.join(SEATS[:-1])}. "
            "Against a raise, write such as 'big blind vs button' or 'button re-raises'."
        )
    if seat.raiser and SEATS.index(seat.raiser) >= max(SEATS.index(seat.seat), 1):
        raise StandpatError(f"In '{name}', the raise must come from an earlier seat.")
    items = [item.strip() for item in re.split("[,;]", text) if item.strip()]
    if not items:
        raise StandpatError(
            f"'{name}' has no hands after its colon. Give them on this line, as in '{name}: pat 9 "
            "or better', or delete the line to leave that seat out of the audit."
        )
    opened = holds.setdefault(seat, np.zeros(SHAPES, bool))
    for item in items:
        if not (other := _line_named(item)):
            found = read_range(game, item) if is_a_range(item) else _with_ranks(game, item)
            opened[shapes_of(found)] = True
            continue
        sources = {other, *borrowed.get(other, ())}
        if seat in sources:
            circle = "itself" if other == seat else f"'{item}', which takes in '{name}'"
            raise StandpatError(
                f"'{name}' takes in {circle}. Name another seat from an earlier line, or write "
                "out the hands."
            )
        if other not in holds:
            raise StandpatError(f"'{item}' has no hands yet. Give them on an earlier line.")
        opened |= holds[other]
        borrowed.setdefault(seat, set()).update(sources)
    # A seat may be listed on several lines, so the lines that include it get the new hands too.
    for borrower, lenders in borrowed.items():
        if seat in lenders:
            holds[borrower] |= opened
            lenders.update(borrowed.get(seat, ()))


def _with_ranks(game: Game, item: str) -> Masks:
    try:
        cards = ranks_and_suits(item)
    except StandpatError:
        cards = []
    most_of_a_rank = 1 if game.ranking.suits_must_differ else 4
    plain = all(suit is None and cards.count((r, None)) <= most_of_a_rank for r, suit in cards)
    if not plain or not 0 < len(cards) <= game.cards:
        raise StandpatError(
            f"'{item}' is neither a hold of ranks without suits, such as 237, nor a range "
            f"such as {EXAMPLES}."
        )
    holds = [
        {4 * rank + suit for (rank, _), suit in zip(cards, suits, strict=True)}
        for suits in product(range(4), repeat=len(cards))
        if len(set(suits)) == len(suits) or not game.ranking.suits_must_differ
    ]
    return np.array([to_mask(hold) for hold in holds if len(hold) == len(cards)], np.int64)
