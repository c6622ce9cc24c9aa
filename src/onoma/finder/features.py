"""What the network is told about each character. Training and prediction share this code."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from onoma.finder.arrays import CODE_POINT_BITS, Bools, Ints, code_points, look_up
from onoma.finder.folding import Folded, Folding
from onoma.finder.lexicon import CLASS_BITS, Lexicon
from onoma.store import ModelFolder, pack_lines

FEATURE_VERSION = 1
UNKNOWN = 0  # the id of a character, bigram or word that the vocabulary lacks
NO_WORD = -1
SENTENCE_END = " "  # the second half of a sentence's last bigram
AFTER_SPACE, CAPITAL = 0, 1  # the first two flags
FLAGS = 2 + 3 * CLASS_BITS  # then: a word of each class begins, goes on, or ends here

Inputs = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Encoded:
    """Features of folded text, one row a character."""

    characters: Ints
    bigrams: Ints
    flags: NDArray[np.uint8]
    # For a lattice: [characters, length - 2], the id of the word that starts here, or NO_WORD.
    words: NDArray[np.int32] | None

    def batch(self, starts: Ints, ends: Ints) -> Inputs:
        """The network's inputs for some windows, padded to [windows, longest, ...]."""
        positions = padded_positions(starts, ends)
        inputs: Inputs = {
            "lengths": ends - starts,
            "characters": self.characters[positions],
            "bigrams": self.bigrams[positions],
            "flags": self.flags[positions],
        }
        if self.words is not None:
            inputs |= _lattice_inputs(self.words[positions], ends - starts)
        return inputs


def _lattice_inputs(words: NDArray[np.int32], lengths: Ints) -> Inputs:
    """For each direction, [windows, step, slot, 2]: the id and size of each word that ends at
    that step of its reading. An empty slot has size 0.
    """
    found = np.argwhere(words != NO_WORD)
    found = found[found[:, 1] + found[:, 2] + 2 <= lengths[found[:, 0]]]
    rows, starts, columns = found.T
    ids, sizes = words[rows, starts, columns], columns + 2
    inputs = {}
    for direction, steps in (
        ("rightward", starts + sizes - 1),
        ("leftward", lengths[rows] - 1 - starts),
    ):
        places = rows * words.shape[1] + steps
        order = np.argsort(places, kind="stable")
        slots = np.arange(len(order)) - np.searchsorted(places[order], places[order])
        table = np.zeros((*words.shape[:2], slots.max(initial=0) + 1, 2), np.int64)
        table[rows[order], steps[order], slots] = np.stack([ids, sizes], axis=1)[order]
        inputs[f"{direction}_words"] = table
    return inputs


def padded_positions(starts: Ints, ends: Ints) -> Ints:
    """[windows, longest]. Padding repeats the last position, and nothing may depend on it."""
    steps = np.arange(int((ends - starts).max()))
    positions: Ints = np.minimum(starts[:, None] + steps, ends[:, None] - 1)
    return positions


def bigram_keys(codes: Ints, starts: Bools) -> Ints:
    following = np.where(np.append(starts, True)[1:], ord(SENTENCE_END), np.roll(codes, -1))
    keys: Ints = codes << CODE_POINT_BITS | following
    return keys


@dataclass(frozen=True)
class Featurizer:
    """The vocabularies are folded and sorted. An entry's id is its place, counted from 1."""

    folding: Folding
    lexicon: Lexicon
    characters: Sequence[str]
    bigrams: Sequence[str]
    words: Sequence[str] | None = None  # only a lattice has them

    @classmethod
    def load(cls, folder: ModelFolder) -> "Featurizer":
        return cls(
            Folding.load(folder),
            Lexicon.load(folder),
            folder.lines("characters.txt"),
            folder.lines("bigrams.txt"),
            folder.lines("words.txt") if folder.has("words.txt") else None,
        )

    def files(self) -> dict[str, bytes]:
        return {
            **self.folding.files(),
            **self.lexicon.files(),
            "characters.txt": pack_lines(self.characters),
            "bigrams.txt": pack_lines(self.bigrams),
            **({} if self.words is None else {"words.txt": pack_lines(self.words)}),
        }

    @cached_property
    def _character_keys(self) -> Ints:
        return code_points("".join(self.characters))

    @cached_property
    def _bigram_keys(self) -> Ints:
        codes = code_points("".join(self.bigrams))
        return codes[::2] << CODE_POINT_BITS | codes[1::2]

    @cached_property
    def _word_ids(self) -> Ints:
        """By lexicon state."""
        words = self.words or []
        ids = np.full(len(self.lexicon.classes), UNKNOWN, np.int64)
        ids[self.lexicon.states(words)] = np.arange(1, len(words) + 1)
        return ids

    def encode(self, folded: Folded, starts: Bools) -> Encoded:
        matches = list(self.lexicon.match(folded.codes, starts))
        flags = np.empty((len(starts), FLAGS), np.uint8)
        flags[:, AFTER_SPACE] = folded.after_space & ~starts
        flags[:, CAPITAL] = folded.capital
        flags[:, 2:] = self._class_flags(matches, len(starts))
        words = None
        if self.words is not None:
            words = np.full((len(starts), len(matches)), NO_WORD, np.int32)
            for length, positions, states in matches[1:]:
                words[positions, length - 2] = self._word_ids[states]
        return Encoded(
            characters=look_up(self._character_keys, folded.codes),
            bigrams=look_up(self._bigram_keys, bigram_keys(folded.codes, starts)),
            flags=flags,
            words=words,
        )

    def _class_flags(self, matches: list[tuple[int, Ints, Ints]], size: int) -> NDArray[np.uint8]:
        classes = np.zeros((3, size), "<u4")
        begins, goes_on, ends = classes
        for length, positions, states in matches:
            bits = self.lexicon.classes[states].astype("<u4")
            begins[positions] |= bits
            ends[positions + length - 1] |= bits
            for inner in range(1, length - 1):
                goes_on[positions + inner] |= bits
        octets = classes.T.copy().view(np.uint8).reshape(size, 3, 4)[:, :, : CLASS_BITS // 8]
        return np.unpackbits(octets.ravel(), bitorder="little").reshape(size, 3 * CLASS_BITS)
