"""PokerStars, and the rooms and converters that write its layout."""
