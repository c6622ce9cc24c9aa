"""The finder's CRF against enumeration of every path, and against pytorch-crf."""

import itertools
import re

import numpy as np
import pytest
import torch
import torchcrf

from onoma.finder.tags import allowed_moves, span_tags, tag_count
from onoma.training.finder.crf import CRF

LABELS = 2
TAGS = tag_count(LABELS)
LENGTHS = np.array([4, 1, 3, 2])
GOLD = torch.tensor(
    [[0, *span_tags(1, 3)], [*span_tags(0, 1), 7, 7, 7], [*span_tags(0, 2), 0, 5], [0, 0, 2, 2]]
)


def is_well_formed(path):
    return bool(re.fullmatch("(O|BI*E|S|bi*e|s)*", "".join("OBIESbies"[tag] for tag in path)))


@pytest.fixture(params=range(3))
def problem(request):
    torch.manual_seed(request.param)
    crf = CRF(LABELS).double()
    for weight in crf.parameters():
        torch.nn.init.normal_(weight)
    return crf, 3 * torch.randn(len(LENGTHS), LENGTHS.max(), TAGS, dtype=torch.double)


def enumerate_paths(crf, emissions, length):
    start, moves, end = (part.detach().numpy() for part in (crf.start, crf.transitions, crf.end))
    return {
        path: start[path[0]]
        + end[path[-1]]
        + sum(emissions[step, tag].item() for step, tag in enumerate(path))
        + sum(moves[pair] for pair in itertools.pairwise(path))
        for path in itertools.product(range(TAGS), repeat=length)
        if is_well_formed(path)
    }


def test_the_allowed_moves_give_exactly_the_well_formed_paths():
    first, moves, last = allowed_moves(LABELS)
    for path in itertools.product(range(TAGS), repeat=3):
        allowed = (
            first[path[0]] and last[path[-1]] and all(moves[p] for p in itertools.pairwise(path))
        )
        assert allowed == is_well_formed(path)


def test_loss_best_path_and_span_probabilities_equal_enumeration(problem):
    crf, emissions = problem
    losses = crf(emissions, GOLD, torch.from_numpy(LENGTHS))
    paths = crf.chain().viterbi(emissions.numpy(), LENGTHS)
    posterior = crf.chain().posterior(emissions.numpy(), LENGTHS)
    for row, length in enumerate(LENGTHS):
        scores = enumerate_paths(crf, emissions[row], length)
        total = np.logaddexp.reduce(list(scores.values()))
        best = max(scores, key=scores.get)
        assert losses[row].item() == pytest.approx(
            total - scores[tuple(GOLD[row, :length].tolist())]
        )
        assert tuple(paths[row, :length]) == best
        for first, last in itertools.combinations_with_replacement(range(length), 2):
            part = slice(first, last + 1)
            expected = sum(
                np.exp(s - total) for path, s in scores.items() if path[part] == best[part]
            )
            found = posterior.stretch_probabilities(paths, *np.array([[row], [first], [last]]))
            assert found[0] == pytest.approx(expected)


def test_loss_gradients_and_paths_equal_pytorch_crf(problem):
    crf, emissions = problem
    peer = torchcrf.CRF(TAGS, batch_first=True).double()
    theirs = [peer.start_transitions, peer.transitions, peer.end_transitions]
    for weight, scores in zip(theirs, vars(crf.chain()).values(), strict=True):
        weight.data = torch.from_numpy(scores).clamp(min=-1e4)
    mask = torch.arange(LENGTHS.max()) < torch.from_numpy(LENGTHS)[:, None]
    row_weights = torch.tensor([1.0, 2.0, 0.5, -1.0])
    emissions.requires_grad_()
    ours = crf(emissions, GOLD, torch.from_numpy(LENGTHS))
    expected = -peer(emissions, GOLD, mask, reduction="none")
    torch.testing.assert_close(ours, expected)
    torch.testing.assert_close(
        torch.autograd.grad((ours * row_weights).sum(), [emissions, *crf.parameters()]),
        torch.autograd.grad((expected * row_weights).sum(), [emissions, *theirs]),
    )
    paths = crf.chain().viterbi(emissions.detach().numpy(), LENGTHS)
    assert [list(path[:n]) for path, n in zip(paths, LENGTHS, strict=True)] == peer.decode(
        emissions, mask
    )


def test_extreme_scores_neither_overflow_nor_decode_an_ill_formed_span():
    emissions = np.full((1, 300, TAGS), -1000.0, np.float32)
    emissions[..., 2] = 1000  # "inside" everywhere
    chain, lengths = CRF(LABELS).chain(), np.array([300])
    assert list(chain.viterbi(emissions, lengths)[0]) == span_tags(0, 300)
    assert np.isfinite(chain.posterior(emissions, lengths).tag_marginals()).all()
