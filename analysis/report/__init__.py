"""The text, tables and charts that the terminal, the dashboard and the leak report share.

Most functions take finished records from `results` and return strings, `tables.Table` values or
Altair charts, so that every front end words a figure the same way. `calculations` and `showdowns`
also run the calculators on what a user typed. Intervals are 95% ones, and a stored time is taken to
be in UTC.
"""
