"""PHH, the open hand-history format: TOML, in which no player is the hero."""
