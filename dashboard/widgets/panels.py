"""Parts of a page that are drawn in HTML, since Streamlit's own cannot show cards."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import streamlit as st
from markupsafe import Markup

from analysis.report.markup import TEMPLATES, badge, environment, link, signed
from analysis.report.tables import Cell, Column, Table
from dashboard.state import addresses

_HERE = Path(__file__).parent
_TEMPLATES = environment(_HERE / "templates")
_TEMPLATES.globals["addresses"] = addresses
STYLES = "\n".join(p.read_text("utf-8") for p in (TEMPLATES / "parts.css", _HERE / "panel.css"))
_mount = st.components.v2.component(
    "panel", html='<div id="panel"></div>', css=STYLES, js=(_HERE / "panel.js").read_text("utf-8")
)


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(values)


def panel(
    template: str, key: str = "", on_pick: Callable[[str], None] | None = None, **values: Any
) -> None:
    """Draws an HTML template. `on_pick` is called with the clicked element's `data-pick`."""
    key = f"panel-{key or template}"

    def picked() -> None:
        if on_pick and (value := st.session_state[key].picked):
            on_pick(value)

    _mount(key=key, data=render(template, **values), on_picked_change=picked)


def page_link(label: str, address: str, key: str = "") -> None:
    """Draws a link. Streamlit's own would add the filters to a URL that already has them."""
    html = render("link", label=label, address=address)
    _mount(key=f"link-{key or label}", data=html, width="content")


def redirect(address: str) -> None:
    """Sends the browser to a URL.

    `st.switch_page` would first rewrite the current page's URL, which breaks the Back button.
    """
    panel("redirect", address=address)


def table(
    key: str,
    columns: Sequence[Column | str],
    rows: Iterable[Sequence[object]],
    *,
    opens: bool = False,
    stacks: bool = False,
    chosen: int | None = None,
    on_pick: Callable[[str], None] | None = None,
) -> None:
    """Draws an HTML table.

    With `opens`, a click anywhere in a row acts on the row's first link or `data-pick`. With
    `stacks`, a phone shows a row's cells one under another, which suits long texts.
    """
    headings = [Column(column) if isinstance(column, str) else column for column in columns]
    panel(
        "table",
        key,
        on_pick,
        columns=headings,
        rows=rows,
        opens=opens,
        stacks=stacks,
        chosen=chosen,
    )


def shared_table(key: str, shared: Table, links: Sequence[str | None] = (), **options: Any) -> None:
    """Draws a report's `Table`. `links` has the URL that each row opens."""
    rows = [[*map(drawn, row)] for row in shared.rows]
    for row, address in zip(rows, links, strict=False):
        row[0] = link(row[0], address) if address else row[0]
    table(key, shared.columns, rows, opens=bool(links), **options)


def drawn(cell: str | Cell) -> object:
    if isinstance(cell, str):
        return cell
    text, note, tone, _ = cell
    main = signed(text) if tone == "signed" else badge(text, tone) if tone else text
    return two_lines(main, note) if note else main


def two_lines(main: object, small: object) -> Markup:
    return Markup("{}<small>{}</small>").format(main, small)


def heat_map(
    key: str, columns: Sequence[str], rows: Sequence[tuple[object, Sequence[Cell]]]
) -> None:
    hottest = max((cell.heat for _, cells in rows for cell in cells), default=0)
    panel("heat_map", key, columns=columns, rows=rows, hottest=max(hottest, 1e-9))
