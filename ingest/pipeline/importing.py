"""An import reads the files that changed, parses their hands on every core, and stores them.

A rebuild does the same with the stored texts, and leaves what users wrote as it is.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, tee
from pathlib import Path
from time import time_ns
from typing import NamedTuple

from analysis.errors import StandpatError
from ingest.files.finding import (
    STANDARD_INPUT,
    Source,
    find_files,
    missing_folders,
    name_of,
    summary_folder,
)
from ingest.pipeline.batches import (
    HANDS_A_JOB,
    FileHands,
    ParsedHands,
    ParseJob,
    parse_hands,
    read_jobs,
)
from ingest.pipeline.workers import (
    Progress,
    Workers,
    batched,
    in_order,
    quietly,
    usable_cores,
    workers,
)
from ingest.rooms.cutter import HandText, cut_hands
from ingest.rooms.registry import reader_version
from ingest.rooms.room import A_SUMMARY, Rejected, StoredReject
from ingest.store.coaching.roster import (
    Filing,
    Hero,
    file_under,
    heroes_in,
    student_name,
    student_with,
    students,
)
from ingest.store.database import Database
from ingest.store.hands.refusals import forget_mended
from ingest.store.hands.saving import Flagged, save_hands
from ingest.store.hands.sources import (
    Contents,
    ImportedSource,
    RemovalMark,
    due_for_a_retry,
    forget_earlier_rejects,
    forget_rejects,
    imported_sources,
    list_rejects,
    remember_folders,
    removal_mark,
    save_rejects,
    save_sources,
)
from ingest.store.hands.texts import StoredText, derive_again, hands_with_texts, make_reviews_stale
from ingest.store.hands.unreviewed import save_unreviewed

# Each batch is one transaction, and one turn at the database.
JOBS_A_BATCH = 30
# On a server, someone's note or answer waits while a batch is stored.
_JOBS_A_SERVERS_BATCH = 6
# Processes take about as long to start as this many jobs take to parse.
_JOBS_FOR_PROCESSES = 4
# Beyond this, cutting and storing cannot keep up.
_MOST_PROCESSES = 6
_MOST_LISTED = 1_000


class Overtaken(StandpatError):
    """Hands were taken away during an import, which must therefore start again."""


@dataclass
class ImportSummary:
    files: int = 0
    # Of those, the files that were not read, since they have not changed.
    unchanged: int = 0
    imported: int = 0
    duplicates: int = 0
    # Of those, the hands that were stored only from other players' files.
    new_to_player: int = 0
    # Everyone whose cards the hands show, with the number of hands that are new to them.
    heroes: Counter[Hero] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)
    # Of tournaments.
    summaries: int = 0
    rejections: int = 0
    # These two hold only the first thousand.
    rejected: list[Rejected] = field(default_factory=list)
    flagged: list[Flagged] = field(default_factory=list)
    # Found in a folder or an archive, with nothing like a hand in them.
    other_files: list[str] = field(default_factory=list)
    # Hands that an earlier release rejected, and that are now stored.
    recovered: int = 0
    # Hands that the user had removed.
    left_out: int = 0
    # Remembered folders that are not there.
    missing: list[str] = field(default_factory=list)
    filing: Filing | None = None

    @property
    def new_hands(self) -> int:
        """New to the player, even if another player's text of the hand was stored."""
        return self.imported + self.new_to_player

    @property
    def known_hands(self) -> int:
        return self.duplicates - self.new_to_player

    @property
    def found_nothing(self) -> bool:
        hands = self.imported + self.duplicates + self.recovered + self.rejections + self.left_out
        return not hands and not self.unchanged and not self.summaries

    def ranked_heroes(self) -> list[Hero]:
        """The most new hands first."""
        return sorted(self.heroes, key=lambda hero: (-self.heroes[hero], hero))

    def add(self, other: "ImportSummary") -> None:
        """Of another part of the same upload."""
        for name, value in vars(other).items():
            if isinstance(value, Counter):
                getattr(self, name).update(value)
            elif isinstance(value, int | list):
                setattr(self, name, getattr(self, name) + value)

    def reject(self, rejected: Sequence[Rejected], count: int) -> None:
        self.rejections += count
        self.rejected += rejected[: _MOST_LISTED - len(self.rejected)]


