"""Linguistic facts kept as commented, tab-separated files beside the code that uses them."""

from pathlib import Path

_ROOT = Path(__file__).parent


def read_table(name: str, columns: int) -> list[list[str]]:
    """Rows padded to `columns`. A `#` starts a comment."""
    rows = []
    for number, line in enumerate((_ROOT / name).read_text("utf-8").splitlines(), 1):
        if content := line.partition("#")[0].rstrip():
            cells = content.split("\t")
            if len(cells) > columns:
                raise ValueError(f"{name}, line {number}: more than {columns} columns")
            rows.append(cells + [""] * (columns - len(cells)))
    return rows
