"""Monotonic one-to-one alignment of graphemes with Latin letters (the Khmer paper, 3.2 and 3.3).

Each grapheme's class limits the labels that it can take. Among the alignments that remain,
Viterbi EM picks those that are most consistent across the names.
"""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from onoma.corpora.pairs import Pair
from onoma.khmer.graphemes import (
    ANUSVARA,
    INDEPENDENT_VOWELS,
    INHERENT,
    ROBAT,
    SHIFTERS,
    VISARGA,
    VOWEL_SIGNS,
    graphemes,
)
from onoma.khmer.letters import CONSONANT_TABLE, VOWEL_TABLE
from onoma.khmer.normalize import BASES, COENG, MARKS

_ROUNDS = 3
_LONGEST_LABEL = 5
_VOWELS = "(?:[AEIOU]{1,4}|[AEIOU]{0,2}Y)"
# Prior weights of a label: the table's own, an expected one, an odd one, one of another letter.
_USUAL, _EXPECTED, _ODD, _FOREIGN = 1.0, 0.1, 0.005, 1e-5
_PRIOR_STRENGTH = 5.0
_RARE_AMONG = 200  # a label seen once is unusual for a grapheme that is seen this often
_PUNCTUATION = re.compile(r"""[-'"“”«»(),.]""")
_NOT_A_GRAPHEME = re.compile(f"[^{BASES}{MARKS} ]")
# Stacks that give one sound: a letter over itself, or over its aspirate.
_TWINS = re.compile(
    f"(.){COENG}\\1|[កគ]{COENG}[ខឃ]|[ចជ]{COENG}[ឆឈ]|[ដឌតទ]{COENG}[ឋឍថធ]|[បព]{COENG}[ផភ]"
)
_PLAIN, _FIRST, _LAST, _UPPER, _SUBSCRIPT, _UPPER_TWIN, _LOWER_TWIN, _AS_VOWEL = "pflusULv"

_Choice = tuple[str, str]  # a grapheme in its role, and a label


@dataclass(frozen=True)
class Aligned:
    """`labels` is None where no alignment exists; `remarks` then says why, or what is unusual."""

    pair: Pair
    graphemes: str
    labels: tuple[str, ...] | None
    remarks: tuple[str, ...] = ()

    def breaks(self) -> list[bool]:
        """Whether the Latin starts a new word at each grapheme where the Khmer does not."""
        starts, done = set(), 0
        for word in latin_words(self.pair.latin):
            starts.add(done := done + len(word))
        found, done = [], 0
        for at, label in enumerate(self.labels or ()):
            opens = self.graphemes[at] in _BASES and self.graphemes[at - 1] not in (COENG, " ")
            # A silent អ opens a word, but a silent last letter still belongs to the word before.
            is_break = opens and done in starts and bool(label or self.graphemes[at] == "អ")
            found.append(is_break)
            if is_break or label == " ":
                starts.discard(done)
            done += len(label.strip())
        return found


_BASES = {*CONSONANT_TABLE, *INDEPENDENT_VOWELS}


def align(pairs: Sequence[Pair]) -> list[Aligned]:
    """Pairs that come aligned stay as they are, and guide the rest."""
    names = [graphemes(_PUNCTUATION.sub(" ", pair.khmer)) for pair in pairs]
    roles = [_roles(name) for name in names]
    letters = ["".join(latin_words(pair.latin)) for pair in pairs]
    counts: Counter[_Choice] = Counter()
    paths: list[tuple[str, ...] | None] = []
    for _ in range(_ROUNDS):
        costs = _Costs(counts)
        paths = [
            pair.labels or _best_path(name_roles, latin, costs)
            for pair, name_roles, latin in zip(pairs, roles, letters, strict=True)
        ]
        counts = Counter(
            choice
            for name_roles, path in zip(roles, paths, strict=True)
            if path
            for choice in zip(name_roles, path, strict=True)
        )
    by_grapheme: dict[str, Counter[str]] = defaultdict(Counter)
    for (role, label), count in counts.items():
        by_grapheme[role[0]][label] += count
    return [_judge(*entry, by_grapheme) for entry in zip(pairs, names, paths, strict=True)]


