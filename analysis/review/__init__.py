"""One decision: its options, their values, the verdict and the explanation."""
