"""Small made-up tasks that every model must learn, and ways to run the command."""

import json
import random
import subprocess
import sys

import openpyxl

from onoma.corpora.sentences import Corpus, Sentence, Span

SURNAMES, GIVEN = "王李张刘", ["小明", "建国", "丽", "海涛", "芳"]
CITIES = ["北京", "上海", "深圳市", "New York"]
FRAMES = [
    "记者{P}昨天抵达{L}。",
    "{L}的天气很好。",
    "我们见到了{P}。",
    "今天没有新闻。",
    "{P}和{P}住在{L}",
]


def toy_sentence(chooser, labels=("PERSON", "CITY")):
    first, *parts = chooser.choice(FRAMES).split("{")
    text, spans = first, []
    for part in parts:
        is_person = part[0] == "P"
        name = (
            chooser.choice(SURNAMES) + chooser.choice(GIVEN)
            if is_person
            else chooser.choice(CITIES)
        )
        spans.append(Span(len(text), len(text) + len(name), labels[not is_person]))
        text += name + part[2:]
    return Sentence(text, tuple(spans))


def toy_corpus(size, seed=0, labels=("PERSON", "CITY")):
    chooser = random.Random(seed)
    return Corpus("toy", [toy_sentence(chooser, labels) for _ in range(size)])


def as_bio(corpus):
    lines = []
    for sentence in corpus.sentences:
        tags = ["O"] * len(sentence.text)
        for start, end, label in sentence.spans:
            tags[start:end] = [f"B-{label}"] + [f"I-{label}"] * (end - start - 1)
        lines += [*(f"{c}\t{tag}" for c, tag in zip(sentence.text, tags, strict=True)), ""]
    return "\n".join(lines)


# The vowel sign depends on the consonant's series, as in real Khmer.
ONSETS = {"ក": ("K", 0), "ស": ("S", 0), "ត": ("T", 0), "គ": ("K", 1), "ម": ("M", 1), "ល": ("L", 1)}
VOWELS = {"ា": ("A", "EA"), "ុ": ("O", "U"), "េ": ("E", "E")}
CODAS = {"": "", "ន": "N", "ង": "NG"}


def toy_pairs(size, seed=0, between=""):
    chooser = random.Random(seed)
    pairs = {}
    while len(pairs) < size:
        khmer, latin = "", []
        for _ in range(2):
            onset, vowel, coda = (chooser.choice(list(table)) for table in (ONSETS, VOWELS, CODAS))
            letter, series = ONSETS[onset]
            khmer += onset + vowel + coda
            latin.append(letter + VOWELS[vowel][series] + CODAS[coda])
        pairs[khmer] = between.join(latin).title()
    return list(pairs.items())


def write_pairs(path, pairs):
    path.write_text("".join(f"{khmer}\t{latin}\n" for khmer, latin in pairs), "utf-8")
    return path


def run_onoma(*arguments, stdin=b"", without=(), cwd=None):
    """The real command in a new process, in which the modules `without` cannot be imported."""
    blocked = "".join(f"sys.modules[{name!r}] = None; " for name in without)
    code = f"import sys; {blocked}from onoma.cli import main; main()"
    command = [sys.executable, "-c", code, *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, cwd=cwd)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def assert_one_line_error(done, *expected):
    assert done.returncode == 1
    assert len(done.stderr.splitlines()) == 1, done.stderr
    for text in expected:
        assert text in done.stderr


def objects(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def write_xlsx(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def read_xlsx(source):
    """Each sheet's rows as dicts, by the headings in its first row."""
    sheets = {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(source)}
    return {
        title: [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
        for title, rows in sheets.items()
    }
