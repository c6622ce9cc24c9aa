"""A linear model over grapheme features: the paper's CRF or, with no transitions, its SVM."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from onoma.romanizer.features import Ints, Keys, Tracks
from onoma.romanizer.nbest import Floats, best_paths
from onoma.store import ModelFolder, pack_arrays, pack_json

FIRST_LETTER = 0x1780
LETTERS = 0x60  # rows of `allowed`; the last stands for the space
UNUSED = -1


def letter_rows(letters: Ints) -> Ints:
    return np.where(letters == ord(" "), LETTERS - 1, letters - FIRST_LETTER)


def spread(offsets: Ints, rows: Ints) -> tuple[Ints, Ints]:
    """Every entry of some rows of a ragged table: its place in `rows`, and in the table."""
    sizes = offsets[rows + 1] - offsets[rows]
    owners = np.repeat(np.arange(len(rows)), sizes)
    return owners, np.arange(len(owners)) + (offsets[rows] - np.cumsum(sizes) + sizes)[owners]


@dataclass(frozen=True)
class LinearModel:
    """Feature `keys[k]` adds `weights[w]` to label `targets[w]`, for w in `offsets[k : k + 2]`."""

    templates: Sequence[str]
    padded: bool
    labels: Sequence[str]
    allowed: Ints  # [kinds, LETTERS, slots]: the labels that each grapheme can take, then UNUSED
    keys: Keys
    offsets: Ints
    targets: Ints
    weights: Floats
    transitions: Floats

    @classmethod
    def load(cls, folder: ModelFolder, name: str) -> "LinearModel":
        arrays = folder.arrays(f"{name}.npz")
        return cls(
            **folder.json(f"{name}.json"),
            allowed=arrays["allowed"].astype(np.int64),
            keys=arrays["keys"],
            offsets=np.append(0, np.cumsum(arrays["sizes"], dtype=np.int64)),
            targets=arrays["targets"].astype(np.int64),
            weights=arrays["weights"].astype(np.float32),
            transitions=arrays["transitions"],
        )

    def files(self, name: str) -> dict[str, bytes]:
        described = {"templates": self.templates, "padded": self.padded, "labels": self.labels}
        arrays = pack_arrays(
            allowed=self.allowed.astype(np.int16),
            keys=self.keys,
            sizes=np.diff(self.offsets).astype(np.uint16),
            targets=self.targets.astype(np.uint16),
            weights=self.weights.astype(np.float16),
            transitions=self.transitions,
        )
        return {f"{name}.json": pack_json(described), f"{name}.npz": arrays}

    def candidates(self, tracks: Tracks) -> Ints:
        """[graphemes, slots]. A grapheme that training never saw has only UNUSED."""
        return self.allowed[tracks.kinds, letter_rows(tracks.letters)]

    def scores(self, tracks: Tracks) -> Floats:
        """[graphemes, labels]"""
        width = len(self.labels)
        totals: Any = np.zeros(len(tracks.letters) * width)
        if len(self.keys):
            keys = np.concatenate([tracks.keys(text, self.padded) for text in self.templates])
            order = np.argsort(keys)  # sorted look-ups stay in the processor's cache
            rows = np.minimum(np.searchsorted(self.keys, keys[order]), len(self.keys) - 1)
            known = self.keys[rows] == keys[order]
            owners, entries = spread(self.offsets, rows[known])
            cells = (order[known] % len(tracks.letters) * width)[owners] + self.targets[entries]
            totals = np.bincount(cells, self.weights[entries], len(totals))
        return np.asarray(totals).reshape(-1, width)

    def decode(self, tracks: Tracks, count: int) -> tuple[Ints, Floats]:
        """As `best_paths`. An unseen grapheme gets label 0."""
        candidates = self.candidates(tracks)
        labels = np.maximum(candidates, 0)
        scores = np.take_along_axis(self.scores(tracks), labels, 1).astype(np.float32)
        scores[:, 1:][candidates[:, 1:] == UNUSED] = -np.inf
        return best_paths(scores, labels, self.transitions, tracks.lengths, count)

    def best(self, tracks: Tracks) -> Ints:
        return self.decode(tracks, 1)[0][:, 0]
