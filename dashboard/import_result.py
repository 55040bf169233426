"""What an import brought in, and what it refused and why."""

import json
from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup

from analysis.plurals import counted
from dashboard import loaders
from dashboard.actions import confirm, reporting, show_outcome
from dashboard.panels import Column, number, page_link, table
from dashboard.showing import figure
from dashboard.text import literal
from ingest.background import Task, short_name
from ingest.pipeline import ImportSummary
from ingest.rooms.outcome import Rejected
from ingest.store import rejects
from ingest.store.database import Database
from ingest.store.filing import as_filed
from ingest.summaries import review_in_words, whose_in_words

_MOST_LISTED = 100


def show_result(task: Task, database: Database) -> None:
    """In any tab, until other hands come or go."""
    if not (summary := task.imported) or task.heroes != loaders.heroes():
        return
    st.subheader("The last import", anchor=False)
    for folder in summary.missing:
        st.warning(literal(f"Cannot find {folder}, so it was not read."))
    with st.grid(4, min_column_width=165):
        files = counted(summary.files, "file")
        figure("Imported", counted(summary.new_hands, "hand"), f"from {files}")
        figure("Already here", f"{summary.known_hands:,}")
        figure("Skipped", f"{summary.skipped.total():,}", "other games, or cancelled")
        figure("Refused", f"{summary.rejections:,}", "see below" if summary.rejections else "")
    for line in whose_in_words(database, summary):
        st.markdown(literal(line))
    if task.reviewed and task.reviewed.hands:
        st.markdown(" ".join(review_in_words(task.reviewed)))
    if summary.skipped:
        kinds = ", ".join(f"{kind} {hands:,}" for kind, hands in summary.skipped.most_common())
        st.caption(literal(f"Skipped: {kinds}."))
    if others := [short_name(database, file) for file in summary.other_files]:
        more = f" and {len(others) - 5:,} more" if len(others) > 5 else ""
        st.caption(literal(f"No hands in: {', '.join(others[:5])}{more}."))
    if summary.left_out:
        st.caption(f"Left out {counted(summary.left_out, 'hand')} that you had removed.")
    if summary.flagged:
        with st.expander(
            f"{counted(len(summary.flagged), 'hand')} imported with the room's own result, "
            "but flagged"
        ):
            rows = [
                [short_name(database, file), *rest]
                for file, *rest in summary.flagged[:_MOST_LISTED]
            ]
            table("flagged", ["File", number("Line"), "Hand", "Why"], rows)
    if summary.found_nothing:
        st.info("No hand of a draw game was found. Are these your client's hand histories?")
    elif summary.imported and not summary.heroes:
        st.info("None of these hands shows a player's own cards, so there is nothing to review.")
    elif summary.heroes or (summary.unchanged and task.heroes):
        page_link("See your review →", f"./?{urlencode(_player_of(summary, database))}")


def _player_of(summary: ImportSummary, database: Database) -> dict[str, str]:
    """As a filter: the import's student, or else whoever has the most new hands."""
    names = as_filed(database, summary.ranked_heroes())
    if filing := summary.filing:
        names.sort(key=lambda each: each.student != filing.student)
    for each in names[:1]:
        for label, whose in loaders.players().items():
            if (whose.player, whose.is_student) == (each.student or each.name, bool(each.student)):
                return {"player": label}
    return {}


def show_rejects(database: Database) -> None:
    def dismiss(picked: str = "") -> None:
        with reporting("rejects"):
            rejects.dismiss(database, Rejected(*json.loads(picked)) if picked else None)
            confirm("rejects", "Dismissed. An upgrade still tries what is dismissed again.")

    def show_again() -> None:
        with reporting("rejects"):
            rejects.undo_dismissals(database)

    listed, count, dismissed = rejects.undismissed(database, _MOST_LISTED)
    if listed:
        st.subheader("Refused", anchor=False)
        button = Markup('<button class="badge" data-pick="{}">Dismiss</button>')
        rows = [
            [short_name(database, one.file), one.line, one.reason, button.format(json.dumps(one))]
            for one in listed
        ]
        columns: list[Column | str] = [Column("File", kind="typed"), number("Line"), "Why", ""]
        table("rejects", columns, rows, on_pick=dismiss)
        more = f"These are the first {len(listed)} of {count:,}. " if count > len(listed) else ""
        st.caption(f"{more}Your files are untouched. Mend one and import it again.")
    with st.container(horizontal=True):
        if count > 1:
            st.button("Dismiss all", on_click=dismiss, size="small")
        if dismissed:
            label = f"Show {counted(dismissed, 'dismissed refusal')} again"
            st.button(label, on_click=show_again, size="small")
    show_outcome("rejects")
