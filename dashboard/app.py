"""The entry script: navigation, and what every page shares."""

from contextlib import nullcontext
from itertools import chain
from pathlib import Path

import streamlit as st

from analysis.errors import StandpatError
from dashboard.state import clock, filters, sign_in, visit
from dashboard.state.visit import workspace
from dashboard.widgets import door, notes, notices
from dashboard.widgets.text import show_error
from ingest.server import NotInvited

# Streamlit truncates a long metric, which on a tablet would hide its margin and unit.
_WRAPPED_FIGURES = (
    "<style>[data-testid=stMetric] * { white-space: normal !important; overflow-wrap: anywhere; }"
    "</style>"
)


def _page(name: str, title: str, **options: object) -> st.Page:
    return st.Page(f"screens/{name}.py", title=title, **options)  # type: ignore[arg-type]


def main() -> None:
    st.set_page_config(page_icon="♠", page_title="standpat", layout="wide")
    st.logo(str(Path(__file__).with_name("logo.svg")), size="large")
    st.html(_WRAPPED_FIGURES)
    overview = _page("review/overview", "Overview", default=True)
    reviewing = [
        overview,
        _page("review/leaks", "Leaks"),
        _page("review/hands", "Hands"),
        _page("review/sessions", "Sessions"),
        _page("review/statistics", "Statistics"),
        _page("review/opponents", "Opponents"),
    ]
    enter, drill = _page("review/enter", "Enter a hand"), _page("study/drill", "Drill")
    practice = _page("study/practice", "Practice")
    importing = _page(
        "review/upload" if sign_in.server else "review/importing", "Import", url_path="import"
    )
    replayer = _page("review/replayer", "Replayer", visibility="hidden")
    roster = _page("coach/roster", "Students", url_path="students")
    coaching = [roster, _page("coach/audit", "Audit"), _page("coach/report", "Report and export")]
    invitations, account = (
        _page("coach/invitations", "Invitations"),
        _page("you/account", "Account"),
    )
    homework = _page("you/homework", "Homework and notes")
    menus = {
        "Review": [*reviewing, importing, enter, replayer],
        "Study": [
            _page("study/explorer", "Explorer"),
            _page("study/tables", "Tables"),
            practice,
            drill,
            _page("study/lab", "Odds lab"),
        ],
    }
    try:
        served, student = visit.served(), visit.student()
    except NotInvited as refusal:
        # Register every page, so that a bookmark does not get "Page not found". None is run.
        everything = [*chain(*menus.values()), *coaching, invitations, homework, account]
        st.navigation(everything, position="hidden")
        door.show(refusal)
        return
    if student:
        menus["You"] = [homework, account]
    else:
        menus["Coach"] = [*coaching, invitations, account] if served else coaching
    filters.note_the_first_address()
    page = st.navigation(menus, position="top")
    is_filtered = page in (*reviewing, drill, *coaching)
    st.set_page_config(page_title=f"{page.title} · standpat")
    try:
        # Only these pages hold one connection throughout. The others may run a slow solve, and
        # holding the database for that long would block commands.
        with (
            workspace().storage.one_connection()
            if is_filtered and page is not drill
            else nullcontext()
        ):
            seen, is_coach = workspace().last_change(), visit.is_coach()
            if is_filtered and not workspace().roster.players():
                st.switch_page(invitations if is_coach else importing)
            # The coach's pages also serve students who have practised but have no hands.
            if page in (*reviewing, drill) and not workspace().roster.heroes():
                st.switch_page(roster if is_coach else importing)
            if is_coach and not st.session_state.get("arrived"):
                st.session_state["arrived"] = True
                if page is overview and not st.query_params:
                    st.switch_page(roster)
            clock.read_zone()
            notes.save_notes()
            notices.show(seen, on_the_import_page=page is importing)
            filters.show(
                page.title,
                visible=is_filtered,
                of_one_player=page is not roster,
                player_alone=page is practice,
            )
            if page is not replayer:
                st.session_state.pop("replaying", None)
                st.session_state.pop("removed", None)
            if page is not enter:
                st.session_state.pop("entered", None)
            page.run()
    except StandpatError as error:
        show_error(error)


# An import's worker processes load this script too, and must not run it.
if __name__ == "__main__":
    main()
