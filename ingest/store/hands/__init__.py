"""Hands, their texts, and the files that they came from."""
