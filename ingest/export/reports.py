"""Gather a player's leak report, mask its names if asked, and write it as a file."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import mode

from analysis.errors import StandpatError
from analysis.poker.games import GAMES, Betting
from analysis.report import findings
from analysis.report.document import Example, Report, render
from analysis.report.frames import frames_of, story_of, up_to
from analysis.report.tables import Sheet
from analysis.results.drill import plain
from analysis.results.habits import read_habit
from analysis.results.hands import ListedHand, ListedNote, ReviewedDecision, ReviewedHand, tags_from
from analysis.results.leaks import LeakCost, LeakReport
from analysis.results.lessons import Lesson
from analysis.results.selection import TYPICAL_FAULTS, Search, Selection
from analysis.results.students import BASELINE, LONGEST_COVERING_NOTE, ReportForm
from analysis.review.decision import FAULTS, USUALLY
from analysis.review.leaks import LEAKS
from analysis.study.handouts import handout_for
from analysis.study.spots import LineSpot
from analysis.zones import today
from ingest.export.masking import masked_notes, masked_text
from ingest.files.writing import write_own_page, zipped
from ingest.pipeline.workers import Progress, quietly
from ingest.store.coaching.homework import homework
from ingest.store.coaching.notes import list_notes
from ingest.store.coaching.opens import charts, opens
from ingest.store.database import Database
from ingest.store.queries.hand import replay_of, reviewed_hand
from ingest.store.queries.leaks import leak_report
from ingest.store.queries.lessons import plan
from ingest.store.queries.listing import list_hands
from ingest.store.queries.sessions import sessions_and_graphs
from ingest.store.queries.standings import standings

_TO_WORK_ON, _EXAMPLES_A_LEAK, _QUESTIONS, _MOST_NOTES = 3, 2, 4, 30
_CHOSEN = "Hands that your coach chose"


def report_text(database: Database, selection: Selection, form: ReportForm) -> str:
    if len(form.note) > LONGEST_COVERING_NOTE:
        raise StandpatError(f"The note is over {LONGEST_COVERING_NOTE:,} characters. Shorten it.")
    leaks, masked = leak_report(database, selection), form.masked
    if not leaks.hands:
        raise StandpatError(
            f"{selection.player} has no priced hand to report on. {_why_none(selection, leaks)}"
        )
    money = selection._replace(play_money=False) if leaks.play_money_hands else selection
    played, graphs = sessions_and_graphs(database, money)
    priced = [
        s for s in played.sessions if s.priced_hands and s.in_limit == leaks.in_limit
    ] or played.sessions
    rated = money.only_in(leaks.in_limit)
    total = max(played.totals, key=lambda total: total.priced_hands)
    planned = plan(database, selection, [*map(read_habit, form.lessons)])
    lessons = planned.lessons if form.lessons else planned.lessons[:_TO_WORK_ON]
    taught = {lesson.leak for lesson in lessons}
    others = [leak for leak in leaks.leaks if leak.is_current and leak.id not in taught]
    others = [] if form.lessons else others[: _TO_WORK_ON - len(lessons)]
    notes = list_notes(database, selection)
    examples = {
        heading: [_example(database, hand, masked) for hand in hands]
        for heading, hands in _to_show(database, rated, lessons, others)
    }
    if form.tag:
        examples = {_CHOSEN: _tagged(database, selection, notes, form.tag, masked)}
    shown = {(each.hand.room, each.hand.hand_no) for some in examples.values() for each in some}
    typical = list_hands(database, rated, TYPICAL_FAULTS, 4 * _QUESTIONS + len(shown)).hands
    latest, note = notes[:_MOST_NOTES], form.note.strip()
    report = Report(
        filters=selection.described(),
        zone=selection.zone,
        written=today(selection.zone),
        masked=masked,
        leaks=leaks,
        first_day=min(session.start for session in priced),
        last_day=max(session.end for session in priced),
        total=total,
        other_totals=[other for other in played.totals if other is not total],
        graph=graphs[total.currency],
        lessons=lessons,
        mended=planned.mended,
        other_leaks=others,
        examples=examples,
        opens=[game for game in opens(database, selection) if game.chart != BASELINE]
        if charts(database)
        else [],
        covering_note=masked_text(database, selection, note) if masked and note else note,
        notes=masked_notes(database, selection, latest) if masked else latest,
        notes_left_out=max(len(notes) - _MOST_NOTES, 0),
        homework=homework(database, selection),
        quiz=_quiz(
            _example(database, h, masked)
            for h in typical
            if h.leak and (h.room, h.hand_no) not in shown
        ),
        sheet=_sheet(database, rated, leaks, lessons) if form.with_table else None,
    )
    return render(report, form.kind)


def _why_none(selection: Selection, leaks: LeakReport) -> str:
    if leaks.unreviewed_hands:
        return "Run: standpat review"
    if leaks.play_money_hands:
        return f"{findings.play_money(leaks)} For a report on those, add --play-money."
    if leaks.unjudged.hands:
        return findings.unjudged(leaks.unjudged)
    return "Check the filters." if selection.described() else "Import their hands first."


def _sheet(
    database: Database, selection: Selection, leaks: LeakReport, lessons: Sequence[Lesson]
) -> Sheet | None:
    """Returns the strategy table for the first lesson, or else for the costliest leak."""
    # This import loads Numba, which the rest of a report does not need.
    from analysis.study.sheets import fill_in

    if lessons:
        leak, game, betting = lessons[0].leak, GAMES[lessons[0].game], Betting(lessons[0].betting)
    else:
        leak = leaks.leaks[0].id
        if not (hands := list_hands(database, selection, Search(leak=leak), _MOST_NOTES).hands):
            return None
        game, betting = mode((GAMES[hand.game], Betting(hand.betting)) for hand in hands)
    return (
        fill_in(handout_for(leak, game), LineSpot(game, betting=betting))
        if game.only_draws
        else None
    )


def _to_show(
    database: Database, selection: Selection, lessons: Sequence[Lesson], leaks: Sequence[LeakCost]
) -> Iterator[tuple[str, list[ListedHand]]]:
    """Yields a heading and example hands for each lesson and leak."""
    for number, lesson in enumerate(lessons, start=1):
        yield f"Your hands for lesson {number}: {lesson.title.removesuffix('.')}", lesson.hands
    for leak in leaks:
        search = TYPICAL_FAULTS._replace(leak=leak.id)
        if hands := list_hands(database, selection, search, _EXAMPLES_A_LEAK).hands:
            yield f"Example hands: {LEAKS[leak.id].name.lower()}", hands


def _tagged(
    database: Database, selection: Selection, notes: Sequence[ListedNote], typed: str, masked: bool
) -> list[Example]:
    """Returns the decisions that have the tag. A tag on a whole hand picks its worst decision."""
    tags, found = {*tags_from([typed])}, {}
    for note in (note for note in notes if tags & {*note.tags}):
        hand = reviewed_hand(database, note.hand_no, note.player, note.room)
        judged = [d for d in hand.decisions if d.best_action and note.turn in (None, d.turn)]
        if worst := max(judged, key=lambda d: (d.verdict in FAULTS, d.loss or 0), default=None):
            found[hand.room, hand.hand_no, worst.step] = _example_of(hand, worst, masked)
    if not found:
        known = ", ".join(sorted({tag for note in notes for tag in note.tags}))
        raise StandpatError(
            f"No judged hand of {selection.player} has the tag '{typed}'. "
            + (f"Their tags are: {known}." if known else "Add one with: standpat note NUMBER --tag")
        )
    if len(found) > _MOST_NOTES:
        raise StandpatError(
            f"{len(found):,} decisions have the tag '{typed}', and a report takes {_MOST_NOTES}. "
            "Choose fewer days, or another tag."
        )
    return sorted(found.values(), key=lambda each: (each.hand.played_at, each.decision.step))


def _quiz(candidates: Iterable[Example]) -> list[Example]:
    """Picks quiz questions, with answers as varied as possible.

    A decision qualifies only if its best action is also what the baseline usually does.
    """
    sure = [
        example
        for example in candidates
        for option in example.decision.options
        if option.action == example.decision.best_action and option.baseline_share >= USUALLY
    ]
    answers = [plain(str(example.decision.best_action)) for example in sure]
    order = sorted(range(len(sure)), key=lambda at: answers[:at].count(answers[at]))
    return sorted((sure[at] for at in order[:_QUESTIONS]), key=lambda each: each.hand.played_at)


def _example(database: Database, listed: ListedHand, masked: bool) -> Example:
    hand = reviewed_hand(database, listed.hand_no, listed.player, listed.room)
    return _example_of(hand, next(d for d in hand.decisions if d.step == listed.step), masked)


def _example_of(hand: ReviewedHand, decision: ReviewedDecision, masked: bool) -> Example:
    frames = frames_of(replay_of(hand.text), str(hand.player), masked=masked)
    so_far = up_to(frames, decision.step)
    return Example(
        hand=hand, frame=so_far[-1], story=story_of(hand.game, so_far), decision=decision
    )


def write_report(database: Database, selection: Selection, out: Path, form: ReportForm) -> None:
    write_own_page(out, report_text(database, selection, form), "a leak report")


def write_for_everyone(
    database: Database,
    filters: Selection,
    folder: Path,
    form: ReportForm,
    progress: Progress = quietly,
) -> tuple[dict[str, Path], list[str]]:
    """Returns each student's file, and the students who have no priced hand to report on."""
    if not (everyone := standings(database, filters)):
        raise StandpatError(
            "There are no students. Start with: standpat import FOLDER --student NAME"
        )
    files: dict[str, Path] = {}
    due = sorted(standing.student for standing in everyone if standing.hands)
    for student in due:
        name = file_name(student, form.kind)
        while name.casefold() in (path.name.casefold() for path in files.values()):
            name = name.replace("-leaks.", "-2-leaks.")
        files[student] = folder / name
        theirs = filters._replace(player=student, is_student=True)
        write_report(database, theirs, files[student], form)
        progress(len(files), len(due))
    return files, [standing.student for standing in everyone if not standing.hands]


def file_name(player: str, form: str) -> str:
    stem = re.sub(r"\W+", "-", player).strip("-")[:50] or "student"
    return f"{stem}-leaks.{'md' if form == 'markdown' else 'html'}"


def zipped_reports(database: Database, filters: Selection, form: ReportForm) -> bytes:
    def write(folder: Path) -> list[str]:
        _, left_out = write_for_everyone(database, filters, folder, form)
        return [f"{student} has no priced hand that matches." for student in left_out]

    return zipped(write)
