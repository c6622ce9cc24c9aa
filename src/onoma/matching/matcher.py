"""Names against a list: spell each name, fetch a short list, and score it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from onoma.batches import in_batches
from onoma.chinese.script import has_han
from onoma.errors import InputError
from onoma.khmer.normalize import normalize
from onoma.limits import LONGEST_NAME
from onoma.matching.index import Index
from onoma.matching.keys import Keys, aliases_of, keys_of, shortened, words_of
from onoma.matching.scoring import CHINESE, SHORTENED_COST, Weights, distances, log_odds
from onoma.results import GlossarySource, Kind, Match, Romanization
from onoma.romanizer.glossary import open_glossary
from onoma.romanizer.khmer_titles import ALIAS_WORD
from onoma.romanizer.model import BundledRomanizer, Romanizer
from onoma.romanizer.nbest import Floats
from onoma.scripts import has_script
from onoma.store import BUNDLED, ModelFolder

FOLDER = BUNDLED / "matcher"
SHORT_LIST = 150

_SPELLINGS = 12
_BATCH_CHARACTERS = 8_000
_LEAST_PROBABILITY = 1e-4
_MOST_ORDERS = 4
_ALIAS = re.compile(f"{ALIAS_WORD.pattern}|[（(]?(?:又名|别名|別名|化名)|[()（）/]")
_UNREADABLE = re.compile(r"[^\W\d_a-zA-ZÀ-ɏḀ-ỿ]")


class Calibration(NamedTuple):
    weights: Weights
    match_from: float
    possible_from: float


class Query(NamedTuple):
    """One name, or one of its aliases, in all the spellings and word orders to try."""

    spellings: list[Keys]
    probabilities: Floats
    is_pinyin: bool


@cache
def bundled_calibration() -> Calibration:
    saved = ModelFolder.open(FOLDER).json("calibration.json")
    return Calibration(Weights(**saved["weights"]), saved["match_from"], saved["possible_from"])


class Matcher:
    def __init__(
        self,
        candidates: Iterable[str],
        kind: Kind,
        glossary: GlossarySource = None,
        romanizer: Romanizer | None = None,
    ) -> None:
        self._kind, self._glossary = kind, open_glossary(glossary)
        self._romanizer = romanizer or BundledRomanizer()
        batches = in_batches(candidates, "candidate", _BATCH_CHARACTERS, LONGEST_NAME)
        self._candidates = [candidate for batch in batches for candidate in batch]
        in_script = [candidate for candidate in self._candidates if has_script(candidate)]
        spelled = dict(
            zip(in_script, (result.latin for result in self._spell(in_script, 1)), strict=True)
        )
        # By joined letters: each candidate that gives them, with the cost of doing so.
        owners: dict[str, dict[int, float]] = defaultdict(dict)
        self.unread = []
        for index, candidate in enumerate(self._candidates):
            forms = list(aliases_of(spelled.get(candidate, candidate)))
            for cost, group in (
                (SHORTENED_COST, [s for w in forms for s in shortened(w)]),
                (0.0, forms),
            ):
                for words in group:
                    owners["".join(words)][index] = cost
            if not forms and candidate.strip():
                self.unread.append(index)
        self._owners = [tuple(found.items()) for found in owners.values()]
        self._keys = keys_of(list(owners))
        self._index = Index([keys.sound for keys in self._keys])

    def _spell(self, names: Sequence[str], top: int) -> Iterator[Romanization]:
        return self._romanizer.romanize_many(
            names, kind=self._kind, top=top, glossary=self._glossary
        )

    def queries(self, names: Sequence[str]) -> list[tuple[list[Query], str]]:
        """For each name: what to look for, and why that may not be all of it."""
        aliases = [
            [part for part in _ALIAS.split(normalize(name)) if part.strip()]
            if has_script(name)
            else [name]
            for name in names
        ]
        results = self._spell([alias for parts in aliases for alias in parts], _SPELLINGS)
        found = []
        for name, parts in zip(names, aliases, strict=True):
            spelled = [next(results) for _ in parts]
            queries = [
                query for pair in zip(parts, spelled, strict=True) for query in _queries(*pair)
            ]
            reason = (
                ""
                if queries
                else "the name has no letters"
                if name.strip()
                else "the name is empty"
            )
            if any(_UNREADABLE.search(result.latin) for result in spelled):
                reason = "the name has letters that are not Khmer, Chinese or Latin"
            found.append((queries, reason))
        return found

    def edits(self, query: Query) -> tuple[list[tuple[tuple[int, float], ...]], Floats]:
        """The short list, as the candidates behind each of its entries; and the edits to each."""
        likeliest = np.argsort(-query.probabilities, kind="stable")[
            : None if query.is_pinyin else 6
        ]
        places = self._index.short_list(
            [query.spellings[at].sound for at in likeliest], SHORT_LIST
        ).tolist()
        edits = (
            distances(query.spellings, [self._keys[at] for at in places])
            if places
            else np.zeros((3, len(query.spellings), 0))
        )
        return [self._owners[at] for at in places], edits

    def match(
        self,
        names: Iterable[str],
        top: int | None,
        threshold: float | None,
        calibration: Calibration | None = None,
    ) -> Iterator[tuple[list[Match], str]]:
        """Each name's matches, best first; and the reason, if it could not be checked in full."""
        calibration = calibration or bundled_calibration()
        if top is not None and (not isinstance(top, int) or top < 1):
            raise InputError(f"top is {top!r}; give a whole number from 1")
        if threshold is not None and not (
            isinstance(threshold, int | float) and 0 <= threshold <= 1
        ):
            raise InputError(f"threshold is {threshold!r}; give a number from 0 to 1")
        least = calibration.possible_from if threshold is None else threshold
        for batch in in_batches(names, "name", _BATCH_CHARACTERS, LONGEST_NAME):
            for queries, reason in self.queries(batch):
                ranked = sorted(
                    self._scores(queries, calibration.weights, least).items(),
                    key=lambda e: (-e[1], e[0]),
                )
                matches = [
                    Match(
                        index,
                        self._candidates[index],
                        round(score, 4),
                        "match" if score >= calibration.match_from else "possible",
                    )
                    for index, score in ranked[:top]
                ]
                yield matches, reason

    def _scores(self, queries: Sequence[Query], weights: Weights, least: float) -> dict[int, float]:
        scores: dict[int, float] = {}
        for query in queries:
            owners, edits = self.edits(query)
            odds = log_odds(
                edits,
                query.probabilities,
                len(query.spellings[0].sound),
                CHINESE if query.is_pinyin else weights,
            )
            against = np.exp(-np.maximum(odds, -100))
            for at in np.flatnonzero(1 / (1 + against) >= least).tolist():
                for index, cost in owners[at]:
                    score = float(1 / (1 + against[at] * np.exp(cost)))
                    if score >= max(least, scores.get(index, 0)):
                        scores[index] = score
        return scores


def _queries(name: str, result: Romanization) -> Iterator[Query]:
    if not has_script(name):
        groups = [[(words, 1.0)] for words in aliases_of(result.latin)]
    else:
        spellings = [
            (spelling.latin, max(spelling.score, _LEAST_PROBABILITY))
            for spelling in result.alternatives
        ]
        # Lü is also written Lv, Lyu and Lu.
        spellings += [
            (latin.replace("ü", other), p)
            for latin, p in spellings
            if "ü" in latin
            for other in ("v", "yu")
        ]
        groups = [[(words, p) for latin, p in spellings if (words := words_of(latin))]]
        groups = [group for group in groups if group]
    for group in groups:
        orders: dict[str, float] = {}
        for words, probability in group:
            turns = [words[at:] + words[:at] for at in range(min(len(words), _MOST_ORDERS))]
            for order in [*turns, words[::-1]]:
                orders.setdefault("".join(order), probability)
            for fewer in shortened(words):
                orders.setdefault("".join(fewer), probability * _LEAST_PROBABILITY)
        is_pinyin = has_han(name) and result.origin != "model"
        yield Query(keys_of(list(orders)), np.array(list(orders.values())), is_pinyin)
