"""Reads each poker room's hand histories.

`cutter.py` splits a stream of text into hands, and `registry.py` finds each hand's `Room` by its
header. The room's reader returns a `Hand` or a `Skipped`, or raises `IllegalHand`. The hand is then
replayed to check it.

Readers assume English histories, decoded and stripped by `ingest.files`. Amounts are integers, in
hundredths of a chip or of a currency unit.
"""
