"""A bar for work that is done while a page is drawn."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from dashboard.state.visit import workspace


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields a function that reports progress to a bar, which appears only for long work.

    Each report also lets Streamlit interrupt the run for a newer click.
    """
    place = st.empty()
    with st.spinner(label), workspace().in_turns() as wait_for_a_turn:

        def report(done: int, total: int) -> None:
            if done < total:
                place.progress(done / total, label)
                wait_for_a_turn()

        yield report
    place.empty()
