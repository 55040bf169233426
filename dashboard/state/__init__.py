"""State that outlasts one run of a page: the workspace, filters, sign-in and messages.

What should survive a reload is kept in the URL, and what belongs to one tab is kept in
`st.session_state`. Most functions assume that they are called during a run of `app.py`.
"""
