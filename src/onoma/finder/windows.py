"""Cut text at sentence ends and, where a sentence is too long, into overlapping windows."""

from collections.abc import Iterator

import numpy as np

from onoma.finder.arrays import Bools, Ints, code_points
from onoma.finder.folding import Folded

WINDOW = 384  # within BERT's 512 positions
MARGIN = 64  # context that a window sees beyond the part that it answers for

_ENDS = code_points("。!?។៕")
_CLOSERS = code_points("”’」』)》】")


def sentence_starts(folded: Folded) -> Bools:
    ends, closers = np.isin(folded.codes, _ENDS), np.isin(folded.codes, _CLOSERS)
    finished = ends.copy()
    finished[1:] |= closers[1:] & ends[:-1]
    starts = folded.after_break.copy()
    starts[1:] |= finished[:-1] & ~(ends | closers)[1:]
    return starts


def cut_windows(starts: Bools) -> Ints:
    """Rows of (start, end, own start, own end). The own parts tile the text."""
    edges = np.flatnonzero(np.append(starts, True))
    sentences = np.stack([edges[:-1], edges[1:]] * 2, axis=1)
    too_long = np.diff(edges) > WINDOW
    stride = WINDOW - 2 * MARGIN
    parts = [
        (max(start, own - MARGIN), min(end, own + stride + MARGIN), own, min(end, own + stride))
        for start, end in sentences[too_long, :2].tolist()
        for own in range(start, end, stride)
    ]
    return np.concatenate([sentences[~too_long], np.array(parts, np.int64).reshape(-1, 4)])


def length_batches(lengths: Ints, characters: int) -> Iterator[Ints]:
    """Indices in groups of like length, each at most `characters` when padded."""
    order = np.argsort(-lengths, kind="stable")
    start = 0
    while start < len(order):
        size = max(1, characters // int(lengths[order[start]]))
        yield order[start : start + size]
        start += size
