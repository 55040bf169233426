"""Finds, unpacks and decodes input files, and writes output files atomically.

Input is streamed from folders, zip archives, saved mails or standard input. It is not trusted:
`limits.py` bounds its size and nesting. Text is assumed to be UTF-8, UTF-16 or Windows-1252.
Nothing here parses a hand.
"""
