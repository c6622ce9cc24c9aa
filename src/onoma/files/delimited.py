"""Delimited text, with any of the usual separators."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from onoma.errors import InputError
from onoma.limits import LONGEST_RECORD

_SEPARATORS = "\t;,|"
_SAMPLE = 200  # lines
_QUOTED = re.compile(r'"[^"]*"')
_DECLARED = re.compile(r"sep=(.)[\r\n]")  # Excel's way to name the separator


def _guess_separator(text: str) -> str:
    """The one that most of the first rows hold. If half have none, there is one column."""
    rows = [row for row in _QUOTED.sub("_", text).splitlines() if row.strip()]
    counts = {mark: sum(mark in row for row in rows) for mark in _SEPARATORS}
    best = max(counts, key=counts.__getitem__)
    return best if 2 * counts[best] >= len(rows) else "\t"


def read_rows(lines: Iterable[str], source: str) -> Iterator[list[str]]:
    """Every row, the empty ones too, with its cells as they are written."""
    remaining = iter(lines)
    first = list(islice(remaining, _SAMPLE))
    declared = _DECLARED.match(first[0]) if first else None
    separator = declared[1] if declared else _guess_separator("".join(first))
    csv.field_size_limit(max(LONGEST_RECORD, csv.field_size_limit()))
    # Without `strict`, one stray quotation mark would swallow all the rows after it.
    rows = csv.reader(chain(first[bool(declared) :], remaining), delimiter=separator, strict=True)
    done = 0
    try:
        for row in rows:
            yield row
            done += 1
    except csv.Error:
        raise InputError(
            f"{source}, row {done + 1}: a quotation mark is not closed at the end of its cell, or "
            f"the cell is longer than {LONGEST_RECORD:,} characters; correct that row"
        ) from None
