"""Saving spellings to a glossary file, which keeps whatever else its owner has put in it."""

import io
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import openpyxl
from filelock import FileLock

from onoma.errors import InputError
from onoma.files.documents import Document
from onoma.files.grids import as_text
from onoma.files.header import read_table
from onoma.files.output import destination, write_csv
from onoma.files.sheets import Sheet
from onoma.files.table import Table
from onoma.files.workbooks import set_value, write_workbook
from onoma.romanizer.glossary import COLUMNS, Entry, Glossary, glossary_columns, read_entries


@dataclass
class Saved:
    added: int = 0
    replaced: int = 0
    conflicts: list[str] = field(default_factory=list)


def save_entries(path: Path, entries: Sequence[Entry], *, replace: bool) -> Saved:
    """Without `replace`, a name that the glossary already spells otherwise is a conflict."""
    if path.suffix.lower() not in (".csv", ".tsv", ".xlsx"):
        raise InputError(f"{path} cannot be written as a glossary; end its name in .csv or .xlsx")
    with FileLock(path.with_name(f".{path.name}.lock")):
        table = read_table(_current(path), asked=["spelling"])
        known = Glossary(read_entries(table), str(path)).entries
        saved, changes, length = Saved(), {}, sum(1 for _ in table.rows())
        by_key = defaultdict(list)
        for entry in entries:
            by_key[entry.key].append(entry)
        for key, (entry, *same) in by_key.items():
            old = known.get(key)
            if any(other.spelling != entry.spelling for other in same):
                listed = ", ".join(
                    f"{other.spelling!r} in row {other.row}" for other in (entry, *same)
                )
                saved.conflicts.append(f"{entry.name} is {listed}; none was saved")
            elif not old:
                saved.added += 1
                changes[length + saved.added] = entry
            elif old.spelling != entry.spelling and replace:
                saved.replaced += 1
                changes[old.row] = entry
            elif old.spelling != entry.spelling:
                saved.conflicts.append(
                    f"{entry.name} is {entry.spelling!r} in row {entry.row}, but the glossary "
                    f"keeps {old.spelling!r}; --replace changes it"
                )
        _write(path, table, changes)
    return saved


def _current(path: Path) -> Document:
    if path.exists() and path.stat().st_size:
        return Document.at(path).in_memory()
    if path.suffix.lower() == ".xlsx":
        buffer = io.BytesIO()
        write_workbook(buffer, [Sheet("Glossary", COLUMNS, [])])
        return Document(str(path), buffer.getvalue())
    return Document(str(path), ",".join(COLUMNS).encode())


def _write(path: Path, table: Table, changes: dict[int, Entry]) -> None:
    places = glossary_columns(table)
    cells: dict[tuple[int, int], str] = {}
    missing = [column for column in COLUMNS if column not in places]
    if missing and not table.first and "kind" in missing:
        raise InputError(f"{path} has no header; put the row name,spelling above its entries")
    for at, column in enumerate(missing, len(table.headings)):
        places[column] = at
        cells |= {(table.first, at): column} if table.first else {}
    for row, entry in changes.items():
        values = entry.name, entry.kind, entry.spelling, "word" if entry.is_word else "name"
        cells |= {
            (row, places[column]): value for column, value in zip(COLUMNS, values, strict=True)
        }

    with destination(path, [], for_excel=True) as stream:
        if table.grid.sheet:
            book: Any = openpyxl.load_workbook(io.BytesIO(table.document.whole()))
            for (row, at), value in cells.items():
                set_value(book[table.grid.sheet].cell(row, at + 1), value, row)
            book.save(stream.buffer)
            return
        width = len(table.headings) + len(missing)
        rows = [[*map(as_text, row), *[""] * width][:width] for row in table.rows()]
        rows += [[""] * width for _ in range(max(changes, default=0) - len(rows))]
        for (row, at), value in cells.items():
            rows[row - 1][at] = value
        write_csv(stream, rows[0], rows[1:], "\t" if path.suffix.lower() == ".tsv" else ",")
