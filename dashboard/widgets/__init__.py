"""The parts of pages that several screens share.

Most are functions that call Streamlit. Cards, tables and keypads are custom components, made from
the Jinja templates, CSS and JavaScript in this folder. Streamlit renders most text as Markdown, so
text from users or hand histories must first go through `text.literal`.
"""
