"""A lexicon as a trie automaton that steps from every position of a text at once."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from onoma.finder.arrays import CODE_POINT_BITS, Bools, Ints, code_points, look_up
from onoma.store import ModelFolder, pack_arrays

CLASS_BITS = 24
USERS_WORD = 1 << (CLASS_BITS - 1)  # the class of the words that a user adds


@dataclass(frozen=True)
class Lexicon:
    """State 0 is the root, and `edges[s - 1]` leads to state s.

    An edge is its source state and its character in one integer. `classes[s]` has a bit for
    each class of the word that ends in state s, and is 0 where none ends.
    """

    edges: Ints
    classes: Ints

    @classmethod
    def build(cls, words: Mapping[str, int]) -> "Lexicon":
        # Numbering states level by level, in order, leaves the edges sorted.
        prefixes = {word[:size] for word in words for size in range(1, len(word) + 1)}
        ordered = ["", *sorted(prefixes, key=lambda prefix: (len(prefix), prefix))]
        states = {prefix: state for state, prefix in enumerate(ordered)}
        edges = [states[prefix[:-1]] << CODE_POINT_BITS | ord(prefix[-1]) for prefix in ordered[1:]]
        classes = [words.get(prefix, 0) for prefix in ordered]
        return cls(np.array(edges, np.int64), np.array(classes, np.int64))

    @classmethod
    def load(cls, folder: ModelFolder) -> "Lexicon":
        saved = folder.arrays("lexicon.npz")
        sources = np.cumsum(saved["source_steps"], dtype=np.int64)
        return cls(
            sources << CODE_POINT_BITS | saved["characters"], saved["classes"].astype(np.int64)
        )

    def files(self) -> dict[str, bytes]:
        packed = pack_arrays(
            source_steps=np.diff(self.edges >> CODE_POINT_BITS, prepend=0).astype(np.uint32),
            characters=(self.edges & (1 << CODE_POINT_BITS) - 1).astype(np.uint32),
            classes=self.classes.astype(np.uint32),
        )
        return {"lexicon.npz": packed}

    def words(self) -> dict[str, int]:
        prefixes = [""]
        for edge in self.edges.tolist():
            source, character = divmod(edge, 1 << CODE_POINT_BITS)
            prefixes.append(prefixes[source] + chr(character))
        return {
            word: bits for word, bits in zip(prefixes, self.classes.tolist(), strict=True) if bits
        }

    def states(self, words: Sequence[str]) -> Ints:
        """The state that each of the lexicon's own words ends in."""
        codes = code_points("".join(words))
        sizes = np.array([len(word) for word in words], np.int64)
        starts = np.cumsum(sizes) - sizes
        states = np.zeros_like(sizes)
        for step in range(sizes.max(initial=0)):
            rows = np.flatnonzero(sizes > step)
            edges = states[rows] << CODE_POINT_BITS | codes[starts[rows] + step]
            states[rows] = look_up(self.edges, edges)
        return states

    def match(self, codes: Ints, barriers: Bools) -> Iterator[tuple[int, Ints, Ints]]:
        """For each word length: where such words start, and their states. Overlaps included.

        No word runs into a position marked in `barriers`.
        """
        blocked = np.append(barriers, True)
        starts = np.arange(len(codes))
        states = np.zeros_like(starts)
        length = 0
        while len(starts):
            states = look_up(self.edges, states << CODE_POINT_BITS | codes[starts + length])
            length += 1
            is_word = self.classes[states] != 0
            yield length, starts[is_word], states[is_word]
            goes_on = (states != 0) & ~blocked[starts + length]
            starts, states = starts[goes_on], states[goes_on]
