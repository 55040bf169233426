"""What the opponents may hold, how they stray from the baseline, and play against them."""
