"""What the subcommands share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from onoma.errors import OnomaError

if TYPE_CHECKING:
    from onoma.finder.model import Finder

_TRAIN_EXTRA = {"onnx", "onnxscript", "scipy", "sklearn", "torch", "transformers"}
REVIEW_MARK = "(review)"


class Format(StrEnum):
    table = "table"
    jsonl = "jsonl"
    csv = "csv"


Out = Annotated[
    Path | None, typer.Option("--out", "-o", help="Write to this .csv, .jsonl or .txt file.")
]
FormatOption = Annotated[
    Format | None,
    typer.Option(
        "--format",
        case_sensitive=False,
        help="By default a table on a terminal, and jsonl in a pipe.",
    ),
]
Model = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A trained model, in place of the bundled one.")
]
KindOption = Annotated[
    str, typer.Option("--kind", metavar="KIND", help="person, place or organization.")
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


def complain(message: str) -> None:
    print(f"onoma: {message}", file=sys.stderr)


@contextmanager
def train_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        missing = (error.name or "").partition(".")[0]
        if missing not in _TRAIN_EXTRA:
            raise
        raise OnomaError(
            f"training needs {missing}, from the train extra; "
            'run `pip install ".[train]"` in Onoma\'s source folder'
        ) from None


def open_finder(model: Path | None) -> "Finder":
    from onoma.finder.bundled import BundledFinder
    from onoma.finder.model import Finder
    from onoma.store import ModelFolder

    return Finder(ModelFolder.open(model)) if model else BundledFinder()
