"""Reads of the opponents: how they stray from the baseline, and what they may hold."""
