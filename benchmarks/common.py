"""What the benchmarks share. Import it first: it holds every library to one thread."""

import argparse
import os
import time
from collections.abc import Callable
from pathlib import Path

for variable in "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS":
    os.environ[variable] = "1"


def data_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path, help="the data folder (docs/models.md)")
    return parser


def best_seconds(*jobs: Callable[[], object], rounds: int = 3) -> list[float]:
    """The jobs take turns, so that a slow spell of the machine falls on all of them."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            began = time.perf_counter()
            job()
            best[index] = min(best[index], time.perf_counter() - began)
    return best
