"""Times in the user's zone, and the setting that chooses it."""

from datetime import datetime

import streamlit as st

from analysis.report import wording
from analysis.report.tables import Column
from analysis.zones import all_zones, city_of
from dashboard.state.outcomes import TOP, reporting
from dashboard.state.visit import workspace


def read_zone() -> None:
    """Caches the time zone for this run, because a table needs it for every row."""
    st.session_state["zone"] = workspace().zone()


def zone() -> str:
    return str(st.session_state["zone"])


def when(stored: datetime) -> str:
    return wording.when(stored, zone())


def column(name: str, kind: str = "whole") -> Column:
    return Column(name, wording.zone_name(zone()), kind)


def show_setting() -> None:
    def save(chosen: str | None) -> None:
        with reporting(TOP):
            workspace().storage.save_zone(chosen)

    saved = workspace().storage.saved_zone()
    zones = [*dict.fromkeys([*all_zones(), zone()])]
    key = f"zone setting {saved}"
    with st.popover("Zone", type="tertiary"):
        st.selectbox(
            "Time zone",
            zones,
            zones.index(saved) if saved else None,
            lambda name: name.replace("_", " "),
            key=key,
            on_change=lambda: save(st.session_state[key]),
            placeholder=f"This computer's: {city_of(workspace().viewers_zone)}",
            width=280,
        )
        if saved:
            st.button("Use this computer's", on_click=save, args=[None])
