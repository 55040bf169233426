"""The read-only queries behind the commands and pages.

Most take a `Database` and a `Selection`, make the temporary views of `ingest.store.selection`, and
return records or Polars frames. They read the stored reviews and never run the engine, so an
unreviewed hand adds nothing to a leak or to luck.
"""
