"""Ranges, the price of each decision, and the cost of each leak."""
