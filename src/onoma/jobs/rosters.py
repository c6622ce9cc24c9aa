"""A roster of names, with their Latin spellings beside it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from onoma.files.sheets import Row, Sheet, own_headings
from onoma.files.table import Record, Table
from onoma.results import Romanization
from onoma.romanizer.glossary import ROSTER_COLUMNS

Spelled = tuple[Record, Romanization]

_HIDDEN_COLUMNS = 3
_PLACE = ["source", "record"]


def spelling_object(record: Record, result: Romanization, table: Table | None) -> dict[str, Any]:
    """`table` is the whole input, if that is one file."""
    entry: dict[str, Any] = {
        "name": record.text,
        "latin": result.latin,
        "score": result.score,
        "alternatives": [{"latin": s.latin, "score": s.score} for s in result.alternatives],
        "pieces": result.pieces,
        "origin": result.origin,
        "needs_review": result.needs_review,
    }
    if not table:
        return entry | {"source": record.source, "record": record.number}
    if table.is_plain_text:
        return entry
    row = dict(zip(table.keys, record.cells, strict=True))
    return entry | {"record": record.number, "row": row}


def roster_sheet(
    spelled: Iterable[Spelled],
    table: Table | None,
    kind: str,
    chosen: Mapping[int, str] | None = None,
) -> tuple[Sheet, Table | None]:
    """A sheet, and the table that it goes beside, if it does not hold the names itself.

    `chosen` holds the spellings that a person has confirmed, by row number.
    """
    # Lines may come from a pipe, which cannot be read again; several files have no one layout.
    own = ["name"] if table and table.is_plain_text else [] if table else [*_PLACE, "name"]

    def rows() -> Iterator[Row]:
        for record, result in spelled:
            name = record.text
            start = [record.source, record.number, name][3 - len(own) :]
            if not name.strip():
                yield Row([*start, *[None] * len(ROSTER_COLUMNS)])
                continue
            confirmed = (chosen or {}).get(record.number)
            needs_review = result.needs_review and not confirmed
            others = "; ".join(spelling.latin for spelling in result.alternatives[1:])
            shown = confirmed or result.latin, "yes" * needs_review, "yes" * bool(confirmed), others
            basis = round(result.score, 3), result.origin, result.latin, name, kind
            yield Row([*start, *shown, *basis], needs_review)

    header = [*own, *own_headings(ROSTER_COLUMNS, table.headings if table else [])]
    return Sheet("Names", header, rows(), _HIDDEN_COLUMNS), None if own else table
