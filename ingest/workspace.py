"""The one way to the data for commands and pages: a database, who is looking, and its jobs.

This one is for the user of this computer. `server.py` has those of a coach and of a student.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeAlias, TypeVar, cast

from analysis.results.leaks import LeakReport
from analysis.results.selection import EVERYONE, Selection
from ingest.export import answers as answer_files
from ingest.export import hands as hand_files
from ingest.export import reports
from ingest.files import finding
from ingest.pipeline import entering, importing, jobs, one_hand, reviewing, uploads
from ingest.pipeline.importing import ImportSummary
from ingest.pipeline.jobs import Job
from ingest.store import backups, erasing, selection, settings
from ingest.store.backups import Restored
from ingest.store.coaching import (
    accounts,
    drills,
    homework,
    invitations,
    news,
    notes,
    opens,
    practice,
    questions,
    roster,
)
from ingest.store.coaching.invitations import Invitation, OnTheRoster
from ingest.store.database import Database, choose_database, demo_database
from ingest.store.hands import refusals, removal, sources
from ingest.store.hands.refusals import Refusal
from ingest.store.hands.removal import Removal
from ingest.store.queries import (
    hand,
    leaks,
    lessons,
    listing,
    opponents,
    sessions,
    sql,
    statistics,
    tournaments,
)
from ingest.store.reviews import prizes, reads

__all__ = [
    "ImportSummary",
    "Invitation",
    "Job",
    "OnTheRoster",
    "Refusal",
    "Removal",
    "Restored",
    "Workspace",
]

P = ParamSpec("P")
T = TypeVar("T")
_OnDatabase: TypeAlias = Callable[Concatenate[Database, P], T]
_Method: TypeAlias = Callable[Concatenate["Workspace", P], T]

_MOST_ANSWERS = 300


def _cached(query: _OnDatabase[P, T], *, solves: bool = False) -> _Method[P, T]:
    """Until the database changes. An answer is shared and not copied, so nobody may change one."""

    def method(workspace: "Workspace", /, *args: P.args, **kwargs: P.kwargs) -> T:
        key, answers = repr((query, workspace.last_change(), args, kwargs)), workspace._answers
        if (kept := answers.get(key)) is None:
            if len(answers) >= _MOST_ANSWERS:
                answers.clear()
            with workspace.in_turn() if solves else nullcontext():
                kept = answers[key] = [query(workspace._database, *args, **kwargs)]
        return cast(T, kept[0])

    return method


def _uncached(function: _OnDatabase[P, T], *, only_locally: bool = False) -> _Method[P, T]:
    """What takes a path or SQL is done `only_locally`, and never for a server's visitor."""

    def method(workspace: "Workspace", /, *args: P.args, **kwargs: P.kwargs) -> T:
        workspace._admit(only_locally=only_locally)
        return function(workspace._database, *args, **kwargs)

    return method


def _local(function: _OnDatabase[P, T]) -> _Method[P, T]:
    return _uncached(function, only_locally=True)


def _on_the_disk(function: Callable[P, T]) -> _Method[P, T]:
    return _local(lambda _, /, *args, **kwargs: function(*args, **kwargs))


