"""The Streamlit dashboard, for one user or for a coach's server.

`launch.py` starts Streamlit, which runs `app.py` on every interaction. That script draws the menu
and the shared filters, then runs one page from `screens`. Pages only draw: they get stored data
from a `Workspace`, and leave poker calculations to `analysis`.
"""
