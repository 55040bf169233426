"""The page on which a coach decides who may sign in to the server."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from analysis.report.tables import Column
from dashboard.state import clock
from dashboard.state.outcomes import confirm, reporting, show_outcome
from dashboard.state.visit import workspace
from dashboard.widgets.panels import table
from dashboard.widgets.text import literal
from ingest.workspace.records import OnTheRoster

site = str(st.context.url).rpartition("/")[0]


def invite(address: str, name: str, *, same_person: bool = False) -> None:
    with reporting("invitation"):
        try:
            made = workspace().access.invite(address, name, same_person=same_person)
        except OnTheRoster as namesake:
            st.session_state["namesake"] = namesake
            return
        st.session_state["invited address"] = st.session_state["invited name"] = ""
        confirm(
            "invitation",
            f"{made.address} can now sign in as {made.student}. Send them this address: {site}",
        )


def invite_as_typed() -> None:
    invite(st.session_state["invited address"], st.session_state["invited name"])


@st.dialog("Is this the same person?")
def ask_about(namesake: OnTheRoster) -> None:
    st.markdown(literal(str(namesake)))
    st.markdown("For another person, give another name, such as with their last name.")
    with st.container(horizontal=True):
        if st.button("No, go back"):
            st.rerun()
        as_them = partial(invite, namesake.address, namesake.student, same_person=True)
        if st.button("Yes, the same person", type="primary", on_click=as_them):
            st.rerun()


def approve() -> None:
    state = st.session_state
    with reporting("account"):
        account = workspace().access.approve_account(
            state["approved address"], state["approved code"]
        )
        state["approved address"] = state["approved code"] = ""
        confirm("account", f"That account now has {account.address}. Tell them to reload.")


def withdraw(address: str) -> None:
    with reporting("invitation"):
        gone = workspace().access.withdraw(address)
        confirm("invitation", f"{address} can no longer sign in. {gone.student}'s hands stay.")


st.header("Invitations", anchor=False)
st.markdown(
    "A student signs in with the email address that you invite. They see their own hands, and "
    "your notes, tags and verdicts on them. standpat sends no mail."
)
with st.form("inviting", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
    st.text_input("Email address", key="invited address", width=320)
    st.text_input("Student's name", key="invited name", width=240)
    st.form_submit_button("Invite", type="primary", on_click=invite_as_typed)
if students := workspace().roster.students():
    st.caption(f"A name on the roster comes with its hands: {literal(', '.join(students))}.")
show_outcome("invitation")
if namesake := st.session_state.pop("namesake", None):
    ask_about(namesake)
if invited := workspace().access.invitations():
    button = Markup('<button class="badge" data-pick="{}">Withdraw</button>')
    columns = [Column(name, kind="typed") for name in ("Student", "Address")]
    rows = [
        [each.student, each.address, clock.when(each.invited_at), button.format(each.address)]
        for each in invited
    ]
    table(
        "invitations", [*columns, clock.column("Invited"), ""], rows, stacks=True, on_pick=withdraw
    )

st.subheader("Let in another account", anchor=False)
st.markdown(
    "An address belongs to the first account that signs in with it. Any other account is refused "
    "and shown a code, and so is one whose address is not verified. Enter a code only when you are "
    "sure that your student sent it."
)
with st.form("approving", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
    st.text_input("Their address", key="approved address", width=320)
    st.text_input("Account's code", key="approved code", width=280)
    st.form_submit_button("Let in", on_click=approve)
show_outcome("account")
