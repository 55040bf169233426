"""One `Room` record for each room, listed in `registry.ROOMS`.

A room's reader takes one hand's text, and returns a Hand or Skipped, or raises IllegalHand.
"""
