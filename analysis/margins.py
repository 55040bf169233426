"""How sure a figure is said to be."""

# Standard errors in the half-width of a 95% interval.
Z95 = 1.96
