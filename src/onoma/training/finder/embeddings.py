"""The network's input layer."""

import torch
from torch import Tensor, nn

from onoma.finder.features import AFTER_SPACE, CAPITAL, FLAGS
from onoma.training.finder.bert import Bert


def dropout(values: Tensor, rate: float, training: bool) -> Tensor:
    # On a CPU, comparing uniform numbers is several times faster than `nn.Dropout`.
    if not (training and rate):
        return values
    return values * torch.rand_like(values).ge_(rate).div_(1 - rate)


class Table(nn.Module):
    """An embedding table in which only the rows that training can reach are parameters.

    A file of vectors may have millions of rows, and an optimiser steps over every parameter.
    """

    initial: Tensor
    slots: Tensor

    def __init__(self, values: Tensor, reached: Tensor) -> None:
        super().__init__()
        self.size = values.shape[1]
        self.trained = nn.Parameter(values[reached])
        self.register_buffer("initial", values, persistent=False)
        slots = torch.where(reached, reached.cumsum(0) - 1, -1)
        self.register_buffer("slots", slots, persistent=False)

    def forward(self, ids: Tensor) -> Tensor:
        slots = self.slots[ids]
        trained = nn.functional.embedding(slots.clamp(min=0), self.trained)
        if self.training:
            return trained
        return torch.where(slots[..., None] >= 0, trained, self.initial[ids])

    def whole(self) -> Tensor:
        return self.initial.index_put((self.slots >= 0,), self.trained.detach())


class Embeddings(nn.Module):
    """Equation 1, or BERT in its place, beside the bigram's vector and the projected flags."""

    def __init__(self, characters: Table | Bert, bigrams: Table, flag_size: int) -> None:
        super().__init__()
        self.characters, self.bigrams = characters, bigrams
        flags = 0.1 * torch.randn(FLAGS, flag_size)
        # A model that never saw a space or a capital must ignore them.
        flags[[AFTER_SPACE, CAPITAL]] = 0
        self.flags = nn.Parameter(flags)
        self.size = characters.size + bigrams.size + flag_size

    def forward(self, inputs: dict[str, Tensor]) -> Tensor:
        if isinstance(self.characters, Table):
            characters = self.characters(inputs["characters"])
        else:
            characters = self.characters(inputs["characters"], inputs["lengths"])
        flags = inputs["flags"].to(self.flags.dtype) @ self.flags
        return torch.cat([characters, self.bigrams(inputs["bigrams"]), flags], dim=2)
