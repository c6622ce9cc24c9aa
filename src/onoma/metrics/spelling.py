"""GRAPH and LATIN (the Khmer paper, section 4.1), and whole-name accuracy."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

_BLEU_ORDER = 4


def letters_of(latin: str) -> str:
    """What whole-name accuracy compares: no case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", latin).upper()))


def is_among(reference: str, spellings: Iterable[str]) -> bool:
    return letters_of(reference) in map(letters_of, spellings)


def graph(pairs: Iterable[tuple[Sequence[str], Sequence[str]]]) -> float | None:
    """Label accuracy over (reference, predicted) labels. Spaces do not count; silence does."""
    verdicts = [
        wanted == given
        for reference, predicted in pairs
        for wanted, given in zip(reference, predicted, strict=True)
        if wanted != " "
    ]
    return sum(verdicts) / len(verdicts) if verdicts else None


def latin(pairs: Iterable[tuple[str, str]]) -> float:
    """Corpus BLEU over the characters of (reference, predicted), spaces included, unsmoothed."""
    matched, offered = [0] * _BLEU_ORDER, [0] * _BLEU_ORDER
    reference_length = 0
    for reference, predicted in pairs:
        reference_length += len(reference)
        for order in range(_BLEU_ORDER):
            wanted, given = (_grams(text.upper(), order + 1) for text in (reference, predicted))
            matched[order] += (wanted & given).total()
            offered[order] += given.total()
    if not all(matched):
        return 0.0
    precision = math.prod(m / o for m, o in zip(matched, offered, strict=True)) ** (1 / _BLEU_ORDER)
    return float(min(1.0, math.exp(1 - reference_length / offered[0])) * precision)


def _grams(text: str, size: int) -> Counter[str]:
    return Counter(text[start : start + size] for start in range(len(text) - size + 1))