def _change(function: _OnDatabase[P, T], *, only_locally: bool = False) -> _Method[P, T]:
    change = _uncached(function, only_locally=only_locally)

    def method(workspace: "Workspace", /, *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return change(workspace, *args, **kwargs)
        finally:
            # Some disks keep a file's time only to two seconds, so the change may not show in it.
            workspace._answers.clear()

    return method


@dataclass(frozen=True)
class Workspace:
    _database: Database
    viewers_zone: str = "UTC"
    # These two are shared by everyone who looks at the database through `seen_from`.
    _answers: dict[str, list[Any]] = field(default_factory=dict, repr=False)
    _jobs: list[Job] = field(default_factory=list)

    @staticmethod
    def open(path: Path | None = None) -> "Workspace":
        """The given file, else STANDPAT_DB, else the one in the user's data folder."""
        return Workspace(choose_database(path))

    @staticmethod
    def demo() -> "Workspace":
        return Workspace(demo_database())

    def seen_from(self, zone: str) -> Self:
        return replace(self, viewers_zone=zone)

    @property
    def path(self) -> Path:
        return self._database.path

    def zone(self) -> str:
        """The one to show times in."""
        return self.saved_zone() or self.viewers_zone

    def _admit(self, *, only_locally: bool = False) -> None:
        """Before any use of the data. The user of this computer may do everything."""

    @property
    def own_selection(self) -> Selection:
        """Whose practice it is, where no player can be chosen."""
        return EVERYONE

    def in_turn(self) -> AbstractContextManager[None]:
        """Around heavy work for a page. On a server it waits in the queue."""
        return nullcontext()

    def in_turns(self) -> AbstractContextManager[Callable[[], None]]:
        """The same for long work, which calls that function as it goes."""
        return nullcontext(lambda: None)

    @property
    def _watched(self) -> Sequence[Job]:
        return self._jobs

    @property
    def latest_job(self) -> Job | None:
        """Of several, one that is running."""
        return max(self._watched, key=lambda job: job.running, default=None)

    @property
    def busy(self) -> bool:
        return any(job.running for job in self._watched)

    def start(self, work: Callable[[Job], object]) -> None:
        """In the background, unless a job is running already."""
        self._admit(only_locally=True)
        if not self.busy:
            self._jobs[:] = [job := Job()]
            job.start(work)

    def start_review(self) -> None:
        self.start(self.review)

    def start_import(self, files: Sequence[uploads.Upload], student: str | None) -> None:
        def work(job: Job) -> None:
            with uploads.uploaded(self._database, files, student) as paths:
                self.import_paths(job, paths, student)

        self.start(work)

    def import_paths(
        self,
        job: Job,
        paths: Sequence[Path],
        student: str | None = None,
        *,
        everyday: bool = False,
        review: bool = True,
    ) -> ImportSummary:
        self._admit(only_locally=True)
        with job.stage("Importing") as progress:
            job.imported = importing.import_paths(
                self._database, paths, progress, everyday=everyday, student=student
            )
        job.heroes = roster.heroes(self._database)
        if review:
            self.review(job)
        return job.imported

    def rebuild(self, job: Job, *, review: bool) -> importing.RebuildSummary:
        self._admit(only_locally=True)
        with job.stage("Rebuilding") as progress:
            rebuilt = importing.rebuild(self._database, progress)
        if review:
            self.review(job)
        return rebuilt

    def review(self, job: Job, cores: int | None = None) -> None:
        self._admit(only_locally=True)
        erasing.catch_up(self._database)
        with job.stage("Reviewing") as progress:
            job.reviewed = reviewing.review_due(self._database, progress, cores)

    def build_demo(self, job: Job) -> list[LeakReport]:
        """Fills the database of `Workspace.demo`, and returns its students' reports."""
        self._admit(only_locally=True)
        # It loads Numba, which most commands do not need.
        from ingest.pipeline.demo import build_demo

        found = build_demo(job.stage)
        job.made_the_demo = True
        return found

    # The database as a whole
    exists = _uncached(Database.exists)
    at_one_sitting = _uncached(Database.at_one_sitting)
    prepare_to_write = _local(Database.prepare_to_write)
    last_change = _uncached(lambda database: database.last_change())
    status = _cached(settings.status)
    saved_zone = _cached(settings.saved_zone)
    save_zone = _change(settings.save_zone)
    back_up = _local(backups.back_up)
    inspect_backup = _on_the_disk(backups.inspect_backup)
    restore = _change(backups.restore, only_locally=True)
    run_query = _local(sql.run_query)

    # Files and folders
    path_of = _on_the_disk(finding.path_of)
    check_exists = _on_the_disk(finding.check_exists)
    usual_folders = _on_the_disk(finding.usual_folders)
    missing_folders = _on_the_disk(finding.missing_folders)
    remembered_folders = _cached(sources.remembered_folders)
    forget_folder = _change(sources.forget_folder)
    import_in_words = _uncached(jobs.import_in_words)
    short_name = _uncached(uploads.short_name)
    rejects_with_students = _cached(refusals.rejects_with_students)
    undismissed = _cached(refusals.undismissed)
    dismiss = _change(refusals.dismiss)
    undo_dismissals = _change(refusals.undo_dismissals)
    plan_removal = _uncached(removal.plan_removal)
    student_in_words = staticmethod(removal.student_in_words)
    remove = _change(erasing.remove)

    # Players and students
    heroes = _cached(roster.heroes)
    heroes_of_other_games = _cached(roster.heroes_of_other_games)
    players = _cached(roster.players)
    students = _cached(roster.students)
    screen_names = _cached(roster.screen_names)
    as_filed = _cached(roster.as_filed)
    find_player = _cached(roster.find_player)
    player_or_new = _cached(roster.player_or_new)
    find_one_person = _cached(roster.find_one_person)
    find_student = _cached(roster.find_student)
    find_screen_names = _cached(roster.find_screen_names)
    student_name = _cached(roster.student_name)
    add_student = _change(roster.add_student)
    rename_student = _change(roster.rename_student)
    claim = _change(roster.claim)
    give_screen_names = _change(roster.give_screen_names)

    # Hands
    choices = _cached(selection.choices)
    play_money = _cached(selection.play_money)
    in_one_unit = _cached(selection.in_one_unit)
    find_room = _cached(selection.find_room)
    list_hands = _cached(listing.list_hands)
    verdict_counts = _cached(listing.verdict_counts)
    reviewed_hand = _cached(hand.reviewed_hand)
    holders = _cached(hand.holders)
    rooms_with = _cached(hand.rooms_with)
    replay_of = staticmethod(hand.replay_of)
    insights = _cached(one_hand.insights_of, solves=True)
    enter_hand = _change(entering.enter_hand)
    stored_entry = _cached(entering.stored_entry)
    priced_again = _cached(one_hand.priced_again, solves=True)

    # Results
    leak_report = _cached(leaks.leak_report)
    plan = _cached(lessons.plan)
    loss_trend = _cached(leaks.loss_trend)
    one_leak = _cached(leaks.one_leak)
    costly_hands = _cached(leaks.costly_hands)
    leak_details = _cached(leaks.leak_details)
    calls_with_a_draw = _cached(leaks.calls_with_a_draw)
    draws_beside_the_baseline = _cached(leaks.draws_beside_the_baseline)
    standings = _cached(leaks.standings)
    sessions_report = _cached(sessions.sessions_report)
    sessions_and_graphs = _cached(sessions.sessions_and_graphs)
    course = _cached(tournaments.course)
    payouts = _cached(prizes.payouts)
    set_prizes = _change(prizes.set_prizes)
    timeline = _cached(sessions.timeline)
    statistics_report = _cached(statistics.statistics_report)
    starting_hand_grid = _cached(statistics.starting_hand_grid)
    starting_hand_results = _cached(statistics.starting_hand_results)

    # Opponents
    showdowns_of = _cached(opponents.showdowns_of)
    opponents = _cached(opponents.opponents)
    opponent_reads = _cached(reads.opponent_reads)
    set_read = _change(reads.set_read)

    # Coaching and study
    list_notes = _cached(notes.list_notes)
    annotate = _change(notes.annotate)
    assign = _change(homework.assign)
    cancel = _change(homework.cancel)
    homework = _cached(homework.homework)
    charts = _cached(opens.charts)
    use_chart = _change(opens.save_chart)
    forget_chart = _change(opens.forget_chart)
    opens = _cached(opens.opens)
    drill = _uncached(drills.drill)
    save_practice = _change(practice.save_practice)
    practice_answers = _cached(practice.practice_answers)
    practice = _cached(practice.practice)
    answers_csv = _uncached(answer_files.answers_csv)
    save_answer = _change(drills.save_answer)
    latest_answers = _cached(drills.latest_answers)
    questions_of = _cached(questions.questions)
    reply = _change(questions.reply)
    news = _cached(news.news)
    read_address = staticmethod(invitations.read_address)
    invite = _change(invitations.invite)
    withdraw = _change(invitations.withdraw)
    invitations = _cached(invitations.invitations)
    approve_account = _change(accounts.approve)
    reset_account = _change(accounts.reset)
    accounts = _cached(accounts.accounts)

    # Reports and exports
    report_text = _uncached(reports.report_text)
    report_name = staticmethod(reports.file_name)
    write_report = _local(reports.write_report)
    write_for_everyone = _local(reports.write_for_everyone)
    zipped_reports = _uncached(reports.zipped_reports)
    zipped_export = _uncached(hand_files.zipped_export)
    export_tables = _local(hand_files.export_tables)
    export_text = _local(hand_files.export_text)
    export_phh = _local(hand_files.export_phh)
