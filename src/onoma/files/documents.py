"""Where input comes from: files, folders and standard input."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from onoma.errors import InputError
from onoma.files.text import decode, read_lines, split_lines

STANDARD_INPUT = Path("-")


def expand(paths: Sequence[Path]) -> Iterator[Path]:
    """A folder stands for all the files below it that are not hidden, in order of their names."""
    for path in paths:
        if path.is_dir():
            below = (entry for entry in sorted(path.rglob("*")) if entry.is_file())
            shown = [
                f for f in below if not any(p.startswith(".") for p in f.relative_to(path).parts)
            ]
            if not shown:
                raise InputError(f"{path} holds no files; name a folder of text files")
            yield from shown
        elif path == STANDARD_INPUT or path.exists():
            yield path
        else:
            raise InputError(f"{path} does not exist; check the path, or give text with --text")


def read_records(path: Path) -> list[str]:
    if path == STANDARD_INPUT:
        return split_lines(decode(sys.stdin.buffer.read(), "standard input"))
    return read_lines(path)