def import_paths(
    database: Database,
    paths: Sequence[Path],
    progress: Progress = quietly,
    *,
    everyday: bool = False,
    student: str | None = None,
) -> ImportSummary:
    """Import files and folders, and remember the folders. Progress is in bytes.

    Unchanged files are not read, but count as if they were. An `everyday` import, of the
    remembered folders, counts only what is new, and leaves out the hands that were removed.
    A `student` is given the screen names whose cards the hands show. With none, no student is made.
    """
    missing = missing_folders(paths) if everyday else []
    there = [path for path in paths if path not in missing]
    beside = (summary_folder(path.resolve()) for path in there)
    sources = find_files([*there, *(path for path in beside if path and path.is_dir())])
    known = imported_sources(database)
    student = student_name(database, student) if student is not None else None
    if not everyday:
        known = {name: source for name, source in known.items() if not source.removed}
    stamps = _stamps_of(sources)
    unchanged = {s.name for s in sources if _is_unchanged(s, stamps[s.name], known.get(s.name))}
    changed = [source for source in sources if source.name not in unchanged]

    run = _Import(database, stamps, everyday, student)
    run.count_unchanged({name: known[name].contents for name in sorted(unchanged)})
    run.read(changed, progress)
    run.summary.recovered = retry_rejects(database)
    run.summary.missing = [name_of(folder) for folder in missing]
    # Without its student, the hands that come to a folder later would be taken for the user's own.
    if not student or run.summary.heroes or student in students(database):
        remember_folders(database, (name_of(path.resolve()) for path in paths if path.is_dir()))
    if student:
        names = [STANDARD_INPUT if str(p) == "-" else name_of(p.resolve()) for p in paths]
        run.summary.filing = file_under(database, student, names, run.summary.heroes)
    return run.summary


def import_uploaded(
    database: Database,
    paths: Sequence[Path],
    student_id: str | None,
    progress: Progress,
    hire: Workers,
) -> ImportSummary:
    """Files that were sent to a server. A student's give only that student's own hands."""
    sources = find_files(paths)
    run = _Import(database, _stamps_of(sources), everyday=False, uploader=student_id)
    run.read(sources, progress, hire, _JOBS_A_SERVERS_BATCH)
    summary = run.summary
    if student_id:
        # Which of their hands other students have is none of their business.
        summary.imported, summary.duplicates = summary.new_hands, summary.known_hands
        summary.new_to_player = 0
    return summary


def _stamps_of(sources: Iterable[Source]) -> dict[str, str]:
    # What has no size and time, such as a pipe, is different every time.
    return {s.name: f"{reader_version()}:{s.state or time_ns()}" for s in sources}


def _is_unchanged(source: Source, stamp: str, known: ImportedSource | None) -> bool:
    if not known or known.stamp != stamp:
        return False
    # A file with no hands is a fault when it is named, and reading it again says why.
    held = known.contents
    return not source.named or bool(held.hands or held.skipped or held.summaries)


def parse_jobs(
    jobs: Iterator[ParseJob], hire: Workers = workers
) -> Iterator[tuple[ParseJob, ParsedHands]]:
    first = list(islice(jobs, _JOBS_FOR_PROCESSES))
    cores = min(usable_cores(), _MOST_PROCESSES)
    with hire(cores if len(first) == _JOBS_FOR_PROCESSES else 1, 1) as pool:
        sent, kept = tee(chain(first, jobs))
        work = ((job.files, at * HANDS_A_JOB) for at, job in enumerate(sent))
        # Enough to keep the workers busy while a batch is stored.
        yield from zip(kept, in_order(pool, parse_hands, work, 12 * cores), strict=True)


