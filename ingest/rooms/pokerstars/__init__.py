"""PokerStars histories: cut a file into hands, and read each one."""

ROOM = "PokerStars"
