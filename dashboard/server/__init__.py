"""The parts of the dashboard that only a coach's server needs.

`serve.py` starts Streamlit with the sign-in routes of `oidc.py` and the middleware of `gate.py`,
which checks requests that never reach a page. The server listens only on 127.0.0.1, so it assumes a
reverse proxy at its public address.
"""
