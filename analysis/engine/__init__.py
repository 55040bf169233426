"""The value networks that price every decision.

`evaluation.evaluate` gives every option's share, value and error from what the player can see: the
real cards, the discards, the sizes and the whole line. No tree is built, so any legal line has a
value.

A value is the mean result from here on, if the player goes on by the baseline. It is in big bets
or, without a limit, in big blinds. Money that is in the pot already is nobody's, so a fold is worth
0. The networks are learned by self-play in `training`, which alone needs PyTorch. The baseline is
sound, and is not an equilibrium.
"""
