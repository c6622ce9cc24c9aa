"""A document as numbered records. Running text is a table of one column."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from onoma.errors import InputError
from onoma.files.documents import Document
from onoma.files.grids import Grid, as_text
from onoma.limits import LONGEST_RECORD
from onoma.progress import numbered


class Record(NamedTuple):
    """A line, a paragraph or a row. `text` is its chosen cells, joined by spaces."""

    source: str
    number: int
    text: str
    cells: Sequence[Any] = ()


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


@dataclass(frozen=True)
class Table:
    """`first` rows stand above the data, and `columns` hold the names or texts."""

    document: Document
    grid: Grid
    first: int
    headings: list[str]  # all empty where there is no header
    columns: Sequence[int] = ()

    @classmethod
    def of_lines(cls, document: Document, lines: Callable[[], Iterable[str]]) -> "Table":
        return cls(document, Grid(lambda: ([line] for line in lines()), keys=[""]), 0, [""], [0])

    @property
    def is_plain_text(self) -> bool:
        return self.grid.keys == [""]

    @cached_property
    def header(self) -> list[str]:
        """With a name for every column."""
        if self.is_plain_text:
            return ["name"]
        return [text or f"column {column_letter(at)}" for at, text in enumerate(self.headings)]

    @cached_property
    def keys(self) -> list[str]:
        """A repeated heading takes its column's letter."""
        return [
            f"{heading} ({column_letter(at)})" if heading in self.header[:at] else heading
            for at, heading in enumerate(self.header)
        ]

    def rows(self) -> Iterator[list[Any]]:
        """Every row, titles and header too, at the table's width."""
        width = len(self.headings)
        return (row[:width] + [None] * (width - len(row)) for row in self.grid.rows())

    def records(self, longest: int = LONGEST_RECORD) -> Iterator[Record]:
        source = self.document.name
        for number, row in islice(enumerate(self.rows(), 1), self.first, None):
            text = " ".join(filter(None, (as_text(row[at]) for at in self.columns)))
            if len(text) > longest:
                is_name = longest < LONGEST_RECORD
                raise InputError(
                    f"{source}, {'line' if self.is_plain_text else 'row'} {number}: "
                    f"{text[:20]!r}... is longer than {longest:,} characters; "
                    + ("give one name a row, or use `onoma find`" if is_name else "break it up")
                )
            yield Record(source, number, text, row)

    def describe(self, column: int) -> str:
        heading = self.headings[column]
        return f"{column_letter(column)} ({heading})" if heading else column_letter(column)

    def notes(self) -> Iterator[str]:
        """Which sheet and columns are used, and which rows are not."""
        if self.is_plain_text:
            return
        sheet = f", sheet {self.grid.sheet}" if self.grid.sheet else ""
        header = f"row {self.first}" if self.first else "the keys" if self.grid.keys else "none"
        columns = " + ".join(map(self.describe, self.columns))
        yield f"{self.document.name}{sheet}: column {columns}; header: {header}"
        empty = (record.number for record in self.records() if not record.text.strip())
        for reason, numbers in ("above the header", range(1, self.first)), ("empty there", empty):
            if rows := numbered("row", numbers):
                yield f"  skipped, {reason}: {rows}"
        if self.grid.other_sheets:
            yield f"  other sheets, not read: {', '.join(self.grid.other_sheets)}"
