"""`onoma boundaries`"""

import sys
from dataclasses import asdict, astuple, fields
from typing import Annotated

import typer

from onoma.cli.common import Format, Model, format_option
from onoma.results import Boundary

_BAR = 20  # cells

_FORMATS = ["table", "jsonl", "csv"]


def boundaries(
    text: Annotated[str, typer.Argument(help="A sentence.")],
    model: Model = None,
    output_format: Annotated[Format | None, format_option(_FORMATS)] = None,
) -> None:
    """Draw each character's forward and backward boundary gate.

    The bars span the lowest to the highest value in the text.

    \b
    onoma boundaries 南京市长江大桥
    """
    from onoma.files.output import choose_format, write_csv, write_jsonl, write_table
    from onoma.jobs.work import open_finder

    found = open_finder(model).boundaries(text)
    chosen = choose_format(output_format, None, _FORMATS)
    if chosen == "jsonl":
        write_jsonl(sys.stdout, map(asdict, found))
    elif chosen == "csv":
        write_csv(sys.stdout, [field.name for field in fields(Boundary)], map(astuple, found))
    elif found:
        forward, backward = _drawn([b.forward for b in found]), _drawn([b.backward for b in found])
        rows = zip((b.character for b in found), forward, backward, strict=True)
        write_table(sys.stdout, [("", "forward", "backward"), *rows])


def _drawn(values: list[float]) -> list[str]:
    low, spread = min(values), max(values) - min(values) or 1
    return [
        f"{value:.3f} " + "█" * (1 + round((_BAR - 1) * (value - low) / spread)) for value in values
    ]
