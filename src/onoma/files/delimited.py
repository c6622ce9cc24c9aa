"""Delimited text, with any of the usual separators."""

import csv
import io
from collections.abc import Iterator

from onoma.errors import InputError

_SEPARATORS = "\t;,|"
_SAMPLE_LINES = 200


def guess_separator(text: str) -> str:
    """The separator that most of the first lines hold."""
    sample = text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    return max(_SEPARATORS, key=lambda mark: sum(mark in line for line in sample))


def read_rows(text: str, source: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, each with the number of its first line."""
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=guess_separator(text), skipinitialspace=True
    )
    number = 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                if reader.line_num - number > 2:
                    raise csv.Error("a quotation mark is not closed")
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{source}, line {number}: {error}; correct that row") from None
