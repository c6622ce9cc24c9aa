"""`onoma match`"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from onoma.cli.common import (
    Encoding,
    Format,
    GlossaryOption,
    KindOption,
    Out,
    format_option,
)
from onoma.results import Kind

if TYPE_CHECKING:
    from onoma.jobs.screening import Screened

_FORMATS = ["table", "jsonl", "csv", "xlsx"]


def match(
    left: Annotated[Path, typer.Argument(help="The roster, in Khmer or Chinese.")],
    right: Annotated[Path, typer.Argument(help="The list, in Latin letters.")],
    left_column: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="By heading or letter; B,C joins two.")
    ] = None,
    right_column: Annotated[list[str] | None, typer.Option(metavar="NAME")] = None,
    left_sheet: Annotated[
        str | None, typer.Option("--left-sheet", "--sheet", metavar="NAME")
    ] = None,
    right_sheet: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    encoding: Encoding = None,
    kind: KindOption = "person",
    threshold: Annotated[
        float | None, typer.Option(min=0, max=1, help="The lowest score to show.")
    ] = None,
    glossary: GlossaryOption = None,
    out: Out = None,
    output_format: Annotated[Format | None, format_option(_FORMATS)] = None,
) -> None:
    """Say who on a roster is on a Latin list, however they were spelled.

    \b
    onoma match roster.xlsx payroll.csv -o checked.xlsx
    """
    from onoma.cli.running import write_sheet
    from onoma.files.columns import Choice
    from onoma.files.documents import Document
    from onoma.files.output import choose_format, destination, write_jsonl, write_table
    from onoma.files.workbooks import write_workbook
    from onoma.jobs.screening import VERDICTS, Screening
    from onoma.progress import bar, say

    chosen = choose_format(output_format, out, _FORMATS)
    roster, listed = (
        choice.read(Document.at(path, encoding))
        for path, choice in (
            (left, Choice(left_column or (), left_sheet, False, "--left-column")),
            (right, Choice(right_column or (), right_sheet, True, "--right-column")),
        )
    )
    counts: Counter[str] = Counter()
    inputs = [left, right, *filter(None, [glossary])]
    with destination(out, inputs, for_excel=chosen == "csv") as stream:
        screening = Screening(roster, listed, cast(Kind, kind.lower()), glossary)
        for note in screening.notes():
            say(note)

        def results() -> Iterator["Screened"]:
            with bar("matching", len(screening.roster), beside=stream) as advance:
                for result in screening.results(threshold):
                    counts[result.verdict] += 1
                    advance(1)
                    yield result

        if chosen == "jsonl":
            write_jsonl(stream, map(screening.as_object, results()))
        elif chosen == "table":
            write_table(stream, (line for result in results() for line in _lines(result)))
        elif chosen == "csv":
            write_sheet(stream, screening.sheet(results()))
        else:
            write_workbook(stream.buffer, [screening.sheet(results())])
    say(", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS))


def _lines(result: "Screened") -> list[list[str]]:
    name = result.record.text
    found = [[name, m.verdict, m.candidate, f"{m.score:.2f}"] for m in result.matches]
    return found or [[name, result.verdict, result.reason, ""]]
