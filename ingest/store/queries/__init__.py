"""The questions that commands and pages ask."""
