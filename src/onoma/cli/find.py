"""`onoma find`"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from onoma.cli.common import (
    REVIEW_MARK,
    Columns,
    Encoding,
    EngineName,
    EngineOption,
    Format,
    GlossaryOption,
    Jobs,
    Model,
    Out,
    SheetOption,
    complain,
    format_option,
    needs_extra,
)
from onoma.errors import InputError

if TYPE_CHECKING:
    from onoma.files.columns import Choice
    from onoma.jobs.mentions import Found
    from onoma.jobs.sources import Sources
    from onoma.jobs.work import Finding

_FORMATS = ["table", "jsonl", "csv", "xlsx", "html"]


def find(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE|FOLDER|-]...",
            help="Text, Word, HTML or tables. By default, standard input.",
        ),
    ] = None,
    text: Annotated[str | None, typer.Option(help="Search this text.")] = None,
    column: Columns = None,
    sheet: SheetOption = None,
    encoding: Encoding = None,
    glossary: GlossaryOption = None,
    model: Model = None,
    out: Out = None,
    output_format: Annotated[Format | None, format_option([*_FORMATS, "parquet"])] = None,
    no_latin: Annotated[bool, typer.Option("--no-latin", help="Do not spell the names.")] = False,
    jobs: Jobs = None,
    engine: EngineOption = EngineName.local,
) -> None:
    """Find people, places and organisations, and spell them.

    \b
    onoma find --text "记者王小明昨天从上海抵达深圳。"
    onoma find articles/ -o names.xlsx
    onoma find archive/ --engine ray -o shards --format parquet
    """
    from onoma.cli.running import open_sources, results_of, write_sheet
    from onoma.files.columns import Choice
    from onoma.files.documents import STANDARD_INPUT, expand
    from onoma.files.html import write_page
    from onoma.files.output import choose_format, destination, write_jsonl, write_table
    from onoma.files.table import Record
    from onoma.jobs.mentions import names_object, names_sheet, write_names_workbook
    from onoma.jobs.work import Finding, open_finder
    from onoma.limits import LONGEST_RECORD
    from onoma.romanizer.glossary import open_glossary

    if not paths and text is None:
        if sys.stdin.isatty():
            raise InputError("there is no text to search; name a file or a folder, or give --text")
        paths = [STANDARD_INPUT]
    files, choice = list(expand(paths or [])), Choice(column or (), sheet)
    sources = open_sources(files, choice, encoding, LONGEST_RECORD)
    work = Finding(model and model.resolve(), not no_latin, open_glossary(glossary))
    is_parquet = output_format == Format.parquet or bool(out and out.suffix.lower() == ".parquet")
    is_folder = out and (out.is_dir() or not out.suffix) and output_format in (None, Format.jsonl)
    if is_parquet or (is_folder and engine == EngineName.ray):
        if not out or engine != EngineName.ray or text is not None:
            raise InputError("shards are written from files, with --engine ray and -o FOLDER")
        _write_shards(work, sources, choice, out, "parquet" if is_parquet else "jsonl", jobs)
        raise typer.Exit(0 if sources.all_read else 1)

    chosen = choose_format(output_format, out, _FORMATS)
    given = [] if text is None else [Record("--text", 1, text)]
    table = None if given else sources.only_table
    with (
        destination(out, [*files, *filter(None, [glossary])], for_excel=chosen == "csv") as stream,
        results_of(work, given, sources, engine, jobs, stream) as found,
    ):
        if chosen == "jsonl":
            write_jsonl(stream, (names_object(*result) for result in found))
        elif chosen == "csv":
            write_sheet(stream, names_sheet(found, table))
        elif chosen == "xlsx":
            write_names_workbook(stream.buffer, found, table)
        elif chosen == "html":
            write_page(stream, open_finder(work.model).labels, found)
        else:
            write_table(stream, _lines(found, with_places=bool(files)))
    if not sources.all_read:
        raise typer.Exit(1)


def _lines(found: Iterable["Found"], with_places: bool) -> Iterator[list[str]]:
    for record, names in found:
        place = f"{record.source}:{record.number}" * with_places
        for name in names:
            yield [place, name.text, name.label, name.latin or "", REVIEW_MARK * name.needs_review]


def _write_shards(
    work: "Finding", sources: "Sources", choice: "Choice", out: Path, ending: str, jobs: int | None
) -> None:
    from onoma.progress import bar, say

    with needs_extra("ray"):
        from onoma.jobs.cluster import connected
        from onoma.jobs.shards import Archive

    work([])  # a faulty model is named before any worker starts
    with connected(jobs), bar("working", sources.size) as advance:
        for shard in Archive(work, choice, ending).write(sources.documents, out):
            advance(shard.size)
            for note in shard.notes:
                say(note)
            for fault in shard.faults:
                complain(fault)
                sources.all_read = False
