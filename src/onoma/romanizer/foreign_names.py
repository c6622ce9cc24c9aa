"""Foreign names back from the Chinese characters that give their sound: 泽连斯基, Zelensky.

It is a bigram model over pairs of a character and the Latin letters that it stands for.
"""

import heapq
from collections import defaultdict
from collections.abc import Mapping

from onoma.store import BUNDLED, ModelFolder, loaded_once

FOLDER = BUNDLED / "foreign-names"
EDGE = "#"  # the character before the first and after the last; it has no letters

_BEAM = 8
_TRUST = 0.6  # a fixed estimate: even the model's sure guesses are often one letter out

# What may follow a context, by the character: its letters, with their counts.
_Followers = dict[str, dict[str, int]]


class ForeignNames:
    """`counts` is by pair of pairs, each pair written as its character and then its letters."""

    def __init__(self, counts: Mapping[tuple[str, str], int], learnt: Mapping[str, str]) -> None:
        self.learnt = learnt
        # Contexts: the whole pair before, then only its last letter, then none.
        self._followers: dict[str, _Followers] = defaultdict(lambda: defaultdict(dict))
        self._totals: dict[str, int] = defaultdict(int)
        for (before, pair), count in counts.items():
            for context in {before, before[-1], ""}:
                seen = self._followers[context][pair[0]]
                seen[pair[1:]] = seen.get(pair[1:], 0) + count
                self._totals[context] += count
        self._kinds = {
            context: sum(map(len, seen.values())) for context, seen in self._followers.items()
        }
        self._options = {
            character: heapq.nlargest(2 * _BEAM, seen, key=seen.__getitem__)
            for character, seen in self._followers[""].items()
        }

    def knows(self, han: str) -> bool:
        return all(character in self._options for character in han)

    def _next(self, before: str, character: str) -> dict[str, float]:
        """Witten-Bell interpolation from the shortest context up."""
        seen = self._followers[""][character]
        chances = {
            letters: seen[letters] / self._totals[""] for letters in self._options[character]
        }
        for context in dict.fromkeys([before[-1], before]):
            if context in self._kinds:
                seen, kinds = self._followers[context].get(character, {}), self._kinds[context]
                total = self._totals[context] + kinds
                chances = {x: (seen.get(x, 0) + kinds * p) / total for x, p in chances.items()}
        return chances

    def spell(self, han: str) -> list[tuple[str, float]]:
        """Ranked spellings of Simplified characters that the model `knows`."""
        beam = [(1.0, "", EDGE)]
        for character in han + EDGE:
            grown = (
                (score * chance, latin + letters, character + letters)
                for score, latin, before in beam
                for letters, chance in self._next(before, character).items()
            )
            beam = heapq.nlargest(_BEAM, grown)
            total = sum(score for score, *_ in beam)
            beam = [(score / total, latin, last) for score, latin, last in beam]
        scores: dict[str, float] = defaultdict(float)
        if han in self.learnt:
            scores[self.learnt[han].title()] = _TRUST
        for score, latin, _ in beam:
            scores[latin.title()] += score * (1 - _TRUST if han in self.learnt else _TRUST) / 2
        return sorted(scores.items(), key=lambda choice: -choice[1])


@loaded_once
def foreign_names() -> ForeignNames:
    folder = ModelFolder.open(FOLDER)
    rows = (line.split("\t") for line in folder.lines("pairs.tsv"))
    learnt = dict(line.split("\t") for line in folder.lines("words.tsv"))
    return ForeignNames({(before, pair): int(count) for before, pair, count in rows}, learnt)
