"""The `onoma` command. Each subcommand imports what it needs when it runs, so `--help` is quick."""

import io
import os
import signal
import sys

import typer

from onoma.cli import align, boundaries, evaluate, find, glossary, match, romanize, serve, train
from onoma.cli.common import complain, new_app
from onoma.errors import OnomaError

app = new_app(
    """Find names in Chinese and Khmer text, and write them in Latin letters.

    \b
    onoma find --text "记者王小明昨天从上海抵达深圳。"
    onoma romanize "សុខ ដារា"
    """
)
app.command()(find.find)
app.command()(romanize.romanize)
app.command()(match.match)
app.command()(glossary.glossary)
app.command()(serve.serve)
app.command()(align.align)
app.command()(boundaries.boundaries)
app.add_typer(train.app, name="train")
app.add_typer(evaluate.app, name="evaluate")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"onoma {version('onoma')}")
        raise typer.Exit


@app.callback()
def _options(
    version: bool = typer.Option(
        False, "--version", callback=_show_version, help="Show the version."
    ),
) -> None:
    pass


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    # Onoma's matrices are small: more threads for each only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Unwinding, as Ctrl-C does, removes a half-written output.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        app(prog_name="onoma")
    except OnomaError as error:
        complain(str(error))
        sys.exit(1)
    except OSError as error:
        complain(f"{error}; check the path, its permissions and the free space")
        sys.exit(1)
