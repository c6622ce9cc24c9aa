"""A finder's model folder, loaded."""

from collections.abc import Sequence

import numpy as np

from onoma.errors import InputError
from onoma.finder.arrays import Floats, Ints
from onoma.finder.chain import Chain
from onoma.finder.features import FEATURE_VERSION, Featurizer
from onoma.finder.session import TRANSITIONS, Session
from onoma.finder.tagger import Tagger
from onoma.finder.tags import tag_count
from onoma.finder.windows import cut_windows, sentence_starts
from onoma.store import ModelFolder


class SavedFinder:
    def __init__(self, folder: ModelFolder) -> None:
        folder.expect("finder", FEATURE_VERSION)
        with folder.reading():
            self._session = Session(folder)
            chain, labels = Chain(**folder.arrays(TRANSITIONS)), folder.manifest["labels"]
            if tag_count(len(labels)) != len(chain.start):
                raise ValueError("its labels are not the network's")
            self.tagger = Tagger(Featurizer.load(folder), self._session.run, chain, labels)

    def gates(self, texts: Sequence[str]) -> tuple[Ints, Floats]:
        """Each visible character's start and end in its text, and its values of σ(W h + b) in
        equation 2: the forward ones, then the backward.
        """
        if "gates" not in self._session.outputs:
            raise InputError("this model has no boundary gates; train one with --boundary hsb")
        folded = self.tagger.featurizer.folding.fold(texts)
        starts = sentence_starts(folded)
        encoded = self.tagger.featurizer.encode(folded, starts)
        windows = cut_windows(starts)
        parts = []
        for start, end, own_start, own_end in windows[np.argsort(windows[:, 2])].tolist():
            gates = self._session.run(encoded.batch(np.array([start]), np.array([end])), "gates")
            parts.append(gates[0, own_start - start : own_end - start])
        offsets = folded.locate(np.arange(len(starts)))[1]
        edges = np.stack([offsets, offsets + folded.widths], axis=1)
        return edges, np.concatenate(parts) if parts else np.zeros((0, 2))
