"""Reviews, and the fitted opponents that they were priced against."""
