"""`onoma romanize`"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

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
    KindOption,
    Model,
    Out,
    SheetOption,
    format_option,
)
from onoma.errors import InputError
from onoma.results import Kind, Style

if TYPE_CHECKING:
    from onoma.jobs.rosters import Spelled

_FORMATS = ["table", "jsonl", "csv", "xlsx"]


def romanize(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME]...", help="Quote a name that has spaces. By default, standard input."
        ),
    ] = None,
    source: Annotated[
        Path | None,
        typer.Option(
            "--input",
            "-i",
            metavar="FILE",
            help="A table, or text with a name a line, or a folder of those.",
        ),
    ] = None,
    column: Columns = None,
    sheet: SheetOption = None,
    encoding: Encoding = None,
    kind: KindOption = "person",
    style: Annotated[
        str,
        typer.Option("--style", metavar="STYLE", help="plain, passport or, for Chinese, tones."),
    ] = "plain",
    top: Annotated[
        int | None, typer.Option(help="Spellings for each name: 1 in a table, 5 otherwise.")
    ] = None,
    glossary: GlossaryOption = None,
    model: Model = None,
    out: Out = None,
    output_format: Annotated[Format | None, format_option(_FORMATS)] = None,
    jobs: Jobs = None,
    engine: EngineOption = EngineName.local,
) -> None:
    """Write Chinese and Khmer names in Latin letters.

    \b
    onoma romanize "សុខ ដារា"
    onoma romanize --input roster.xlsx --glossary ours.csv -o spelled.xlsx
    """
    from onoma.cli.running import open_sources, results_of, write_sheet
    from onoma.files.columns import Choice
    from onoma.files.documents import STANDARD_INPUT, Document, expand
    from onoma.files.output import choose_format, destination, write_jsonl, write_table
    from onoma.files.sheets import beside
    from onoma.files.table import Table
    from onoma.jobs.rosters import roster_sheet, spelling_object
    from onoma.jobs.work import Romanizing
    from onoma.limits import LONGEST_NAME
    from onoma.romanizer.glossary import open_glossary

    if names == ["-"] or not (names or source or sys.stdin.isatty()):
        names, source = [], STANDARD_INPUT
    if bool(names) == bool(source):
        raise InputError("give names, or a file of them with --input, but not both")
    chosen = choose_format(output_format, out, _FORMATS)
    files = list(expand([source] if source else []))
    sources = open_sources(files, Choice(column or (), sheet), encoding, LONGEST_NAME)
    table = Table.of_lines(Document("the arguments"), names.__iter__) if names else sources.only
    given = list(table.records(LONGEST_NAME)) if names and table else []
    work = Romanizing(
        model and model.resolve(),
        cast(Kind, kind.lower()),
        cast(Style, style.lower()),
        (1 if chosen == "table" else 5) if top is None else top,
        open_glossary(glossary),
    )
    with (
        destination(out, [*files, *filter(None, [glossary])], for_excel=chosen == "csv") as stream,
        results_of(work, given, sources, engine, jobs, stream) as spelled,
    ):
        if chosen == "jsonl":
            write_jsonl(stream, (spelling_object(*result, table) for result in spelled))
        elif chosen == "table":
            write_table(stream, _lines(spelled, len(given) != 1, work.top > 1))
        elif chosen == "csv":
            added, table = roster_sheet(spelled, table, work.kind)
            write_sheet(stream, beside(table, added) if table else added)
        else:
            from onoma.files.workbooks import write_workbook

            added, table = roster_sheet(spelled, table, work.kind)
            write_workbook(stream.buffer, [added], table)
    if not sources.all_read:
        raise typer.Exit(1)


def _lines(
    spelled: Iterable["Spelled"], with_names: bool, with_scores: bool
) -> Iterator[list[str]]:
    for record, result in spelled:
        for rank, spelling in enumerate(result.alternatives):
            yield [
                record.text * (with_names and not rank),
                spelling.latin,
                f"{spelling.score:.2f}" * with_scores,
                REVIEW_MARK * (result.needs_review and not rank and bool(record.text.strip())),
            ]
