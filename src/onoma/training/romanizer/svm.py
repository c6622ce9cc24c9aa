"""The pointwise SVM as KyTea trains it (the Khmer paper, section 4.4), and its leave-one-out.

Each distinct grapheme has its own one-versus-rest classifier over the labels seen with it.
"""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import linalg, sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from onoma.romanizer.features import ABSENT, Ints, Keys, Tracks
from onoma.romanizer.linear import LinearModel
from onoma.romanizer.nbest import Floats
from onoma.training.romanizer.examples import Examples

_TOLERANCE = 0.1  # KyTea's
_SHARPNESS = 3.0  # turns margins of about ±1 into log-probabilities; it changes no ranking
_NEVER = -10.0  # the margin of a label that no classifier gives
_CLOSE = 0.1  # leave-one-out retrains where the estimated lead of the best label is smaller


@dataclass(frozen=True)
class _Problem:
    """All the occurrences of one grapheme."""

    places: Ints
    keys: Keys
    x: sparse.csr_array
    y: Ints


def _problems(examples: Examples, templates: Sequence[str]) -> Iterator[_Problem]:
    tracks = examples.tracks
    all_keys = np.stack([tracks.keys(template, padded=False) for template in templates], axis=1)
    for letter in np.unique(tracks.letters):
        places = np.flatnonzero(tracks.letters == letter)
        rows, slots = np.nonzero(all_keys[places] != ABSENT)
        keys, columns = np.unique(all_keys[places[rows], slots], return_inverse=True)
        cells = rows.astype(np.int32), columns.astype(np.int32)
        x = sparse.csr_array((np.ones(len(rows)), cells), (len(places), len(keys)))
        yield _Problem(places, keys, x, examples.gold[places])


def _fit(x: sparse.csr_array, y: Ints, cost: float) -> tuple[Ints, Floats]:
    """The labels, and their weights: [labels, features]. The bias is one of the features."""
    labels = np.unique(y)
    if len(labels) < 2:
        return labels, np.zeros((len(labels), x.shape[1]))
    solver = LinearSVC(C=cost, tol=_TOLERANCE, dual=True, fit_intercept=False, random_state=0)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")
        weights = solver.fit(x, y).coef_
    return labels, weights if len(labels) > 2 else np.concatenate([-weights, weights])


def train_svm(examples: Examples, templates: Sequence[str], *, cost: float = 1.0) -> LinearModel:
    keys, targets, values = [], [], []
    for problem in _problems(examples, templates):
        labels, weights = _fit(problem.x, problem.y, cost)
        rows, columns = np.nonzero(weights)
        keys.append(problem.keys[columns])
        targets.append(labels[rows])
        values.append(_SHARPNESS * weights[rows, columns])
    entries = np.concatenate(keys), np.concatenate(targets), np.concatenate(values)
    return examples.model(templates, False, entries)


@dataclass(frozen=True)
class _LeftOutModel(LinearModel):
    """Scores each training name as a model that was trained without it would."""

    left_out: Mapping[str, Floats]

    def scores(self, tracks: Tracks) -> Floats:
        scores = super().scores(tracks)
        for name, start in zip(tracks.names, tracks.starts, strict=True):
            if name in self.left_out:
                scores[start : start + len(name)] = self.left_out[name]
        return scores


def train_svm_left_out(
    examples: Examples, templates: Sequence[str], *, cost: float = 1.0
) -> LinearModel:
    """A name changes only the classifiers of its own graphemes, so only those are redone."""
    tracks = examples.tracks
    _, name_ids = np.unique(np.array(tracks.names), return_inverse=True)
    owners = np.repeat(name_ids, tracks.lengths)
    margins = np.full((len(owners), len(examples.labels)), _NEVER)
    for problem in _problems(examples, templates):
        labels = np.unique(problem.y)
        margins[problem.places[:, None], labels] = _left_out_margins(
            problem, owners[problem.places], cost
        )
    left_out = {
        name: _SHARPNESS * margins[start : start + len(name)]
        for name, start in zip(tracks.names, tracks.starts, strict=True)
    }
    return _LeftOutModel(**vars(train_svm(examples, templates, cost=cost)), left_out=left_out)


def _left_out_margins(problem: _Problem, owners: Ints, cost: float) -> Floats:
    """[occurrences, labels], each from the classifier without the occurrence's name."""
    x, y = problem.x, problem.y
    labels, weights = _fit(x, y, cost)
    order = np.argsort(owners, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(owners[order])) + 1)
    margins = x @ weights.T
    if len(labels) > 1:
        for column, label in enumerate(labels):
            _remove_names(x, np.where(y == label, 1.0, -1.0), margins[:, column], groups, cost)
    totals = np.bincount(y)
    for rows in groups:
        best = np.sort(margins[rows], axis=1)[:, -2:]
        is_close = len(labels) > 1 and (best[:, 1] - best[:, 0] < _CLOSE).any()
        takes_a_label_along = (np.bincount(y[rows]) == totals[: y[rows].max() + 1])[y[rows]].any()
        if is_close or takes_a_label_along:
            rest = np.setdiff1d(np.arange(len(y)), rows)
            kept, refitted = _fit(x[rest], y[rest], cost)
            margins[rows] = _NEVER
            margins[rows[:, None], np.searchsorted(labels, kept)] = x[rows] @ refitted.T
    return np.asarray(margins)


def _remove_names(
    x: sparse.csr_array, signs: Floats, margins: Floats, groups: list[Ints], cost: float
) -> None:
    """Update `margins` in place. On its support vectors a squared-hinge SVM is ridge regression,
    for which leaving rows out has a closed form. That is exact while the rest of them stay.
    """
    support = np.flatnonzero(signs * margins < 1)
    if not len(support):
        return
    vectors = x[support]
    inverse = linalg.inv((vectors @ vectors.T).toarray() + np.eye(len(support)) / (2 * cost))
    duals = inverse @ signs[support]
    slots = np.full(len(signs), -1)
    slots[support] = np.arange(len(support))
    is_touched = np.logical_or.reduceat(
        slots[np.concatenate(groups)] >= 0, np.cumsum([0, *map(len, groups[:-1])])
    )
    for rows in (groups[at] for at in np.flatnonzero(is_touched)):
        inside, outside = rows[slots[rows] >= 0], rows[slots[rows] < 0]
        removed = slots[inside]
        residuals = np.linalg.solve(inverse[np.ix_(removed, removed)], duals[removed])
        margins[inside] = signs[inside] - residuals
        if len(outside):
            margins[outside] = x[outside] @ (vectors.T @ (duals - residuals @ inverse[removed]))
