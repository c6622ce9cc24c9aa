"""Copies of sentences with other names in them, so that the finder cannot just learn the names."""

import csv
import random
from collections.abc import Sequence
from pathlib import Path

from onoma.chinese.script import has_han
from onoma.corpora.sentences import Sentence, Span
from onoma.files.text import read_lines
from onoma.romanizer.chinese_dictionary import FOLDER
from onoma.store import ModelFolder

SOURCES = [
    {"source": "names from Wikidata, by Merhav and Ash", "terms": "CC0"},
    {"source": "AreaCity's Chinese divisions", "terms": "MIT"},
]
SWAPPED_SHARE = 0.7


def name_pools(data: Path, sentences: Sequence[Sentence]) -> dict[str, list[list[str]]]:
    """By label, some lists of names. Each list is drawn from as often as any other."""
    chooser = random.Random(0)
    seen = {
        (label, s.text[start:end])
        for s in sentences
        for start, end, label in s.spans
        if end - start > 1
    }
    pools = {
        label: [sorted(name for own, name in seen if own == label)] * 2
        for label in ("PER", "LOC", "ORG")
    }
    rows = (
        line.split("\t")
        for line in read_lines(data / "names-wikidata/wd_chinese.normalized.aligned.tokens")
    )
    foreign = [
        word for _, spaced, _ in rows if has_han(word := spaced.replace(" ", "")) and len(word) > 1
    ]
    pools["PER"].append(["·".join(chooser.choices(foreign, k=1 + n % 2)) for n in range(20_000)])
    divisions = csv.DictReader(read_lines(data / "places-areacity/ok_data_level3.csv"))
    pools["LOC"].append([row[column] for row in divisions for column in ("name", "ext_name")])
    listed = [line.split("\t")[:2] for line in ModelFolder.open(FOLDER).lines("names.tsv")]
    for kind, label in ("person", "PER"), ("place", "LOC"):
        pools[label].append([name for name, own in listed if own == kind])
    return pools


def swapped(data: Path, sentences: Sequence[Sentence], count: int) -> list[Sentence]:
    chooser, pools = random.Random(0), name_pools(data, sentences)
    copies = []
    for sentence in chooser.choices([s for s in sentences if s.spans], k=count):
        text, spans, done = "", [], 0
        for start, end, label in sentence.spans:
            text += sentence.text[done:start]
            name = sentence.text[start:end]
            # A name of one character is an abbreviation, and no other name fits its context.
            if len(name) > 1 and has_han(name) and chooser.random() < SWAPPED_SHARE:
                name = chooser.choice(chooser.choice(pools[label]))
            spans.append(Span(len(text), len(text) + len(name), label))
            text, done = text + name, end
        copies.append(Sentence(text + sentence.text[done:], tuple(spans)))
    return copies
