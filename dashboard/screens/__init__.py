"""One script a page, which Streamlit runs from the top."""
