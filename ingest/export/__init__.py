"""Writes leak reports, hand histories and tables from the database to files.

The data comes from `ingest.store`, and each file is written whole or not at all. Only leak reports
can mask names. Exported hands and tables keep real screen names and hand numbers.
"""
