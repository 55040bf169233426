"""Study away from one's own hands: the strategy on any line, tables to hand out, and practice."""
