"""Build the tables behind Chinese names in Latin letters, from CC-CEDICT and pypinyin.

python recipes/chinese_dictionary.py
"""

import re
from collections import defaultdict
from difflib import SequenceMatcher
from importlib.resources import files

import opencc
import ToJyutping
from cedict import Entry, read_cedict
from pypinyin import Style, lazy_pinyin
from pypinyin.pinyin_dict import pinyin_dict

from onoma.chinese.script import has_han
from onoma.metrics.spelling import letters_of
from onoma.romanizer.chinese_dictionary import FOLDER
from onoma.store import pack_lines, save_folder

WORD = r"(?:[A-ZÀ-ÞĀ-Ž]|(?:al|el|d)[-'])[\w'’.&-]*"
JOINER = r"(?:of|the|and|for|on|in|&|de|da|del|di|do|du|la|le|van|von|der|bin|es|y)"
NAME = rf"{WORD}(?: (?:{JOINER} ){{0,2}}{WORD})*"
PLACE_WORDS = (
    "(?:county|city|district|province|prefecture|capital|town|township|village|river|islands?"
    "|mountains?|mt|mount|lake|state|region|sea|gulf|bay|strait|peninsula|municipality|autonomous"
    "|sub-?provincial|banner|league|basin|desert|ocean|plateau|area|republic|country)"
)
OPENING = re.compile(
    rf"(?:[Tt]he |Dr\.? |Sir )?({NAME})(?:$|[,;:]| or | ?\(| (?i:{PLACE_WORDS})\b)"
)
WHEREABOUTS = re.compile(rf"(?i)( {PLACE_WORDS})(?: in .*|(?<!republic) of .*)")
HAN_COUNTY = re.compile(
    r"(?i)^\S+ (\w+ "
    r"){0,4}(county|district)\b.*\b(An|Fu|Gan|Guang|Gui|Hai|He|Hu|Ji|Jiang|Liao|Shaan|Shan"
    r"|Si|Yun|Zhe)(hui|jian|su|dong|xi|zhou|nan|bei|longjiang|lin|ning|chuan|jiang|hai)\b"
)
# Few of these are known abroad by their Tibetan, Mongolian, Uyghur or Wade-Giles spelling.
SMALL_DIVISION = re.compile(
    r"(?i)^[^,(]*\b(county|banner|district|township|town)\b(?!-level).*(China|Tibet|Mongolia|Xinjiang|Taiwan|[\u3400-\u9fff])"
)
OWN_LANGUAGE = re.compile("Tibet|Mongolia|Xinjiang|Taiwan")
GENERIC_END = re.compile(
    r" (?:autonomous )?(banner|league|county|prefecture|region|river|islands)\b", re.I
)
REFERENCE = re.compile(r"(?:abbr\. for|variant of|see|same as) (?:\S+\|)?([\u3400-\u9fff·]+)")
LIFE_DATES = re.compile(r"\((?:c\. ?|born )?(?:\d+\??(?: BC)?-|-\d)[^)]*\)")
PERSON = re.compile(r"\b(?:sur)?name\)|\(\w+ (?:\w+ )?name\b")
NOT_A_PERSON = re.compile(r"(?i)\b(dynasty|period|war|wars|kingdoms?|empire|rebellion|republic)\b")
ORGANISATION = re.compile(
    r"(?i)\b(university|company|party|bank|corporation|ministry|agency|association|organization"
    r"|committee|commission|institute|airlines?|club|group|council|brand|newspaper)\b"
)
# Sounds that Chinese does not tell apart when it writes a foreign name.
ALIKE = str.maketrans("RPDGCQVFZ", "LBTKKKWWS")


def reading(entry: Entry) -> str:
    return " ".join(entry.syllables).lower().replace("u:", "ü")


def kind_of(gloss: str, name: str) -> str:
    """A "person" is one particular person; a "name" is one that many people have."""
    after = gloss[gloss.index(name) + len(name) :].lstrip()
    if PERSON.match(after.lstrip("(")) or PERSON.match(after):
        return "name"
    if LIFE_DATES.match(after) and not NOT_A_PERSON.search(name):
        return "person"
    if ORGANISATION.search(name):
        return "organization"
    if re.search(rf"(?i)\b{PLACE_WORDS}\b", gloss):
        return "place"
    return "organization" if ORGANISATION.search(gloss) else "other"


def part_that_is_written(name: str, entry: Entry) -> str:
    """特朗普 is glossed "Donald Trump", but says only "Trump"."""
    words = name.split()
    if sum(syllable[0].isupper() for syllable in entry.syllables) > 1:
        return " ".join(word.title() if word.isupper() else word for word in words)
    sound = letters_of(re.sub(r"\d", "", reading(entry))).translate(ALIKE)
    parts = [*(" ".join(words[start:]) for start in reversed(range(len(words)))), words[0]]
    return max(
        parts, key=lambda p: SequenceMatcher(None, letters_of(p).translate(ALIKE), sound).ratio()
    )


