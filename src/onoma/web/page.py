"""The routes that only the page uses. Files come with each request, and none is kept."""

import base64
import io
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any, TypeVar

from fastapi import APIRouter
from fastapi.responses import StreamingResponse
from pydantic import Base64Bytes, BaseModel, Field

from onoma.errors import OnomaError
from onoma.files.columns import Choice
from onoma.files.documents import Document
from onoma.files.table import Record, Table
from onoma.files.workbooks import write_workbook
from onoma.jobs.engines import Processes, run
from onoma.jobs.mentions import write_names_workbook
from onoma.jobs.rosters import Spelled, roster_sheet
from onoma.jobs.screening import Screening
from onoma.jobs.work import Finding, Romanizing
from onoma.limits import LONGEST_NAME
from onoma.results import Kind, Style
from onoma.romanizer.glossary import open_glossary

Messages = Iterator[dict[str, Any]]
ResultT = TypeVar("ResultT", bound=tuple[Any, ...])

_ROWS_A_MESSAGE = 200
_SPELLINGS = 5
_HERE = Processes(1)


class _File(BaseModel):
    name: str
    content: Base64Bytes
    column: str = ""
    sheet: str = ""

    def table(self, latin: bool = False) -> Table:
        asked = [self.column] if self.column.strip() else []
        choice = Choice(asked, self.sheet or None, latin, "the Column box")
        return choice.read(Document(self.name, self.content))


class _Job(BaseModel):
    files: list[_File] = Field(min_length=1)
    kind: Kind = "person"
    style: Style = "plain"
    chosen: dict[int, str] = {}
    workbook: bool = False  # answer with the workbook, and not with the rows


class _MatchJob(_Job):
    listed: _File


def _streamed(messages: Messages) -> StreamingResponse:
    """As JSON Lines, so that the page can show progress."""

    def line(message: dict[str, Any]) -> str:
        return json.dumps(message, default=asdict) + "\n"

    def lines() -> Iterator[str]:
        try:
            yield from map(line, messages)
        except OnomaError as error:
            yield line({"error": str(error)})

    return StreamingResponse(lines(), media_type="application/x-ndjson")


def _reported(
    job: _Job,
    results: Iterable[ResultT],
    total: int,
    write: Callable[[IO[bytes], list[ResultT]], None],
) -> Messages:
    """Each result starts with its record."""
    if not total:
        yield {"error": "there is nothing to work on; give a file that has text"}
        return
    kept: list[ResultT] = []
    for done, result in enumerate(results, 1):
        kept.append(result)
        if done % _ROWS_A_MESSAGE == 0 or done == total:
            rows = [] if job.workbook else [(record[:3], *rest) for record, *rest in kept]
            yield {"done": done, "total": total, "rows": rows}
            kept = kept if job.workbook else []
    if job.workbook:
        buffer = io.BytesIO()
        write(buffer, kept)
        yield {"workbook": base64.b64encode(buffer.getvalue()).decode()}


def _find(job: _Job, glossary: Path | None) -> Messages:
    records: list[Record] = []
    only = None
    for file in job.files:
        try:
            table = file.table()
            records += list(table.records())
            only = table if len(job.files) == 1 and not table.is_plain_text else None
            yield {"notes": list(table.notes())}
        except OnomaError as error:
            if len(job.files) == 1:
                raise
            yield {"error": str(error)}
    found = run(Finding(None, True, open_glossary(glossary)), records, _HERE)
    yield from _reported(
        job, found, len(records), lambda stream, all_: write_names_workbook(stream, all_, only)
    )


def _romanize(job: _Job, glossary: Path | None) -> Messages:
    table = job.files[0].table()
    records = list(table.records(LONGEST_NAME))
    yield {"notes": list(table.notes())}

    def write(stream: IO[bytes], spelled: list[Spelled]) -> None:
        added, beside = roster_sheet(spelled, table, job.kind, job.chosen)
        write_workbook(stream, [added], beside)

    work = Romanizing(None, job.kind, job.style, _SPELLINGS, open_glossary(glossary))
    yield from _reported(job, run(work, records, _HERE), len(records), write)


def _match(job: _MatchJob, glossary: Path | None) -> Messages:
    screening = Screening(job.files[0].table(), job.listed.table(latin=True), job.kind, glossary)
    yield {"notes": list(screening.notes())}
    yield from _reported(
        job,
        screening.results(),
        len(screening.roster),
        lambda stream, results: write_workbook(stream, [screening.sheet(results)]),
    )


def page_routes(glossary: Callable[[], Path | None]) -> APIRouter:
    router = APIRouter(prefix="/api/page", include_in_schema=False)

    @router.post("/find")
    def find(job: _Job) -> StreamingResponse:
        return _streamed(_find(job, glossary()))

    @router.post("/romanize")
    def romanize(job: _Job) -> StreamingResponse:
        return _streamed(_romanize(job, glossary()))

    @router.post("/match")
    def match(job: _MatchJob) -> StreamingResponse:
        return _streamed(_match(job, glossary()))

    return router
