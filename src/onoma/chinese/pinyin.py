"""Numbered pinyin syllables, written out in each style (GB/T 28039 and GB/T 16159)."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

_TONE_MARKS = {"1": "\u0304", "2": "\u0301", "3": "\u030c", "4": "\u0300"}
_MARKED_VOWEL = re.compile("[ae]|o(?=u)|[iouü](?![aeiou])")


@cache
def _syllable(numbered: str, style: str) -> str:
    letters = numbered.rstrip("12345")
    if style == "passport":
        return letters.replace("üe", "ue").replace("ü", "yu")
    if style == "tones":
        mark = _TONE_MARKS.get(numbered[-1], "")
        return unicodedata.normalize("NFC", _MARKED_VOWEL.sub(rf"\g<0>{mark}", letters, count=1))
    return letters


def write_word(syllables: Sequence[str], style: str, capital: bool = True) -> list[str]:
    """What each syllable adds to one word: Xi'an is `["Xi", "'an"]`."""
    written = [
        "'" * (place > 0 and numbered[0] in "aoe") + _syllable(numbered, style)
        for place, numbered in enumerate(syllables)
    ]
    return [written[0].capitalize() if capital else written[0], *written[1:]]
