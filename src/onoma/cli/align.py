"""`onoma align`"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from onoma.training.romanizer.align import Aligned


def align(
    file: Annotated[Path, typer.Argument(help="Khmer names with their Latin spellings.")],
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", help="Write a tab-separated file to correct and train from."),
    ] = None,
) -> None:
    """Align Khmer graphemes with Latin letters, and list the pairs to check.

    \b
    onoma align names.tsv -o aligned.tsv
    """
    from onoma.corpora.pairs import read_pairs
    from onoma.files.output import destination, write_csv, write_table
    from onoma.progress import say
    from onoma.training.romanizer.train import align_file

    with destination(out, [file], for_excel=True) as stream:
        aligned = align_file(read_pairs(file))
        if out or not sys.stdout.isatty():
            separator = "," if out and out.suffix.lower() == ".csv" else "\t"
            write_csv(
                stream,
                ["khmer", "latin", "graphemes", "labels", "kind", "check"],
                _rows(aligned),
                separator,
            )
        else:
            for khmer, latin, graphemes, labels, *_ in _rows(aligned):
                write_table(stream, [[khmer, latin]])
                write_table(stream, [row.split() for row in (graphemes, labels) if row])
                stream.write("\n")
    for title, failed in ("not aligned", True), ("unusual", False):
        for entry in aligned:
            if entry.remarks and (entry.labels is None) == failed:
                pair = entry.pair
                say(
                    f"{title}, line {pair.line}: {pair.khmer} = {pair.latin}: "
                    f"{'; '.join(entry.remarks)}"
                )


def _rows(aligned: Sequence["Aligned"]) -> Iterator[list[str]]:
    from onoma.corpora.pairs import to_notation

    for entry in aligned:
        notation = to_notation(entry.graphemes, entry.labels) if entry.labels else ("", "")
        yield [
            entry.pair.khmer,
            entry.pair.latin,
            *notation,
            entry.pair.kind,
            "; ".join(entry.remarks),
        ]
