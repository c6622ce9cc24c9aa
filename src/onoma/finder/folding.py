"""Text as a model reads it, with the way back to the caller's own string."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from onoma.finder.arrays import Bools, Ints, code_points, to_text
from onoma.finder.khmer_clusters import merge_clusters
from onoma.store import ModelFolder, pack_arrays

# A folding table sends every character of a class to that class's representative.
INVISIBLE = "\u200b"
SPACE = " "
LINE_BREAK = "\n"
EMOJI = "\u2764"


@dataclass(frozen=True)
class Folded:
    """The visible characters of several texts, end to end.

    Spaces are not characters here but a property of the next one, so they can neither hide a
    word from the lexicon nor stand at the edge of a name.
    """

    codes: Ints
    origins: Ints  # each character's offset in the texts joined by line breaks
    widths: Ints  # how many code points it takes there; more than one for a Khmer cluster
    text_starts: Ints  # each text's offset there
    after_space: Bools
    after_break: Bools
    capital: Bools

    def locate(self, positions: Ints) -> tuple[Ints, Ints]:
        """The text that each position lies in, and its offset in that text."""
        origins = self.origins[positions]
        texts = np.searchsorted(self.text_starts, origins, side="right") - 1
        return texts, origins - self.text_starts[texts]


class Folding:
    """A character-for-character table. A model keeps its own, so its answers cannot drift."""

    def __init__(self, sources: Ints, targets: Ints, capitals: Ints) -> None:
        self._saved = {"sources": sources, "targets": targets, "capitals": capitals}
        self._table = np.arange(sys.maxunicode + 1, dtype=np.int32)
        self._table[sources] = targets
        self._is_capital = np.zeros(sys.maxunicode + 1, bool)
        self._is_capital[capitals] = True

    @classmethod
    def load(cls, folder: ModelFolder) -> "Folding":
        return cls(**folder.arrays("folding.npz"))

    def files(self) -> dict[str, bytes]:
        return {"folding.npz": pack_arrays(**self._saved)}

    def fold(self, texts: Sequence[str]) -> Folded:
        raw = code_points(LINE_BREAK.join(texts))
        codes = self._table[raw].astype(np.int64)
        spaces, breaks = codes == ord(SPACE), codes == ord(LINE_BREAK)
        visible = np.flatnonzero(~(spaces | breaks | (codes == ord(INVISIBLE))))
        after_space = np.diff(np.cumsum(spaces)[visible], prepend=0) > 0
        after_break = np.diff(np.cumsum(breaks)[visible], prepend=-1) > 0
        firsts, merged = merge_clusters(codes[visible], after_space | after_break)
        origins = visible[firsts]
        sizes = np.array([len(text) + 1 for text in texts], np.int64)
        return Folded(
            codes=merged,
            origins=origins,
            widths=visible[np.append(firsts, len(visible))[1:] - 1] + 1 - origins,
            text_starts=np.cumsum(sizes) - sizes,
            after_space=after_space[firsts],
            after_break=after_break[firsts],
            capital=self._is_capital[raw[origins]],
        )

    def fold_words(self, words: Sequence[str]) -> list[str]:
        folded = self.fold(words)
        text = to_text(folded.codes)
        edges = [*folded.origins.searchsorted(folded.text_starts).tolist(), len(text)]
        return [text[start:end] for start, end in pairwise(edges)]
