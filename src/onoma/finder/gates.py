"""The values of the boundary gate, σ(W h + b) in equation 2, for each character."""

from collections.abc import Sequence

import numpy as np

from onoma.finder.arrays import Floats, Ints
from onoma.finder.features import Featurizer
from onoma.finder.session import Session
from onoma.finder.windows import cut_windows, sentence_starts


def read_gates(
    featurizer: Featurizer, session: Session, texts: Sequence[str]
) -> tuple[Ints, Floats]:
    """Each visible character's offset in its text, and its gates: the forward ones, then the
    backward.
    """
    folded = featurizer.folding.fold(texts)
    starts = sentence_starts(folded)
    encoded = featurizer.encode(folded, starts)
    parts = []
    for start, end, own_start, own_end in sorted(
        cut_windows(starts).tolist(), key=lambda row: row[2]
    ):
        gates = session.run(encoded.batch(np.array([start]), np.array([end])), "gates")
        parts.append(gates[0, own_start - start : own_end - start])
    offsets = folded.locate(np.arange(len(starts)))[1]
    return offsets, np.concatenate(parts) if parts else np.zeros((0, 2))
