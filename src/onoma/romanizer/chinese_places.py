"""Chinese places and organisations: an established spelling, or else pinyin word by word."""

import re

from onoma.chinese.names import ABSORBED, DIVISIONS, FEATURES, FOREIGN_SOUNDS, SHORT_FEATURES
from onoma.romanizer.chinese_writer import GUESS, SPACE, SURE, ChineseWriter, spaced
from onoma.romanizer.choices import Part

_DIVISION_END = re.compile(f"(?<=..)(?:{'|'.join(DIVISIONS)})(?=...)")
_ALL_GENERICS = FEATURES | DIVISIONS
_LOCAL_SPELLING = 0.3  # of a county with a Tibetan, Mongolian or Uyghur name


def place(writer: ChineseWriter, han: str) -> list[Part]:
    county = writer.listed(han, "county")
    if county and not writer.listed(han, "place") and writer.style == "plain":
        return [writer.merged(_in_pinyin(writer, han), [(county.english, _LOCAL_SPELLING)])]
    listed = writer.listed(han, "place", "other", "organization", "name")
    return writer.established(han, listed, _in_pinyin(writer, han))


def organization(writer: ChineseWriter, han: str) -> list[Part]:
    """Most organisations have an English name, so pinyin is only a guess at what they use."""
    listed = writer.listed(han, "organization", "other", "place", "name", "person")
    is_one_word = listed and len(han) <= 3
    pinyin = (
        [writer.word(han, "place", listed.syllables)]
        if listed and is_one_word
        else _by_word(writer, han)
    )
    return writer.established(han, listed, pinyin)


def _generic_size(key: str) -> int:
    """How many characters at the end say what kind of place it is."""
    if len(key) == 2:
        return int(key in SHORT_FEATURES or key[-1] == "县")
    sizes = [size for size in range(1, min(len(key), 6)) if key[-size:] in _ALL_GENERICS]
    if not sizes or key in ABSORBED:
        return 0
    return sizes[0] if len(key) == 3 else sizes[-1]  # 高新区 is Gaoxin Qu


def _in_pinyin(writer: ChineseWriter, han: str) -> list[Part]:
    key = writer.dictionary.simplify(han)
    listed = writer.listed(han, "place", "county", "other")
    if not listed and (inner := _DIVISION_END.search(key)):  # an address: 广东省深圳市
        return [*place(writer, han[: inner.end()]), SPACE, *place(writer, han[inner.end() :])]
    size = _generic_size(key)
    specific = han[: len(han) - size]
    entry = listed or writer.listed(specific, "place", "other")
    if len(specific) > 4 and FOREIGN_SOUNDS.isdisjoint(key[:4]):
        words = _by_word(writer, specific)
    else:
        is_foreign = not entry and len(FOREIGN_SOUNDS & set(key)) > 1
        said = entry.syllables[: len(specific)] if entry else None
        words = [writer.word(specific, "place", said, GUESS if is_foreign else SURE)]
    if not size:
        return words
    if not listed and key[-size:] in DIVISIONS:
        words = writer.established(specific, entry, words)
    return [*words, SPACE, writer.word(han[-size:], "place", _ALL_GENERICS[key[-size:]], 1.0)]


def _by_word(writer: ChineseWriter, han: str) -> list[Part]:
    """Characters that make no known word are taken for one word, a name."""
    words: list[tuple[str, list[str] | None]] = []
    for text, said in writer.dictionary.words(han):
        if not said and words and not words[-1][1]:
            text = words.pop()[0] + text
        words.append((text, said))
    return spaced(
        [
            writer.word(text, "place", said, 1.0 if at else GUESS)
            for at, (text, said) in enumerate(words)
        ]
    )