def latin_words(latin: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", latin.replace("’", "'")).upper()
    return [re.sub(r"[^\w']", "", word) for word in re.split(r"[\s-]+", plain)]


def _roles(name: str) -> list[str]:
    """Each grapheme, followed by a letter for the place that it stands in."""
    roles = []
    twins = {found.start() for found in _TWINS.finditer(name)}
    neighbours = zip(" " + name, name, name[1:] + " ", strict=False)
    for at, (before, grapheme, after) in enumerate(neighbours):
        if grapheme in SHIFTERS:
            # Section 3.3: a shifter has a value only if it is the consonant's one diacritic.
            role = _PLAIN if after in VOWEL_SIGNS + ANUSVARA + VISARGA else _AS_VOWEL
        elif grapheme in ANUSVARA + VISARGA:
            # Section 3.3: after a vowel sign, they give only their consonant.
            role = _PLAIN if before in VOWEL_SIGNS else _AS_VOWEL
        elif at in twins or at - 2 in twins:
            role = _UPPER_TWIN if at in twins else _LOWER_TWIN
        elif COENG in (before, after):
            role = _SUBSCRIPT if before == COENG else _UPPER
        else:
            role = _LAST if after == " " else _FIRST if before == " " else _PLAIN
        roles.append(grapheme + role)
    return roles


@cache
def _prior(role: str, label: str) -> float:
    """0 for a label that the grapheme's class rules out."""
    grapheme, place = role[0], role[1]
    if grapheme == " ":
        return _USUAL * (label == "")
    if grapheme in CONSONANT_TABLE:
        return _consonant_prior(grapheme, place, label)
    if grapheme in ANUSVARA + VISARGA:
        ending = "MM?|NG?" if grapheme == ANUSVARA else "H|SS?|K"
        vowel = "[AEIOU]{0,3}" if place == _AS_VOWEL else ""
        if re.fullmatch(f"{vowel}(?:{ending})", label):
            return _EXPECTED if label[-1] in "MHS" else _ODD
        return _ODD * bool(re.fullmatch(vowel, label))
    if grapheme in SHIFTERS and place == _AS_VOWEL:
        grapheme = INHERENT
    if grapheme not in VOWEL_TABLE:  # the stacking operator and other signs
        return _USUAL if label == "" or (grapheme, label) == (ROBAT, "R") else 0.0
    spellings, tails = VOWEL_TABLE[grapheme]
    if label in spellings.values() or (label, grapheme) == ("", INHERENT):
        return _USUAL * (_EXPECTED if label and place == _LAST and grapheme == INHERENT else 1)
    head = "[RL]?" if grapheme in "ឫឬឭឮ" else ""
    if re.fullmatch(head + _VOWELS, label):
        return _EXPECTED if len(label) < 3 else _ODD
    return _ODD * bool(label == "" or (tails and re.fullmatch(f"{_VOWELS}[{tails}]", label)))


def _consonant_prior(letter: str, place: str, label: str) -> float:
    _, usual, others = CONSONANT_TABLE[letter]
    if label == usual:
        return _USUAL
    if label == "":
        # Of two stacked letters that give one sound, the upper takes it.
        return {_LOWER_TWIN: _USUAL, _UPPER_TWIN: _FOREIGN, _FIRST: _ODD / 10}.get(place, _EXPECTED)
    if label in others:
        return _EXPECTED
    if label[1:] in (usual, *others) and label[0] == label[1:2] and label[0] not in "AEIOU'":
        return _ODD * (place != _UPPER_TWIN)
    return _FOREIGN * bool(re.fullmatch("[B-DF-HJ-NP-TV-Z]|[CKPT]H|CHH|N[GH]", label))


class _Costs(dict[tuple[str, str], list[tuple[str, float]]]):
    """For a role and the Latin letters that come next: each possible label, with its cost."""

    def __init__(self, counts: Counter[_Choice]) -> None:
        self.counts = counts

    def __missing__(self, key: tuple[str, str]) -> list[tuple[str, float]]:
        role, ahead = key
        self[key] = [
            (
                label,
                -math.log(
                    self.counts[role, label] * min(1, prior / _ODD) + _PRIOR_STRENGTH * prior
                ),
            )
            for label in (ahead[:size] for size in range(len(ahead) + 1))
            if (prior := _prior(role, label))
        ]
        return self[key]


def _best_path(roles: list[str], latin: str, costs: _Costs) -> tuple[str, ...] | None:
    best: dict[int, tuple[float, tuple[str, ...]]] = {0: (0.0, ())}
    for role in roles:
        reached: dict[int, tuple[float, tuple[str, ...]]] = {}
        for at, (cost, path) in best.items():
            for label, step in costs[role, latin[at : at + _LONGEST_LABEL]]:
                end = at + len(label)
                if end not in reached or cost + step < reached[end][0]:
                    reached[end] = cost + step, (*path, label)
        best = reached
    if len(latin) not in best:
        return None
    return tuple(
        " " if role[0] == " " else label
        for role, label in zip(roles, best[len(latin)][1], strict=True)
    )


def _judge(
    pair: Pair, name: str, path: tuple[str, ...] | None, seen: dict[str, Counter[str]]
) -> Aligned:
    """The paper's cross-check: find the alignments that a person should look at."""
    if stray := _NOT_A_GRAPHEME.search(name):
        return Aligned(pair, name, None, (f"{stray[0]!r} is not a Khmer letter",))
    if path is None:
        return Aligned(pair, name, None, ("the Latin has letters that no grapheme can give",))
    unlike, remarks = [], []
    for role, label in zip(_roles(name), path, strict=True):
        grapheme = role[0]
        shown = "the inherent vowel" if grapheme == INHERENT else grapheme
        reading = f"{shown} is {label or 'silent'}"
        if grapheme != " " and _prior(role, label) < _ODD:
            unlike.append(reading)
        elif seen[grapheme][label] == 1 and seen[grapheme].total() >= _RARE_AMONG:
            remarks.append(f"{reading} in this name alone")
    if not pair.labels and len(unlike) > 1:
        return Aligned(pair, name, None, (f"the two sides differ too much: {', '.join(unlike)}",))
    spoken = sum(label != "" for label in path)
    if not pair.labels and 4 * spoken < len(path):
        return Aligned(pair, name, None, ("the Latin is too short for the Khmer",))
    return Aligned(
        pair, name, path, (*(f"{text}, against the letter table" for text in unlike), *remarks)
    )
