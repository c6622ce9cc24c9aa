"""A user's own spellings: a table of name, kind, spelling and scope."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from onoma.chinese.script import NAME_DOTS, has_han
from onoma.errors import InputError
from onoma.files.documents import Document
from onoma.files.grids import as_text
from onoma.files.header import read_table
from onoma.files.table import Table
from onoma.khmer.normalize import normalize
from onoma.results import KINDS, GlossarySource
from onoma.romanizer.chinese_dictionary import chinese_dictionary
from onoma.scripts import has_script

COLUMNS = ("name", "kind", "spelling", "scope")
# What `onoma romanize` adds to a table. The last three let corrections be taken back in.
ROSTER_COLUMNS = (
    "latin",
    "needs_review",
    "confirmed",
    "alternatives",
    "score",
    "origin",
    "suggested",
    "name_read",
    "kind",
)

_SYNONYMS = {"latin": "spelling", "word": "name", "name or word": "name", "type": "kind"}
_KIND_SYNONYMS = {
    "organisation": "organization",
    "per": "person",
    "loc": "place",
    "org": "organization",
    "any": "",
}
_IGNORED = re.compile(rf"[\s{NAME_DOTS}]")
_NOT_CONFIRMED = ("", "no", "n", "false", "0")


class Entry(NamedTuple):
    name: str
    kind: str  # empty for any
    spelling: str
    is_word: bool = False
    row: int = 0

    @property
    def key(self) -> tuple[str, str, bool]:
        return name_key(self.name), self.kind, self.is_word


def name_key(name: str) -> str:
    """The same for any spacing, width, order of marks, and Traditional or Simplified script."""
    plain = _IGNORED.sub("", unicodedata.normalize("NFKC", normalize(name))).casefold()
    if not has_han(plain):
        return plain
    dictionary = chinese_dictionary()
    return "".join(dictionary.simplify(c) if dictionary.is_traditional(c) else c for c in plain)


class Glossary(Mapping[str, str]):
    """An entry covers a whole name, so that one person's spelling does not respell strangers,
    unless it is marked as a word.
    """

    def __init__(self, entries: Iterable[Entry] = (), source: str = "the glossary") -> None:
        self.entries: dict[tuple[str, str, bool], Entry] = {}
        for entry in entries:
            if (other := self.entries.setdefault(entry.key, entry)).spelling != entry.spelling:
                raise InputError(
                    f"{source}, rows {other.row} and {entry.row}: {entry.name} is both "
                    f"{other.spelling!r} and {entry.spelling!r}; keep one of them"
                )

    # As a mapping, an open glossary can be passed wherever a dict of spellings can.
    def __getitem__(self, name: str) -> str:
        return self.entries[name_key(name), "", False].spelling

    def __iter__(self) -> Iterator[str]:
        return (entry.name for entry in self.entries.values() if not (entry.kind or entry.is_word))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def spelling(self, name: str, kind: str, as_word: bool = False) -> str | None:
        if not self.entries:
            return None
        key = name_key(name)
        found = self.entries.get((key, kind, as_word)) or self.entries.get((key, "", as_word))
        return found.spelling if found else None


def open_glossary(source: GlossarySource) -> Glossary:
    if source is None or isinstance(source, Glossary):
        return Glossary() if source is None else source
    if isinstance(source, Mapping) and all(
        isinstance(text, str) for pair in source.items() for text in pair
    ):
        return Glossary(
            Entry(name, "", spelling, row=row)
            for row, (name, spelling) in enumerate(source.items(), 1)
        )
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"glossary is {source!r:.40}; give a file's path, or a dict from names to spellings"
        )
    return _parse(Document.at(Path(source)).in_memory())


@lru_cache(maxsize=2)
def _parse(document: Document) -> Glossary:
    entries = find_corrections(document)
    if entries is None:
        entries = read_entries(read_table(document, asked=["spelling"]))
    return Glossary(entries, document.name)


def find_corrections(document: Document, sheet: str | None = None) -> list[Entry] | None:
    """The changed or confirmed rows of `onoma romanize`'s output; None for any other table."""
    asked = ["suggested", "onoma_suggested"]
    table = read_table(document, sheet, asked)
    others = (read_table(document, other, asked) for other in table.grid.other_sheets if not sheet)
    return next(
        (found for found in map(_corrections, chain([table], others)) if found is not None), None
    )


def _cells(table: Table, places: Mapping[str, int]) -> Iterable[tuple[int, dict[str, str]]]:
    for _, number, _, row in table.records():
        # Writing a CSV file puts an apostrophe before what a spreadsheet would take for a formula.
        texts = {
            key: re.sub(r"^'(?=\s*[=+@-])", "", as_text(row[at])) for key, at in places.items()
        }
        yield number, {key: " ".join(text.split()) for key, text in texts.items()}


def glossary_columns(table: Table) -> dict[str, int]:
    if not any(table.headings):
        has_kind = len(table.headings) > 2
        return dict(
            zip(
                COLUMNS if has_kind else ("name", "spelling"),
                range(len(table.headings)),
                strict=False,
            )
        )
    headings = [_SYNONYMS.get(heading.lower(), heading.lower()) for heading in table.headings]
    return {column: headings.index(column) for column in COLUMNS if column in headings}


def read_entries(table: Table) -> list[Entry]:
    places, source = glossary_columns(table), table.document.name
    if table.headings and not {"name", "spelling"} <= places.keys():
        raise InputError(f"{source} is not a glossary; give it the columns {', '.join(COLUMNS)}")
    entries = []
    for row, cells in _cells(table, places):
        if not any(cells.values()):
            continue
        kind, scope = cells.get("kind", "").lower(), cells.get("scope", "").lower()
        kind = _KIND_SYNONYMS.get(kind, kind)
        for is_wrong, remedy in (
            (
                not has_script(cells["name"]),
                f"the name {cells['name']!r} is not in Chinese or Unicode Khmer; correct it",
            ),
            (
                not cells["spelling"] or has_script(cells["spelling"]),
                f"{cells['name']} has no Latin spelling; add one",
            ),
            (
                kind not in ("", *KINDS),
                f"the kind is {kind!r}; use {', '.join(KINDS)}, or nothing for all",
            ),
            (scope not in ("", "name", "word"), f"the scope is {scope!r}; use name or word"),
        ):
            if is_wrong:
                raise InputError(f"{source}, row {row}: {remedy}")
        entries.append(Entry(cells["name"], kind, cells["spelling"], scope == "word", row))
    return entries


def _corrections(table: Table) -> list[Entry] | None:
    headings = [re.sub("^(onoma_)+", "", heading.lower()) for heading in table.headings]
    if not any(headings) and len(headings) > len(ROSTER_COLUMNS):  # a roster that had no header
        headings[-len(ROSTER_COLUMNS) :] = ROSTER_COLUMNS
    places = {heading: at for at, heading in enumerate(headings) if heading in ROSTER_COLUMNS}
    if not {"latin", "suggested", "name_read", "kind"} <= places.keys():
        return None
    return [
        Entry(cells["name_read"], cells["kind"], cells["latin"], row=row)
        for row, cells in _cells(table, places)
        if has_script(cells["name_read"]) and cells["latin"] and cells["kind"] in KINDS
        if cells["latin"] != cells["suggested"]
        or cells.get("confirmed", "").lower() not in _NOT_CONFIRMED
    ]
