"""Reads and writes PHH, the open hand-history format, which is TOML.

PHH marks no player as the hero, so every player whose starting cards are known counts as one. Only
the draw games that have a PHH variant code can be reviewed or written.
"""

NAME = "PHH"
