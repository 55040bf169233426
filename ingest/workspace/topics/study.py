"""The drill and practice."""

from ingest.export import answers as answer_files
from ingest.store.coaching import (
    drills,
    practice,
)
from ingest.workspace.calls import Topic, cached, change, uncached


class Study(Topic):
    drill = uncached(drills.drill)
    save_practice = change(practice.save_practice)
    practice_answers = cached(practice.practice_answers)
    practice = cached(practice.practice)
    save_answer = change(drills.save_answer)
    latest_answers = cached(drills.latest_answers)
    answers_csv = uncached(answer_files.answers_csv)
