"""What the spelling of Chinese people and places shares: words of pinyin, and listed names.

No model scores these. The probabilities are fixed estimates of how often each rule is right.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from onoma.chinese.names import SPECIAL_READINGS
from onoma.chinese.pinyin import write_word
from onoma.romanizer.chinese_dictionary import ChineseDictionary, Listed
from onoma.romanizer.choices import Part, fixed, join_parts

SURE, GUESS = 0.98, 0.3
SPACE = fixed("", " ")

_FIRST_READING, _ESTABLISHED = 0.8, 0.9


def spaced(words: Sequence[Part]) -> list[Part]:
    return [part for word in words for part in (SPACE, word)][1:]


@dataclass(frozen=True)
class ChineseWriter:
    dictionary: ChineseDictionary
    style: str
    lookup: bool
    users_word: Callable[[str], str | None]

    def listed(self, han: str, *kinds: str) -> Listed | None:
        return self.dictionary.listed(han, *kinds) if self.lookup else None

    def readings(self, han: str, where: str) -> list[list[str]]:
        """Each character's readings in a surname, a given name or a place, the likeliest first."""
        special, surnames = SPECIAL_READINGS[where], self.dictionary.surnames
        usual = surnames if where == "surname" and han in surnames else self.dictionary.readings
        return [special.get(character) or [usual.get(character, character)] for character in han]

    def word(
        self,
        han: str,
        where: str,
        said: Sequence[str] | None = None,
        share: float = SURE,
        capital: bool = True,
    ) -> Part:
        """One word of pinyin, as `said` or else as its characters are read in such a place."""
        if self.style != "tones" and (own := self.users_word(han)):
            return fixed(han, own, "glossary")
        readings = [[one] for one in said] if said else self.readings(han, where)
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
        unread = any(character not in self.dictionary.readings for character in han)
        return Part(choices, tuple(zip(han, written, strict=True)), "rules", unread)

    def established(
        self, han: str, listed: Listed | None, pinyin: list[Part], doubtful: bool = False
    ) -> list[Part]:
        """The listed spelling first. Only the plain style has any: the others are systematic."""
        if not (listed and listed.english and self.style == "plain") or self.users_word(han):
            return pinyin
        others = [
            (latin, (1 - _ESTABLISHED) * score) for latin, score in self.merged(pinyin).choices
        ]
        choices = [(listed.english, _ESTABLISHED), *others]
        return [Part(choices, ((han, listed.english),), "dictionary", doubtful)]

    def merged(self, parts: list[Part], others: Sequence[tuple[str, float]] = ()) -> Part:
        """The parts as one, with some less likely spellings of the whole."""
        joined = join_parts(parts, "plain", 6, 0)
        left = 1 - sum(share for _, share in others)
        choices = [(spelling.latin, spelling.score * left) for spelling in joined.alternatives]
        choices += [(latin, share * joined.score) for latin, share in others]
        choices.sort(key=lambda choice: -choice[1])
        return Part(choices, joined.pieces, joined.origin, joined.needs_review)
