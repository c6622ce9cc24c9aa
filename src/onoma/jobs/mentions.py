"""The names found in some documents: as objects, as rows, and as a workbook with a summary."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from typing import IO, Any

from onoma.files.excel import LONGEST_CELL
from onoma.files.sheets import Row, Sheet, own_headings
from onoma.files.table import Record, Table
from onoma.results import Name
from onoma.romanizer.glossary import name_key

Found = tuple[Record, list[Name]]

_FIELDS = [entry.name for entry in fields(Name)]
_CONTEXT = 25  # characters on each side
_MENTIONS = "name label latin needs_review source record start end score context".split()
_SUMMARY = "name label latin needs_review count variants documents sources".split()


def names_object(record: Record, names: Iterable[Name]) -> dict[str, Any]:
    found = [{key: getattr(name, key) for key in _FIELDS} for name in names]
    return {"source": record.source, "record": record.number, "names": found}


def names_sheet(found: Iterable[Found], table: Table | None) -> Sheet:
    """A row for each name. A table's rows come back with theirs, also those that have none."""
    theirs, nameless = (table.header, [[None] * len(_FIELDS)]) if table else ([], [])
    rows = (
        Row([*(record.cells if table else []), record.source, record.number, *cells])
        for record, names in found
        for cells in [[getattr(name, key) for key in _FIELDS] for name in names] or nameless
    )
    return Sheet("Names", [*theirs, *own_headings(["source", "record", *_FIELDS], theirs)], rows)


@dataclass
class _Group:
    """The mentions of one normalised name, not of one Latin: 王伟 and 王薇 are both Wang Wei."""

    variants: Counter[str] = field(default_factory=Counter)
    latin: dict[str, str | None] = field(default_factory=dict)  # by variant
    sources: dict[str, None] = field(default_factory=dict)
    needs_review: bool = False


def write_names_workbook(stream: IO[bytes], found: Iterable[Found], table: Table | None) -> None:
    """With `table`, which all the records are from, it comes back too, with its names beside it."""
    from onoma.files.workbooks import write_workbook

    groups: dict[tuple[str, str], _Group] = defaultdict(_Group)
    beside: list[Row] = []

    def mentions() -> Iterator[Row]:
        for record, names in found:
            if table:
                distinct = {name.text: name.latin or "" for name in names}
                beside.append(Row(["; ".join(distinct), "; ".join(distinct.values())]))
            for name in names:
                group = groups[name_key(name.text), name.label]
                group.variants[name.text] += 1
                group.latin[name.text], group.sources[record.source] = name.latin, None
                group.needs_review |= name.needs_review
                yield _mention(record, name)

    sheets = [
        Sheet("Summary", _SUMMARY, _summary(groups)),
        Sheet("Mentions", _MENTIONS, mentions()),
    ]
    if table:
        sheets.insert(0, Sheet("Table", own_headings(["names", "latin"], table.headings), beside))
    write_workbook(stream, sheets, table)


def _mention(record: Record, name: Name) -> Row:
    context = record.text[max(0, name.start - _CONTEXT) : name.end + _CONTEXT]
    what = name.text, name.label, name.latin, "yes" * name.needs_review
    where = record.source, record.number, name.start, name.end
    return Row([*what, *where, name.score, context], name.needs_review)


def _summary(groups: dict[tuple[str, str], _Group]) -> Iterator[Row]:
    for (_, label), group in sorted(groups.items(), key=lambda item: -item[1].variants.total()):
        commonest, *others = (text for text, _ in group.variants.most_common())
        listed = "; ".join(group.sources)
        # A list too long for a cell goes on in the cells to its right.
        spilt = [listed[at : at + LONGEST_CELL] for at in range(0, len(listed), LONGEST_CELL)]
        what = commonest, label, group.latin[commonest], "yes" * group.needs_review
        counts = group.variants.total(), "; ".join(others), len(group.sources)
        yield Row([*what, *counts, *spilt], group.needs_review)
