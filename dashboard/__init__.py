"""The Streamlit dashboard. Pages draw, and compute nothing."""
