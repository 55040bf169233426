"""Users' text in each kind of Streamlit element, as a browser shows and copies it."""

import socket
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from tests.browsing import AWKWARD_NAME, settle
from tests.samples import ROOT

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("dashboard")]

TEXTS = [
    "https://poker.example.com:8443/?a=1&b=2, WWW.example.com, o'neil+x@example.com",
    r'standpat student "A.B" --add C:\Users\me_2\*.txt -- ~/a_b_c',
    "a -> b <- c <-> d >= e <= f ~= g ~~h~~ `i` &amp; $x^2$ $$y$$",
    ":smile: :+1: :material/home: :streamlit: :red[x] ::y :color[] 20:15",
    AWKWARD_NAME,
    "🐟 fish",
    "1. # > - first",
    "     indented, with marks!",
]
KINDS = ["markdown", "caption", "header", "error", "warning", "success", "info", "button"]
APP = f"""
import streamlit as st
from dashboard.widgets.text import literal

for at, text in enumerate({TEXTS!r}):
    with st.container(key=f"text-{{at}}"):
        for kind in {KINDS!r}:
            getattr(st, kind)(literal(text))
        st.metric(literal(text), literal(text))
        st.expander(literal(text))
st.menu_button("Names", {TEXTS!r}, format_func=literal)
"""
WORDS = "[data-testid=stMarkdownContainer], [data-testid=stCaptionContainer], h2"
COPIED = """(all) => all.filter((each) => !each.querySelector("h2")).map((each) => {
    each.style.userSelect = "text";
    getSelection().selectAllChildren(each);
    return getSelection().toString().trim();
})"""
LIVE = "a:not([href^='#']), img, b, strong, em, del, code, li, blockquote, .katex, span[role=img]"


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def test_text_is_copied_as_it_was_written_and_none_of_it_is_live(page, tmp_path):
    (script := tmp_path / "app.py").write_text(APP, encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [
        *(sys.executable, "-m", "streamlit", "run", script, "--server.headless=true"),
        *("--server.address=127.0.0.1", f"--server.port={port}"),
        *("--browser.gatherUsageStats=false", "--logger.hideWelcomeMessage=true"),
    ]
    with subprocess.Popen(command, cwd=ROOT) as server:
        try:
            while not is_listening(port):
                assert server.poll() is None
                time.sleep(0.1)
            page.goto(f"http://127.0.0.1:{port}")
            expect(page.get_by_role("button", name="Names")).to_be_visible()
            settle(page)
            expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
            for at, text in enumerate(TEXTS):
                shown = page.locator(f".st-key-text-{at}").locator(WORDS)
                assert shown.evaluate_all(COPIED) == [text.strip()] * (len(KINDS) + 3)
                expect(shown.locator(LIVE)).to_have_count(0)
            page.get_by_role("button", name="Names").click()
            expect(page.get_by_role("menuitem")).to_have_text([text.strip() for text in TEXTS])
        finally:
            server.terminate()
