"""What the subcommands share."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from onoma.errors import OnomaError

_EXTRAS = {
    "train": {"onnx", "onnxscript", "scipy", "sklearn", "torch", "transformers"},
    "ray": {"pandas", "pyarrow", "ray"},
    "web": {"fastapi", "fastapi_offline", "pydantic", "uvicorn"},
}
REVIEW_MARK = "(review)"


class Format(StrEnum):
    table = "table"
    jsonl = "jsonl"
    csv = "csv"
    xlsx = "xlsx"
    html = "html"
    parquet = "parquet"


class EngineName(StrEnum):
    local = "local"
    ray = "ray"


Out = Annotated[
    Path | None,
    typer.Option("--out", "-o", help="Write to this file; its ending picks the format."),
]
Model = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A trained model, in place of the bundled one.")
]
KindOption = Annotated[
    str, typer.Option("--kind", metavar="KIND", help="person, place or organization.")
]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column", metavar="NAME", help="A table's column, by heading or letter; B,C joins two."
    ),
]
SheetOption = Annotated[
    str | None, typer.Option("--sheet", metavar="NAME", help="A workbook's sheet.")
]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="For text files, if the detected one is wrong.")
]
GlossaryOption = Annotated[
    Path | None, typer.Option("--glossary", metavar="FILE", help="Your own spellings.")
]
Jobs = Annotated[int | None, typer.Option(min=1, help="Processes. By default, one for each core.")]
EngineOption = Annotated[
    EngineName,
    typer.Option("--engine", case_sensitive=False, help="ray runs here, or at RAY_ADDRESS."),
]
Recipe = Annotated[Path | None, typer.Option(metavar="TOML", help="A file of settings.")]


def new_app(description: str) -> typer.Typer:
    return typer.Typer(
        help=description,
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def format_option(offered: Sequence[str]) -> Any:
    return typer.Option(
        "--format",
        case_sensitive=False,
        metavar="|".join(offered),
        help="By default a table on a terminal, and jsonl in a pipe.",
    )


def complain(message: str) -> None:
    print(f"onoma: {message}", file=sys.stderr)


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        missing = (error.name or "").partition(".")[0]
        if missing not in _EXTRAS[extra]:
            raise
        raise OnomaError(
            f"this needs {missing}, from the {extra} extra; "
            f'run `pip install ".[{extra}]"` in Onoma\'s source folder'
        ) from None
