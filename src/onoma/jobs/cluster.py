"""The same work on Ray Data: here, or on the cluster that RAY_ADDRESS names.

Ray runs a lost task again. Workers keep their models between tasks, so each loads them once.
"""

import logging
import os
import pickle
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

import ray
import ray.data

from onoma.errors import OnomaError
from onoma.jobs.work import Work

_BATCHES_A_ROUND = 100  # at least; the driver holds this many at once


@contextmanager
def connected(cpus: int | None) -> Iterator[None]:
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    address = os.environ.get("RAY_ADDRESS") or "local"
    logging.disable(logging.ERROR)  # Ray reports each of its steps, and each retry
    try:
        if address == "local":
            ray.init(address, num_cpus=cpus, include_dashboard=False, log_to_driver=False)
        else:
            ray.init(address, log_to_driver=False)
    except (ConnectionError, ValueError) as error:
        raise OnomaError(f"Ray at {address} does not answer ({error}); check RAY_ADDRESS") from None
    context = ray.data.DataContext.get_current()
    context.enable_progress_bars, context.print_on_execution_start = False, False
    try:
        yield
    except ray.exceptions.RayError as error:
        cause = str(error).strip().splitlines()[-1]
        raise OnomaError(f"the job failed on Ray: {cause}") from None
    finally:
        ray.shutdown()


def in_rows(items: Sequence[Any]) -> ray.data.Dataset:
    """A block for each item, so that each can go to another worker."""
    return ray.data.from_items(list(map(packed, items)), override_num_blocks=len(items))


def packed(item: Any) -> dict[str, bytes]:
    # Arrow's strings cannot hold half a surrogate pair, which a user's text can.
    return {"item": pickle.dumps(item)}


def unpacked(row: dict[str, Any]) -> Any:
    return pickle.loads(row["item"])


def on_ray(work: Work[Any], batches: Iterator[list[str]]) -> Iterator[Sequence[Any]]:
    """An engine whose driver reads and writes, and so keeps the order."""

    def do(row: dict[str, Any]) -> dict[str, bytes]:
        try:
            return packed(work(unpacked(row)))
        except OnomaError as error:
            return packed(error)

    ray.data.DataContext.get_current().execution_options.preserve_order = True
    size = max(_BATCHES_A_ROUND, 4 * int(ray.cluster_resources().get("CPU", 0)))
    while some := list(islice(batches, size)):
        for results in map(unpacked, in_rows(some).map(do).iter_rows()):
            if isinstance(results, OnomaError):
                raise results
            yield results
