"""What the opponents may hold, and how they stray from the baseline."""
