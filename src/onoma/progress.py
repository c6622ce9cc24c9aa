"""Progress and notes, on standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import TextIO, TypeVar

ItemT = TypeVar("ItemT")

_NUMBERS_SHOWN = 8


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@contextmanager
def bar(
    description: str, total: float | None, beside: TextIO | None = None
) -> Iterator[Callable[[float], None]]:
    """Shows the share done and the time left, and yields a way to advance it.

    It needs a terminal that the results, which go to `beside`, do not also use.
    """
    if not sys.stderr.isatty() or (beside and beside.isatty()):
        yield lambda amount: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(description, total=total)
        yield lambda amount: progress.advance(task, amount)


def with_bar(items: Sequence[ItemT], description: str) -> Iterator[ItemT]:
    with bar(description, len(items)) as advance:
        for item in items:
            yield item
            advance(1)


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}"


def numbered(unit: str, numbers: Iterable[int]) -> str:
    """As in "rows 2, 3, 5", with "and 40 more" after a long list; empty if there are none."""
    remaining = iter(numbers)
    shown, more = list(islice(remaining, _NUMBERS_SHOWN)), sum(1 for _ in remaining)
    listed = f"{unit}{'s' * (len(shown) > 1)} {', '.join(map(str, shown))}" if shown else ""
    return listed + f" and {more} more" * bool(more)
