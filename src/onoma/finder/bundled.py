"""The two bundled finders as one. Each reads the sentences that hold its script."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from onoma.chinese.script import HAN_RANGES, has_han
from onoma.finder.arrays import Bools, Ints
from onoma.finder.khmer_clusters import CLUSTER_CODES
from onoma.finder.model import Finder
from onoma.finder.saved import SavedFinder
from onoma.finder.tagger import ScoredSpan, without_overlaps
from onoma.khmer.normalize import has_khmer
from onoma.store import BUNDLED, ModelFolder, loaded_once


class _Script(NamedTuple):
    folder: str
    ranges: Sequence[tuple[int, int]]  # of folded characters, both ends included
    occurs_in: Callable[[str], bool]
    other_occurs_in: Callable[[str], bool]

    def marks(self, codes: Ints) -> Bools:
        edges = [edge for first, last in self.ranges for edge in (first, last + 1)]
        is_within: Bools = np.searchsorted(edges, codes, side="right") % 2 == 1
        return is_within


_KHMER_RANGES = (0x1780, 0x17B3), (CLUSTER_CODES[0], CLUSTER_CODES[-1])
_SCRIPTS = {
    "zh": _Script("chinese-finder", HAN_RANGES, has_han, has_khmer),
    "km": _Script("khmer-finder", _KHMER_RANGES, has_khmer, has_han),
}


@loaded_once
def _load(folder: str) -> SavedFinder:
    return SavedFinder(ModelFolder.open(BUNDLED / folder))


class BundledFinder(Finder):
    def __init__(self) -> None:
        """A model is loaded only once its script appears."""

    @property
    def labels(self) -> tuple[str, ...]:
        return "LOC", "ORG", "PER"

    def _model_for(self, text: str) -> SavedFinder:
        return _load(_SCRIPTS["km" if has_khmer(text) else "zh"].folder)

    def _tag(self, texts: Sequence[str], language: str | None) -> list[list[ScoredSpan]]:
        found: list[list[ScoredSpan]] = [[] for _ in texts]
        for script in [_SCRIPTS[language]] if language else _SCRIPTS.values():
            if places := [at for at, text in enumerate(texts) if script.occurs_in(text)]:
                tagged = _load(script.folder).tagger.tag([texts[at] for at in places], script.marks)
                for at, spans in zip(places, tagged, strict=True):
                    # To a model, the other script looks like a rare word, and so like a name.
                    text = texts[at]
                    own = [s for s in spans if not script.other_occurs_in(text[s.start : s.end])]
                    found[at] = without_overlaps(found[at] + own) if found[at] else own
        return found