class _Import:
    def __init__(
        self,
        database: Database,
        stamps: dict[str, str],
        everyday: bool,
        student: str | None = None,
        uploader: str | None = None,
    ) -> None:
        """`uploader` is a student's id, since their name may change meanwhile."""
        self._database, self._stamps, self._began = database, stamps, time_ns()
        self._contents: defaultdict[str, Contents] = defaultdict(Contents)
        self._everyday, self._student, self._uploader = everyday, student, uploader
        self._with_removed_hands: set[str] = set()
        self._removal_mark: RemovalMark | None = None
        self.summary = ImportSummary()

    def read(
        self,
        sources: Sequence[Source],
        progress: Progress,
        hire: Workers = workers,
        jobs_a_batch: int | None = None,
    ) -> None:
        total = sum(source.size for source in sources)
        batch: list[tuple[ParseJob, ParsedHands]] = []
        for job, parsed in parse_jobs(read_jobs(sources), hire) if sources else ():
            batch.append((job, parsed))
            if len(batch) == (jobs_a_batch or JOBS_A_BATCH):
                self.store(batch)
                batch = []
            progress(job.bytes_read, total)
        if batch:
            self.store(batch)

    def count_unchanged(self, unchanged: dict[str, Contents]) -> None:
        summary = self.summary
        summary.files = summary.unchanged = sum(contents.files for contents in unchanged.values())
        if unchanged and not self._everyday:
            rejected, counts = list_rejects(self._database, [*unchanged], _MOST_LISTED)
            summary.reject(rejected, counts.total())
            summary.heroes.update(dict.fromkeys(heroes_in(self._database, unchanged), 0))
            for name, contents in unchanged.items():
                summary.duplicates += max(contents.hands - counts[name], 0)
                summary.skipped.update(contents.skipped)
                summary.summaries += contents.summaries
                summary.other_files += contents.other_files

    def store(self, batch: Sequence[tuple[ParseJob, ParsedHands]]) -> None:
        """A source is marked as read in the transaction that stores the last of its hands."""
        summary, rejects, read = self.summary, [], {}
        for job, parsed in batch:
            self._count(job.files, parsed)
            rejects += parsed.rejects
            for source, files, other_files, faults in job.finished:
                contents = self._contents.pop(source.name, Contents())
                contents.files, contents.other_files = files, other_files
                summary.files += files
                summary.other_files += other_files
                rejects += [StoredReject(*fault, source.name) for fault in faults]
                # A file that could not be read is tried again, though it has not changed.
                read[source.name] = "" if faults else self._stamps[source.name], contents
        with self._database.writing() as connection:
            mark = self._removal_mark
            if mark and removal_mark(self._database, connection).lost_hands_since(mark):
                raise Overtaken(
                    "The database was restored, or hands were removed, during this import. "
                    "Run the import again."
                )
            arrivals = [parsed.arrivals for _, parsed in batch]
            asked_for, own_only = not self._everyday, bool(self._uploader)
            student = student_with(connection, self._uploader) if self._uploader else self._student
            saved = save_hands(
                connection, arrivals, asked_for=asked_for, student=student, own_only=own_only
            )
            rejects += saved.rejects
            # With no text to retry, the file itself is read again next time.
            self._stamps |= {r.source: "" for r in saved.rejects if r.text is None}
            read = {n: (stamp and self._stamps[n], held) for n, (stamp, held) in read.items()}
            forget_earlier_rejects(connection, [*read], self._began)
            forget_mended(connection, self._began, self._uploader or "")
            rejects = [reject._replace(student=self._student) for reject in rejects]
            save_rejects(connection, rejects, reader_version())
            self._with_removed_hands |= saved.left_out.keys() | save_unreviewed(
                connection,
                [parsed.unreviewed for _, parsed in batch],
                asked_for=asked_for,
                student=student,
                own_only=own_only,
            )
            save_sources(
                connection,
                {n: ImportedSource(*read[n], n in self._with_removed_hands) for n in read},
            )
            self._removal_mark = removal_mark(self._database, connection)
        summary.left_out += sum(saved.left_out.values())
        summary.imported += saved.new
        summary.duplicates += saved.duplicates
        summary.new_to_player += saved.new_to_player
        summary.heroes.update(saved.heroes)
        summary.skipped += {"only watched": saved.watched}
        summary.reject([reject.rejected for reject in rejects], len(rejects))
        summary.flagged += saved.flagged[: _MOST_LISTED - len(summary.flagged)]

    def _count(self, files: Iterable[FileHands], parsed: ParsedHands) -> None:
        for source, _, hands in files:
            self._contents[source].hands += len(hands)
        for (source, reason), count in parsed.skipped.items():
            self._contents[source].hands -= count
            if reason == A_SUMMARY:
                self._contents[source].summaries += count
                self.summary.summaries += count
            else:
                self._contents[source].skipped[reason] += count
                self.summary.skipped[reason] += count


