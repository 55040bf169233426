"""The demo: simulated hands, written as PokerStars files and taken through the ordinary import."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from analysis.engine.simulation import SimulatedTable
from analysis.errors import StandpatError
from analysis.poker.games import GAMES
from analysis.results.leaks import LeakReport
from analysis.results.selection import Selection
from analysis.strategy.planted_habits import CHASER, LOOSE, OVER_DRAWER, PASSIVE, SOUND
from ingest.pipeline.importing import import_paths
from ingest.pipeline.jobs import Stages
from ingest.pipeline.reviewing import review_due
from ingest.pipeline.workers import Progress, usable_cores, workers
from ingest.rooms.pokerstars.writer import write_hand
from ingest.store.coaching.homework import assign
from ingest.store.database import demo_database
from ingest.store.queries.leaks import leak_report
from ingest.store.settings import mark_simulated

# Each table plays its games on alternate days, with their usual betting.
_TRIPLE_DRAW, _SINGLE_DRAW = ("badugi", "27td"), ("27sd",)
_SESSIONS, _HANDS_A_SESSION = 20, 60
# How many of each session's hands a student saved: enough to show the habit. More would only make
# the demo slow.
STUDENTS = {
    "Chaser": 60,
    "OverDrawer": 15,
    "Sound": 50,
    "Passive": 30,
    "Improver": 60,
    "Shover": 15,
}

# One chase costs little against sound play, so the chaser plays heads-up, where there are most.
_TABLES = (
    (_TRIPLE_DRAW, {"Chaser": CHASER, "Regular1": SOUND}),
    (
        _TRIPLE_DRAW,
        {
            "Passive": PASSIVE,
            "Regular2": SOUND,
            "OverDrawer": OVER_DRAWER,
            "Improver": LOOSE,
            "Regular3": SOUND,
            "Sound": SOUND,
        },
    ),
    (_SINGLE_DRAW, dict.fromkeys(["Shover", *(f"Regular{n}" for n in range(4, 9))], SOUND)),
)
_FIRST_DAY = datetime(2026, 1, 1, 18, tzinfo=UTC)
_HALFWAY = _FIRST_DAY + timedelta(days=_SESSIONS // 2)


def deal_demo(stage: Stages) -> None:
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


def review_demo(stage: Stages) -> list[LeakReport]:
    """Review what `deal_demo` stored, and return each student's report."""
    database = demo_database()
    with stage("Reviewing") as progress:
        review_due(database, progress)
    return [leak_report(database, Selection(student)) for student in STUDENTS]


def _deal_session(at: int) -> dict[str, list[str]]:
    """By student, the hands as each saved them. Each table plays one session a day."""
    (games, habits), day = _TABLES[at // _SESSIONS], at % _SESSIONS
    game = GAMES[games[day % len(games)]]
    opens_at = _FIRST_DAY + timedelta(days=day)
    cured = "Improver" in habits and opens_at >= _HALFWAY
    saved = {student: hands for student, hands in STUDENTS.items() if student in habits}
    table = SimulatedTable(
        game=game,
        betting=game.usual_betting,
        habits=habits | ({"Improver": SOUND} if cured else {}),
        overbetting=["Shover"],
        seed=at,
        first_number=100_001 + at * _HANDS_A_SESSION,
        opens_at=opens_at,
    )
    hands = [*table.deal(max(saved.values()))]
    return {
        name: [write_hand(hand, name) for hand in hands[:count]] for name, count in saved.items()
    }


def _write_histories(folder: Path, progress: Progress) -> dict[str, Path]:
    """One file for each student."""
    texts: dict[str, list[str]] = {student: [] for student in STUDENTS}
    sessions = len(_TABLES) * _SESSIONS
    # Threads share what is compiled, and the networks run without the GIL.
    with workers(1, usable_cores()) as pool:
        for done, session in enumerate(pool.map(_deal_session, range(sessions)), start=1):
            for student, hands in session.items():
                texts[student] += hands
            progress(done, sessions)
    paths = {student: folder / f"simulated-{student}.txt" for student in STUDENTS}
    for student, path in paths.items():
        path.write_text("\n\n".join(texts[student]), encoding="utf-8")
    return paths
