"""Every hand, searched and sorted."""

from functools import partial

import streamlit as st

from analysis.plurals import counted
from analysis.poker.games import GAMES
from analysis.poker.hand import SEATS
from analysis.results.selection import Search
from analysis.review.decision import Verdict
from dashboard.state import addresses, filters
from dashboard.state.addresses import LEAK_IDS
from dashboard.state.visit import workspace
from dashboard.widgets import figures, hand_lists
from dashboard.widgets.panels import page_link

HANDS_A_PAGE = 25
ORDERS = {
    "Newest first": "newest",
    "Oldest first": "oldest",
    "Worst mistake": "worst",
    "Biggest pot": "pot",
    "Biggest win": "won",
    "Biggest loss": "lost",
    "Starting hand": "dealt",
    "Cards drawn": "draws",
}
OFF_CHART = {words: which for which, words in addresses.OPENS.items()}
GAME_IDS = {game.name: game.id for game in GAMES.values()}
# The URL parameters with which a link can narrow this list. They are not shared filters.
NARROWED_BY = {"group": "the group ", "opens": "opens that were ", "in_game": "", "in_seat": ""}
NARROWED_BY |= {"in_session": "the session of "}

typed = partial(filters.typed, width=150)
selection = filters.selection()
if game := GAME_IDS.get(st.query_params.get("in_game", "")):
    selection = selection._replace(game=game)
if (seat := st.query_params.get("in_seat")) in SEATS:
    selection = selection._replace(seat=seat)
if "in_session" in st.query_params:
    played = workspace().results.sessions_and_graphs(selection)[0].sessions
    for session in played:
        if addresses.session_name(session) == st.query_params["in_session"]:
            selection = session.of(selection)
st.header("Hands", anchor=False)
with st.container(horizontal=True):
    dealt = typed(
        "Starting hand", "dealt", "A23 or 2c 7", help="Cards that it has, or a hand's number."
    )
    drew = typed(
        "Draws", "drew", "2 1 pat", help="The cards that you took, from the first draw on."
    )
    leak = filters.choose("Leak", [*LEAK_IDS], "showing", "Any", 165)
    verdict = filters.choose("Verdict", [*map(str, Verdict)], "verdict", "Any", 150)
    pot = st.number_input(
        "Least pot",
        0,
        value=None,
        help="In big bets, or in pot-limit and no-limit in big blinds.",
        key="pot",
        placeholder="Any",
        bind="query-params",
        width=150,
    )
    order = st.selectbox("Sort by", [*ORDERS], key="sort", bind="query-params", width=160)
search = Search(
    cards=dealt,
    draws=drew,
    start_group=st.query_params.get("group"),
    leak=LEAK_IDS.get(leak or ""),
    off_chart=OFF_CHART.get(st.query_params.get("opens", "")),
    verdicts=(verdict,) if verdict else (),
    least_pot=pot,
    order=ORDERS[order],
)

asked = st.query_params.to_dict()
if only := [label + asked[name] for name, label in NARROWED_BY.items() if asked.get(name)]:
    rest = asked | dict.fromkeys([*NARROWED_BY, "page"])
    page_link(f"✕ Only {', '.join(only)}", addresses.of("hands", **rest))

total, hands = workspace().hands.list_hands(selection, search, HANDS_A_PAGE)
if total:
    st.caption(counted(total, "hand"))
    with figures.paged(total, HANDS_A_PAGE, f"hands {selection} {search}") as skip:
        if skip:
            hands = workspace().hands.list_hands(selection, search, HANDS_A_PAGE, skip).hands
        decision = leak or ("The open" if search.off_chart else "Worst decision")
        hand_lists.hand_list("hands", hands, decision)
elif search._replace(order="newest") == Search():
    filters.no_hands()
else:
    st.info("No hand matches this search. Empty one of its boxes, or widen the filters above.")
