"""Cards, rankings, games, the Hand record, and its replay."""
