"""The Review menu: a player's own hands and results, and the ways to add hands.

The pages ask the workspace about the hands that the shared filters select. Pages that use those
filters assume that hands exist, since `app.py` redirects from them when there are none.
"""