def established(
    entry: Entry, entries: dict[str, list[Entry]], follow: bool = True
) -> dict[str, str]:
    """The entry's English names, by kind."""
    names: dict[str, str] = {}
    for position, gloss in enumerate(entry.glosses[:3]):
        gloss = re.sub(r"^(\([^)]*\) )+", "", gloss)
        gloss = re.sub(r"^abbr\. for [^A-Za-z\[]+(\[[^]]*\])?,? (?=[A-Z])", "", gloss)
        if (found := OPENING.match(gloss)) and not has_han(found[1]):
            name = WHEREABOUTS.sub(r"\1", found[1])
            kind = kind_of(gloss, name)
            generic = GENERIC_END.match(gloss, found.end(1))
            if generic and (entry.simplified[-1] in "旗盟县州区河江岛" or "Autonomous" in name):
                name += generic[0].title()
            if position == 0 or kind in ("person", "name"):
                names.setdefault(
                    kind, part_that_is_written(name, entry) if kind == "person" else name
                )
        elif position == 0 and follow and (target := REFERENCE.match(gloss)):
            for other in entries.get(target[1], []):
                names = established(other, entries, follow=False) | names
    return names


def is_plain_pinyin(name: str, entry: Entry) -> bool:
    """Such a name is left to the rules, which write Beijing Shi and Tai Shan."""
    gloss = entry.glosses[0]
    if HAN_COUNTY.search(gloss) and not OWN_LANGUAGE.search(gloss):
        return True
    bare = letters_of(re.sub(rf"(?i)\b{PLACE_WORDS}\b| (in|on) .*", "", name))
    syllables = [letters_of(re.sub(r"\d", "", syllable)) for syllable in reading(entry).split()]
    has_generic = entry.simplified[-1] in "省市县区镇乡山河江湖"
    first_word = (
        letters_of(name.split()[0])
        if "Autonomous" in name and "自治" not in entry.simplified
        else None
    )
    return "".join(syllables) in (bare, first_word) or (
        has_generic and bare == "".join(syllables[:-1])
    )


def name_table(
    entries: list[Entry], simplified: dict[int, str]
) -> dict[tuple[str, str], tuple[str, str]]:
    """By name and kind: the reading, and the English where it is not pinyin."""
    proper = defaultdict(list)
    for entry in entries:
        if entry.is_proper:
            proper[entry.simplified].append(entry)
    names, counties = {}, {}
    for entry in (entry for word in proper if len(word) > 1 for entry in proper[word]):
        for kind, name in (established(entry, proper) or {"other": ""}).items():
            is_plain = kind not in ("organization", "name") and is_plain_pinyin(name, entry)
            if kind == "place" and not is_plain and SMALL_DIVISION.search(entry.glosses[0]):
                kind = "county"
            for key in entry.simplified, entry.traditional.translate(simplified):
                names.setdefault((key, kind), (reading(entry), "" if is_plain else name))
                # As a place, 天河 is Tianhe District and not the Milky Way.
                if is_plain and kind == "place" and len(key) > 2 and key[-1] in "市县区":
                    counties[key[:-1], kind] = reading(entry).rsplit(" ", 1)[0], ""
    return names | counties


def main() -> None:
    simplifier = opencc.OpenCC("t2s")
    simplified = {code: simplifier.convert(chr(code)) for code in pinyin_dict}
    characters = [
        f"{chr(code)}\t{lazy_pinyin(chr(code), Style.TONE3, v_to_u=True)[0]}\t{simplified[code]}"
        f"\t{ToJyutping.get_jyutping_list(chr(code))[0][1] or ''}"
        for code in sorted(pinyin_dict)
    ]
    counts = defaultdict(int)
    for line in (files("jieba") / "dict.txt").read_text("utf-8").splitlines():
        counts[line.split()[0]] = int(line.split()[1])

    entries = [e for e in read_cedict() if len(e.simplified) == len(e.syllables)]
    names = name_table(entries, simplified)
    words, surnames = {}, {}
    for entry in entries:
        word = entry.simplified
        if len(word) == 1 and any("surname" in gloss for gloss in entry.glosses):
            surnames = dict.fromkeys([word, entry.traditional], reading(entry)) | surnames
        if not entry.is_proper and (len(word) == 2 or (len(word) == 3 and counts[word] > 50)):
            words.setdefault(word, reading(entry))

    card = {
        "data": [
            {"source": "CC-CEDICT", "terms": "CC BY-SA 4.0"},
            {"source": "pypinyin's character readings", "terms": "MIT"},
            {"source": "OpenCC's Traditional to Simplified table", "terms": "Apache 2.0"},
            {"source": "ToJyutping's Cantonese readings", "terms": "BSD 2-Clause"},
            {"source": "jieba's word counts", "terms": "MIT"},
        ]
    }
    content = {
        "characters.tsv": pack_lines(characters),
        "surnames.tsv": pack_lines(map("\t".join, sorted(surnames.items()))),
        "words.tsv": pack_lines(
            f"{word}\t{said}\t{counts[word]}" for word, said in sorted(words.items())
        ),
        "names.tsv": pack_lines("\t".join([*key, *value]) for key, value in sorted(names.items())),
    }
    save_folder(FOLDER, "set of tables", card, content)


if __name__ == "__main__":
    main()
