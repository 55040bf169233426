"""Makes a double click on any of Streamlit's buttons count once."""

from pathlib import Path

import streamlit as st

_mount = st.components.v2.component(
    "single_clicks",
    css="div:has(> .st-key-single-clicks) { display: none; }",
    js=Path(__file__).with_suffix(".js").read_text("utf-8"),
    isolate_styles=False,
)


def ignore_second_clicks() -> None:
    with st.container(key="single-clicks"):
        _mount(key="single clicks")
