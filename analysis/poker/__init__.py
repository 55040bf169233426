"""The rules of the games in plain Python: cards, rankings, pots, and the record of a hand.

Each game is one row of `games.GAMES`, and `replay` checks a `Hand` against its rules one action at
a time. Other modules parse the cards, lines and stakes that people type. A card is an integer from
0 to 51, money is a whole number of hundredths, and seats count from the left of the button. Nothing
here knows a strategy or loads Numba.
"""
