"""A database, who is looking at it, and its running jobs.

Methods import what they need when they are called, which keeps a command's start quick.
"""

from collections.abc import Callable, Hashable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from analysis.results.leaks import LeakReport
from analysis.results.selection import EVERYONE, Selection
from ingest.pipeline.jobs import Job
from ingest.store.coaching import roster
from ingest.store.database import Database, choose_database, demo_database

if TYPE_CHECKING:
    from ingest.pipeline.importing import ImportSummary, RebuildSummary
    from ingest.pipeline.uploads import Upload
    from ingest.workspace.topics.access import Access
    from ingest.workspace.topics.coaching import Coaching
    from ingest.workspace.topics.exports import Exports
    from ingest.workspace.topics.files import Files
    from ingest.workspace.topics.filters import Filters
    from ingest.workspace.topics.hands import Hands
    from ingest.workspace.topics.leaks import Leaks
    from ingest.workspace.topics.reads import Reads
    from ingest.workspace.topics.results import Results
    from ingest.workspace.topics.roster import Roster
    from ingest.workspace.topics.statistics import Statistics
    from ingest.workspace.topics.storage import Storage
    from ingest.workspace.topics.study import Study


@dataclass(frozen=True)
class Workspace:
    _database: Database
    viewers_zone: str = "UTC"
    # These two are shared by everyone who looks at the database through `seen_from`.
    _answers: dict[Hashable, list[Any]] = field(default_factory=dict, repr=False)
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
    def storage(self) -> "Storage":
        from ingest.workspace.topics.storage import Storage

        return Storage(self)

    @property
    def files(self) -> "Files":
        from ingest.workspace.topics.files import Files

        return Files(self)

    @property
    def roster(self) -> "Roster":
        from ingest.workspace.topics.roster import Roster

        return Roster(self)

    @property
    def hands(self) -> "Hands":
        from ingest.workspace.topics.hands import Hands

        return Hands(self)

    @property
    def leaks(self) -> "Leaks":
        from ingest.workspace.topics.leaks import Leaks

        return Leaks(self)

    @property
    def results(self) -> "Results":
        from ingest.workspace.topics.results import Results

        return Results(self)

    @property
    def statistics(self) -> "Statistics":
        from ingest.workspace.topics.statistics import Statistics

        return Statistics(self)

    @property
    def filters(self) -> "Filters":
        from ingest.workspace.topics.filters import Filters

        return Filters(self)

    @property
    def reads(self) -> "Reads":
        from ingest.workspace.topics.reads import Reads

        return Reads(self)

    @property
    def coaching(self) -> "Coaching":
        from ingest.workspace.topics.coaching import Coaching

        return Coaching(self)

    @property
    def study(self) -> "Study":
        from ingest.workspace.topics.study import Study

        return Study(self)

    @property
    def access(self) -> "Access":
        from ingest.workspace.topics.access import Access

        return Access(self)

    @property
    def exports(self) -> "Exports":
        from ingest.workspace.topics.exports import Exports

        return Exports(self)

    @property
    def path(self) -> Path:
        return self._database.path

    def zone(self) -> str:
        """The one to show times in."""
        return self.storage.saved_zone() or self.viewers_zone

    def last_change(self) -> tuple[int, ...]:
        """A value that differs after any write."""
        self._admit()
        return self._database.last_change()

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

    def start_import(self, files: Sequence["Upload"], student: str | None) -> None:
        from ingest.pipeline import uploads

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
    ) -> "ImportSummary":
        from ingest.pipeline import importing

        self._admit(only_locally=True)
        with job.stage("Importing") as progress:
            job.imported = importing.import_paths(
                self._database, paths, progress, everyday=everyday, student=student
            )
        job.heroes = roster.heroes(self._database)
        if review:
            self.review(job)
        return job.imported

    def rebuild(self, job: Job, *, review: bool) -> "RebuildSummary":
        from ingest.pipeline import importing

        self._admit(only_locally=True)
        with job.stage("Rebuilding") as progress:
            rebuilt = importing.rebuild(self._database, progress)
        if review:
            self.review(job)
        return rebuilt

    def review(self, job: Job, cores: int | None = None) -> None:
        from ingest.pipeline import reviewing
        from ingest.store import erasing

        self._admit(only_locally=True)
        erasing.catch_up(self._database)
        with job.stage("Reviewing") as progress:
            job.reviewed = reviewing.review_due(self._database, progress, cores)

    def deal_demo(self, job: Job) -> None:
        """Fills the database of `Workspace.demo` with hands that await their review."""
        from ingest.pipeline.demo import deal_demo

        self._admit(only_locally=True)
        deal_demo(job.stage)

    def review_demo(self, job: Job) -> list[LeakReport]:
        """Reviews those hands, and returns the students' reports."""
        from ingest.pipeline.demo import review_demo

        self._admit(only_locally=True)
        found = review_demo(job.stage)
        job.made_the_demo = True
        return found

    def build_demo(self, job: Job) -> list[LeakReport]:
        self.deal_demo(job)
        return self.review_demo(job)
