"""Khmer names as people type them: titles, Latin words, digits, odd spaces and known places."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from onoma.khmer.graphemes import graphemes, insert_inherent
from onoma.khmer.normalize import BASES, WORD, clusters, normalize_cluster
from onoma.khmer.rules import rule_labels
from onoma.results import Romanization
from onoma.romanizer.choices import Part, Pieces, fixed, join_parts, passed_through
from onoma.romanizer.glossary import Glossary
from onoma.romanizer.khmer_places import listed_spellings, split_prefix
from onoma.romanizer.khmer_titles import ALIAS_WORD, set_title_aside
from onoma.romanizer.speller import Spelled, Speller

_WORDS = re.compile(f"({WORD})")
_PHRASES = re.compile(rf"({WORD}(?:\s+{WORD})*)")
_GAPS = re.compile(r"(\s+)")
_STARTS_WELL = re.compile(f"[{BASES}]")
_LISTED = 0.95  # how often the dictionary's first spelling is taken to be the one meant

_Plan = list[Part | str]  # a string is Khmer that the model must spell


@dataclass(frozen=True)
class KhmerWriter:
    speller: Speller
    sure_from: float  # a lower score needs review
    kind: str
    drops_titles: bool
    looks_up: bool
    glossary: Glossary | None

    def write(self, names: Sequence[str], style: str, top: int) -> list[Romanization]:
        plans = [self._plan(name) for name in names]
        typed = list({step: None for plan in plans for step in plan if isinstance(step, str)})
        units = [graphemes(text) for text in typed]
        known = [unit for unit in dict.fromkeys(units) if unit]
        spelled = dict(
            zip(known, self.speller.spell(known, self.kind, top) if known else [], strict=True)
        )
        parts = {
            text: self._part(text, unit, spelled[unit], top)
            if unit
            else fixed(text, "", None, True)
            for text, unit in zip(typed, units, strict=True)
        }
        results = []
        for plan in plans:
            steps = [parts[step] if isinstance(step, str) else step for step in plan]
            sure_from = self.sure_from if any(isinstance(step, str) for step in plan) else 0
            results.append(join_parts(steps, style, top, sure_from))
        return results

    def _plan(self, name: str) -> _Plan:
        if self.drops_titles:
            if alias := ALIAS_WORD.search(name):
                between = fixed(alias[0], " alias ", None, True)
                return [
                    *self._plan(name[: alias.start()]),
                    between,
                    *self._plan(name[alias.end() :]),
                ]
            title, rest, doubtful = set_title_aside(name)
            if title or doubtful:
                aside = Part([("", 1.0)], ((title, ""),) if title else (), None, doubtful)
                return [aside, *self._words(rest)]
        elif self.looks_up:
            prefixed = split_prefix(name)
            # A village may be called ស្រុកថ្មី; but ខេត្តតាកែវ is the province, whatever else it is.
            whole = None if prefixed and prefixed[2] == "province" else _listed(name, "")
            if whole:
                return [whole]
            if prefixed:
                prefix, rest, level, english = prefixed
                known = _listed(rest, level)
                # The English word follows the name, so its piece stands apart from its place.
                before, after = Part([("", 1.0)], ((prefix, ""),)), fixed("", english)
                return [before, *([known] if known else self._words(rest)), after]
        return self._words(name)

    def _words(self, name: str) -> _Plan:
        if self.glossary is not None and self.glossary.entries:
            for word in _WORDS.finditer(name):
                if spelling := self.glossary.spelling(word[0], self.kind, as_word=True):
                    own = fixed(word[0], spelling, "glossary")
                    return [
                        *self._runs(name[: word.start()]),
                        own,
                        *self._words(name[word.end() :]),
                    ]
        return self._runs(name)

    def _runs(self, name: str) -> _Plan:
        plan: _Plan = []
        for index, run in enumerate((_WORDS if self.speller.by_word else _PHRASES).split(name)):
            if index % 2:
                plan.append(run)
            elif run.isspace():
                plan.append(fixed(run, " "))
            elif run:
                plan.append(passed_through(run, self.kind, apart=True))
        return plan

    def _part(self, typed: str, unit: str, spelled: Spelled, top: int) -> Part:
        # An organisation's name is usually translated, so its sound is only a guess.
        doubtful = spelled.has_unseen or self.kind == "organization" or not _STARTS_WELL.match(unit)
        choices, labels = spelled.choices[: top + 2], spelled.labels
        if len(choices[0][0].split()) < len(unit.split()):  # no word may vanish
            words = [rule_labels(word, self.kind) for word in unit.split(" ")]
            labels = [
                label for word in words for label in (" ", word[0] if any(word) else "?", *word[1:])
            ][1:]
            choices, doubtful = [("".join(labels), 0.0)], True
        choices = [(_capitalised(latin), score) for latin, score in choices]
        pieces = _pieces(typed, labels, choices[0][0]) if labels else ((typed, choices[0][0]),)
        # A first letter that gave nothing is a lost letter.
        return Part(choices, pieces, self.speller.origin, doubtful or not pieces[0][1])


def _listed(name: str, level: str) -> Part | None:
    first, *others = listed_spellings(name, level) or [""]
    choices = [(first, _LISTED), *((other, (1 - _LISTED) / len(others)) for other in others)]
    return Part(choices, ((name, first),), "dictionary") if first else None


def _capitalised(latin: str) -> str:
    if latin.isalpha():
        return latin.capitalize()
    return " ".join(word.strip("'").capitalize() for word in latin.split(" "))


@lru_cache(maxsize=1 << 14)
def _grapheme_count(cluster: str) -> int:
    return len(insert_inherent(normalize_cluster(cluster)))


def _pieces(typed: str, labels: list[str], latin: str) -> Pieces:
    """Each cluster as it was typed, with the letters that its graphemes gave."""
    pieces, done, written = [], 0, 0
    for run in _GAPS.split(typed):
        for cluster in [run] if run.isspace() else clusters(run):
            size = 1 if run.isspace() else _grapheme_count(cluster)
            given = "".join(labels[done : done + size])
            start = written
            for letter in given:  # an apostrophe at a word's edge is not written
                written += letter != "'" or latin[written : written + 1] == "'"
            pieces.append((cluster, latin[start:written]))
            done += size
    return tuple(pieces)
