"""The CRF (the Khmer paper, section 4.4), trained by L-BFGS under an L2 penalty, as CRF++ does.

Only the labels that a grapheme has been seen with are scored. That makes training many times
faster than in a general toolkit, whose cost grows with the square of all labels.
"""

from collections.abc import Sequence

import numpy as np
from scipy import optimize, sparse

from onoma.romanizer.linear import UNUSED, LinearModel, letter_rows, spread
from onoma.romanizer.nbest import Floats
from onoma.training.romanizer.examples import Examples


def train_crf(
    examples: Examples,
    templates: Sequence[str],
    *,
    cost: float = 1.0,
    iterations: int = 100,
    unseen_pairs: bool = True,
    prune: float = 0.0,
) -> LinearModel:
    """The penalty is ‖w‖²/2·cost. With `unseen_pairs`, as in CRF++, a feature also weighs the
    labels that it was never seen with. Weights of size `prune` or less are dropped at the end.
    """
    likelihood = _Likelihood(examples, templates, unseen_pairs)

    def objective(weights: Floats) -> tuple[float, Floats]:
        loss, gradient = likelihood(weights)
        return loss + float(weights @ weights) / (2 * cost), gradient + weights / cost

    weights = optimize.minimize(
        objective,
        np.zeros(len(likelihood.observed)),
        jac=True,
        method="L-BFGS-B",
        options={"maxiter": iterations, "maxcor": 6, "ftol": 1e-5},
    ).x
    state, transitions = likelihood.split(weights)
    kept = np.abs(state) > prune
    entries = likelihood.keys[kept], likelihood.targets[kept], state[kept]
    return examples.model(templates, True, entries, transitions)


class _Likelihood:
    """A cell is one grapheme with one label that it can take. Graphemes are ordered by their
    place in the name and then longest name first, so that each step of the chain is one slice.
    """

    def __init__(self, examples: Examples, templates: Sequence[str], unseen_pairs: bool) -> None:
        tracks, self.width = examples.tracks, len(examples.labels)
        order = np.lexsort((-tracks.left, tracks.places))
        gold = examples.gold[order]
        candidates = examples.allowed[tracks.kinds, letter_rows(tracks.letters)][order]
        graphemes, slots = np.nonzero(candidates != UNUSED)
        labels = candidates[graphemes, slots]
        self.graphemes, self.cells = graphemes, graphemes * self.width + labels
        self.first_cells = np.flatnonzero(slots == 0)
        self.step_edges = np.append(0, np.cumsum(np.bincount(tracks.places)))
        self.cell_edges = np.searchsorted(graphemes, self.step_edges)

        cell_of = np.full((len(order), self.width), -1, np.int32)
        cell_of[graphemes, labels] = np.arange(len(labels))
        blocks, keys, targets = [], [], []
        for template in templates:
            distinct, features = np.unique(tracks.keys(template, True)[order], return_inverse=True)
            weighed = np.zeros((len(distinct), self.width), bool)
            weighed[(features[graphemes], labels) if unseen_pairs else (features, gold)] = True
            weight_features, weight_labels = np.nonzero(weighed)
            owners, entries = spread(np.append(0, np.cumsum(weighed.sum(axis=1))), features)
            cells = cell_of[owners, weight_labels[entries]]
            places = cells[cells >= 0], entries[cells >= 0].astype(np.int32)
            shape = len(labels), len(weight_labels)
            blocks.append(sparse.csr_array((np.ones(len(places[0]), np.float32), places), shape))
            keys.append(distinct[weight_features])
            targets.append(weight_labels)
        self.features = sparse.hstack(blocks, format="csr")  # [cells, weights]
        self.keys, self.targets = np.concatenate(keys), np.concatenate(targets)

        follows = np.flatnonzero(tracks.places)
        moves = examples.gold[follows - 1] * self.width + examples.gold[follows]
        is_gold = (labels == gold[graphemes]).astype(np.float32)
        self.observed = np.append(is_gold @ self.features, np.bincount(moves, None, self.width**2))

    def split(self, weights: Floats) -> tuple[Floats, Floats]:
        return weights[: len(self.keys)], weights[len(self.keys) :].reshape(self.width, -1)

    def __call__(self, weights: Floats) -> tuple[float, Floats]:
        """The negative log-likelihood and its gradient, by the forward-backward algorithm."""
        state, transitions = self.split(weights)
        scores = (self.features @ state.astype(np.float32)).astype(np.float64)
        peaks = np.maximum.reduceat(scores, self.first_cells)
        potentials = np.exp(scores - peaks[self.graphemes])
        moves = np.exp(transitions).astype(np.float32)
        log_partition = peaks.sum()

        steps = []
        previous = np.zeros((0, self.width), np.float32)
        for step in range(len(self.step_edges) - 1):
            first, last = self.step_edges[step : step + 2]
            cells = slice(*self.cell_edges[step : step + 2])
            places, rows = self.cells[cells] - first * self.width, self.graphemes[cells] - first
            previous = previous[: last - first]
            forward = potentials[cells] * ((previous @ moves).take(places) if step else 1)
            scales = np.bincount(rows, forward)
            log_partition += np.log(scales).sum()
            forward /= scales[rows]
            potentials[cells] /= scales[rows]
            steps.append((cells, places, forward, previous))
            previous = np.zeros((last - first, self.width), np.float32)
            previous.put(places, forward)

        marginals = np.empty(len(scores), np.float32)
        expected_moves = np.zeros_like(transitions)
        onward = np.zeros(0, np.float32)
        for cells, places, forward, previous in reversed(steps):
            backward = np.ones(len(places))
            goes_on = np.searchsorted(places, onward.size)
            backward[:goes_on] = onward.take(places[:goes_on])
            marginals[cells] = forward * backward
            if len(previous):
                arriving = np.zeros_like(previous)
                arriving.put(places, potentials[cells] * backward)
                expected_moves += previous.T @ arriving
                onward = arriving @ moves.T
        expected = np.append(marginals @ self.features, expected_moves * moves)
        return log_partition - self.observed @ weights, expected - self.observed
