"""The baseline: its abstraction, trainer and tables, and the simulated table."""
