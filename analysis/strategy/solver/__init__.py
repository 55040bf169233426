"""Range against range: pots of two players, with a node for every public line."""
