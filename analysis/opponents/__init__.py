"""Estimates how opponents deviate from the baseline. Such an estimate is called a read.

A read is a style (see `engine.styles`), fitted by multinomial logistic regression to a player's
public actions and shown hands. The prior for one opponent is the style of all the opponents
together, and the prior for that is the baseline. The fit takes actions to be independent, and
ignores bet sizes. A user may override a tendency by setting a read.
"""
