"""What a server shows to a visitor who may not come in."""

import streamlit as st

from dashboard.state import sign_in
from dashboard.widgets.text import literal, show_error
from ingest.server import NotApproved, NotInvited, SignedOut


def show(refusal: NotInvited) -> None:
    st.title("Review your draw poker with your coach", anchor=False)
    person = sign_in.of_this_tab()
    if failure := sign_in.FAILURES.get(st.query_params.get(sign_in.FAILURE, "")):
        st.error(failure)
    if isinstance(refusal, SignedOut) or not person:
        if person and not failure:
            st.info(literal(str(refusal)))
        st.markdown("Sign in with the email address that your coach has invited.")
        st.button("Sign in", on_click=st.login, type="primary")
        return
    if st.session_state.get("deleted"):
        st.success("Your data and your invitation are deleted.")
    else:
        show_error(refusal)
        if isinstance(refusal, NotApproved):
            st.markdown("Send your coach your address and this code, which is your account's:")
            st.code(f"{person.address}\n{person.code}", language=None)
            st.caption(
                "If you are the coach, run this on the server with those two, and reload: "
                "`standpat accounts ADDRESS --approve CODE`"
            )
    st.button("Sign out", on_click=sign_in.sign_out)
