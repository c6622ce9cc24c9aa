"""`onoma romanize`"""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, TextIO, cast

import typer

from onoma.cli.common import REVIEW_MARK, FormatOption, KindOption, Model, Out
from onoma.errors import InputError
from onoma.results import Kind, Romanization, Style

_CSV_HEADER = ["name", "latin", "score", "alternatives", "origin", "needs_review"]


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
            help="A text file with a name a line, or a folder of them.",
        ),
    ] = None,
    kind: KindOption = "person",
    style: Annotated[
        str,
        typer.Option("--style", metavar="STYLE", help="plain, passport or, for Chinese, tones."),
    ] = "plain",
    top: Annotated[
        int | None, typer.Option(help="Spellings for each name: 1 in a table, 5 otherwise.")
    ] = None,
    model: Model = None,
    out: Out = None,
    output_format: FormatOption = None,
) -> None:
    """Write Chinese and Khmer names in Latin letters.

    \b
    onoma romanize "សុខ ដារា"
    onoma romanize --input places.txt --kind place -o places.csv
    """
    from onoma.files.documents import STANDARD_INPUT, expand, read_records
    from onoma.files.output import choose_format, destination
    from onoma.romanizer.model import LONGEST_NAME, BundledRomanizer, KhmerRomanizer
    from onoma.store import ModelFolder

    if names == ["-"] or not (names or source or sys.stdin.isatty()):
        names, source = [], STANDARD_INPUT
    if not (names or source):
        raise InputError("there is no name to spell; give one, or a file of them with --input")
    names, files = list(names or []), list(expand([source] if source else []))
    for path in files:
        lines = read_records(path)
        for number, line in enumerate(lines, 1):
            if len(line) > LONGEST_NAME:
                raise InputError(
                    f"{path}, line {number}: {line[:20]!r}... is longer than {LONGEST_NAME} "
                    "characters; put one name on each line, or use `onoma find` on running text"
                )
        names += lines
    chosen = choose_format(output_format, out)
    if top is None:
        top = 1 if chosen == "table" else 5
    romanizer = KhmerRomanizer.load(ModelFolder.open(model)) if model else BundledRomanizer()
    results = romanizer.romanize_many(
        names, kind=cast(Kind, kind.lower()), style=cast(Style, style.lower()), top=top
    )
    with destination(out, files, for_excel=chosen == "csv") as stream:
        _write(stream, chosen, zip(names, results, strict=True), len(names) > 1, top > 1)


def _write(
    stream: TextIO,
    chosen: str,
    results: Iterable[tuple[str, Romanization]],
    with_names: bool,
    with_scores: bool,
) -> None:
    from onoma.files.output import write_csv, write_jsonl, write_table

    def table_rows() -> Iterator[list[str]]:
        for name, result in results:
            for rank, spelling in enumerate(result.alternatives):
                yield [
                    name * (with_names and not rank),
                    spelling.latin,
                    f"{spelling.score:.2f}" * with_scores,
                    REVIEW_MARK * (result.needs_review and not rank and bool(name.strip())),
                ]

    if chosen == "jsonl":
        write_jsonl(stream, ({"name": name, **asdict(result)} for name, result in results))
    elif chosen == "csv":
        rows = (
            [
                name,
                r.latin,
                r.score,
                "; ".join(a.latin for a in r.alternatives[1:]),
                r.origin,
                r.needs_review,
            ]
            for name, r in results
        )
        write_csv(stream, _CSV_HEADER, rows)
    else:
        write_table(stream, table_rows())
