"""Judges one decision, and explains the verdict in a player's words.

`evaluated` gets each option's value from the networks, against both the baseline and the opponents
as they are read. `verdicts` finds a fault only where the loss exceeds its error and the baseline
seldom makes the play. `leaks` and `patterns` name the fault, and `reasons` explains it. A verdict
uses only what the hero could see at the time.
"""
