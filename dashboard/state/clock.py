"""Times in the user's zone, and the setting that chooses it."""

from datetime import datetime
from zoneinfo import available_timezones

import streamlit as st

from analysis.report import wording
from analysis.zones import all_zones, city_of
from dashboard.state import loaders
from dashboard.state.outcomes import attempt
from dashboard.widgets.panels import Column
from ingest.store.settings import save_zone

_KNOWN = available_timezones()


def _browsers_zone() -> str:
    zone = st.context.timezone
    return zone if zone in _KNOWN else "UTC"


def read_zone() -> None:
    """Once a run: a table asks for it in every row."""
    st.session_state["zone"] = loaders.saved_zone() or _browsers_zone()


def zone() -> str:
    return str(st.session_state["zone"])


def when(stored: datetime) -> str:
    return wording.when(stored, zone())


def column(name: str, kind: str = "whole") -> Column:
    return Column(name, wording.zone_name(zone()), kind)


def show_setting() -> None:
    def save() -> None:
        attempt(save_zone, loaders.database(), st.session_state[key])

    saved = loaders.saved_zone()
    zones = [*dict.fromkeys([*all_zones(), zone()])]
    key = f"zone setting {saved}"
    with st.popover("Zone", type="tertiary"):
        st.selectbox(
            "Time zone",
            zones,
            zones.index(saved) if saved else None,
            lambda name: name.replace("_", " "),
            key=key,
            on_change=save,
            placeholder=f"This computer's: {city_of(_browsers_zone())}",
            width=280,
        )
        if saved:
            st.button(
                "Use this computer's", on_click=attempt, args=[save_zone, loaders.database(), None]
            )
