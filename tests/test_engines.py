"""Many cores and many machines give what one core gives."""

import json
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pyarrow.parquet
import pytest
from toys import assert_one_line_error, objects, run_onoma, toy_corpus

import onoma
from onoma.store import loaded_once

TEXTS = [
    sentence.text + "今天的天气很好，大家都很高兴。" * 12 for sentence in toy_corpus(900).sentences
]


@pytest.fixture(scope="module")
def archive(tmp_path_factory, toy_finder):
    """Its folder, the arguments of a job on it, and what one core gives."""
    folder = tmp_path_factory.mktemp("archive")
    (folder / "news").mkdir()
    (folder / "news/a.txt").write_text("\n".join(TEXTS * 12), "utf-8")
    (folder / "news/b.jsonl").write_text(json.dumps({"text": "\ud800记者王小明昨天抵达北京。"}))
    arguments = "find", "news", "--model", toy_finder
    return folder, arguments, objects(run_onoma(*arguments, "--jobs", 1, cwd=folder))


def start(*arguments, cwd):
    command = [sys.executable, "-m", "onoma", *map(str, arguments)]
    return psutil.Popen(
        command,
        cwd=cwd,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A shell starts a background job with Ctrl-C ignored, and its children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def wait_for(condition, process):
    while not (found := condition()):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.02)
    return found


def busy_workers(process, title):
    found = []
    for child in process.children(recursive=True):
        try:
            if title in " ".join(child.cmdline()):
                found.append(child)
        except psutil.Error:
            continue
    return found


def test_processes_keep_the_order(archive):
    folder, arguments, expected = archive
    assert len(expected) == 12 * len(TEXTS) + 1
    assert objects(run_onoma(*arguments, "--jobs", 2, cwd=folder)) == expected


def test_threads_share_one_model():
    def work(text):
        return onoma.find(f"{text[:30]} លោក សុខ ដារា"), onoma.romanize("សុខ ដារា" + text[:2])

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, TEXTS[:100])) == list(map(work, TEXTS[:100]))


def test_threads_that_ask_at_once_get_one_copy_of_a_model():
    @loaded_once
    def load(name):
        time.sleep(0.05)
        return object()

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(load, ["first", "second"] * 4))) == 2


def test_a_closed_pipe_ends_quietly(archive):
    folder, arguments, _ = archive
    process = start(*arguments, "--jobs", 2, cwd=folder)
    process.stdout.readline()
    process.stdout.close()
    assert process.stderr.read() == b""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_nothing(archive, tmp_path, number):
    folder, arguments, _ = archive
    process = start(*arguments, "--jobs", 2, "-o", tmp_path / "out.jsonl", cwd=folder)
    wait_for(lambda: any(path.stat().st_size for path in tmp_path.iterdir()), process)
    process.send_signal(number)
    assert b"Traceback" not in process.communicate()[1]
    assert (process.returncode, list(tmp_path.iterdir())) == (128 + number, [])


def test_a_killed_process_is_reported(archive, tmp_path):
    folder, arguments, _ = archive
    process = start(*arguments, "--jobs", 2, "-o", tmp_path / "out.jsonl", cwd=folder)
    wait_for(lambda: any(path.stat().st_size for path in tmp_path.iterdir()), process)
    busy_workers(process, "spawn_main")[0].kill()
    assert b"a worker process was killed" in process.communicate()[1]
    assert (process.returncode, list(tmp_path.iterdir())) == (1, [])


def test_ray_keeps_the_order_when_a_worker_is_killed(archive, tmp_path):
    folder, arguments, expected = archive
    out = tmp_path / "out.jsonl"
    process = start(*arguments, "--engine", "ray", "--jobs", 2, "-o", out, cwd=folder)
    wait_for(lambda: any(path.stat().st_size for path in tmp_path.iterdir()), process)
    wait_for(lambda: busy_workers(process, "ray::Map"), process)[0].kill()
    assert process.wait() == 0, process.stderr.read()
    assert list(map(json.loads, out.read_bytes().splitlines())) == expected


@pytest.mark.parametrize("ending", ["jsonl", "parquet"])
def test_rays_shards_hold_each_record_once_when_a_worker_is_killed(archive, tmp_path, ending):
    folder, arguments, expected = archive
    options = "--engine", "ray", "--jobs", 2, "--format", ending, "-o", tmp_path / "shards"
    process = start(*arguments, *options, cwd=folder)
    wait_for(lambda: list(tmp_path.glob("*/whole/part-*")), process)
    wait_for(lambda: busy_workers(process, "ray::Map"), process)[0].kill()
    assert process.wait() == 0, process.stderr.read()
    shards = sorted((tmp_path / "shards").iterdir())
    assert len(shards) > 2
    if ending == "parquet":
        assert pyarrow.parquet.read_table(shards).to_pylist() == expected
    else:
        assert [json.loads(x) for s in shards for x in s.read_bytes().splitlines()] == expected


def test_a_missing_extra_is_named():
    assert_one_line_error(
        run_onoma("find", "--text", "好", "--engine", "ray", without=["ray"]), ".[ray]"
    )
    assert_one_line_error(run_onoma("serve", without=["uvicorn"]), ".[web]")
