"""Columns added to the XML of one sheet. Its rows are many, so they are edited as text."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import IO, Any, NamedTuple, cast
from xml.dom import minidom
from xml.sax.saxutils import escape

from openpyxl.utils import column_index_from_string, range_boundaries

from onoma.files.excel import cell_text, check_place, laid_out
from onoma.files.sheets import Sheet
from onoma.files.table import column_letter
from onoma.files.xml import add, children, root_of, serialized

_DATA = re.compile(rb"<(\w+:|)sheetData\s*(?:/>|>(.*)</\1sheetData>)", re.S)
_ROW = re.compile(rb"<(\w+:|)row\b([^>]*?)(?:/>|>(.*?)</\1row>)", re.S)
_NUMBER = re.compile(rb"""\sr=["'](\d+)""")
_SPANS = re.compile(rb"""\s(?:r|spans)=["'][^"']*["']""")
_CELL = re.compile(rb"""<(?:\w+:)?c\s(?:[^>]*\s)?r=["']([A-Z]+)[^>]*?(/>|>\s*</(?:\w+:)?c>|>)""")


class Styles(NamedTuple):
    bold: int
    doubtful: int


def add_columns(
    stream: IO[bytes], xml: bytes, sheet: Sheet, styles: Styles, header_row: int, after: int
) -> None:
    """They go `after` that many columns, or more if there are more. A `header_row` of 0 is none."""
    data = cast(re.Match[bytes], _DATA.search(xml))
    prefix = data[1].decode()
    frame = root_of(xml[: data.start()] + f"<{prefix}sheetData/>".encode() + xml[data.end() :])
    after = max(after, _last_column(xml, frame))
    widths, rows = laid_out(sheet, header_row + 1)
    _set_columns(frame, after, widths, sheet.hidden)
    _freeze(frame, header_row)
    opening, _, closing = serialized(frame).partition(f"<{prefix}sheetData/>".encode())

    new_rows = chain(
        [(header_row, sheet.header, styles.bold)] if header_row else [],
        ((n, row.cells, styles.doubtful * row.is_doubtful) for n, row in rows if row.cells),
    )
    old_rows = _old_rows(xml, *data.span())

    def write(number: int, attributes: bytes, cells: bytes) -> None:
        stream.write(b'<%brow r="%d"%b>%b</%brow>' % (data[1], number, attributes, cells, data[1]))

    stream.write(opening + f"<{prefix}sheetData>".encode())
    old = next(old_rows, None)
    for number, values, style in new_rows:
        while old and old[0] < number:
            write(*old)
            old = next(old_rows, None)
        attributes, cells = b"", b""
        if old and old[0] == number:
            (_, attributes, cells), old = old, next(old_rows, None)
        added = _cells(values, number, after, style, prefix).encode()
        write(number, attributes, _up_to(after, cells) + added)
    for row in chain([old] if old else [], old_rows):
        write(*row)
    stream.write(f"</{prefix}sheetData>".encode() + closing)


def _old_rows(xml: bytes, start: int, end: int) -> Iterator[tuple[int, bytes, bytes]]:
    number = 0
    for row in _ROW.finditer(xml, start, end):
        stated = _NUMBER.search(row[2])
        number = int(stated[1]) if stated else number + 1
        yield number, _SPANS.sub(b"", row[2]), row[3] or b""


def _last_column(xml: bytes, frame: minidom.Element) -> int:
    """A formula that was never calculated has no value, so a table may be wider than it seems."""
    letters = {cell[1] for cell in _CELL.finditer(xml) if cell[2] == b">"}
    merged = (cells.getAttribute("ref") for cells in children(frame, "mergeCells", "mergeCell"))
    used = [column_index_from_string(letter.decode()) for letter in letters]
    return max([0, *used, *(range_boundaries(cells)[2] or 0 for cells in merged)])


def _up_to(column: int, cells: bytes) -> bytes:
    """Any cells further right are empty, and only carry a format."""
    beyond = (c for c in _CELL.finditer(cells) if column_index_from_string(c[1].decode()) > column)
    return cells[: next((cell.start() for cell in beyond), None)]


def _cells(values: Sequence[Any], row: int, after: int, style: int, prefix: str) -> str:
    check_place(row, after + len(values))
    cells = []
    for at, value in enumerate(values, after):
        start = f'<{prefix}c r="{column_letter(at)}{row}" s="{style}"'
        if isinstance(value, int | float):
            cells.append(f"{start}><{prefix}v>{value}</{prefix}v></{prefix}c>")
        elif value:
            text = f'<{prefix}t xml:space="preserve">{escape(cell_text(value, row))}</{prefix}t>'
            cells.append(f'{start} t="inlineStr"><{prefix}is>{text}</{prefix}is></{prefix}c>')
        elif style:
            cells.append(f"{start}/>")
    return "".join(cells)


def _set_columns(frame: minidom.Element, after: int, widths: Sequence[int], hidden: int) -> None:
    for stale in children(frame, "dimension"):
        frame.removeChild(stale)
    (columns,) = children(frame, "cols")[-1:] or [add(frame, "cols", *children(frame, "sheetData"))]
    for column in children(columns, "col"):
        column.setAttribute("max", str(min(after, int(column.getAttribute("max")))))
        if int(column.getAttribute("min")) > after:
            columns.removeChild(column)
    for at, width in enumerate(widths, after + 1):
        is_hidden = at > after + len(widths) - hidden
        add(columns, "col", min=at, max=at, width=width, customWidth=1, hidden=int(is_hidden))


def _freeze(frame: minidom.Element, rows: int) -> None:
    if not rows or children(frame, "sheetViews", "sheetView", "pane"):
        return
    if not children(frame, "sheetViews", "sheetView"):
        following = children(frame, "sheetFormatPr") + children(frame, "cols")
        views = children(frame, "sheetViews") or [add(frame, "sheetViews", following[0])]
        add(views[0], "sheetView", workbookViewId=0)
    view = children(frame, "sheetViews", "sheetView")[0]
    first = next(iter(children(view, "selection")), None)
    corner = f"A{rows + 1}"
    add(
        view,
        "pane",
        first,
        ySplit=rows,
        topLeftCell=corner,
        activePane="bottomLeft",
        state="frozen",
    )
