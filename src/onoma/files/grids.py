"""The cells of a table, from CSV, a workbook or JSON Lines."""

import io
import json
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any

from onoma.errors import InputError
from onoma.files.delimited import read_rows
from onoma.files.documents import Document
from onoma.limits import LONGEST_RECORD, MOST_CELLS

TABLE_ENDINGS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".jsonl", ".ndjson")
PACKED = b"PK\x03\x04"

_ZERO_PADDED = re.compile("0{2,}")


@dataclass(frozen=True)
class Grid:
    """Each call of `rows` starts again from the top. JSON Lines has `keys` for a header row."""

    rows: Callable[[], Iterable[list[Any]]]
    sheet: str = ""
    other_sheets: tuple[str, ...] = ()
    keys: list[str] | None = None


def as_text(value: Any) -> str:
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False)
    return "" if value is None else value.isoformat() if isinstance(value, date) else str(value)


def read_grid(document: Document, sheet: str | None = None) -> Grid:
    # By content, since exports are often saved under another format's ending.
    is_packed, is_old = map(document.head().startswith, (PACKED, b"\xd0\xcf\x11\xe0"))
    if is_packed or is_old:
        try:
            with warnings.catch_warnings(action="ignore"):
                return _read_xlsx(document, sheet) if is_packed else _read_xls(document, sheet)
        except InputError:
            raise
        except Exception:  # both libraries let through whatever their parsers raise
            raise document.damaged() from None
    if document.ending in (".jsonl", ".ndjson"):
        return _read_jsonl(document)
    return Grid(lambda: read_rows(document.lines(), document.name))


def _shown(value: Any, number_format: str | None) -> Any:
    """A 7 that the sheet shows as 007 is the text "007"."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        value = int(value)
    is_padded = type(value) is int and number_format and _ZERO_PADDED.fullmatch(number_format)
    return str(value).zfill(len(number_format or "")) if is_padded else value


def _choose(
    names: list[str], filled: list[str], asked: str | None, source: str
) -> tuple[str, tuple[str, ...]]:
    """The sheet asked for by name or number, or else the first that has cells; and the others."""
    chosen = [
        n
        for at, n in enumerate(names, 1)
        if asked and asked.strip().lower() in (n.strip().lower(), str(at))
    ]
    if asked and not chosen:
        raise InputError(f"{source} has no sheet {asked!r}; use one of {', '.join(names)}")
    name = (chosen or filled or names)[0]
    return name, tuple(other for other in filled if other != name)


def _read_xlsx(document: Document, asked: str | None) -> Grid:
    import openpyxl

    document.archive()
    book: Any = openpyxl.load_workbook(io.BytesIO(document.whole()), read_only=True, data_only=True)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs write wrong ones, which would hide rows
    filled = [
        s.title for s in book.worksheets if s.sheet_state == "visible" and any(map(any, s.values))
    ]
    name, others = _choose([sheet.title for sheet in book.worksheets], filled, asked, document.name)
    rows = ([_shown(cell.value, cell.number_format) for cell in row] for row in book[name].rows)
    return Grid(_kept(rows, document.name).__iter__, name, others)


def _read_xls(document: Document, asked: str | None) -> Grid:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=document.whole(), formatting_info=True, logfile=io.StringIO()
    )
    filled = [sheet.name for sheet in book.sheets() if sheet.nrows]
    name, others = _choose(book.sheet_names(), filled, asked, document.name)

    def value(cell: Any) -> Any:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        return _shown(
            cell.value, book.format_map[book.xf_list[cell.xf_index].format_key].format_str
        )

    rows = (list(map(value, row)) for row in book.sheet_by_name(name).get_rows())
    return Grid(_kept(rows, document.name).__iter__, name, others)


def _kept(rows: Iterable[list[Any]], source: str) -> list[list[Any]]:
    """Without the empty cells at the right and the bottom, which only carry formats."""
    kept, cells = [], 0
    for row in rows:
        cells += len(row) or 1
        if cells > MOST_CELLS:
            raise InputError(f"{source} has a sheet of over {MOST_CELLS:,} cells; save it as CSV")
        while row and row[-1] in (None, ""):
            row.pop()
        kept.append(row)
    while kept and not kept[-1]:
        kept.pop()
    return kept


def _read_jsonl(document: Document) -> Grid:
    keys = list({key: None for record in _objects(document) for key in record})
    return Grid(lambda: (list(map(record.get, keys)) for record in _objects(document)), keys=keys)


def _objects(document: Document) -> Iterator[dict[str, Any]]:
    # Escapes make a line up to six times as long as its text.
    for number, line in enumerate(document.lines(6 * LONGEST_RECORD), 1):
        try:
            record = json.loads(line) if line.strip() else {}
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict | str):
            raise InputError(
                f"{document.name}, line {number}: {line.strip()[:30]!r} is not a JSON object; "
                'write each line like {"text": "..."}'
            )
        yield {"text": record} if isinstance(record, str) else record
