"""The dashboard's pages: one script for each, in one folder for each menu.

Streamlit runs a page's script from the top on every interaction. A page assumes that `app.py` has
already checked the visitor, read the time zone and drawn the shared filters.
"""
