"""The standpat command. Heavy packages are imported inside each command."""
