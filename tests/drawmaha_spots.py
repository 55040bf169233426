"""Plain Drawmaha spots, heads-up in limit, which were written down before any network was trained.

Each has the game, the line so far, the cards, the board, a play, and whether that play is a fault.
"""

from analysis.poker.cards import parse_cards
from analysis.poker.games import GAMES
from analysis.poker.hand import Move
from analysis.poker.lines import LETTERS, Line
from analysis.poker.replay import replay
from tests.analysis.reviews import review_of

_DRAW = "r c / x b c /"
_TURN = "r c / x b c / 1 1 /"
_RIVER = "r c / x b c / 1 1 / x b c /"

SPOTS = [
    ("drawmaha-27", "", "2c 3d 4h 7s 5c", "", "fold", True),
    ("drawmaha-27", "", "2c 3d 4h 7s Ac", "", "raise", False),
    ("drawmaha-27", _DRAW, "2c 3d 4h 5s 7c", "Kd Qh 9s", "pat", False),
    ("drawmaha-27", _DRAW, "2c 3d 4h 5s 7c", "Kd Qh 9s", "2c 3d", True),
    ("drawmaha-27", f"{_RIVER} b", "2c 3d 4h 5s 7c", "Kd Qh 9s 9d Jc", "fold", True),
    ("drawmaha-27", f"{_RIVER} b", "Qc Qd Jh Js Kc", "3h 4h 5d 6h 8s", "call", True),
    ("drawmaha-27", f"{_RIVER} x", "2h 3h 4c 5s 7c", "Ah 4h 5h Kd Qs", "check", True),
    ("drawmaha", "", "Ac Ad Ah Kd Kc", "", "fold", True),
    ("drawmaha", _DRAW, "Kc Kd Kh 7s 7c", "Ks 7d 2h", "pat", False),
    ("drawmaha", _DRAW, "9c 9d 9h 4s 2c", "9s Kd Qh", "4s 2c", True),
    ("drawmaha", f"{_TURN} b", "Ah Kh 9h 5h 3h", "Qh 7h 2h 8c", "fold", True),
    ("drawmaha", f"{_RIVER} b", "2c 3d 4h 5s 8c", "Kd Qh Js Td 9h", "call", True),
    ("drawmaha", f"{_RIVER} x", "Kc Kd Kh 7s 7c", "Ks 7d 2h 3c 9d", "bet", False),
    ("drawmaha-a5", "", "Ac 2d 3h 4s Ad", "", "raise", False),
    ("drawmaha-a5", _DRAW, "Ac 2d 3h 4s 5c", "Kd Qh 9s", "Ac 2d 3h", True),
    ("drawmaha-a5", f"{_RIVER} b", "Ac 2d 3h 4s 5c", "3d 4d 5h Ks Qc", "fold", True),
    ("drawmaha-a5", f"{_RIVER} b", "Ac 2d 3h 4s 5c", "3d 4d 5h Ks Qc", "raise", False),
    ("drawmaha-badugi", "", "Ac 2d 3h 4s Ad", "", "fold", True),
    ("drawmaha-badugi", _DRAW, "Ac 2d 3h 4s Jc", "Kd Qh 8s", "Jc", True),
    ("drawmaha-badugi", f"{_RIVER} b", "Ac 2d 3h 4s Jc", "Kd Qh 8s 8d 7c", "fold", True),
]


def verdict_on(game, line, cards, board, play):
    """The play is made at a table that is left as it then stands."""
    table = Line(GAMES[game], 2).read(line)
    hero, held = table.to_act, parse_cards(cards)
    thrown = ()
    if table.drawing:
        thrown = () if play == "pat" else tuple({*held} - {*parse_cards(play)})
    table.take(str(len(thrown)) if table.drawing else LETTERS[Move(play)])
    *before, last = [action for action in table.actions if action.move is not Move.RETURN]
    # An earlier draw of one card threw a card that does not matter, and a new one catches such.
    spare = [
        card for card in parse_cards("Ts Th Tc 6c 6s 8h") if card not in held + parse_cards(board)
    ]
    dealt = held
    for at, action in enumerate(before):
        if action.player == hero and action.cards_drawn:
            dealt = (*held[:-1], spare[0])
            before[at] = action._replace(thrown=dealt[-1:], received=held[-1:])
    if thrown:
        last = last._replace(thrown=thrown, received=tuple(spare[: len(thrown)]))
    hand = table.hand._replace(
        dealt={hero: dealt},
        board=parse_cards(board),
        actions=(*before, last, *table.actions[len(before) + 1 :]),
    )
    return review_of(replay(hand), hero).decisions[-1]
