"""The Study menu: the strategy explorer, tables, practice, the drill and the odds lab.

The pages keep their inputs in the URL and call `analysis.study` for the numbers. Only the drill
needs imported hands.
"""
