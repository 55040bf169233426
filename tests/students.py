"""Ann and Bob, who sat at one simulated table, and a server that has both."""

import time
from datetime import date
from functools import cache

from analysis.engine.simulation import SimulatedTable
from analysis.kernels.table import CALL, FOLD
from analysis.poker.entry import Entry
from analysis.poker.games import GAMES, Betting
from analysis.results.hands import Subject
from analysis.results.selection import TYPICAL_FAULTS
from analysis.review.decision import Decision, Verdict
from analysis.strategy.planted_habits import OVER_DRAWER, SOUND, planted_habit
from analysis.zones import utc_now
from ingest.rooms.pokerstars.writer import write_hand
from tests.samples import GARBLED, changed

COACH, ANN, BOB = (f"{name}@example.com" for name in ("coach", "ann", "bob"))
HANDS = 40
# In whatever is Bob's alone. His screen name is no secret: Ann sat beside it.
SECRET = "Bobs-secret"
BOBS_OWN_HAND = "5001"
CHASES_AND_LIMPS = planted_habit(
    {(0, FOLD, CALL): 0.5, (2, FOLD, CALL): 0.99, (4, FOLD, CALL): 0.99}
)
FROM_MEMORY = Entry("badugi", "r f", 2, "big blind", ("Kc Kd Qc Qd",))


@cache
def history(hero, first_number=1001, hands=HANDS, table=None):
    habits = {"annie": CHASES_AND_LIMPS, "bobby": OVER_DRAWER, table or "carl": SOUND}
    dealt = SimulatedTable(
        game=GAMES["badugi"], habits=habits, first_number=first_number, seed=first_number
    ).deal(hands)
    return "\n\n".join(write_hand(hand, hero) for hand in dealt)


def uploads_of(name):
    broken = changed(GARBLED, ("Hero", "annie" if name == "Ann" else "bobby"))
    if name == "Ann":
        return [("hands.txt", history("annie").encode()), ("broken.txt", broken.encode())]
    alone = history("bobby", int(BOBS_OWN_HAND), 12, SECRET)
    both = f"{history('bobby')}\n\n{alone}"
    return [("hands.txt", both.encode()), (f"{SECRET}.txt", broken.encode())]


def finish(workspace):
    while workspace.busy:
        time.sleep(0.02)
    assert not workspace.latest_job.error
    return workspace.latest_job


def upload(workspace, *texts, student=None):
    workspace.start_import([(f"{at}.txt", t.encode()) for at, t in enumerate(texts)], student)
    return finish(workspace).imported


def a_mistake_of(student):
    [hand] = student.hands.list_hands(student.own_selection, TYPICAL_FAULTS, 1).hands
    decisions = student.hands.reviewed_hand(hand.hand_no, hand.player, hand.room).decisions
    turn = next(decision.turn for decision in decisions if decision.step == hand.step)
    return Subject(hand.room, hand.hand_no, hand.player, turn)


def enrol(server, name, words):
    """They do all that a student can, and the coach all that a coach can, in those words."""
    coach, address = server.workspace_of(COACH), f"{name.lower()}@example.com"
    coach.access.invite(address, name)
    student = server.workspace_of(address)
    student.start_import(uploads_of(name))
    finish(student)
    decision, now = a_mistake_of(student), utc_now()
    student.ask(decision, f"{words} question")
    student.study.save_answer(decision, f"{words} answer", correct=False, now=now)
    practised = Decision(0, 1, "bet", "call", verdict=Verdict.GOOD, cards=words, best_action="call")
    student.study.save_practice(
        student.own_selection, "badugi", Betting.LIMIT, None, [practised], now
    )
    theirs = student.own_selection._replace(player=decision.hero, room=decision.room)
    student.reads.set_read(theirs, "carl", ["never-snows"])
    student.hands.enter_hand(FROM_MEMORY)
    student.files.dismiss()
    student.start_review()
    finish(student)
    coach.coaching.annotate(decision, note=f"{words} note", tags=(words.lower(),))
    coach.coaching.assign(name, "chasing", date(2026, 1, 1), 10)
    return student
