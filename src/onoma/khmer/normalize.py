"""One spelling for what looks the same: mark order, look-alikes and invisible characters.

Unicode normalisation does none of this for Khmer. The order of marks is that of SIL's Khmer
character specification.
"""

import re
from functools import lru_cache

COENG = "\u17d2"  # the stacking operator
CONSONANTS = "\u1780-\u17a2"
BASES = "\u1780-\u17b3"
MARKS = "\u17b4-\u17d3\u17dd"
INVISIBLES = "\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff\u17b4\u17b5"
# A stretch of Khmer letters. Invisible characters may stand inside it, but not start it.
WORD = rf"(?![\u17b4\u17b5])[{BASES}{MARKS}][{BASES}{MARKS}{INVISIBLES}]*"

_ATTACHED = rf"(?:{COENG}[{COENG}{INVISIBLES}]*+[{BASES}]|[{MARKS}{INVISIBLES}])"
_CLUSTER = re.compile(rf"[^{MARKS}]{_ATTACHED}*|{_ATTACHED}+")
_INVISIBLE = re.compile(f"[{INVISIBLES}]")
_PART = re.compile(rf"(?s){COENG}+[{BASES}]?|.")
_LETTER = re.compile(f"[{BASES}]")
_WORD = re.compile(WORD)

_ORDER = [
    "\u17cc",  # robat
    COENG,
    "\u17c9\u17ca",  # shifters
    "\u17be\u17bf\u17c0\u17c1\u17c2\u17c3\u17c4\u17c5",  # vowels before or around the letter,
    "\u17bb\u17bc\u17bd",  # below it,
    "\u17b7\u17b8\u17b9\u17ba",  # above it,
    "\u17b6",  # and after it
    "\u17c6\u17cb\u17cd\u17ce\u17cf\u17d0\u17d1\u17d3\u17dd",  # signs
    "\u17c7\u17c8",  # finals
]
_RANKS = {mark: rank for rank, marks in enumerate(_ORDER, 1) for mark in marks}
_SUBSCRIPT_RO = COENG + "រ"
# The two subscripts look the same, so typists use either.
_SAME_PART = {COENG + "ដ": COENG + "ត", COENG + "ឣ": COENG + "អ", COENG + "ឤ": COENG + "អ"}
_DEPRECATED = {"ឣ": "អ", "ឤ": "អា"}
_TWO_PART_VOWELS = [
    ({"\u17be", "\u17b6"}, {"\u17c4", "\u17b8"}),
    ({"\u17c1", "\u17b8"}, {"\u17be"}),
    ({"\u17c1", "\u17b6"}, {"\u17c4"}),
]
_U = "\u17bb"
_ABOVE = set("\u17b7\u17b8\u17b9\u17ba\u17be\u17bf\u17dd\u17d0")
_TAKE_MUUSIKATOAN = set("ងញណនមយរលវឡ")


def has_khmer(text: str) -> bool:
    return _LETTER.search(text) is not None


def clusters(word: str) -> list[str]:
    """Each base letter with its subscripts and marks, as typed."""
    return _CLUSTER.findall(word)


def normalize(text: str) -> str:
    visible = _INVISIBLE.sub("", text)
    return _WORD.sub(lambda word: "".join(map(normalize_cluster, clusters(word[0]))), visible)


@lru_cache(maxsize=1 << 14)
def normalize_cluster(cluster: str) -> str:
    cluster = _INVISIBLE.sub("", cluster)
    base = ""
    if _LETTER.match(cluster):
        cluster = _DEPRECATED.get(cluster[0], cluster[0]) + cluster[1:]
        base, cluster = cluster[0], cluster[1:]
    subscripts, marks = [], set()  # a mark typed twice is drawn once
    for part in _PART.findall(cluster):
        if part[0] != COENG:
            marks.add(part)
        elif part[-1] != COENG:  # an operator with nothing to stack means nothing
            subscripts.append(_SAME_PART.get(part[-2:], part[-2:]))
    subscripts.sort(key=_SUBSCRIPT_RO.__eq__)
    while found := next((pair for pair in _TWO_PART_VOWELS if pair[0] <= marks), None):
        marks = marks - found[0] | found[1]
    # Under a vowel above the letter, a shifter is drawn as the vowel U, and so typed as one.
    if _U in marks and (marks & _ABOVE or {"\u17b6", "\u17c6"} <= marks):
        letters = {base, *(subscript[1] for subscript in subscripts)}
        marks.remove(_U)
        if not marks & {"\u17c9", "\u17ca"}:
            marks.add("\u17c9" if "ប" in letters or letters <= _TAKE_MUUSIKATOAN else "\u17ca")
    parts = [*subscripts, *sorted(marks)]
    return base + "".join(sorted(parts, key=lambda part: _RANKS.get(part[0], 0)))
