"""Work on a stream of records, in order and in bounded memory, on this machine's cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import dataclass
from itertools import chain, islice, tee
from typing import Any, TypeVar

from onoma.batches import core_count, gathered, in_order
from onoma.errors import OnomaError
from onoma.files.table import Record
from onoma.jobs.work import Work

ResultT = TypeVar("ResultT")
# Does the work on each batch of texts, lazily and in order.
Engine = Callable[[Work[Any], Iterator[list[str]]], Iterator[Sequence[Any]]]

_WORTH_A_POOL = 3  # batches
_work: Work[Any]  # in a worker process


def record_batches(records: Iterable[Record], characters: int) -> Iterator[list[Record]]:
    # A row's other cells wait with it for the result, so they count too, at a tenth.
    return gathered(
        records, characters, lambda r: len(r.text) + sum(len(str(c)) for c in r.cells) // 10
    )


def run(
    work: Work[ResultT], records: Iterable[Record], engine: Engine
) -> Iterator[tuple[Record, ResultT]]:
    kept, sent = tee(record_batches(records, work.batch_characters))
    for results in engine(work, ([record.text for record in batch] for batch in sent)):
        batch = next(kept)
        yield from zip(batch, results, strict=True)
        batch.clear()  # `tee` frees its items only in blocks of dozens


@dataclass(frozen=True)
class Processes:
    """They are spawned on every system, as Windows and macOS need."""

    count: int | None = None

    def __call__(self, work: Work[Any], batches: Iterator[list[str]]) -> Iterator[Sequence[Any]]:
        count = self.count or core_count()
        first = list(islice(batches, max(count, _WORTH_A_POOL)))
        batches, count = chain(first, batches), min(count, len(first))
        if count == 1 or len(first) < _WORTH_A_POOL:
            yield from map(work, batches)
            return
        pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _begin, (work,))
        try:
            # A process that starts while Ctrl-C is ignored goes on ignoring it.
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            for _ in range(count):
                pool.submit(int)
            signal.signal(signal.SIGINT, handler)
            yield from in_order(pool, _do, batches, 2 * count)
        except BrokenExecutor:
            raise OnomaError(
                "a worker process was killed, perhaps for lack of memory; try a lower --jobs"
            ) from None
        finally:
            pool.shutdown(cancel_futures=True)


def _begin(work: Work[Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do(texts: list[str]) -> Sequence[Any]:
    return _work(texts)
