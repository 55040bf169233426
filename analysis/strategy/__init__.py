"""The baseline: how it is stored, played and trained, and the simulated table."""
