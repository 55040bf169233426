"""PHH, the open hand-history format: TOML, in which no player is the hero."""

from analysis.poker.games import GAMES, Betting

ROOM = "PHH"
# The draw games that the format has a code for.
VARIANTS = {
    "FB": (GAMES["badugi"], Betting.LIMIT),
    "F2L3D": (GAMES["27td"], Betting.LIMIT),
    "N2L1D": (GAMES["27sd"], Betting.NO_LIMIT),
}
UNKNOWN_CARD = "??"
# The format has no notation for this, so it travels as an action's commentary.
ROOM_ACTED = "timed out or away"
