"""What a player's leaks cost, and each one in depth."""

from ingest.store.queries import leak_details, leaks
from ingest.workspace.calls import Topic, cached


class Leaks(Topic):
    report = cached(leaks.leak_report)
    one_leak = cached(leaks.one_leak)
    costly_hands = cached(leaks.costly_hands)
    loss_trend = cached(leak_details.loss_trend)
    details = cached(leak_details.leak_details)
    calls_with_a_draw = cached(leak_details.calls_with_a_draw)
    draws_beside_the_baseline = cached(leak_details.draws_beside_the_baseline)
