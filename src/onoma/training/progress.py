"""Progress and notes, on standard error."""

import sys
from collections.abc import Iterable, Sequence
from typing import TypeVar

from rich.console import Console
from rich.progress import track

ItemT = TypeVar("ItemT")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def with_bar(items: Sequence[ItemT], description: str) -> Iterable[ItemT]:
    """Draws a bar with the time left, on a terminal only."""
    console = Console(stderr=True)
    return track(
        items, description, console=console, transient=True, disable=not console.is_terminal
    )


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}"
