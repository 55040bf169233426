"""The sampled trainer, which learns a baseline by playing against itself."""
