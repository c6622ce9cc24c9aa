"""Which columns of a table hold the names, or the texts."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from onoma.errors import InputError
from onoma.files.documents import Document
from onoma.files.grids import TABLE_ENDINGS, read_grid
from onoma.files.header import plain_heading, read_table
from onoma.files.prose import read_prose
from onoma.files.table import Table, column_letter
from onoma.scripts import has_script

_NAME_HEADING = re.compile("(?i)name|latin|english|姓名|ឈ្មោះ")
_OWN_HEADING = re.compile("(onoma_)*name_read")
_LETTERS = re.compile("[A-Za-z]{2}")
_MINOR_SHARE = 5  # a column with under a fifth as many names as the fullest holds only notes
_LEGACY_FONT = (
    ". If it looks Khmer on screen, it is in a legacy font such as Limon, which stores Latin "
    "letters: convert it to Unicode"
)


class _NoNames(InputError):
    pass


@dataclass(frozen=True)
class Choice:
    """The columns `asked` for by heading or letter; or else the only one in Chinese or Khmer, or
    with `latin` in Latin letters. `option` is how the user asks.
    """

    asked: Sequence[str] = ()
    sheet: str | None = None
    latin: bool = False
    option: str = "--column"

    def read(self, document: Document) -> Table:
        if document.is_pipe and (self.asked or document.ending in TABLE_ENDINGS):
            document = document.in_memory()
        if document.ending not in TABLE_ENDINGS and not (self.asked and _is_delimited(document)):
            return Table.of_lines(document, lambda: read_prose(document))
        parts = [part for name in self.asked for part in (name, *name.split(","))]
        table = read_table(document, self.sheet, parts)
        fits = _LETTERS.search if self.latin else has_script
        counts = Counter(
            at
            for record in table.records()
            for at, cell in enumerate(record.cells)
            if isinstance(cell, str) and fits(cell)
        )
        columns = [at for name in self.asked for at in self._named(table, name)]
        columns = columns or self._only(table, counts)
        if not columns and self.sheet is None:  # a cover sheet may come first
            for other in table.grid.other_sheets:
                with suppress(_NoNames):
                    return replace(self, sheet=other).read(document)
        if not any(counts[at] for at in columns):
            described = ", ".join(map(table.describe, columns))
            problem = f"column {described} holds no" if columns else "no column holds"
            raise _NoNames(
                f"{document.name}: {problem} {self._wanted}; check {self.option} and the sheet"
                + _LEGACY_FONT * (not self.latin)
            )
        return replace(table, columns=columns)

    @property
    def _wanted(self) -> str:
        return "Latin letters" if self.latin else "Chinese or Khmer"

    def _named(self, table: Table, name: str) -> list[int]:
        wanted = plain_heading(name)
        found = [at for at, text in enumerate(table.headings) if plain_heading(text) == wanted]
        if len(found) > 1:
            raise InputError(
                f"{table.document.name}: {', '.join(map(table.describe, found))} share that "
                f"heading; give {self.option} a letter"
            )
        if not found and "," in name:
            return [at for part in name.split(",") for at in self._named(table, part)]
        letters = [column_letter(at) for at in range(len(table.headings))]
        if not found and wanted.upper() not in letters:
            known = ", ".join(map(table.describe, range(len(letters))))
            raise InputError(
                f"{table.document.name} has no column {name!r}; give {self.option} one of {known}"
            )
        return found or [letters.index(wanted.upper())]

    def _only(self, table: Table, counts: Counter[int]) -> list[int]:
        columns = sorted(at for at in counts if not _OWN_HEADING.fullmatch(table.headings[at]))
        fullest = max(map(counts.__getitem__, columns), default=0)
        columns = [at for at in columns if _MINOR_SHARE * counts[at] > fullest]
        if self.latin:  # nearly every column of a Latin list has Latin letters
            columns = [at for at in columns if _NAME_HEADING.search(table.headings[at])] or columns
        if len(columns) > 1:
            raise InputError(
                f"{table.document.name}: columns {', '.join(map(table.describe, columns))} hold "
                f"{self._wanted}; choose with {self.option}, as in B or, for a name in two "
                "columns, B,C"
            )
        return columns


def _is_delimited(document: Document) -> bool:
    try:
        is_text = document.ending in ("", ".txt")
        return is_text and any(len(row) > 1 for row in read_grid(document).rows())
    except InputError:
        return False
