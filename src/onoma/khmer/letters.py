"""The letter tables."""

from typing import NamedTuple

from onoma.tables import read_table

SILENT = "."  # in tables and aligned files; a silent label is the empty string


def from_notation(label: str) -> str:
    return "" if label == SILENT else label


class Consonant(NamedTuple):
    series: str
    usual: str
    others: frozenset[str]


class Vowel(NamedTuple):
    spellings: dict[tuple[str, str], str]  # by kind of name and series
    tails: str  # consonant letters that a spelling may end in


CONSONANT_TABLE = {
    letter: Consonant(series, from_notation(usual), frozenset(others.split()))
    for letter, series, usual, others in read_table("khmer/consonants.tsv", 4)
}

_COLUMNS = [("person", "a"), ("person", "o"), ("place", "a"), ("place", "o")]
VOWEL_TABLE = {
    chr(int(code, 16)): Vowel(dict(zip(_COLUMNS, map(from_notation, labels), strict=True)), tails)
    for code, *labels, tails in read_table("khmer/vowels.tsv", 6)
}
