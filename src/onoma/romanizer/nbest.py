"""The n best paths of a linear chain whose positions each allow only a few labels."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from onoma.romanizer.features import Ints

Floats = NDArray[np.floating[Any]]


def best_paths(
    scores: Floats, labels: Ints, transitions: Floats, lengths: Ints, count: int
) -> tuple[Ints, Floats]:
    """Each position's label on each path, [positions, count], and the paths' probabilities.

    `labels` and `scores` are [positions, slots], the sequences end to end; an unused slot scores
    -inf. A backward pass finds the best way on from every slot. With that as its look-ahead, a
    beam of `count` paths is exact. Where a sequence has fewer paths, the rest have probability 0.
    """
    order = np.argsort(-lengths, kind="stable")
    starts = (np.cumsum(lengths) - lengths)[order]
    steps = [starts[: np.count_nonzero(lengths > step)] + step for step in range(lengths.max())]

    onward = np.zeros_like(scores)
    sums = np.exp(scores - scores.max(axis=1, keepdims=True), dtype=np.float64)
    log_partition = np.add.reduceat(scores.max(axis=1), np.sort(starts), dtype=np.float64)[order]
    moves = np.exp(transitions, dtype=np.float64)
    for here in reversed(steps[1:]):
        before = here - 1
        # Slots go first, so that NumPy's inner loops run along the batch.
        pairs = labels[before].T[None] * len(transitions) + labels[here].T[:, None]
        ahead = (scores[here] + onward[here]).T[:, None]
        onward[before] = (transitions.take(pairs) + ahead).max(axis=0).T
        scale = sums[here].sum(axis=1)
        log_partition[: len(here)] += np.log(scale)
        sums[before] *= np.einsum("tfn,nt->nf", moves.take(pairs), sums[here] / scale[:, None])
    log_partition += np.log(sums[starts].sum(axis=1))

    totals = np.full((len(starts), count), -np.inf, scores.dtype)
    totals[:, 0] = 0
    paths = np.zeros((len(scores), count), np.int64)
    parents = np.zeros_like(paths)
    for step, here in enumerate(steps):
        grown = totals[: len(here), :, None] + scores[here][:, None]
        if step:
            grown += transitions[paths[here - 1][:, :, None], labels[here][:, None]]
        promise = (grown + onward[here][:, None]).reshape(len(here), -1)
        chosen = (
            np.argsort(-promise, axis=1)[:, :count] if count > 1 else promise.argmax(1)[:, None]
        )
        parents[here], slots = np.divmod(chosen, scores.shape[1])
        paths[here] = np.take_along_axis(labels[here], slots, 1)
        totals[: len(here)] = np.take_along_axis(grown.reshape(len(here), -1), chosen, 1)

    beams = np.tile(np.arange(count), (len(starts), 1))
    for here in reversed(steps):
        paths[here] = np.take_along_axis(paths[here], beams[: len(here)], 1)
        beams[: len(here)] = np.take_along_axis(parents[here], beams[: len(here)], 1)
    probabilities = np.empty(totals.shape)
    probabilities[order] = np.exp(totals - log_partition[:, None])
    return paths, probabilities
