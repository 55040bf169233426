"""The constant behind every 95% margin of error."""

# Standard errors in the half-width of a 95% interval.
Z95 = 1.96
