"""Latin names reduced to what different spellings of one name share."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

_TITLES = frozenset(
    "MR MRS MS MISS DR PROF HE EXCELLENCY SAMDECH OKNHA LOK CHUMTEAV MADAM GEN GENERAL VEN".split()
)
_ALIASES = re.compile(r"(?i)\b(?:a\.?k\.?a\b\.?|alias\b|also known as\b)|[;/()@]")
_UNDECOMPOSED = str.maketrans({"Đ": "D", "Ł": "L", "Ø": "O", "Æ": "AE", "Œ": "OE"})
_DROPPED = re.compile("['’ʼ`\u0300-\u036f\u200b-\u200f]")
_MOST_WORDS = 8  # with more, leaving each out in turn would only add noise


def _rules(*entries: str) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(old), new) for old, new in (entry.split(">") for entry in entries)]


# What varies with the writer and not with the name: Sokhonn, Sokhon; Thida, Thyda; Sorn, Son.
_SOUND = _rules(
    "W>V", "GN>NH", "TCH|J>CH", "C(?!H)|Q>K", "F>PH", "Z>S", "(?<=[CKPTSD])H+>", "EE|Y>I", "OO>U",
    "(?<=[AEIOU])R(?![AEIOU])>", "OU|UO>U", "IE>EA", "OEU|AEU|EU>OE", r"(.)\1+>\1",
)  # fmt: skip
_SKELETON = _rules("[AEIOU]+>A", "B>P", "D>T", "N[GH]>N", "G>K")


class Keys(NamedTuple):
    letters: str
    sound: str
    skeleton: str  # consonants, and where the vowels are


def words_of(latin: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", latin.upper()).translate(_UNDECOMPOSED)
    return re.findall("[A-Z]+|[0-9]+", _DROPPED.sub("", plain.replace("H.E.", " HE ")))


def keys_of(names: list[str]) -> list[Keys]:
    """Of joined capitals. The rules run over all the names at once, which is far faster."""
    levels = ["\n".join(names)]
    for rules in _SOUND, _SKELETON:
        text = levels[-1]
        for pattern, replacement in rules:
            text = pattern.sub(replacement, text)
        levels.append(text)
    return list(map(Keys, *(level.split("\n") for level in levels))) if names else []


def aliases_of(latin: str) -> Iterator[list[str]]:
    """The words of each name that the text gives, with and without leading titles."""
    for alias in dict.fromkeys([latin, *_ALIASES.split(latin)]):
        words = words_of(alias)
        while words:
            yield words
            words = words[1:] if words[0] in _TITLES and len(words) > 2 else []


def shortened(words: list[str]) -> Iterator[list[str]]:
    """Without one word: a Western given name, a middle name or a remark."""
    if 2 < len(words) <= _MOST_WORDS:
        yield from (words[:at] + words[at + 1 :] for at in range(len(words)))
