"""Inference in a linear-chain CRF, vectorised across the batch.

Emissions are [batch, length, tags] and rows may be padded. A forbidden move scores -inf.
"""

from dataclasses import dataclass

import numpy as np

from onoma.finder.arrays import Floats, Ints

# Keeps exp() above zero in float64 when the best tag at a position cannot be reached.
_LEAST_LOG_POTENTIAL = -300.0


@dataclass(frozen=True)
class Posterior:
    """Scaled forward and backward sums, [length, batch, tags]; `forward * backward` sums to 1."""

    forward: Floats
    backward: Floats  # 0 over padding
    potentials: Floats  # exp(emission), divided by the forward pass's scale
    moves: Floats  # exp(transition)
    log_partition: Floats  # [batch]

    def tag_marginals(self) -> Floats:
        return (self.forward * self.backward).swapaxes(0, 1)

    def expected_moves(self, row_weights: Floats) -> Floats:
        """[tags, tags]: how often each move is taken, in a weighted sum over the rows."""
        tags = len(self.moves)
        leaving = (self.forward[:-1] * row_weights[:, None]).reshape(-1, tags)
        arriving = (self.potentials[1:] * self.backward[1:]).reshape(-1, tags)
        return self.moves * (leaving.T @ arriving)

    def stretch_probabilities(self, paths: Ints, rows: Ints, firsts: Ints, lasts: Ints) -> Floats:
        """For each stretch, the probability that tags `first..last` are those of the path."""
        steps = np.take_along_axis(self.potentials.swapaxes(0, 1), paths[..., None], 2)[..., 0]
        steps[:, 1:] *= self.moves[paths[:, :-1], paths[:, 1:]]
        totals = np.cumsum(np.log(np.maximum(steps, np.finfo(float).tiny)), axis=1)
        probabilities: Floats = (
            self.forward[firsts, rows, paths[rows, firsts]]
            * np.exp(totals[rows, lasts] - totals[rows, firsts])
            * self.backward[lasts, rows, paths[rows, lasts]]
        )
        return probabilities


@dataclass(frozen=True)
class Chain:
    start: Floats  # [tags]
    transitions: Floats  # [from, to]
    end: Floats  # [tags]

    def viterbi(self, emissions: Floats, lengths: Ints) -> Ints:
        """The best path of each row, [batch, length], with tag 0 over padding."""
        batch, length, _ = emissions.shape
        # The batch goes last, so that NumPy's inner loops run along it.
        best = emissions.transpose(1, 2, 0).copy()  # [length, tags, batch]
        best[0] += self.start[:, None]
        for step in range(1, length):
            best[step] += (best[step - 1][:, None] + self.transitions[:, :, None]).max(axis=0)
        paths = np.zeros((length + 1, batch), np.int64)
        for step in reversed(range(length)):
            onward = np.where(
                lengths == step + 1, self.end[:, None], self.transitions[:, paths[step + 1]]
            )
            paths[step] = (best[step] + onward).argmax(axis=0) * (step < lengths)
        return paths[:-1].T

    def posterior(self, emissions: Floats, lengths: Ints) -> Posterior:
        """The forward-backward algorithm, on probabilities: each step is a matrix product."""
        batch, length, _ = emissions.shape
        scores = emissions.swapaxes(0, 1).astype(np.float64, order="C")
        peaks = scores.max(axis=2, keepdims=True)
        potentials = np.exp(np.maximum(scores - peaks, _LEAST_LOG_POTENTIAL))
        start, moves, end = (
            np.exp(part, dtype=np.float64) for part in (self.start, self.transitions, self.end)
        )
        forward = np.empty_like(potentials)
        scales = np.empty_like(peaks)
        for step in range(length):
            arriving = (forward[step - 1] @ moves if step else start) * potentials[step]
            scales[step] = arriving.sum(axis=1, keepdims=True)
            forward[step] = arriving / scales[step]
        potentials /= scales
        last = (lengths - 1, np.arange(batch))
        closing = forward[last] @ end
        backward = np.zeros_like(forward)
        backward[last] = end / closing[:, None]
        for step in reversed(range(length - 1)):
            backward[step] += (potentials[step + 1] * backward[step + 1]) @ moves.T
        log_partition = np.cumsum(np.log(scales) + peaks, axis=0)[last][:, 0] + np.log(closing)
        return Posterior(forward, backward, potentials, moves, log_partition)
