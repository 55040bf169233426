"""What many hands add up to: leaks, lessons, sessions and tournaments."""

from ingest.store.queries import (
    leaks,
    lessons,
    sessions,
    tournaments,
)
from ingest.store.reviews import prizes
from ingest.workspace.calls import Topic, cached, change


class Results(Topic):
    leak_report = cached(leaks.leak_report)
    plan = cached(lessons.plan)
    loss_trend = cached(leaks.loss_trend)
    one_leak = cached(leaks.one_leak)
    costly_hands = cached(leaks.costly_hands)
    leak_details = cached(leaks.leak_details)
    calls_with_a_draw = cached(leaks.calls_with_a_draw)
    draws_beside_the_baseline = cached(leaks.draws_beside_the_baseline)
    standings = cached(leaks.standings)
    sessions_report = cached(sessions.sessions_report)
    sessions_and_graphs = cached(sessions.sessions_and_graphs)
    course = cached(tournaments.course)
    payouts = cached(prizes.payouts)
    set_prizes = change(prizes.set_prizes)
    timeline = cached(sessions.timeline)
