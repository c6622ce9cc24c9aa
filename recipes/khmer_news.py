"""Khmer news articles, their split, and the model-labelled test sentences."""

import json
import random
import re
from pathlib import Path

from onoma.corpora.sentences import Corpus, Sentence, Span
from onoma.files.text import read_lines

LABELS = Path(__file__).parent / "model-labelled/khmer-news-test.jsonl"
TEST_SENTENCES = 200
TEST_LENGTHS = range(50, 190)  # visible characters


def articles(khmer_data: Path, split: str) -> dict[str, str]:
    """By id. Of every ten articles, one is for "test", one for "dev" and eight for "train"."""
    records = map(json.loads, read_lines(khmer_data / "news.jsonl.xz"))
    splits = ["test", "dev", *["train"] * 8]
    return {r["id"]: r["text"] for at, r in enumerate(records) if splits[at % 10] == split}


def sentence_ranges(text: str) -> list[tuple[int, int]]:
    return [found.span() for found in re.finditer(r"[^\s\u200b។៕][^\n។៕]*[។៕]?", text)]


def sample_for_labelling(khmer_data: Path) -> list[tuple[str, int, int]]:
    """How the test sentences were drawn: at random, whether or not they hold a name."""
    places = {
        visible: (article, start, end)
        for article, text in articles(khmer_data, "test").items()
        for start, end in sentence_ranges(text)
        if len(visible := text[start:end].replace("\u200b", "")) in TEST_LENGTHS
    }
    return random.Random(0).sample(list(places.values()), TEST_SENTENCES)


def labelled_test(khmer_data: Path) -> Corpus:
    texts = articles(khmer_data, "test")
    sentences = [
        Sentence(
            texts[r["article"]][r["start"] : r["end"]], tuple(Span(*span) for span in r["spans"])
        )
        for r in map(json.loads, read_lines(LABELS))
    ]
    return Corpus("model-labelled Khmer news", sentences)
