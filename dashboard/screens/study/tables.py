"""Ready-made strategy tables, to read or print."""

from functools import partial

import streamlit as st

from analysis.report.document import render_sheets
from analysis.study.handouts import handouts_of, spots_of
from analysis.study.sheets import fill_in
from analysis.study.spots import LineSpot
from dashboard.state import addresses, filters
from dashboard.state.downloads import download
from dashboard.widgets.game_choice import (
    choose_a_last_table,
    choose_betting,
    choose_game,
    choose_stack,
)
from dashboard.widgets.panels import panel
from dashboard.widgets.progress import progress_bar

st.header("Tables", anchor=False)
controls = st.container(horizontal=True, vertical_alignment="bottom")
with controls:
    game = choose_game("of", "with", 170, only_draws=True)
    betting = choose_betting(game, "with")
    stack = choose_stack(game, betting, "deep", in_limit_too=True)
    ante = filters.typed("Ante", "antes", "0", width=70) if stack else ""
    handouts = handouts_of(game)
    by_title = {handout.title: name for name, handout in handouts.items()}
    name = by_title[st.selectbox("Table", by_title, key="about", bind="query-params", width=220)]
    sizes = [str(size) for size in (6, 5, 4, 3, *range(7, game.max_seats + 1))]
    players = int(st.selectbox("Players", sizes, key="left", bind="query-params", width=70))
    stacks, prizes = choose_a_last_table(stack, "by_seat", "paid")
handout, table = handouts[name], LineSpot(game, "", players, stacks, betting, ante, prizes=prizes)
with progress_bar("Working out these spots") as progress:
    sheet = fill_in(handout, table, progress)
with controls:
    download("Download to print", partial(render_sheets, [sheet]), f"{game.id}-{name}.html")
    download(
        "Download all",
        lambda: render_sheets([fill_in(each, table) for each in handouts.values()]),
        f"{game.id}-tables.html",
    )
st.write(f"{sheet.about} Click a heading to explore its spot.")
spots = [spot for _, spot in spots_of(handout, table)]
panel("sheet", sheet=sheet, links=[addresses.of("explorer", **spot.address()) for spot in spots])
