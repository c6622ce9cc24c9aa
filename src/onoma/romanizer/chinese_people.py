"""People's names in Chinese: surname and given name, or a foreign name part by part."""

from typing import NamedTuple

from onoma.chinese.names import (
    COMMON_SURNAMES,
    COMPOUND_SURNAMES,
    FAMILIAR_PREFIXES,
    FOREIGN_SOUNDS,
    JAPANESE_SURNAMES,
    KOREAN_SURNAMES,
    KOREAN_SYLLABLES,
    SPECIAL_READINGS,
    TITLES,
)
from onoma.chinese.regional import HONG_KONG_SURNAMES, TAIWAN_SURNAMES, hong_kong, wade_giles
from onoma.romanizer.chinese_writer import GUESS, SPACE, SURE, ChineseWriter, spaced
from onoma.romanizer.choices import Part, fixed
from onoma.romanizer.foreign_names import foreign_names

# The shares of Wade-Giles and of Hong Kong spellings, in Traditional and in Simplified script.
_REGIONAL_SHARES = {True: (0.25, 0.15), False: (0.01, 0.005)}
_PINYIN_OF_A_FOREIGNER = 0.01


class _Surname(NamedTuple):
    parts: list[Part]
    size: int
    is_chinese: bool = True


def person(writer: ChineseWriter, han: str) -> list[Part]:
    key = writer.dictionary.simplify(han)
    if key[-2:] in TITLES and len(han) > 2:
        return [
            *person(writer, han[:-2]),
            SPACE,
            writer.word(han[-2:], "given", TITLES[key[-2:]], capital=False),
        ]
    if len(han) == 2 and key[0] in FAMILIAR_PREFIXES and _is_surname(writer, key[1]):
        return spaced([writer.word(han[0], "given"), writer.word(han[1], "surname")])
    surname = _surname(writer, han, key)
    if surname is None:
        return foreign(writer, han)
    given = han[surname.size :]
    pinyin = [*surname.parts, SPACE, writer.word(given, "given")] if given else surname.parts
    famous = writer.listed(han, "person")
    if not famous and surname.is_chinese and writer.style == "plain":
        is_korean = key[0] == "朴" or (
            key[0] in KOREAN_SURNAMES and not KOREAN_SYLLABLES.isdisjoint(key[1:])
        )
        whole = writer.merged(pinyin, _regional(writer, han, key, surname.size))
        pinyin = [
            whole._replace(
                doubtful=whole.doubtful or is_korean or writer.dictionary.is_traditional(han)
            )
        ]
    # Many people share a name of two characters, or one that could as well be foreign.
    is_shared = famous is None or (
        len(han) == 2 and key[0] in COMMON_SURNAMES and " " in famous.english
    )
    return writer.established(han, famous or writer.listed(han, "name"), pinyin, is_shared)


def foreign(writer: ChineseWriter, han: str) -> list[Part]:
    """One part of a foreign name: as it is listed, or else a guess from its sound."""
    listed = writer.listed(han, "name", "person", "other", "place")
    guess = writer.word(han, "given", share=GUESS)
    if guess.origin == "glossary":
        return [guess]
    key = writer.dictionary.simplify(han)
    if writer.style == "plain" and not (listed and listed.english) and foreign_names().knows(key):
        spellings = foreign_names().spell(key)
        choices = [
            *spellings[:3],
            (guess.choices[0][0], min(_PINYIN_OF_A_FOREIGNER, spellings[:3][-1][1])),
            *spellings[3:],
        ]
        choices.sort(key=lambda choice: -choice[1])
        guess = Part(choices, ((han, choices[0][0]),), "model", doubtful=True)
    return writer.established(han, listed, [guess])


def _is_surname(writer: ChineseWriter, character: str) -> bool:
    return character in writer.dictionary.surnames or character in SPECIAL_READINGS["surname"]


def _surname(writer: ChineseWriter, han: str, key: str) -> _Surname | None:
    """None for a name whose characters give a foreign sound."""
    if key[:2] in COMPOUND_SURNAMES and len(han) <= 4:
        return _Surname([writer.word(han[:2], "given", COMPOUND_SURNAMES[key[:2]])], 2)
    japanese = _Surname([writer.word(han[:2], "given", share=GUESS)], 2, is_chinese=False)
    if key[:2] in JAPANESE_SURNAMES and len(han) > 2:
        return japanese
    if len(han) == 4 and COMMON_SURNAMES.issuperset(key[:2]) and FOREIGN_SOUNDS.isdisjoint(key[2:]):
        first, second = (writer.word(character, "surname") for character in han[:2])
        return _Surname([first, fixed("", "-"), second], 2)
    if len(han) > 3:
        return japanese if len(han) <= 5 and FOREIGN_SOUNDS.isdisjoint(key) else None
    if _sounds_foreign(writer, key):
        return None
    return _Surname(
        [writer.word(han[0], "surname", share=SURE if _is_surname(writer, key[0]) else GUESS)], 1
    )


def _sounds_foreign(writer: ChineseWriter, key: str) -> bool:
    """Of a name as short as Chinese ones are. The commoner the surname, the more proof it takes."""
    sounds = sum(character in FOREIGN_SOUNDS for character in key[1:])
    if key[0] in COMMON_SURNAMES:
        return (
            len(key) == 3
            and sounds + (key[0] in FOREIGN_SOUNDS) >= 2
            and key in foreign_names().learnt
        )
    if _is_surname(writer, key[0]):
        return sounds > 0 and (sounds == len(key) - 1 or key in foreign_names().learnt)
    return len(key) > 1 and foreign_names().knows(key)


def _regional(writer: ChineseWriter, han: str, key: str, size: int) -> list[tuple[str, float]]:
    """Hsu Chih-ming in Taiwan, and Chan Tai Man in Hong Kong."""
    said = COMPOUND_SURNAMES.get(key[:size]) or [
        writer.readings(c, "surname")[0][0] for c in han[:size]
    ]
    said = [*said, *(options[0] for options in writer.readings(han[size:], "given"))]
    cantonese = [writer.dictionary.cantonese.get(character, "") for character in han]
    systems = (
        (map(wade_giles, said), TAIWAN_SURNAMES),
        (map(hong_kong, cantonese), HONG_KONG_SURNAMES),
    )
    spellings = []
    for (syllables, customary), share in zip(
        systems, _REGIONAL_SHARES[writer.dictionary.is_traditional(han)], strict=True
    ):
        written = list(syllables)
        written[:size] = (
            customary.get(c, usual) for c, usual in zip(key[:size], written, strict=False)
        )
        if customary is TAIWAN_SURNAMES:
            written = ["-".join(part) for part in (written[:size], written[size:]) if part]
        if all(written):
            spellings.append((" ".join(map(str.capitalize, written)), share))
    return spellings
