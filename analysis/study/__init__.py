"""Study away from one's own hands: the strategy on any line, tables to hand out, and practice.

A spot is a table and a line of public actions. Each seat's range is a sample of hands, weighted by
how often the baseline would play them that way. Opponents are taken to play the baseline unless a
seat is locked to a read, and there is no rake. Practice hands are graded by the same review as real
ones.
"""
