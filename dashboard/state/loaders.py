"""The store's queries, cached until the database changes."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import streamlit as st

from ingest.pipeline import reviewing
from ingest.store import selection, settings
from ingest.store.coaching import homework as store_homework
from ingest.store.coaching import notes as store_notes
from ingest.store.coaching import opens as coach_charts
from ingest.store.coaching import opens as store_opens
from ingest.store.coaching import roster
from ingest.store.database import Database
from ingest.store.hands import finishes
from ingest.store.locations import choose_database, demo_database
from ingest.store.queries import hand, leaks, listing, sessions
from ingest.store.queries import leaks as leak_details
from ingest.store.queries import sessions as graphs
from ingest.store.queries import statistics as store_opponents
from ingest.store.queries import statistics as store_starting_hands
from ingest.store.queries import statistics as store_statistics

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def in_demo() -> bool:
    """`standpat demo` starts every visit there, and so does a link from it."""
    if "demo" not in st.session_state:
        st.session_state["demo"] = "demo" in st.query_params or os.environ.get("STANDPAT_DEMO")
    return bool(st.session_state["demo"])


def leave_the_demo() -> None:
    """For the visits that follow too, as reloading a page starts one."""
    st.session_state["demo"] = False
    os.environ.pop("STANDPAT_DEMO", None)


def database() -> Database:
    return demo_database() if in_demo() else choose_database()


# As a resource an answer is shared and not copied, so no page may change one.
@st.cache_resource(max_entries=300, show_spinner=False)
def _answer(_ask: Callable[[], Any], key: str) -> Any:
    # Streamlit leaves an argument whose name starts with an underscore out of the cache's key.
    return _ask()


def _cached(
    query: Callable[Concatenate[Database, Arguments], Result],
) -> Callable[Arguments, Result]:
    def load(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        chosen = database()
        key = repr((query.__name__, chosen.path, chosen.last_change(), args, kwargs))
        return cast(Result, _answer(lambda: query(chosen, *args, **kwargs), key))

    return load


heroes = _cached(roster.heroes)
players = _cached(roster.players)
status = _cached(settings.status)
saved_zone = _cached(settings.saved_zone)
choices = _cached(selection.choices)
leak_report = partial(_cached(leaks.leak_report), worst_hands=0)
one_leak = _cached(leaks.one_leak)
costly_hands = _cached(leaks.costly_hands)
details = _cached(leak_details.leak_details)
calls_with_a_draw = _cached(leak_details.calls_with_a_draw)
draws_beside_the_baseline = _cached(leak_details.draws_beside_the_baseline)
sessions_and_graphs = _cached(sessions.sessions_and_graphs)
with_finishes = _cached(finishes.with_finishes)
timeline = _cached(graphs.timeline)
list_hands = _cached(listing.list_hands)
verdict_counts = _cached(listing.verdict_counts)
statistics = _cached(store_statistics.statistics_report)
starting_hands = _cached(store_starting_hands.starting_hand_results)
opponents = _cached(store_opponents.opponents)
reviewed_hand = _cached(hand.reviewed_hand)
insights = _cached(reviewing.insights_of)
screen_names = _cached(roster.screen_names)
standings = _cached(leaks.standings)
opens = _cached(store_opens.opens)
charts = _cached(coach_charts.charts)
homework = _cached(store_homework.homework)
notes = _cached(store_notes.list_notes)
