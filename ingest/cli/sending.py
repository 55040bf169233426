"""The commands that write files: leak reports, and exports."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from analysis.errors import StandpatError
from analysis.plurals import counted
from ingest.cli.filters import Filters, filtered, needs_a_player
from ingest.cli.options import Db, Json, answer, chosen_room, open_database
from ingest.export import Table
from ingest.files.finding import path_of

app = typer.Typer()


class Format(StrEnum):
    PHH = "phh"
    TEXT = "text"
    CSV = "csv"
    PARQUET = "parquet"


_BY_ENDING = {".txt": Format.TEXT, ".csv": Format.CSV, ".parquet": Format.PARQUET}
# Any other ending is taken as a part of a folder's name.
_NOT_WRITTEN = (".xlsx", ".xls", ".ods", ".json", ".html", ".pdf")
_UNMASKED = "An export is not masked: it keeps opponents' names and hands' numbers."


@app.command(epilog="Example: standpat report --student Chaser --out chaser.html --mask-names")
@filtered()
def report(
    context: typer.Context,
    out: Annotated[
        Path, typer.Option(metavar="PATH", help="A .html or .md file or, with --all, a folder.")
    ],
    filters: Filters,
    everyone: Annotated[bool, typer.Option("--all", help="One for each student.")] = False,
    markdown: Annotated[
        bool, typer.Option("--markdown", help="With --all: .md, not .html.")
    ] = False,
    mask_names: Annotated[
        bool, typer.Option("--mask-names", help="Leave out opponents' names and hands' numbers.")
    ] = False,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Write a leak report, as one file to send."""
    from ingest.cli.terminal import progress_bar, say
    from ingest.export import reports

    database, out = open_database(context, db), path_of(out)
    form = "markdown" if markdown else reports.FORMS.get(out.suffix.lower(), "html")
    if everyone == (out.suffix.lower() in reports.FORMS):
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
            files, left_out = reports.write_for_everyone(
                database, filters.of_anyone(database), out, form, mask_names, progress
            )
    else:
        needs_a_player(selection := filters.of_one(database))
        reports.write_report(database, selection, out, form, masked=mask_names)
        files, left_out = {str(selection.player): out}, []
    lines = [f"Wrote {path}, for {name}." for name, path in files.items()]
    lines += [f"No report for {name}, who has no priced hand that matches." for name in left_out]
    answer(context, as_json, {"files": files, "left_out": left_out}, lambda: say("\n".join(lines)))


@app.command(epilog="Example: standpat export --player Hero --table decisions --out decisions.csv")
@filtered()
def export(
    context: typer.Context,
    out: Annotated[
        Path,
        typer.Option(
            metavar="PATH", help="A .phhs, .phh, .txt, .csv or .parquet file, or a folder."
        ),
    ],
    filters: Filters,
    kind: Annotated[
        Format | None, typer.Option("--format", help="Default: by the file's ending, else phh.")
    ] = None,
    table: Annotated[
        list[Table] | None, typer.Option(help="For csv and parquet. Default: each, into a folder.")
    ] = None,
    hand: Annotated[
        list[str] | None, typer.Option(metavar="NUMBER", help="Only these hands.")
    ] = None,
    room: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only hands from it, such as PokerStars.")
    ] = None,
    tag: Annotated[
        str | None, typer.Option(metavar="WORD", help="Only hands with this tag.")
    ] = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Write hands as PHH or text, or tables as CSV or Parquet.

    With a player or a student, only their hands and hidden cards go out. An export is never
    masked: it keeps opponents' names and hands' numbers.
    """
    from analysis.results.selection import Picked
    from ingest.cli.terminal import note, progress_bar, say
    from ingest.export.hands import export_phh, export_text
    from ingest.export.tables import export_tables
    from ingest.store.coaching.roster import heroes
    from ingest.store.queries.hand import in_several_rooms, rooms_with

    database, path = open_database(context, db), path_of(out)
    chosen = (
        filters.of_anyone(database)._replace(room=chosen_room(database, room)),
        Picked(tuple(n.removeprefix("#") for n in hand or ()), tag),
    )
    for number in () if room else chosen[1].numbers:
        if len(rooms := rooms_with(database, number)) > 1:
            note(f"{in_several_rooms(number, rooms)} Without it, each that matches goes out.")
    if not kind and out.suffix.lower() in _NOT_WRITTEN and not path.is_dir():
        raise typer.BadParameter(
            f"standpat writes no {out.suffix}. For a spreadsheet, use .csv; for a page, "
            "standpat report.",
            param_hint="--out",
        )
    kind = kind or _BY_ENDING.get(out.suffix.lower(), Format.CSV if table else Format.PHH)
    if kind in (Format.CSV, Format.PARQUET):
        named = [Table(out.stem)] if out.suffix and out.stem in [*Table] else [*Table]
        rows = export_tables(database, path, kind, [*map(str, table or named)], *chosen)
        told = ", ".join(f"{name} ({counted(count, 'row')})" for name, count in rows.items())
        text = f"Wrote {told} to {out}.\n{_UNMASKED}"
        answer(context, as_json, {"rows": rows, "out": out}, lambda: say(text))
        return
    if table:
        raise StandpatError("--table is for csv and parquet. Leave it out, or change the format.")
    left_out: dict[str, int] = {}
    if kind is Format.TEXT:
        hands = export_text(database, path, *chosen)
    else:
        with progress_bar("Exporting") as progress:
            hands, left_out = export_phh(database, path, *chosen, progress)
    lines = [f"Wrote {counted(hands, 'hand')} to {out}." if hands else "Wrote nothing."]
    lines += [f"Left out {counted(n, 'hand')}: {why}." for why, n in left_out.items()]
    if hands and not chosen[0].player and len(heroes(database)) > 1:
        lines.append("It has every player's hidden cards. For one's alone, add --player NAME.")
    if hands:
        lines.append(_UNMASKED)
    value = {"hands": hands, "out": out, "left_out": left_out}
    answer(context, as_json, value, lambda: say("\n".join(lines)))