def retry_rejects(database: Database, uploader: str | None = None) -> int:
    """Read again the stored text of what another release refused. Returns the hands gained."""
    recovered = 0
    while due := due_for_a_retry(database, reader_version()):
        parsed = parse_hands([_cut_again(reject) for reject in due])
        with database.writing() as connection:
            forget_rejects(connection, due)
            student, own_only = uploader and student_with(connection, uploader), bool(uploader)
            saved = save_hands(
                connection,
                [parsed.arrivals],
                asked_for=False,
                student=student,
                is_a_retry=True,
                own_only=own_only,
            )
            whose = {reject.file: reject.student for reject in due}
            again = [r._replace(student=whose[r.file]) for r in parsed.rejects + saved.rejects]
            save_rejects(connection, again, reader_version())
            save_unreviewed(
                connection, [parsed.unreviewed], asked_for=False, student=student, own_only=own_only
            )
        recovered += saved.new
    return recovered


def _cut_again(reject: StoredReject) -> FileHands:
    """A newer release may find several hands in what was one stretch of unknown text."""
    whole = HandText(reject.first_line or 1, reject.text or "")
    found = [HandText(whole.line + at - 1, text) for at, text in cut_hands([f"{whole.text}\n"])]
    return FileHands(reject.source, reject.file, found or [whole])


class RebuildSummary(NamedTuple):
    hands: int
    # Texts that this release cannot read. Their hands stay as they were.
    unread: list[Rejected]
    recovered: int


def rebuild(database: Database, progress: Progress = quietly) -> RebuildSummary:
    """Afterwards every hand awaits its review. Progress is in hands."""
    total, hands = hands_with_texts(database)
    sent, kept = tee(batched(hands, HANDS_A_JOB))
    parsed = zip(parse_jobs(map(_job, sent)), kept, strict=True)
    rebuilt, unread = 0, []
    for batch in batched(parsed, JOBS_A_BATCH):
        parts = [part for (_, part), _ in batch]
        texts = [stored for _, some in batch for hand in some for stored in hand]
        rebuilt += derive_again(database, texts, [part.arrivals for part in parts])
        unread += [reject.rejected for part in parts for reject in part.rejects]
        progress(rebuilt, total)
    if total:
        make_reviews_stale(database)
    return RebuildSummary(rebuilt, unread, retry_rejects(database))


def _job(hands: list[list[StoredText]]) -> ParseJob:
    # The heroes of a PHH hand share one text.
    texts = [stored for texts in hands for stored in {t.text: t for t in texts}.values()]
    return ParseJob([FileHands(t.file, t.file, [HandText(t.line, t.text)]) for t in texts])
