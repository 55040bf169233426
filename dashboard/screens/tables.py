"""Ready-made strategy tables, to read or print."""

import streamlit as st

from analysis.report.document import render_sheets
from analysis.study.handouts import HANDOUTS, fill_in
from analysis.study.spots import PRICED, Spot
from dashboard.state import addresses
from dashboard.widgets.panels import panel
from dashboard.widgets.progress import progress_bar

_BY_TITLE = {handout.title: name for name, handout in HANDOUTS.items()}

st.header("Tables", anchor=False)
controls = st.container(horizontal=True, vertical_alignment="bottom")
with controls:
    game = PRICED[st.selectbox("Game", PRICED, key="of", bind="query-params", width=170)]
    name = _BY_TITLE[st.selectbox("Table", _BY_TITLE, key="about", bind="query-params", width=220)]
handout = HANDOUTS[name]
with progress_bar("Solving these spots") as progress:
    sheet = fill_in(handout, game, progress)
with controls:
    st.download_button(
        "Download to print",
        render_sheets([sheet]),
        f"{game.id}-{name}.html",
        "text/html",
        on_click="ignore",
    )
    st.download_button(
        "Download all",
        lambda: render_sheets([fill_in(each, game) for each in HANDOUTS.values()]),
        f"{game.id}-tables.html",
        "text/html",
        on_click="ignore",
    )
st.write(f"{sheet.about} Click a heading to explore its spot.")
spots = [Spot(game, Spot(game, case.line).walk().text) for case in handout.cases]
panel("sheet", sheet=sheet, links=[addresses.of("explorer", **spot.address()) for spot in spots])
