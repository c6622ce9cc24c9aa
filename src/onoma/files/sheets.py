"""Results as rows and columns, before they are a workbook or a CSV file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from onoma.files.table import Table


class Row(NamedTuple):
    cells: Sequence[Any]
    is_doubtful: bool = False


@dataclass(frozen=True)
class Sheet:
    """`rows` follow the header, and can be gone through once."""

    title: str
    header: Sequence[str]
    rows: Iterable[Row]
    hidden: int = 0  # columns at the end
    above: Sequence[Sequence[Any]] = ()  # titles

    def all_cells(self) -> Iterator[Sequence[Any]]:
        yield from (*self.above, self.header)
        yield from (row.cells for row in self.rows)


def beside(table: Table, added: Sheet) -> Sheet:
    """The whole table, with the added sheet, which has a row for each record, to its right."""
    rows = (
        Row([*record.cells, *row.cells], row.is_doubtful)
        for row, record in zip(added.rows, table.records(), strict=True)
    )
    above = list(islice(table.rows(), max(table.first - 1, 0)))
    header = [*(table.headings if table.first else table.header), *added.header]
    return Sheet(table.grid.sheet or added.title, header, rows, added.hidden, above)


def own_headings(
    headings: Sequence[str], taken: Sequence[str], prefix: str = "onoma_"
) -> list[str]:
    """Prefixed, all alike, until none is one of the user's."""
    while not {heading.lower() for heading in taken}.isdisjoint(map(str.lower, headings)):
        headings = [prefix + heading for heading in headings]
    return list(headings)
