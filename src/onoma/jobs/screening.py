"""A roster against a Latin list. People read "none" as "cleared", so each row says more."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any, NamedTuple

from onoma.files.sheets import Row, Sheet, own_headings
from onoma.files.table import Record, Table
from onoma.limits import LONGEST_NAME
from onoma.matching.matcher import Matcher
from onoma.progress import numbered
from onoma.results import GlossarySource, Kind, Match

VERDICTS = "match", "possible", "none", "not checked"


class Screened(NamedTuple):
    record: Record
    verdict: str
    reason: str
    matches: list[Match]


class Screening:
    def __init__(self, left: Table, right: Table, kind: Kind, glossary: GlossarySource) -> None:
        self._left, self._right = left, right
        self.roster, self._listed = (list(side.records(LONGEST_NAME)) for side in (left, right))
        self._matcher = Matcher([record.text for record in self._listed], kind, glossary)

    def notes(self) -> Iterator[str]:
        yield from (*self._left.notes(), *self._right.notes())
        if rows := numbered("row", (self._listed[at].number for at in self._matcher.unread)):
            name = self._right.document.name
            yield f"{name}: not searched, with no Latin, Khmer or Chinese letters: {rows}"

    def results(self, threshold: float | None = None) -> Iterator[Screened]:
        """With every plausible candidate, however many there are."""
        names = [record.text for record in self.roster]
        outcomes = self._matcher.match(names, top=None, threshold=threshold)
        for record, (matches, reason) in zip(self.roster, outcomes, strict=True):
            verdict = matches[0].verdict if matches else "not checked" if reason else "none"
            yield Screened(record, verdict, reason, matches)

    def as_object(self, result: Screened) -> dict[str, Any]:
        def place(table: Table, record: Record) -> dict[str, Any]:
            row = dict(zip(table.keys, record.cells, strict=True))
            return {"record": record.number, "row": row}

        return {
            "name": result.record.text,
            "verdict": result.verdict,
            "reason": result.reason,
            "matches": [
                asdict(match) | place(self._right, self._listed[match.index])
                for match in result.matches
            ],
            **place(self._left, result.record),
        }

    def sheet(self, results: Iterable[Screened]) -> Sheet:
        """A row for each candidate, or one for a name that has none, with both sides' columns."""
        header = self._left.header
        header = [*header, *own_headings(["row", "verdict", "reason", "score", "list_row"], header)]
        header += own_headings(self._right.header, header, "list_")
        return Sheet("Matches", header, (row for result in results for row in self._rows(result)))

    def _rows(self, result: Screened) -> Iterator[Row]:
        start = [*result.record.cells, result.record.number]
        for match in result.matches:
            listed = self._listed[match.index]
            cells = [match.verdict, result.reason, match.score, listed.number, *listed.cells]
            yield Row([*start, *cells], match.verdict != "match")
        if not result.matches:
            blanks = [None] * (2 + len(self._right.header))
            yield Row([*start, result.verdict, result.reason, *blanks], result.verdict != "none")
