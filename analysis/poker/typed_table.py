"""A table as users type it: its seats, stacks, antes, straddles and board."""

import re
import unicodedata

from analysis.errors import StandpatError
from analysis.poker.cards import Cards
from analysis.poker.games import Game
from analysis.poker.hand import (
    BUTTON,
    SEATS,
    SHORT_SEATS,
    SMALL_BLIND,
    seat_name,
)

LARGEST_STACK, LARGEST_ANTE = 100_000, 10
BLINDS = re.compile(r"(\d{1,9}(?:\.\d+)?|\.\d+)\s*(?:bb)?")
_SEAT_AND_STACK = re.compile(r"(?:(.*\S)\s+)?(\d{1,9}(?:\.\d+)?)\s*(?:bb)?")


def plain(text: str) -> str:
    """Returns the text in lower case with single spaces, with Unicode variants normalised."""
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def seat_labels(players: int) -> list[str]:
    """Returns the seats' names from the left of the button. Several early seats are numbered."""
    names = [seat_name(at, players, big=int(players > 2)) for at in range(players)]
    several = names.count(SEATS[0]) > 1
    return [
        f"Early {at - 1}" if several and name == SEATS[0] else name.capitalize()
        for at, name in enumerate(names)
    ]


def seats_of(players: int) -> list[str]:
    """Returns the seats' names in the order that they act in the first round."""
    labels = seat_labels(players)
    return labels[::-1] if players == 2 else labels[2:] + labels[:2]


def find_seat(name: str, players: int) -> int:
    labels = [label.lower() for label in seat_labels(players)]
    typed = plain(re.sub("[-_]", " ", name))
    wanted = SHORT_SEATS.get(typed, typed)
    if wanted == SMALL_BLIND and players == 2:
        wanted = BUTTON
    # The first to act is under the gun at a table of any size.
    if typed == "utg" or (wanted == SEATS[0] and "early 1" in labels):
        return min(2, players - 1)
    if wanted not in labels:
        raise StandpatError(
            f"A table of {players} has no seat '{name}'. Its seats are: {', '.join(labels)}."
        )
    return labels.index(wanted)


def read_stacks(text: str, players: int) -> list[float | None]:
    """Returns each seat's stack in big blinds before posting, or None where it is not given.

    >>> read_stacks("button 7, 12", 3)
    [12.0, 12.0, 7.0]
    """
    given: dict[int | None, float] = {}
    for part in filter(None, map(plain, re.split(r";|,(?!\d)", text))):
        found = _SEAT_AND_STACK.fullmatch(re.sub("[:=]", " ", part))
        if not found or not 1 <= float(found[2]) <= LARGEST_STACK:
            raise StandpatError(
                f"'{part}' is not a stack. Give 1 to {LARGEST_STACK:,} big blinds for everyone, "
                "as in '12', or by seat, as in 'button 7.5, big blind 12'."
            )
        seat = find_seat(found[1], players) if found[1] else None
        if seat in given:
            raise StandpatError(f"'{text}' gives a stack twice. Leave one out.")
        given[seat] = float(found[2])
    return [given.get(seat, given.get(None)) for seat in range(players)]


def players_listed(stacks: str, prizes: str) -> int:
    """Returns the default table size: six or, with prizes, the number of stacks listed by seat."""
    listed = [part for part in re.split(r";|,(?!\d)", stacks) if part.strip()]
    by_seat = all(re.match(r"\s*[a-z]", part, re.I) for part in listed)
    return len(listed) if prizes and by_seat and len(listed) > 1 else 6


def read_ante(text: str) -> float:
    """Returns the ante in big blinds."""
    found = BLINDS.fullmatch(plain(text).replace(",", ".") or "0")
    if not found or float(found[1]) > LARGEST_ANTE:
        raise StandpatError(
            f"'{text}' is not an ante. Give what each player pays, from 0 to {LARGEST_ANTE} big "
            "blinds, as in 0.25."
        )
    return float(found[1])


def read_straddles(text: str, players: int) -> dict[int, float]:
    """Returns each straddling seat's total in big blinds, in the order of posting.

    >>> read_straddles("2, 4", 6), read_straddles("button 3", 6)
    ({2: 2.0, 3: 4.0}, {5: 3.0})
    """
    posted, seat, total = dict[int, float](), 1, 1.0
    for part in filter(None, map(plain, re.split("[;,]", text))):
        found = _SEAT_AND_STACK.fullmatch(re.sub("[:=]", " ", part))
        if not found or not total < float(found[2]) <= LARGEST_STACK:
            raise StandpatError(
                f"'{part}' is not a straddle. Give its total in big blinds, above the last post: "
                "'2' under the gun, '2, 4' with a second one, or 'button 2'."
            )
        after, seat = seat, find_seat(found[1], players) if found[1] else seat + 1
        if not after < seat < players:
            raise StandpatError(
                f"Nobody can post the straddle '{part}'. Straddles come after the big blind, in "
                "the order of the seats."
            )
        total = posted[seat] = float(found[2])
    return posted


def board_so_far(game: Game, board: Cards, round_: int) -> Cards:
    """Returns the cards of a typed board that have been dealt by that round."""
    if len(board) > game.deal.board:
        has = f"has {game.deal.board} cards" if game.deal.board else "has none"
        raise StandpatError(f"The board of {game.name} {has}, and {len(board)} were given.")
    needed = game.deal.board_in(round_)
    if len(board) < needed:
        raise StandpatError(
            f"By then the board has {needed} cards. Give them in the order that they came, as in "
            f"'{'Kd 7c 2c 9h 4s'[: 3 * needed - 1]}'."
        )
    return board[:needed]


def check_table(game: Game, players: int = 2) -> None:
    if game.deal.stud:
        raise StandpatError(f"{game.name} has open cards, which a line cannot hold.")
    if not 2 <= players <= game.max_seats:
        raise StandpatError(f"{game.name} is dealt to 2 to {game.max_seats} players.")
