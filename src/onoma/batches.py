"""Strings checked and gathered into batches, and batches done side by side."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import TypeVar

from onoma.errors import InputError

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")

_OVERHEAD = 4  # so that a run of empty strings also fills a batch


def in_batches(
    texts: Iterable[str], what: str, size: int, longest: int | None = None
) -> Iterator[list[str]]:
    """Batches of about `size` characters, read lazily. `what` names one string in errors."""
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        raise InputError(f"the {what}s are one {type(texts).__name__}; give a list of strings")
    return gathered(_checked(texts, what, longest), size, len)


def _checked(texts: Iterable[str], what: str, longest: int | None) -> Iterator[str]:
    for number, text in enumerate(texts, 1):
        if not isinstance(text, str):
            raise InputError(
                f"{what} {number} is {text!r:.40}, of type {type(text).__name__}; give a string"
            )
        if longest and len(text) > longest:
            raise InputError(
                f"{what} {number} has {len(text):,} characters ({text[:20]!r}...) and the limit "
                f"is {longest}; give one name at a time, or use `find` on running text"
            )
        yield text


def gathered(
    items: Iterable[ItemT], size: int, size_of: Callable[[ItemT], int]
) -> Iterator[list[ItemT]]:
    batch: list[ItemT] = []
    filled = 0
    for item in items:
        batch.append(item)
        filled += size_of(item) + _OVERHEAD
        if filled >= size:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch


def in_order(
    pool: Executor, work: Callable[[ItemT], ResultT], items: Iterable[ItemT], ahead: int
) -> Iterator[ResultT]:
    """`Executor.map` would read all its input first; this reads only so many items ahead."""
    pending: deque[Future[ResultT]] = deque()
    for item in items:
        pending.append(pool.submit(work, item))
        if len(pending) > ahead:
            yield pending.popleft().result()
    yield from (future.result() for future in pending)


def core_count() -> int:
    """Those that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
