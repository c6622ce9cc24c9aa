"""Results as aligned tables, JSON Lines or CSV, on standard output or in a file."""

import csv
import json
import re
import sys
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

from rich.cells import cell_len

from onoma.errors import InputError
from onoma.files.grids import as_text

_EXTENSIONS = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".txt": "table",
    ".xlsx": "xlsx",
    ".html": "html",
}
_TABLE_BLOCK = 2000  # rows that share their column widths
_FORMULA = re.compile(r"(?![+-]?[\d.,]*$)(\s*[=+\-@＝＋－＠]|[\t\r])")  # a plain number is none
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e]")
_LINE_SEPARATORS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def choose_format(asked: str | None, out: Path | None, offered: Sequence[str]) -> str:
    chosen = asked or (
        _EXTENSIONS.get(out.suffix.lower()) if out else "table" if sys.stdout.isatty() else "jsonl"
    )
    if chosen not in offered:
        endings = ", ".join(ending for ending, name in _EXTENSIONS.items() if name in offered)
        raise InputError(
            f"{asked or out} is not a format of this command; write to a file that ends in "
            f"{endings}, or give --format"
        )
    if chosen == "xlsx" and not out:
        raise InputError("a workbook needs a file; add -o names.xlsx")
    return str(chosen)


@contextmanager
def destination(out: Path | None, inputs: Iterable[Path], for_excel: bool) -> Iterator[TextIO]:
    """Standard output, or a file that appears only once it is whole."""
    if out is None:
        yield sys.stdout
        return
    if out.exists() and any(path.exists() and out.samefile(path) for path in inputs):
        raise InputError(f"{out} is also an input; write to another file")
    if out.is_dir() or not out.resolve().parent.is_dir():
        raise InputError(f"{out} cannot be written; name a file in a folder that exists")
    # Excel reads a CSV file as UTF-8 only if it has a byte-order mark.
    encoding = "utf-8-sig" if for_excel else "utf-8"
    is_device = out.exists() and not out.is_file()
    partial = out if is_device else out.resolve().with_name(f".{out.name}.{uuid.uuid4().hex}")
    try:
        with partial.open("w", encoding=encoding, errors="backslashreplace", newline="") as stream:
            yield stream
        if not is_device:
            partial.replace(out.resolve())
    finally:
        if not is_device:
            partial.unlink(missing_ok=True)


def write_jsonl(stream: TextIO, objects: Iterable[Mapping[str, Any]]) -> None:
    for entry in objects:
        stream.write(
            json.dumps(entry, ensure_ascii=False, default=as_text).translate(_LINE_SEPARATORS)
            + "\n"
        )


def write_csv(
    stream: TextIO,
    header: Sequence[str],
    rows: Iterable[Sequence[Any]],
    separator: str = ",",
) -> None:
    """An apostrophe goes before text that a spreadsheet would run as a formula."""
    writer = csv.writer(stream, delimiter=separator)
    for row in chain([header], rows):
        cells = (cell if isinstance(cell, int | float) else as_text(cell) for cell in row)
        writer.writerow(f"'{c}" if isinstance(c, str) and _FORMULA.match(c) else c for c in cells)


def write_table(stream: TextIO, rows: Iterable[Sequence[str]]) -> None:
    """Columns line up on a terminal, where a Chinese character is two cells wide."""
    remaining = iter(rows)
    while block := list(islice(remaining, _TABLE_BLOCK)):
        cells = [
            [_UNPRINTABLE.sub(lambda c: ascii(c[0])[1:-1], cell) for cell in row] for row in block
        ]
        widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
        for row in cells:
            padded = (c + " " * (w - cell_len(c)) for c, w in zip(row, widths, strict=True) if w)
            stream.write("  ".join(padded).rstrip() + "\n")
