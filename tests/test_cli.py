import csv
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from toys import assert_one_line_error, objects, run_onoma

ROOT = Path(__file__).parent.parent
SENTENCE = "记者王小明昨天从上海抵达深圳。"
TRAINING_MODULES = ["torch", "onnx", "scipy", "sklearn", "transformers"]


def test_the_readmes_examples_print_what_it_shows_without_the_train_extra():
    first_block = re.search(r"```console\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)[
        1
    ]
    examples = re.findall(r"\$ onoma (.*)\n([^$]*)", first_block)
    assert len(examples) >= 2
    for command, shown in examples:
        assert (
            run_onoma(*shlex.split(command), "--format", "table", without=TRAINING_MODULES).stdout
            == shown
        )


@pytest.mark.parametrize(
    "command",
    [
        [],
        *([name] for name in "find romanize match glossary serve align".split()),
        ["train", "finder"],
        ["evaluate", "romanizer"],
    ],
)
def test_help_shows_an_example_and_imports_nothing_heavy(command):
    done = run_onoma(*command, "--help", without=["numpy", "onnxruntime", "chardet", "torch"])
    assert done.returncode == 0
    assert re.search(rf"\n +onoma {' '.join(command)}", done.stdout)


def test_a_pipe_gives_one_object_for_each_line():
    first, blank, last = objects(
        run_onoma("find", "--no-latin", stdin=f"{SENTENCE}\r\n\r\nhello\r\n".encode())
    )
    assert [blank, last] == [{"source": "-", "record": number, "names": []} for number in (2, 3)]
    assert first["names"][0] | {"score": 1} == {
        "text": "王小明",
        "label": "PER",
        "start": 2,
        "end": 5,
        "score": 1,
        "latin": None,
        "needs_review": False,
    }
    names = objects(run_onoma("romanize", "--top", 2, stdin="សុខ ដារា\n\n王小明".encode()))
    assert [(entry["name"], entry["latin"]) for entry in names] == [
        ("សុខ ដារា", "Sok Dara"),
        ("", ""),
        ("王小明", "Wang Xiaoming"),
    ]
    assert len(names[0]["alternatives"]) == 2


def test_a_folder_in_several_encodings_with_one_unreadable_file(tmp_path):
    (tmp_path / "news/deep").mkdir(parents=True)
    traditional = "記者王小明昨天從上海抵達深圳。"
    for name, text, encoding in [
        ("a", SENTENCE, "gb18030"),
        ("b", traditional, "big5"),
        ("deep/c", SENTENCE, "utf-16"),
        (".hidden", SENTENCE, "utf-8"),
    ]:
        (tmp_path / "news" / f"{name}.txt").write_text(text, encoding)
    (tmp_path / "news/b.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    done = run_onoma("find", "news", "-o", "names.csv", cwd=tmp_path)
    assert_one_line_error(done, "b.png is not a text file")
    assert (tmp_path / "names.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader((tmp_path / "names.csv").read_text("utf-8-sig").splitlines()))
    assert [(Path(row["source"]).stem, row["latin"]) for row in rows] == [
        (stem, latin) for stem in "abc" for latin in ("Wang Xiaoming", "Shanghai", "Shenzhen")
    ]


def test_users_text_stays_text():
    rows = list(
        csv.reader(run_onoma("romanize", "=1+1", "@王", "--format", "csv").stdout.splitlines())
    )
    assert [row[0] for row in rows[1:]] == ["'=1+1", "'@王"]
    assert "\x1b" not in run_onoma("romanize", "\x1b[2J", "王", "--format", "table").stdout


def test_a_failed_run_leaves_the_old_output_and_never_overwrites_the_input(tmp_path):
    (tmp_path / "names.txt").write_text("王\nសុខ\n", "utf-8")
    (tmp_path / "out.csv").write_text("old")
    assert_one_line_error(
        run_onoma("romanize", "-i", "names.txt", "--style", "tones", "-o", "out.csv", cwd=tmp_path),
        "no tones",
    )
    assert_one_line_error(
        run_onoma("romanize", "-i", "names.txt", "-o", "names.txt", cwd=tmp_path), "also an input"
    )
    assert {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()} == {
        "names.txt": "王\nសុខ\n",
        "out.csv": "old",
    }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["find", "missing.txt"], "missing.txt does not exist"),
        (["find", "--text", "好", "--model", "nowhere"], "not a model folder"),
        (["find", "--text", "好", "-o", "names.pdf"], "give --format"),
        (["romanize", "王", "--kind", "animal"], "use one of person"),
        (["evaluate", "finder", "bad.bio"], "bad.bio, line 2"),
        (["train", "finder", "--train", "bad.bio", "--out", "m"], "bad.bio, line 2"),
    ],
)
def test_bad_input_gives_one_line(tmp_path, arguments, message):
    (tmp_path / "bad.bio").write_text("王 B-PER\n小\n", "utf-8")
    assert_one_line_error(run_onoma(*arguments, cwd=tmp_path), message)


def test_errors_are_listed_by_kind(tmp_path):
    (tmp_path / "test.jsonl").write_text(
        json.dumps({"text": SENTENCE, "label": [[0, 2, "PER"], [2, 4, "PER"], [8, 10, "ORG"]]})
    )
    done = run_onoma("evaluate", "finder", tmp_path / "test.jsonl", "--errors")
    assert "1 missed, 1 spurious, 1 wrong edge, 1 wrong label" in done.stdout
    assert re.search("wrong label +line 1 +上海 ORG +→ +上海 LOC", done.stdout)


def test_boundaries_are_drawn():
    lines = run_onoma("boundaries", "南京市长江大桥", "--format", "table").stdout.splitlines()
    assert "".join(line[0] for line in lines[1:]) == "南京市长江大桥"
    assert all(re.fullmatch(r". +(0\.\d{3} █+ *){2}", line) for line in lines[1:])


def test_the_module_runs_and_gives_its_version_in_an_ascii_locale():
    def run(*arguments):
        plain = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
        command = [sys.executable, "-m", "onoma", *arguments]
        return subprocess.run(command, input="吕军".encode(), capture_output=True, env=plain).stdout

    assert run("--version").decode() == f"onoma {version('onoma')}\n"
    assert json.loads(run("romanize"))["latin"] == "Lü Jun"


def test_the_python_examples_in_the_docs_run():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    examples = [
        code
        for page in pages
        for code in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S)
    ]
    assert examples
    for code in examples:
        exec(code, {})


@pytest.mark.parametrize("guide", ["analyst", "registrar"])
def test_the_guides_commands_run_on_the_examples(tmp_path, guide):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    page = (ROOT / f"docs/{guide}.md").read_text("utf-8")
    commands = re.findall(r"(?m)^onoma (?!serve)(.*)", page)
    assert commands
    for command in commands:
        done = run_onoma(*shlex.split(command), cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        assert (tmp_path / command.split()[-1]).stat().st_size
