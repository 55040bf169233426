"""What the filters can be set to, and what they leave out."""

from ingest.store import selection
from ingest.workspace.calls import Topic, cached


class Filters(Topic):
    choices = cached(selection.choices)
    play_money = cached(selection.play_money)
    in_one_unit = cached(selection.in_one_unit)
    find_room = cached(selection.find_room)
