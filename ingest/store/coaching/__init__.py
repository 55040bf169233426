"""Stores what coaches and students enter: the roster, notes, homework, charts and answers.

Each module reads and writes its own tables with SQL. None of this can be derived again from the
hands, so notes, questions and drill answers are keyed by room, hand number and player, and survive
a new review. Callers are assumed to have checked who may make a change.
"""
