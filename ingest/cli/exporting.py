"""The commands that write files: leak reports, and exports."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from analysis.errors import StandpatError
from analysis.plurals import counted
from analysis.report.wording import in_several_rooms
from analysis.results.selection import Picked
from analysis.results.students import ReportForm
from ingest.cli.command import Run, command
from ingest.cli.options import Filters, chosen_lesson, chosen_room, flag, needs_a_player, option
from ingest.cli.terminal import note, progress_bar
from ingest.contract import ExportedTable
from ingest.files.finding import path_of

app = typer.Typer()

# Any other ending is taken as a part of a folder's name.
_NOT_WRITTEN = (".xlsx", ".xls", ".ods", ".json", ".html", ".pdf")
_FORMS = {".html": "html", ".htm": "html", ".md": "markdown"}
_UNMASKED = "An export is not masked: it keeps opponents' names and hands' numbers."


class Format(StrEnum):
    PHH = "phh"
    TEXT = "text"
    CSV = "csv"
    PARQUET = "parquet"


_BY_ENDING = {".txt": Format.TEXT, ".csv": Format.CSV, ".parquet": Format.PARQUET}


@command(app, "report --student Chaser --out chaser.html --mask-names")
def report(
    run: Run,
    out: Annotated[Path, option("PATH", "A .html or .md file or, with --all, a folder.")],
    filters: Filters,
    everyone: Annotated[bool, flag("--all", "One for each student.")] = False,
    markdown: Annotated[bool, flag("--markdown", "With --all: .md, not .html.")] = False,
    mask_names: Annotated[
        bool, flag("--mask-names", "Leave out opponents' names and hands' numbers.")
    ] = False,
    with_table: Annotated[
        bool, flag("--with-table", "Add the strategy table that fits the first lesson.")
    ] = False,
    lesson: Annotated[
        list[str] | None, option("ID", "From: standpat plan. Default: the first three there.")
    ] = None,
    tag: Annotated[str | None, option("WORD", "Go through the hands with this tag.")] = None,
    covering_note: Annotated[
        str, typer.Option("--note", metavar="TEXT", help="Your words, to open the report.")
    ] = "",
) -> None:
    """Write a leak report, as one file to send."""
    workspace, out = run.workspace(), path_of(out)
    kind = "markdown" if markdown else _FORMS.get(out.suffix.lower(), "html")
    lessons = tuple(dict.fromkeys(map(chosen_lesson, lesson or ())))
    form = ReportForm(kind, mask_names, with_table, lessons, tag, covering_note)
    if everyone and (lessons or tag):
        raise typer.BadParameter("--lesson and --tag are for one player's report, and not --all.")
    if everyone == (out.suffix.lower() in _FORMS):
        wanted = (
            "With --all, give a folder"
            if everyone
            else "Give a name that ends in .html or .md. For a PDF, print the HTML from a browser"
        )
        raise typer.BadParameter(f"{wanted}.", param_hint="--out")
    if everyone and (filters.player or filters.student):
        raise typer.BadParameter("Give --all or one name, not both.")
    if everyone:
        with progress_bar("Writing") as progress:
            files, left_out = workspace.exports.write_for_everyone(
                filters.of_anyone(workspace), out, form, progress
            )
    else:
        needs_a_player(selection := filters.of_one(workspace))
        workspace.exports.write_report(selection, out, form)
        files, left_out = {str(selection.player): out}, []
    lines = [f"Wrote {path}, for {name}." for name, path in files.items()]
    lines += [f"No report for {name}, who has no priced hand that matches." for name in left_out]
    run.answer({"files": files, "left_out": left_out}, "\n".join(lines))


@command(app, "export --player Hero --table decisions --out decisions.csv")
def export(
    run: Run,
    out: Annotated[
        Path, option("PATH", "A .phhs, .phh, .txt, .csv or .parquet file, or a folder.")
    ],
    filters: Filters,
    kind: Annotated[
        Format | None, typer.Option("--format", help="Default: by the file's ending, else phh.")
    ] = None,
    table: Annotated[
        list[ExportedTable] | None,
        typer.Option(help="For csv and parquet. Default: each, into a folder."),
    ] = None,
    hand: Annotated[list[str] | None, option("NUMBER", "Only these hands.")] = None,
    room: Annotated[str | None, option("NAME", "Only hands from it, such as PokerStars.")] = None,
    tag: Annotated[str | None, option("WORD", "Only hands with this tag.")] = None,
) -> None:
    """Write hands as PHH or text, or tables as CSV or Parquet.

    With a player or a student, only their hands and hidden cards go out. An export is never
    masked: it keeps opponents' names and hands' numbers.
    """
    workspace, path = run.workspace(), path_of(out)
    chosen = (
        filters.of_anyone(workspace)._replace(room=chosen_room(workspace, room)),
        Picked(tuple(n.removeprefix("#") for n in hand or ()), tag),
    )
    for number in () if room else chosen[1].numbers:
        if len(rooms := workspace.hands.rooms_with(number)) > 1:
            note(f"{in_several_rooms(number, rooms)} Without it, each that matches goes out.")
    if not kind and out.suffix.lower() in _NOT_WRITTEN and not path.is_dir():
        raise typer.BadParameter(
            f"standpat writes no {out.suffix}. For a spreadsheet, use .csv; for a page, "
            "standpat report.",
            param_hint="--out",
        )
    kind = kind or _BY_ENDING.get(out.suffix.lower(), Format.CSV if table else Format.PHH)
    if kind in (Format.CSV, Format.PARQUET):
        named = (
            [ExportedTable(out.stem)]
            if out.suffix and out.stem in [*ExportedTable]
            else [*ExportedTable]
        )
        rows = workspace.exports.export_tables(path, kind, [*map(str, table or named)], *chosen)
        written = ", ".join(f"{name} ({counted(count, 'row')})" for name, count in rows.items())
        text = f"Wrote {written} to {out}.\n{_UNMASKED}"
        run.answer({"rows": rows, "out": out}, text)
        return
    if table:
        raise StandpatError("--table is for csv and parquet. Leave it out, or change the format.")
    left_out: dict[str, int] = {}
    if kind is Format.TEXT:
        hands = workspace.exports.export_text(path, *chosen)
    else:
        with progress_bar("Exporting") as progress:
            hands, left_out = workspace.exports.export_phh(path, *chosen, progress)
    lines = [f"Wrote {counted(hands, 'hand')} to {out}." if hands else "Wrote nothing."]
    lines += [f"Left out {counted(n, 'hand')}: {why}." for why, n in left_out.items()]
    if hands and not chosen[0].player and len(workspace.roster.heroes()) > 1:
        lines.append("It has every player's hidden cards. For one's alone, add --player NAME.")
    if hands:
        lines.append(_UNMASKED)
    value = {"hands": hands, "out": out, "left_out": left_out}
    run.answer(value, "\n".join(lines))
