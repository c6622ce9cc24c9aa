"""What a person should know of their data before training on it."""

import random
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from onoma.corpora.sentences import Corpus
from onoma.errors import InputError
from onoma.progress import numbered

_DEVELOPMENT_SHARE = 10


def on_lines(lines: Sequence[int]) -> str:
    return numbered("line", dict.fromkeys(lines))


def list_faults(faults: Mapping[str, Sequence[int]]) -> Iterator[str]:
    for fault, lines in faults.items():
        yield f"  {fault}: {on_lines(lines)}"


def describe(corpus: Corpus) -> Iterator[str]:
    counts = Counter(span.label for sentence in corpus.sentences for span in sentence.spans)
    by_label = ", ".join(f"{label} {count}" for label, count in counts.most_common())
    yield f"{corpus.source}: {len(corpus.sentences)} sentences; {by_label or 'no names'}"
    yield from list_faults(corpus.faults)
    for first, second in combinations(counts, 2):
        if _plain(first) == _plain(second):
            yield f"  {first!r} and {second!r} count as two labels; is that meant?"


def _plain(label: str) -> str:
    return unicodedata.normalize("NFKC", label).upper().strip(".")


def compare(training: Corpus, development: Corpus) -> Iterator[str]:
    texts = {sentence.text for sentence in training.sentences}
    if shared := [sentence.line for sentence in development.sentences if sentence.text in texts]:
        yield f"  {len(shared)} sentences are also in training: {on_lines(shared)}"
    if unknown := sorted(set(development.labels) - set(training.labels)):
        yield f"  labels that training lacks: {', '.join(unknown)}"


def cut_development(corpus: Corpus, seed: int) -> tuple[Corpus, Corpus]:
    """A tenth of the distinct texts, with and without names in proportion."""
    random_order = random.Random(seed).sample(corpus.sentences, len(corpus.sentences))
    texts = list({s.text: None for s in sorted(random_order, key=lambda s: not s.spans)})
    if len(texts) < 2:
        raise InputError(
            f"{corpus.source} has too few sentences to set any aside; add more, or give --dev"
        )
    held = set(texts[1::_DEVELOPMENT_SHARE])
    return (
        Corpus(corpus.source, [s for s in corpus.sentences if s.text not in held]),
        Corpus(corpus.source, [s for s in corpus.sentences if s.text in held]),
    )
