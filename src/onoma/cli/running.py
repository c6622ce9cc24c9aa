"""How `find` and `romanize` go through their input."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TextIO, TypeVar

from onoma.cli.common import EngineName, complain, needs_extra
from onoma.files.columns import Choice
from onoma.files.documents import Document
from onoma.files.output import write_csv
from onoma.files.sheets import Sheet
from onoma.files.table import Record
from onoma.jobs.engines import Engine, Processes, run
from onoma.jobs.sources import Sources
from onoma.jobs.work import Work
from onoma.progress import bar, say

ResultT = TypeVar("ResultT")


def open_sources(
    files: Sequence[Path], choice: Choice, encoding: str | None, longest: int
) -> Sources:
    return Sources([Document.at(path, encoding) for path in files], choice, longest, say, complain)


@contextmanager
def results_of(
    work: Work[ResultT],
    given: Sequence[Record],
    sources: Sources,
    engine_name: EngineName,
    jobs: int | None,
    stream: TextIO,
) -> Iterator[Iterator[tuple[Record, ResultT]]]:
    """For the records `given` as arguments, and then for the files."""
    work([])  # a faulty option or model is named before any worker starts
    with ExitStack() as stack:
        engine: Engine = Processes(jobs)
        if engine_name == EngineName.ray:
            with needs_extra("ray"):
                from onoma.jobs.cluster import connected, on_ray
            stack.enter_context(connected(jobs))
            engine = on_ray
        advance = stack.enter_context(bar("working", sources.size, beside=stream))

        def results() -> Generator[tuple[Record, ResultT], None, None]:
            yield from run(work, given, engine)
            for result in run(work, sources.records(), engine):
                yield result
                advance(sources.next_share())

        yield stack.enter_context(closing(results()))


def write_sheet(stream: TextIO, sheet: Sheet) -> None:
    rows = sheet.all_cells()
    write_csv(stream, next(rows), rows)
