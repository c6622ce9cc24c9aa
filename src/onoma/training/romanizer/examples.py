"""Labelled graphemes, as both linear learners need them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from onoma.romanizer.features import Ints, Keys, Tracks
from onoma.romanizer.linear import LETTERS, UNUSED, LinearModel, letter_rows
from onoma.romanizer.nbest import Floats


@dataclass(frozen=True)
class Examples:
    tracks: Tracks
    labels: list[str]
    gold: Ints  # each grapheme's label
    allowed: Ints  # as `LinearModel.allowed`

    @classmethod
    def of(cls, tracks: Tracks, label_rows: Sequence[Sequence[str]]) -> "Examples":
        labels = sorted({"", *(label for row in label_rows for label in row)})
        ids = {label: index for index, label in enumerate(labels)}
        gold = np.array([ids[label] for row in label_rows for label in row], np.int64)
        seen = np.zeros((tracks.kinds.max() + 1, LETTERS, len(labels)), bool)
        seen[tracks.kinds, letter_rows(tracks.letters), gold] = True
        # A grapheme that one kind of name lacks is spelled there as in the other kinds.
        seen |= ~seen.any(axis=2, keepdims=True) & seen.any(axis=0)
        first = np.argsort(~seen, axis=2, kind="stable")[:, :, : seen.sum(axis=2).max()]
        allowed = np.where(np.take_along_axis(seen, first, 2), first, UNUSED)
        return cls(tracks, labels, gold, allowed)

    def model(
        self,
        templates: Sequence[str],
        padded: bool,
        entries: tuple[Keys, Ints, Floats],
        transitions: Floats | None = None,
    ) -> LinearModel:
        """`entries` are the weights that are kept: their features, labels and values."""
        order = np.argsort(entries[0], kind="stable")
        keys, offsets = np.unique(entries[0][order], return_index=True)
        if transitions is None:
            transitions = np.zeros((len(self.labels),) * 2)
        return LinearModel(
            list(templates),
            padded,
            self.labels,
            self.allowed,
            keys,
            np.append(offsets, len(order)),
            entries[1][order],
            # Rounded as saving rounds them, so that a loaded model is this one exactly.
            entries[2][order].astype(np.float16).astype(np.float32),
            transitions.astype(np.float32),
        )
