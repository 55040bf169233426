"""Calculators for outs, the odds of a draw, equity and opening charts.

The odds of a draw are counted exactly. Equity is enumerated where the deals are few, and otherwise
sampled until its error is small. Both assume that nobody bets or folds again, and that all unseen
cards are equally likely. Only `openings` uses the networks.
"""
