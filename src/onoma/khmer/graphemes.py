"""Graphemes (the Khmer paper, section 3.2), and the series that decides their vowels."""

import re
from functools import lru_cache

from onoma.khmer.letters import CONSONANT_TABLE
from onoma.khmer.normalize import COENG, CONSONANTS, MARKS, clusters, normalize

# Unicode's own sign for it. Normalising removes any that a text holds.
INHERENT = "\u17b4"
MUUSIKATOAN, TRIISAP = "\u17c9", "\u17ca"  # shift a cluster to the a-series, and to the o-series
SHIFTERS = MUUSIKATOAN + TRIISAP
ANUSVARA, VISARGA, ROBAT = "\u17c6", "\u17c7", "\u17cc"
VOWEL_SIGNS = "".join(map(chr, range(0x17B6, 0x17C6))) + "\u17c8\u17d0"
INDEPENDENT_VOWELS = "".join(map(chr, range(0x17A5, 0x17B4)))

_BARE_CONSONANT = re.compile(f"([{CONSONANTS}])(?![{MARKS}])")
# From the least sonorous, which governs a stack: implosives, stops, aspirates, fricatives.
_DOMINANCE = ["ដឌប", "កគចជតទពអ", "ខឃឆឈឋឍថធផភ", "សហឝឞ"]


def insert_inherent(normalized: str) -> str:
    return _BARE_CONSONANT.sub(rf"\1{INHERENT}", normalized)


def graphemes(name: str) -> str:
    """The name as models see it: a character for each grapheme, and one space between words."""
    return insert_inherent(" ".join(normalize(name).split()))


def grapheme_clusters(text: str) -> list[str]:
    """The clusters of a string of graphemes. A space is one of its own."""
    return [part for word in re.split("( )", text) for part in clusters(word)]


@lru_cache(maxsize=1 << 14)
def cluster_series(cluster: str) -> tuple[str, bool]:
    """The cluster's series, "a" or "o", and whether it gives way to the one before it."""
    if MUUSIKATOAN in cluster or TRIISAP in cluster:
        return "a" if MUUSIKATOAN in cluster else "o", False
    letters = [letter for letter in cluster if letter in CONSONANT_TABLE]
    for group in _DOMINANCE:
        if leaders := [letter for letter in letters if letter in group]:
            return CONSONANT_TABLE[leaders[-1]].series, False
    series = CONSONANT_TABLE[letters[-1]].series if letters else "a"
    return series, series == "o" and COENG not in cluster


def syllable_series(word_clusters: list[str]) -> list[str]:
    """A sonorant takes the series of a bare consonant that opens the word, as in សរសៃ."""
    found: list[str] = []
    for before, cluster in zip(["", *word_clusters], word_clusters, strict=False):
        series, gives_way = cluster_series(cluster)
        found.append(
            found[-1] if gives_way and before.endswith(INHERENT) and len(found) == 1 else series
        )
    return found
