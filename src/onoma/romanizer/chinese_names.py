"""Chinese names in Latin letters: an established spelling where there is one, or else pinyin.

No model scores these. The probabilities are fixed estimates of how often each rule is right.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from onoma.chinese.names import (
    ABSORBED,
    COMMON_SURNAMES,
    COMPOUND_SURNAMES,
    DIVISIONS,
    FAMILIAR_PREFIXES,
    FEATURES,
    FOREIGN_SOUNDS,
    SHORT_FEATURES,
    SPECIAL_READINGS,
    TITLES,
)
from onoma.chinese.pinyin import write_word
from onoma.chinese.script import HAN, NAME_DOTS
from onoma.results import Romanization
from onoma.romanizer.chinese_dictionary import ChineseDictionary, Listed, chinese_dictionary
from onoma.romanizer.choices import Part, fixed, join_parts, passed_through

_SURE, _FIRST_READING, _ESTABLISHED, _GUESS = 0.98, 0.8, 0.9, 0.3
_SURE_FROM = 0.5
_SPACE = fixed("", " ")
_RUNS = re.compile(f"([{HAN}][{HAN}\u200b-\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]*)")
_NOT_HAN = re.compile(f"[^{HAN}]")
_DOTS = re.compile(f"[{NAME_DOTS}]")
_SPACED_OUT = re.compile(rf"\s*[{HAN}]{{1,2}}([\s\u200b]+[{HAN}]{{1,2}}){{1,2}}\s*")
_DIVISION_END = re.compile(f"(?<=..)(?:{'|'.join(DIVISIONS)})(?=...)")


def romanize_chinese(name: str, kind: str, style: str, top: int, lookup: bool) -> Romanization:
    writer = _Writer(chinese_dictionary(), style, lookup)
    # Rosters pad short names with spaces, to line them up.
    runs = ["", name, ""] if kind == "person" and _SPACED_OUT.fullmatch(name) else _RUNS.split(name)
    is_foreign = kind == "person" and _DOTS.search(name) is not None
    parts: list[Part] = []
    for index, run in enumerate(runs):
        if index % 2:
            han = unicodedata.normalize("NFC", _NOT_HAN.sub("", run))
            spelled = writer.foreign(han) if is_foreign else writer.name(han, kind)
            parts += _as_typed(spelled, run)
        elif run:
            other = passed_through(_DOTS.sub(" ", run), kind, apart=True)
            parts.append(other._replace(pieces=((run, other.choices[0][0]),)))
    return join_parts(parts, style, top, _SURE_FROM)


def _as_typed(parts: list[Part], run: str) -> list[Part]:
    """Give the pieces back their spaces and invisible characters."""
    if "".join(source for part in parts for source, _ in part.pieces) == run:
        return parts
    typed = iter(re.findall(f"[^{HAN}]*[{HAN}][^{HAN}]*", run))
    return [
        part._replace(
            pieces=tuple(("".join(next(typed) for _ in han), latin) for han, latin in part.pieces)
        )
        for part in parts
    ]


def _sounds_foreign(key: str) -> bool:
    given_is_foreign = len(key) > 1 and FOREIGN_SOUNDS.issuperset(key[1:])
    return given_is_foreign and (
        key[0] not in COMMON_SURNAMES or (FOREIGN_SOUNDS.issuperset(key) and len(key) > 2)
    )


def _spaced(words: Sequence[Part]) -> list[Part]:
    return [part for word in words for part in (_SPACE, word)][1:]


@dataclass(frozen=True)
class _Writer:
    dictionary: ChineseDictionary
    style: str
    lookup: bool

    def name(self, han: str, kind: str) -> list[Part]:
        if kind == "person":
            return self._person(han)
        kinds = (
            ("place", "other", "organization", "name")
            if kind == "place"
            else ("organization", "other", "place", "name", "person")
        )
        listed = self._listed(han, *kinds)
        pinyin = self._place(han) if kind == "place" else self._organization(han, listed)
        return self._established(han, listed, pinyin)

    def foreign(self, han: str) -> list[Part]:
        """One part of a foreign name. Its pinyin gives only the sound."""
        listed = self._listed(han, "name", "person", "other", "place")
        return self._established(han, listed, [self._word(han, "given", share=_GUESS)])

    def _listed(self, han: str, *kinds: str) -> Listed | None:
        return self.dictionary.listed(han, *kinds) if self.lookup else None

    def _established(
        self, han: str, listed: Listed | None, pinyin: list[Part], doubtful: bool = False
    ) -> list[Part]:
        if not (listed and listed.english and self.style == "plain"):
            return pinyin
        systematic = join_parts(pinyin, self.style, 2, 0).alternatives
        others = [(other.latin, (1 - _ESTABLISHED) * other.score) for other in systematic]
        choices = [(listed.english, _ESTABLISHED), *others]
        return [Part(choices, ((han, listed.english),), "dictionary", doubtful)]

    def _word(
        self,
        han: str,
        where: str,
        said: Sequence[str] | None = None,
        share: float = _SURE,
        capital: bool = True,
    ) -> Part:
        """One word of pinyin. Without `said`, each character is read as it is in such a place."""
        special, usual = SPECIAL_READINGS[where], self.dictionary.readings
        if where == "surname" and han not in special and han in self.dictionary.surnames:
            said = [self.dictionary.surnames[han]]
        readings = (
            [[one] for one in said] if said else [special.get(c) or [usual.get(c, c)] for c in han]
        )
        first = [options[0] for options in readings]
        variants = [
            [*first[:at], other, *first[at + 1 :]]
            for at, options in enumerate(readings)
            for other in options[1:]
        ]
        written = write_word(first, self.style, capital)
        choices = [("".join(written), share * (_FIRST_READING if variants else 1))]
        for variant in variants:
            latin = "".join(write_word(variant, self.style, capital))
            choices.append((latin, share * (1 - _FIRST_READING) / len(variants)))
        unread = any(character not in usual for character in han)
        return Part(choices, tuple(zip(han, written, strict=True)), "rules", unread)

    def _person(self, han: str) -> list[Part]:
        key = self.dictionary.simplify(han)
        if key[-2:] in TITLES and len(han) > 2:
            title = self._word(han[-2:], "given", TITLES[key[-2:]], capital=False)
            return [*self._person(han[:-2]), _SPACE, title]
        pinyin = self._surname_and_given(han, key)
        famous, common = self._listed(han, "person"), self._listed(han, "name")
        if pinyin is None:
            return self.foreign(han)
        # Many people share a name of two characters, or one that could as well be foreign.
        shared = famous is None or (
            len(han) == 2 and key[0] in COMMON_SURNAMES and " " in famous.english
        )
        return self._established(han, famous or common, pinyin, doubtful=shared)

    def _surname_and_given(self, han: str, key: str) -> list[Part] | None:
        """None for a name that is not built as Chinese names are."""
        if key[:2] in COMPOUND_SURNAMES and len(han) <= 4:
            surname = [self._word(han[:2], "given", COMPOUND_SURNAMES[key[:2]])]
        elif (
            len(han) == 4
            and COMMON_SURNAMES.issuperset(key[:2])
            and FOREIGN_SOUNDS.isdisjoint(key[2:])
        ):
            surname = [self._word(han[0], "surname"), fixed("", "-"), self._word(han[1], "surname")]
        elif len(han) == 2 and key[0] in FAMILIAR_PREFIXES and self._is_surname(key[1]):
            return _spaced([self._word(han[0], "given"), self._word(han[1], "surname")])
        elif len(han) <= 3 and not _sounds_foreign(key):
            share = _SURE if self._is_surname(key[0]) else _GUESS
            surname = [self._word(han[0], "surname", share=share)]
        else:
            return None
        given = han[sum(len(source) for part in surname for source, _ in part.pieces) :]
        return [*surname, _SPACE, self._word(given, "given")] if given else surname

    def _is_surname(self, character: str) -> bool:
        return character in self.dictionary.surnames or character in SPECIAL_READINGS["surname"]

    def _place(self, han: str) -> list[Part]:
        key = self.dictionary.simplify(han)
        listed = self._listed(han, "place", "other")
        if not listed and (inner := _DIVISION_END.search(key)):  # an address: 广东省深圳市
            return [
                *self.name(han[: inner.end()], "place"),
                _SPACE,
                *self.name(han[inner.end() :], "place"),
            ]
        generics = (
            {} if key in ABSORBED or (len(key) == 2 and key not in SHORT_FEATURES) else FEATURES
        )
        generics = generics | (DIVISIONS if len(key) > 2 or key[-1] == "县" else {})
        size = next(
            (size for size in range(min(len(key) - 1, 5), 0, -1) if key[-size:] in generics), 0
        )
        if size == 2 and len(key) == 3 and key[-1] in generics:  # 高新区 is Gaoxin Qu
            size = 1
        specific = han[: len(han) - size]
        inner_entry = self._listed(specific, "place", "other") if size else None
        entry = listed or inner_entry
        if len(specific) > 4 and not FOREIGN_SOUNDS & set(key[:4]):
            words = self._by_word(specific, _GUESS)
        else:
            is_foreign = not entry and len(FOREIGN_SOUNDS & set(key)) > 1
            said = entry.syllables[: len(specific)] if entry else None
            words = [self._word(specific, "place", said, _GUESS if is_foreign else _SURE)]
        if not size:
            return words
        if not listed and key[-size:] in DIVISIONS:
            words = self._established(specific, inner_entry, words)
        return [*words, _SPACE, self._word(han[-size:], "place", generics[key[-size:]], 1.0)]

    def _organization(self, han: str, listed: Listed | None) -> list[Part]:
        """Most organisations have an English name, so pinyin is only a guess at what they use."""
        if listed and len(han) <= 3:
            return [self._word(han, "place", listed.syllables)]
        return self._by_word(han, _GUESS)

    def _by_word(self, han: str, share: float) -> list[Part]:
        """Characters that make no known word are taken for one word, a name."""
        words: list[tuple[str, list[str] | None]] = []
        for text, said in self.dictionary.words(han):
            if not said and words and not words[-1][1]:
                text = words.pop()[0] + text
            words.append((text, said))
        shares = [share] + [1.0] * (len(words) - 1)
        return _spaced(
            [
                self._word(text, "place", said, part)
                for (text, said), part in zip(words, shares, strict=True)
            ]
        )
