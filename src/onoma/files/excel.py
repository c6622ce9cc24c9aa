"""What any sheet that Onoma writes for Excel has to respect, and how it looks."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from rich.cells import cell_len

from onoma.errors import InputError
from onoma.files.grids import as_text
from onoma.files.sheets import Row, Sheet

MOST_ROWS, MOST_COLUMNS, LONGEST_CELL = 1_048_576, 16_384, 32_767
DOUBTFUL_COLOUR = "FFFFF2CC"

_NARROWEST, _WIDEST = 9, 50
_WIDTH_SAMPLE = 300  # rows
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_REMEDY = "write a .csv or .jsonl file"


def laid_out(sheet: Sheet, first_row: int) -> tuple[list[int], Iterator[tuple[int, Row]]]:
    """The widths of the columns, and the rows with their numbers."""
    remaining = iter(sheet.rows)
    sample = list(islice(remaining, _WIDTH_SAMPLE))
    widths = [_NARROWEST] * len(sheet.header)
    for cells in sheet.header, *(row.cells for row in sample):
        for at, cell in enumerate(cells[: len(widths)]):
            widths[at] = max(widths[at], min(cell_len(as_text(cell)[:_WIDEST]) + 3, _WIDEST))
    return widths, enumerate(chain(sample, remaining), first_row)


def check_place(row: int, column: int) -> None:
    if row > MOST_ROWS or column > MOST_COLUMNS:
        raise InputError(f"the result has more rows or columns than Excel holds; {_REMEDY}")


def cell_text(value: Any, row: int) -> str:
    text = as_text(value)
    if len(text) > LONGEST_CELL:
        raise InputError(
            f"row {row} has a cell of {len(text):,} characters, and Excel holds "
            f"{LONGEST_CELL:,}; {_REMEDY}"
        )
    return _NOT_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
