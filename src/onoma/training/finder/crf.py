"""The CRF layer. Its loss runs the forward-backward algorithm as one autograd function."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from onoma.finder.chain import Chain
from onoma.finder.tags import allowed_moves, tag_count


class _NegativeLogLikelihood(torch.autograd.Function):
    """The gradient of each score is its expected count less its count on the gold path.

    The sums are tiny and sequential, so they run in NumPy whatever the device.
    """

    @staticmethod
    def forward(ctx: Any, *arguments: Tensor) -> Tensor:
        emissions, start, transitions, end, tags, lengths = (
            argument.detach().cpu().numpy() for argument in arguments
        )
        posterior = Chain(start, transitions, end).posterior(emissions, lengths)
        real = np.arange(tags.shape[1]) < lengths[:, None]
        gold = np.take_along_axis(emissions, tags[..., None], 2)[..., 0].astype(np.float64)
        gold[:, 1:] += transitions[tags[:, :-1], tags[:, 1:]]
        edges = start[tags[:, 0]] + end[tags[np.arange(len(tags)), lengths - 1]]
        ctx.kept = posterior, tags, lengths, real
        losses = posterior.log_partition - gold.sum(axis=1, where=real) - edges
        return torch.from_numpy(losses).to(arguments[0])

    @staticmethod
    def backward(ctx: Any, *upstream: Tensor) -> tuple[Tensor | None, ...]:
        posterior, tags, lengths, real = ctx.kept
        weights = upstream[0].cpu().numpy()
        rows, steps = np.nonzero(real)
        emissions = posterior.tag_marginals()
        emissions[rows, steps, tags[rows, steps]] -= 1
        emissions *= weights[:, None, None]
        rows, steps = rows[steps > 0], steps[steps > 0]
        transitions = posterior.expected_moves(weights)
        np.subtract.at(transitions, (tags[rows, steps - 1], tags[rows, steps]), weights[rows])
        start = emissions[:, 0].sum(axis=0)
        end = emissions[np.arange(len(tags)), lengths - 1].sum(axis=0)
        gradients = (emissions, start, transitions, end)
        return *(torch.from_numpy(part).to(upstream[0]) for part in gradients), None, None


class CRF(nn.Module):
    """Batch first. A move that would leave a span ill formed has no probability at all."""

    def __init__(self, labels: int) -> None:
        super().__init__()
        tags = tag_count(labels)
        self.start = nn.Parameter(torch.zeros(tags))
        self.transitions = nn.Parameter(torch.zeros(tags, tags))
        self.end = nn.Parameter(torch.zeros(tags))
        self._forbidden = [torch.from_numpy(~allowed) for allowed in allowed_moves(labels)]

    def _constrained(self) -> list[Tensor]:
        parts = (self.start, self.transitions, self.end)
        return [
            part.masked_fill(forbidden.to(part.device), -torch.inf)
            for part, forbidden in zip(parts, self._forbidden, strict=True)
        ]

    def forward(self, emissions: Tensor, tags: Tensor, lengths: Tensor) -> Tensor:
        """The negative log-likelihood of each row's tags, [batch]."""
        apply: Callable[..., Tensor] = _NegativeLogLikelihood.apply
        return apply(emissions, *self._constrained(), tags, lengths)

    def chain(self) -> Chain:
        return Chain(*(part.detach().cpu().numpy() for part in self._constrained()))
