"""The words, tables, charts and frames that the terminal, the dashboard and the report show."""
