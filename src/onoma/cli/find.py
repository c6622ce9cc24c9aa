"""`onoma find`"""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from itertools import tee
from pathlib import Path
from typing import Annotated, NamedTuple, TextIO

import typer

from onoma.cli.common import REVIEW_MARK, FormatOption, Model, Out, complain, open_finder
from onoma.errors import InputError
from onoma.results import Name

_FIELDS = [field.name for field in fields(Name)]


class _Record(NamedTuple):
    source: str
    number: int
    text: str


def find(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE|FOLDER|-]...", help="Text files. By default, standard input."
        ),
    ] = None,
    text: Annotated[str | None, typer.Option(help="Search this text.")] = None,
    model: Model = None,
    out: Out = None,
    output_format: FormatOption = None,
    no_latin: Annotated[bool, typer.Option("--no-latin", help="Do not spell the names.")] = False,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Threads. By default, one for each core.")
    ] = None,
) -> None:
    """Find people, places and organisations, and spell them.

    \b
    onoma find --text "记者王小明昨天从上海抵达深圳。"
    onoma find articles/ -o names.csv
    """
    from onoma.files.documents import STANDARD_INPUT, expand
    from onoma.files.output import choose_format, destination

    if not paths and text is None:
        if sys.stdin.isatty():
            raise InputError("there is no text to search; name a file or a folder, or give --text")
        paths = [STANDARD_INPUT]
    files = list(expand(paths or []))
    chosen = choose_format(output_format, out)
    unread: list[Path] = []
    with destination(out, files, for_excel=chosen == "csv") as stream:
        records, to_search = tee(_records(text, files, unread))
        texts = (record.text for record in to_search)
        found = open_finder(model).find_many(texts, latin=not no_latin, threads=jobs)
        _write(stream, chosen, zip(records, found, strict=True), with_places=bool(files))
    if unread:
        raise typer.Exit(1)


def _records(text: str | None, files: Sequence[Path], unread: list[Path]) -> Iterator[_Record]:
    """Of several files, one that cannot be read is reported and the rest are done."""
    from onoma.files.documents import read_records

    if text is not None:
        yield _Record("--text", 1, text)
    for path in files:
        try:
            lines = read_records(path)
        except InputError as error:
            if len(files) == 1:
                raise
            complain(str(error))
            unread.append(path)
            continue
        yield from (_Record(str(path), number, line) for number, line in enumerate(lines, 1))


def _write(
    stream: TextIO, chosen: str, results: Iterable[tuple[_Record, list[Name]]], with_places: bool
) -> None:
    from onoma.files.output import write_csv, write_jsonl, write_table

    def values(name: Name) -> dict[str, object]:
        return {field: getattr(name, field) for field in _FIELDS}

    rows = ((record, name) for record, names in results for name in names)
    if chosen == "jsonl":
        write_jsonl(
            stream,
            (
                {"source": r.source, "record": r.number, "names": list(map(values, names))}
                for r, names in results
            ),
        )
    elif chosen == "csv":
        header = ["source", "record", *_FIELDS]
        write_csv(
            stream, header, ([r.source, r.number, *values(name).values()] for r, name in rows)
        )
    else:
        write_table(
            stream,
            (
                [
                    f"{r.source}:{r.number}" * with_places,
                    name.text,
                    name.label,
                    name.latin or "",
                    REVIEW_MARK * name.needs_review,
                ]
                for r, name in rows
            ),
        )
