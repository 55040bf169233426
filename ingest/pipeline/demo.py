"""The demo: simulated hands, written as PokerStars files and taken through the ordinary import."""

from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path

from analysis.errors import StandpatError
from analysis.poker.games import GAMES
from analysis.results.leaks import LeakReport
from analysis.results.selection import Selection
from analysis.strategy.simulation import SimulatedTable
from analysis.strategy.slips import CHASER, LOOSE, OVER_DRAWER, PASSIVE, SOUND
from ingest.pipeline.importing import import_paths
from ingest.pipeline.jobs import Stages
from ingest.pipeline.reviewing import review_due
from ingest.pipeline.workers import Progress
from ingest.rooms.pokerstars.writer import write_hand
from ingest.store.coaching.homework import assign
from ingest.store.database import demo_database
from ingest.store.queries.leaks import leak_report
from ingest.store.settings import mark_simulated

_GAMES = ("badugi", "27td")
_SESSIONS, _HANDS_A_SESSION = 20, 120
# How many of each session's hands a student saved. Chasing is the cheapest habit, so the hardest to
# see; reviewing every hand for all of them would only make the demo slow.
STUDENTS = {"Chaser": 120, "OverDrawer": 50, "Sound": 75, "Passive": 60, "Improver": 60}

# Loose and passive opponents would make chasing nearly free, so they have a table of their own.
_TABLES = (
    {
        "Chaser": CHASER,
        "Regular1": SOUND,
        "OverDrawer": OVER_DRAWER,
        "Regular2": SOUND,
        "Sound": SOUND,
        "Regular3": SOUND,
    },
    {
        "Passive": PASSIVE,
        "Regular4": SOUND,
        "Regular5": SOUND,
        "Improver": LOOSE,
        "Regular6": SOUND,
        "Regular7": SOUND,
    },
)
_FIRST_DAY = datetime(2026, 1, 1, 18, tzinfo=UTC)
_HALFWAY = _FIRST_DAY + timedelta(days=_SESSIONS // 2)


def build_demo(stage: Stages) -> list[LeakReport]:
    """Fill the demo's own database. The deals are always the same, so a second run is quick."""
    database = demo_database()
    folder = database.path.parent
    mark_simulated(database)
    with stage("Dealing") as progress:
        try:
            paths = _write_histories(folder, progress)
        except OSError as error:
            raise StandpatError(
                f"Cannot write the demo's files in {folder}: {error.strerror}. Free some space "
                "there, or make it writable."
            ) from error
    with stage("Importing") as progress:
        for done, (student, path) in enumerate(paths.items(), start=1):
            import_paths(database, [path], student=student)
            progress(done, len(paths))
        assign(database, "Improver", "loose-entry", _HALFWAY.date())
        assign(database, "Chaser", "chasing", _HALFWAY.date())
    with stage("Reviewing") as progress:
        review_due(database, progress)
    return [leak_report(database, Selection(student)) for student in STUDENTS]


def _write_histories(folder: Path, progress: Progress) -> dict[str, Path]:
    """One file for each student. Each table plays one session a day."""
    texts: dict[str, list[str]] = {student: [] for student in STUDENTS}
    sittings = [*product(_TABLES, range(_SESSIONS))]
    for at, (habits, day) in enumerate(sittings):
        opens_at = _FIRST_DAY + timedelta(days=day)
        cured = "Improver" in habits and opens_at >= _HALFWAY
        table = SimulatedTable(
            game=GAMES[_GAMES[day % len(_GAMES)]],
            habits=habits | ({"Improver": SOUND} if cured else {}),
            seed=at,
            first_number=100_001 + at * _HANDS_A_SESSION,
            opens_at=opens_at,
        )
        saved = {student: hands for student, hands in STUDENTS.items() if student in habits}
        hands = [*table.deal(max(saved.values()))]
        for student, count in saved.items():
            texts[student] += [write_hand(hand, student) for hand in hands[:count]]
        progress(at + 1, len(sittings))
    paths = {student: folder / f"simulated-{student}.txt" for student in STUDENTS}
    for student, path in paths.items():
        path.write_text("\n\n".join(texts[student]), encoding="utf-8")
    return paths
