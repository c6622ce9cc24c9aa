"""Rule-based transcription in three layers (the Khmer paper, section 4.2).

Layer 1 is the letter tables, by the series of the nearest consonant. Layer 2 adds the series of
whole stacks and conventional spellings. Layer 3 adds ad-hoc rules.
"""

import re
from functools import cache
from typing import NamedTuple

from onoma.khmer.graphemes import (
    INHERENT,
    MUUSIKATOAN,
    SHIFTERS,
    VOWEL_SIGNS,
    syllable_series,
)
from onoma.khmer.letters import CONSONANT_TABLE, VOWEL_TABLE, from_notation
from onoma.khmer.normalize import CONSONANTS, clusters
from onoma.tables import read_table

LAYERS = 3
_REACH = 12  # graphemes before the current one that a rule may look at


class _Rule(NamedTuple):
    layer: int
    kind: str
    before: re.Pattern[str]
    here: re.Pattern[str]
    series: str
    label: str


@cache
def _rules() -> list[_Rule]:
    classes = {ord("C"): CONSONANTS, ord("V"): VOWEL_SIGNS, ord("_"): INHERENT, ord("-"): ""}
    return [
        _Rule(
            int(layer),
            kind,
            re.compile(f"(?:{before.translate(classes)})$"),
            re.compile(f"{here.translate(classes)}(?={after.translate(classes)})"),
            series,
            from_notation(label),
        )
        for layer, kind, before, here, after, series, label in read_table("khmer/rules.tsv", 7)
    ]


def rule_labels(graphemes: str, kind: str, layers: int = LAYERS) -> list[str]:
    """A label for each grapheme. Anything but a person is spelled as a place."""
    kind = "person" if kind == "person" else "place"
    labels: list[str] = []
    for word in graphemes.split(" "):
        labels += [*_word_labels(word, kind, layers), " "]
    return labels[:-1]


def _word_labels(word: str, kind: str, layers: int) -> list[str]:
    series = _nearest_series(word) if layers == 1 else _stack_series(word)
    labels = [_table_label(*pair, kind) for pair in zip(word, series, strict=True)]
    for rule in _rules():
        if rule.layer > layers or rule.kind not in ("any", kind):
            continue
        for found in rule.here.finditer(word):
            at = found.start()
            if rule.series in ("-", series[at]) and rule.before.search(
                word, max(0, at - _REACH), at
            ):
                labels[at] = rule.label
    return labels


def _table_label(grapheme: str, series: str, kind: str) -> str:
    if grapheme in CONSONANT_TABLE:
        return CONSONANT_TABLE[grapheme].usual
    return VOWEL_TABLE[grapheme].spellings[kind, series] if grapheme in VOWEL_TABLE else ""


def _nearest_series(word: str) -> list[str]:
    series = ["a"]
    for grapheme in word:
        if grapheme in SHIFTERS:
            series.append("a" if grapheme == MUUSIKATOAN else "o")
        else:
            series.append(
                CONSONANT_TABLE[grapheme].series if grapheme in CONSONANT_TABLE else series[-1]
            )
    return series[1:]


def _stack_series(word: str) -> list[str]:
    parts = clusters(word)
    return [
        series for part, series in zip(parts, syllable_series(parts), strict=True) for _ in part
    ]
