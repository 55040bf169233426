"""What many hands add up to: lessons, standings, sessions and tournaments."""

from ingest.store.queries import lessons, sessions, standings, tournaments
from ingest.store.reviews import prizes
from ingest.workspace.calls import Topic, cached, change


class Results(Topic):
    plan = cached(lessons.plan)
    standings = cached(standings.standings)
    sessions_report = cached(sessions.sessions_report)
    sessions_and_graphs = cached(sessions.sessions_and_graphs)
    course = cached(tournaments.course)
    payouts = cached(prizes.payouts)
    set_prizes = change(prizes.set_prizes)
    timeline = cached(sessions.timeline)
