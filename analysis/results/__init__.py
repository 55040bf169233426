"""Many decisions: a hand's review, luck, statistics, costs and progress, and their records."""
