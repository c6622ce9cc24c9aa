"""Vectors that exist before training, and the embedding tables made from them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch

from onoma.errors import InputError
from onoma.files.text import read_lines
from onoma.finder.arrays import Floats
from onoma.finder.features import UNKNOWN
from onoma.finder.folding import Folding
from onoma.training.finder.embeddings import Table


@dataclass(frozen=True)
class Vectors:
    """By folded entry. The empty string is the entry of what is unknown."""

    size: int
    rows: Mapping[str, Floats] = field(default_factory=dict)

    @classmethod
    def of_table(cls, entries: Sequence[str], table: Floats) -> "Vectors":
        return cls(table.shape[1], dict(zip(["", *entries], table, strict=True)))

    def vocabulary(self, more: Collection[str]) -> list[str]:
        return sorted({*self.rows, *more} - {""})

    def table(self, entries: Sequence[str], seen: Collection[str]) -> Table:
        """Entries without a vector start uniform within ±√(3/size)."""
        values = (2 * torch.rand(len(entries) + 1, self.size) - 1) * (3 / max(self.size, 1)) ** 0.5
        rows = values.numpy()
        for row, entry in enumerate(["", *entries]):
            if entry in self.rows:
                rows[row] = self.rows[entry]
        reached = torch.tensor([False, *(entry in seen for entry in entries)])
        reached[UNKNOWN] = True
        return Table(values, reached)


def read_word2vec(path: Path, folding: Folding, lengths: range) -> Vectors:
    """The entries of a word2vec text file whose length is in `lengths`, at unit norm.

    Of entries that fold alike, the first is kept: such files list the commonest first.
    """
    entries, vectors = [], []
    for number, line in enumerate(read_lines(path), 1):
        entry, *values = line.replace("\t", " ").rstrip(" ").split(" ")
        is_header = number == 1 and len(values) == 1
        if is_header or not line.strip():
            continue
        try:
            vector = np.array([value for value in values if value], np.float32)
        except ValueError:
            vector = np.zeros(0, np.float32)
        vectors.append(vector)
        entries.append(entry)
        if not len(vector) or len(vector) != len(vectors[0]) or not np.isfinite(vector).all():
            raise InputError(
                f"{path}, line {number}: {line[:40]!r} is not an entry and "
                f"{len(vectors[0]) or 'its'} numbers; use word2vec's text format"
            )
    rows: dict[str, Floats] = {}
    for entry, vector in zip(folding.fold_words(entries), vectors, strict=True):
        if len(entry) in lengths and entry not in rows:
            rows[entry] = vector / (np.linalg.norm(vector) or np.float32(1))
    if not rows:
        raise InputError(
            f"{path} has no entry of {lengths.start} characters; "
            "check which of the recipe's vector settings names it"
        )
    return Vectors(len(vectors[0]), rows)
