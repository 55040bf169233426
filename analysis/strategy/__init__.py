"""What the networks and the solver both build on: holds, showdowns and the shipped files.

`holds` values every hold by backward induction over all hands, assuming that nobody bets.
`showdowns` pays out a compiled table, and `walk` plays a recorded hand on one. `planted_habits`
defines the faults of simulated players, and `tables` holds the trained networks and the solver's
classes.
"""
