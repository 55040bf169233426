"""The odds lab: what it offers for a game, and a replayed spot as its inputs."""

from analysis.poker.cards import RANKS, parse_cards, show_cards
from analysis.poker.games import Game
from analysis.poker.rankings import ACE_FIVE, BADUGI, DEUCE_SEVEN
from analysis.poker.typed_cards import ranks_and_suits, read_cards
from analysis.report.frames import Frame, SeatView

# For each low: the targets on offer, the one that a draw usually aims at, and the roughest of the
# usual pat hands.
_AIMS = {
    DEUCE_SEVEN: ("789TJQ", "8", "9s 8h 7d 6c 4s"),
    ACE_FIVE: ("56789TJ", "7", "8s 7h 6d 5c 4s"),
    BADUGI: ("456789TJQK", "8", "Qs Jh Td 9c"),
}
# This stands for a hold of no cards in a URL.
NOTHING = "nothing"
_COUNTS = ("one card", "two cards", "three cards")


def targets(game: Game) -> tuple[list[str], str | None]:
    """The top cards that can be aimed at, and the usual one."""
    low = game.drawing_low
    return ([*_AIMS[low][0]], _AIMS[low][1]) if low else ([], None)


def stock_range(game: Game, cards_drawn: int | None) -> str:
    """A plain range for an opponent who takes that many cards. It is a start, not a read."""
    if not (low := game.drawing_low):
        return ""
    _, aim, pat = _AIMS[low]
    if cards_drawn == 0:
        return f"pat {pat[0]} or better"
    return f"{_COUNTS[min(cards_drawn or 1, 3) - 1]} to {'an' if aim == '8' else 'a'} {aim}"


def spot_of(game: Game, frame: Frame, action: str) -> dict[str, str]:
    """The lab's inputs for the hero's turn in that frame."""
    hero, *others = frame.seats
    left = game.draws - len(hero.draws)
    drew = min((seat.draws[-1] for seat in others if seat.draws and not seat.folded), default=None)
    spot = {
        "variant": game.name,
        "cards": hero.cards,
        "dead": frame.dead,
        "board": frame.board,
        "draws": str(left),
        "against": stock_range(game, drew if left else 0),
        **_holding(game, hero, action),
    }
    return {name: value for name, value in spot.items() if value}


def _holding(game: Game, hero: SeatView, action: str) -> dict[str, str]:
    """Returns the lab's hold, if the play so far shows it, and a target that it can reach."""
    if action.startswith("draw"):
        kept = action.partition("keep ")[2]
        return {"keep": kept or NOTHING, "aim": _aim_of(game, kept)}
    if action == "pat" or hero.draws[-1:] == (0,) or _is_a_usual_pat(game, hero.cards):
        return {"keep": hero.cards}
    # Which of the new cards will stay is not known yet, so the lab chooses.
    old = [card for card in hero.cards.split() if hero.draws and card not in hero.new_cards]
    return {"aim": _aim_of(game, " ".join(old))}


def _is_a_usual_pat(game: Game, cards: str) -> bool:
    if not (low := game.drawing_low):
        return False
    return low.value(parse_cards(cards)) <= low.value(parse_cards(_AIMS[low][2]))


def _aim_of(game: Game, kept: str) -> str:
    """Returns the best target that the cards kept allow, or "" if the usual target will do."""
    offered, usual = targets(game)
    rougher = offered[offered.index(usual) + 1 :] if usual else []
    return next((or_better(top) for top in reversed(rougher) if top in kept), "")


def or_better(top: str) -> str:
    return f"{top} or better"


def clicked(card: str, text: str, *others: str) -> tuple[str, ...]:
    """Returns the text of this field and of the others, after a click on a card of the deck.

    A card that is in this field leaves it, even if it was typed as a bare rank. Any other card
    joins this field, and leaves the others.

    >>> clicked("3h", "as,2h", ""), clicked("2d", "A23", ""), clicked("Kd", "As", "Kd 4c")
    (('As 2h 3h', ''), ('Ac 3h', ''), ('As Kd', '4c'))

    A rank that was typed without a suit takes the card's.

    >>> clicked("As", "A23", "")
    ('As 2 3', '')
    """
    here, *there = (show_cards(cards).split() for cards in read_cards([text, *others]))
    as_typed = [
        RANKS[rank] if suit is None else show_cards([4 * rank + suit])
        for rank, suit in ranks_and_suits(text)
    ]
    if card in here:
        here.remove(card)
    elif card[0] in as_typed:
        here = as_typed
        here[here.index(card[0])] = card
    else:
        here.append(card)
    return " ".join(here), *(" ".join(name for name in place if name != card) for place in there)


def spelled_out(game: Game, cards: str, dead: str, board: str) -> tuple[str, str, str]:
    """Returns the hand, the dead cards and the board, with every suit chosen."""
    held, gone, common = read_cards([cards, dead, board])
    return show_cards(game.ranking.arrange(held)), show_cards(gone), show_cards(common)


def draws_left(game: Game, board: str) -> int:
    """Returns the most draws that can be left once that board is dealt."""
    rounds = (at for at in range(game.deal.rounds) if game.deal.board_in(at) >= len(board.split()))
    return game.deal.draws_left(next(rounds, game.last_round))
