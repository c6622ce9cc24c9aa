"""`onoma serve` under 16 clients for a minute: errors, requests a second, waits and memory.

python benchmarks/serving.py DATA
"""

import http.client
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import common
import psutil

from onoma.corpora.annotated import read_corpus

CLIENTS, SECONDS, WARM_UP_SECONDS = 16, 60, 30
CANDIDATES = 100


def client(port: int, texts: list[str], people: list, seconds: float) -> list[tuple[int, float]]:
    """Each answer's status and wait. The three routes take turns."""
    connection, answers = http.client.HTTPConnection("127.0.0.1", port), []
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        khmer, latin = zip(*random.sample(people, CANDIDATES), strict=True)
        bodies = {
            "find": {"texts": [random.choice(texts)]},
            "romanize": {"names": khmer[:1]},
            "match": {"names": khmer[1:2], "candidates": latin},
        }
        for route, body in bodies.items():
            began = time.perf_counter()
            connection.request(
                "POST", f"/api/{route}", json.dumps(body), {"Content-Type": "application/json"}
            )
            with connection.getresponse() as response:
                response.read()
                answers.append((response.status, time.perf_counter() - began))
    return answers


def main() -> None:
    data = common.data_parser(__doc__).parse_args().data
    texts = [s.text for s in read_corpus(data / "chinese/msra/msra_test_bio").sentences]
    people = common.khmer_people(data, 100_000)
    command = [sys.executable, "-m", "onoma", "serve", "--port", "0"]
    with (
        tempfile.TemporaryDirectory() as scratch,
        psutil.Popen(command, cwd=scratch, stderr=subprocess.PIPE, text=True) as server,
        ThreadPoolExecutor(CLIENTS) as pool,
    ):
        try:
            port = int(re.search(r":(\d+)/", server.stderr.readline())[1])
            for title, seconds in ("warm-up", WARM_UP_SECONDS), ("measured", SECONDS):
                jobs = [pool.submit(client, port, texts, people, seconds) for _ in range(CLIENTS)]
                statuses, waits = zip(*(one for job in jobs for one in job.result()), strict=True)
                print(
                    f"{title}: {len(waits) / seconds:.0f} requests/s, "
                    f"{len(statuses) - statuses.count(200)} errors, "
                    f"median {1000 * statistics.median(waits):.0f} ms, "
                    f"99th percentile {1000 * statistics.quantiles(waits, n=100)[-1]:.0f} ms, "
                    f"then {server.memory_info().rss / 2**20:.0f} MB"
                )
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
