"""What the benchmarks share. Import it first: it holds every library to one thread."""

import argparse
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

for variable in "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS":
    os.environ[variable] = "1"

# Run in a small parent, since a child starts with its parent's peak memory.
_MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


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


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.megabytes:.0f} MB"

    def against(self, other: "Cost") -> str:
        time_ratio, memory_ratio = (ours / theirs for ours, theirs in zip(self, other, strict=True))
        return f"{self}: {time_ratio:.2f} times the time, {memory_ratio:.2f} times the memory"


def cost_of(*arguments: object) -> Cost:
    """Of a new Python process with these arguments, on Linux."""
    command = [sys.executable, "-c", _MEASURE, sys.executable, *map(str, arguments)]
    return Cost(*map(float, subprocess.check_output(command).split()))


def khmer_people(data: Path, count: int) -> list[tuple[str, str]]:
    """Different made-up people, in Khmer and in Latin letters, from real name words."""
    lines = (data / "khmer/person-words.tsv").read_text("utf-8").splitlines()[1:]
    words = sorted({tuple(line.split("\t")[:2]) for line in lines})
    short = [word for word in words if len(word[0]) <= 4]
    chooser, people = random.Random(0), {}
    while len(people) < count:
        family, first, last = chooser.choice(short), chooser.choice(short), chooser.choice(words)
        people[f"{family[0]} {first[0]}{last[0]}"] = f"{family[1]} {first[1]}{last[1]}".title()
    return list(people.items())
