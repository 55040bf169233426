"""The solver, which gives a second opinion on a small pot: counterfactual regret minimisation.

It plays 64 classes of hand to every showdown, and takes the players' cards to be independent.
"""
