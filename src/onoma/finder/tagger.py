"""From texts to scored spans, through any network that gives tag scores."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from onoma.finder.arrays import Bools, Floats, Ints
from onoma.finder.chain import Chain
from onoma.finder.features import Encoded, Featurizer, Inputs, padded_positions
from onoma.finder.folding import EMOJI, Folded
from onoma.finder.tags import BEGIN, END, OUTSIDE, SINGLE, is_at, label_of
from onoma.finder.windows import cut_windows, length_batches, sentence_starts

_BATCH_CHARACTERS = 4096
_SCORE_DECIMALS = 4  # hides the rounding noise that differs with a batch's shape


class ScoredSpan(NamedTuple):
    start: int
    end: int
    label: str
    score: float


@dataclass(frozen=True)
class Tagger:
    featurizer: Featurizer
    emit: Callable[[Inputs], Floats]
    chain: Chain
    labels: Sequence[str]

    def tag(
        self, texts: Sequence[str], in_script: Callable[[Ints], Bools] | None = None
    ) -> list[list[ScoredSpan]]:
        """`in_script` marks the model's own characters; a sentence with none is skipped."""
        folded = self.featurizer.folding.fold(texts)
        starts = sentence_starts(folded)
        windows = cut_windows(starts)
        if in_script:
            seen = np.append(0, np.cumsum(in_script(folded.codes)))
            windows = windows[seen[windows[:, 1]] > seen[windows[:, 0]]]
        encoded = self.featurizer.encode(folded, starts)
        spans = without_overlaps(
            [
                span
                for rows in length_batches(windows[:, 1] - windows[:, 0], _BATCH_CHARACTERS)
                for span in self._decode(folded, encoded, windows[rows])
            ]
        )
        owners, firsts = folded.locate(np.array([span.start for span in spans], np.int64))
        lasts = np.array([span.end - 1 for span in spans], np.int64)
        ends = folded.locate(lasts)[1] + folded.widths[lasts]
        by_text: list[list[ScoredSpan]] = [[] for _ in texts]
        for span, owner, first, end in zip(
            spans, owners.tolist(), firsts.tolist(), ends.tolist(), strict=True
        ):
            by_text[owner].append(ScoredSpan(first, end, span.label, span.score))
        return by_text

    def spans(self, texts: Sequence[str]) -> list[list[tuple[int, int, str]]]:
        return [[span[:3] for span in spans] for spans in self.tag(texts)]

    def _decode(self, folded: Folded, encoded: Encoded, windows: Ints) -> Iterator[ScoredSpan]:
        """The spans that touch each window's own part, in positions of the folded text."""
        starts, ends, own_starts, own_ends = windows.T
        emissions = self.emit(encoded.batch(starts, ends))
        is_emoji = folded.codes[padded_positions(starts, ends)] == ord(EMOJI)
        emissions[is_emoji, OUTSIDE + 1 :] = -np.inf
        paths = self.chain.viterbi(emissions, ends - starts)
        rows, firsts = np.nonzero(is_at(paths, BEGIN, SINGLE))
        _, lasts = np.nonzero(is_at(paths, END, SINGLE))
        posterior = self.chain.posterior(emissions, ends - starts)
        scores = posterior.stretch_probabilities(paths, rows, firsts, lasts).round(_SCORE_DECIMALS)
        labels = label_of(paths[rows, firsts])
        firsts, lasts = firsts + starts[rows], lasts + starts[rows]
        own = (lasts >= own_starts[rows]) & (firsts < own_ends[rows])
        for first, last, label, score in zip(
            *(column[own].tolist() for column in (firsts, lasts, labels, scores)), strict=True
        ):
            yield ScoredSpan(first, last + 1, self.labels[label], score)


def without_overlaps(spans: list[ScoredSpan]) -> list[ScoredSpan]:
    """Two windows, or two models, can report names in one place: keep the likelier."""
    kept: list[ScoredSpan] = []
    for span in sorted(spans):
        if not kept or span.start >= kept[-1].end:
            kept.append(span)
        elif span.score > kept[-1].score:
            kept[-1] = span
    return kept
