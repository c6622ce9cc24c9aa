"""The bundled readings of characters and words, and established spellings of names."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from onoma.store import BUNDLED, ModelFolder, loaded_once

FOLDER = BUNDLED / "chinese-dictionary"

_LONGEST_WORD = 6
_WORD_COST = 18.0  # about the logarithm of all the words counted
_NAME_COUNT = 2000  # what a listed name counts as, beside common words


class Listed(NamedTuple):
    syllables: list[str]
    english: str  # empty where the name is written in pinyin


class ChineseDictionary:
    """Keys of words and names are Simplified. Each table is read when it is first needed."""

    def __init__(self) -> None:
        self._folder = ModelFolder.open(FOLDER)
        cells = self._cells("characters.tsv")
        self.readings = dict(zip(cells[::4], cells[1::4], strict=True))
        self.cantonese = dict(zip(cells[::4], cells[3::4], strict=True))
        pairs = zip(cells[::4], cells[2::4], strict=True)
        self._simplified = {ord(old): new for old, new in pairs if old != new}
        cells = self._cells("surnames.tsv")
        self.surnames = dict(zip(cells[::2], cells[1::2], strict=True))

    def _cells(self, name: str) -> list[str]:
        return self._folder.read(name).decode().replace("\t", "\n").split("\n")[:-1]

    @cached_property
    def _names(self) -> dict[tuple[str, str], tuple[str, str]]:
        cells = self._cells("names.tsv")
        keys = zip(cells[::4], cells[1::4], strict=True)
        return dict(zip(keys, zip(cells[2::4], cells[3::4], strict=True), strict=True))

    @cached_property
    def _words(self) -> dict[str, tuple[str, int]]:
        cells = self._cells("words.tsv")
        names = {
            name: (said, _NAME_COUNT)
            for (name, kind), (said, english) in self._names.items()
            if kind != "organization" and len(name) <= (3 if english else _LONGEST_WORD)
        }
        counted = zip(cells[1::3], map(int, cells[2::3]), strict=True)
        return names | dict(zip(cells[::3], counted, strict=True))

    def simplify(self, text: str) -> str:
        return text.translate(self._simplified)

    def is_traditional(self, text: str) -> bool:
        """The characters of GB 2312 do not count: Simplified text has 乾 and 於 too."""
        return any(ord(c) in self._simplified and not c.encode("gb2312", "ignore") for c in text)

    def listed(self, name: str, *kinds: str) -> Listed | None:
        """The name's entry under the first of `kinds` that has one."""
        key = self.simplify(name)
        for kind in kinds:
            if found := self._names.get((key, kind)):
                return Listed(found[0].split(), found[1])
        return None

    def words(self, text: str) -> Iterator[tuple[str, list[str] | None]]:
        """The likeliest cut into words, each with its reading; None for a lone character."""
        key = self.simplify(text)
        best = [(0.0, 0)] * (len(key) + 1)
        for start in reversed(range(len(key))):
            best[start] = best[start + 1][0] + _WORD_COST, start + 1
            for end in range(start + 2, min(start + _LONGEST_WORD, len(key)) + 1):
                if word := self._words.get(key[start:end]):
                    cost = best[end][0] + _WORD_COST - math.log1p(word[1])
                    best[start] = min(best[start], (cost, end))
        start = 0
        while start < len(key):
            end = best[start][1]
            yield (
                text[start:end],
                self._words[key[start:end]][0].split() if end > start + 1 else None,
            )
            start = end


@loaded_once
def chinese_dictionary() -> ChineseDictionary:
    return ChineseDictionary()
