from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from analysis.results.drill import best_answer, choices, right_answers
from analysis.results.hands import Subject
from ingest.pipeline.importing import rebuild
from ingest.pipeline.reviewing import review_due
from ingest.store.coaching.drills import drill, save_answer
from ingest.store.coaching.notes import annotate
from ingest.store.queries.hand import reviewed_hand
from tests.samples import BADUGI, CHASE, HERO, chase_at, imported, rows

NOW = datetime(2026, 1, 1, tzinfo=UTC).replace(tzinfo=None)


def test_a_missed_question_returns_sooner_and_progress_survives_a_rebuild(
    database,
):
    imported(database, f"{CHASE}\n\n{chase_at('22:00:00', '0106')}")
    review_due(database)
    first = drill(database, HERO, None, NOW)
    save_answer(database, first.question, "x", correct=False, now=NOW)
    second = drill(database, HERO, None, NOW)
    assert second.question != first.question
    save_answer(database, second.question, "x", correct=True, now=NOW)
    rebuild(database)
    review_due(database)

    soon = drill(database, HERO, None, NOW + timedelta(minutes=5))
    assert (soon.question, soon.due, soon.new) == (first.question, 1, first.new - 2)
    assert (soon.answers, soon.correct, soon.next_due) == (2, 1, NOW + timedelta(days=1))
    for day in (1, 4):
        save_answer(database, second.question, "x", correct=True, now=NOW + timedelta(days=day))
    later = drill(database, HERO, None, NOW + timedelta(days=4))
    assert (later.learned, later.next_due) == (1, NOW + timedelta(days=11))


def test_a_questions_choices_give_nothing_away(sample_database):
    decisions = reviewed_hand(sample_database, "900000000103").decisions
    chase = next(d for d in decisions if (d.round, d.action) == (2, "call"))
    assert choices(chase) == ["fold", "call", "raise"]
    assert right_answers(chase) == ["fold"]
    fold, *_ = chase.options
    near = [
        o._replace(gain=fold.gain - fold.error / 2) if o.action == "raise" else o
        for o in chase.options
    ]
    assert right_answers(replace(chase, options=near)) == ["fold", "raise"]


def test_each_right_answer_in_a_row_waits_longer_and_a_miss_starts_again(copy):
    question, now = drill(copy, BADUGI, "chasing", NOW).question, NOW
    days = [timedelta(days=count) for count in (1, 3, 7, 21, 60, 60)]
    for correct, wait in [*((True, wait) for wait in days), (False, timedelta(minutes=3))]:
        save_answer(copy, question, "x", correct=correct, now=now)
        now += wait
        early = drill(copy, BADUGI, "chasing", now - timedelta(seconds=1))
        assert (early.due, early.next_due) == (0, now)
        assert drill(copy, BADUGI, "chasing", now).question == question
    assert drill(copy, BADUGI, "chasing", now).learned == 0


@pytest.mark.parametrize("verdict", ["good", "unjudged"])
def test_a_coachs_harsher_ruling_is_the_drills_first_question(copy, verdict):
    [(hand_no, turn)] = rows(
        copy,
        f"SELECT hand_no, turn FROM decisions WHERE verdict = '{verdict}' ORDER BY ALL LIMIT 1",
    )
    before, subject = drill(copy, HERO, None, NOW), Subject("PokerStars", hand_no, "Hero", turn)
    annotate(copy, subject, ruling="mistake")
    after = drill(copy, HERO, None, NOW)
    assert (after.question, after.new) == (subject, before.new + 1)
    decision = reviewed_hand(copy, hand_no).decisions[turn - 1]
    assert best_answer(decision) != decision.action
    assert decision.action in {*choices(decision)} - {*right_answers(decision)}
