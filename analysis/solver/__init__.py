"""The solver, which gives a second opinion on a small pot.

It builds the tree of public actions down to every showdown, and runs discounted counterfactual
regret minimisation on it. Hands are grouped into 64 classes in each round, and the players' cards
are taken to be independent. So the exploitability that it reports is that of the game of classes.
It plays for chips, in games with one way to win the pot.
"""
