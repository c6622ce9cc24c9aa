"""The whole network: embeddings, two directions and a CRF (the HSB paper, section 3)."""

import re
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from onoma.finder.arrays import Floats
from onoma.finder.features import Inputs
from onoma.finder.tags import shared_tags, tag_count
from onoma.training.finder.bilstm import FusedLSTM
from onoma.training.finder.boundary import Boundary
from onoma.training.finder.crf import CRF
from onoma.training.finder.embeddings import Embeddings, Table, dropout
from onoma.training.finder.lattice import LatticeLSTM
from onoma.training.finder.settings import FinderSettings


def reverse_rows(values: Tensor, lengths: Tensor) -> Tensor:
    """Reverse each row of [batch, length, ...] within its length. Padding stays at the end."""
    batch, length = values.shape[:2]
    steps = torch.arange(length, device=values.device)
    mirrored = torch.where(steps < lengths[:, None], lengths[:, None] - 1 - steps, steps)
    places = mirrored + length * torch.arange(batch, device=values.device)[:, None]
    return values.flatten(0, 1).index_select(0, places.flatten()).view_as(values)


class Direction(nn.Module):
    """Equation 2. It recurs on h and never on H, so the boundary is a layer after the LSTM."""

    def __init__(self, input_size: int, words: Table | None, settings: FinderSettings) -> None:
        super().__init__()
        self.lstm = (
            LatticeLSTM(input_size, settings.hidden, words, settings.input_dropout)
            if words
            else FusedLSTM(input_size, settings.hidden)
        )
        has_boundary = settings.boundary != "none"
        self.boundary = Boundary(settings.boundary, settings.hidden) if has_boundary else None

    def forward(self, x: Tensor, words: Tensor | None = None) -> Tensor:
        states = self.lstm(x, words) if isinstance(self.lstm, LatticeLSTM) else self.lstm(x)
        h: Tensor = states[0]
        if self.boundary is None:
            return h
        if not self.boundary.reads_cells:
            return h + self.boundary.gate(h)
        cells = self.lstm.cells(x, h) if isinstance(self.lstm, FusedLSTM) else states[1]
        return h + self.boundary.gate(cells)


class Head(nn.Module):
    """One corpus's output layer and CRF.

    A further corpus draws its entities differently, so its head learns the difference from the
    first head, on the labels that they share. What they agree on trains the first head.
    """

    borrowed: Tensor

    def __init__(self, size: int, labels: Sequence[str], first_labels: Sequence[str]) -> None:
        super().__init__()
        self.output = nn.Linear(size, tag_count(len(labels)))
        self.crf = CRF(len(labels))
        borrowed = torch.zeros(tag_count(len(first_labels)), tag_count(len(labels)))
        borrowed[shared_tags(first_labels, labels)] = 1
        self.register_buffer("borrowed", borrowed, persistent=False)


class Network(nn.Module):
    def __init__(
        self,
        embeddings: Embeddings,
        words: Sequence[Table] | None,
        label_sets: Sequence[Sequence[str]],
        settings: FinderSettings,
    ) -> None:
        super().__init__()
        self.settings = settings
        self.embeddings = embeddings
        self.rightward = Direction(embeddings.size, words[0] if words else None, settings)
        self.leftward = Direction(embeddings.size, words[1] if words else None, settings)
        self.heads = nn.ModuleList(
            Head(2 * settings.hidden, labels, label_sets[0]) for labels in label_sets
        )

    def head(self, index: int = 0) -> Head:
        head = self.heads[index]
        assert isinstance(head, Head)
        return head

    def encode(self, inputs: dict[str, Tensor]) -> Tensor:
        """Equation 3: [batch, length, 2 * hidden]."""
        lengths = inputs["lengths"]
        x = dropout(self.embeddings(inputs), self.settings.input_dropout, self.training)
        rightward = self.rightward(x, inputs.get("rightward_words"))
        leftward = self.leftward(reverse_rows(x, lengths), inputs.get("leftward_words"))
        return torch.cat([rightward, reverse_rows(leftward, lengths)], dim=2)

    def forward(self, inputs: dict[str, Tensor], head: int = 0) -> Tensor:
        """Tag scores, [batch, length, tags]."""
        states = dropout(self.encode(inputs), self.settings.output_dropout, self.training)
        emissions: Tensor = self.head().output(states)
        if head:
            emissions = emissions @ self.head(head).borrowed + self.head(head).output(states)
        return emissions

    def loss(self, inputs: Inputs, head: int = 0) -> Tensor:
        tensors = self.to_tensors(inputs)
        # The lattice's steps use operations that take one precision only.
        mixed = self.settings.mixed_precision and self.settings.encoder != "lattice"
        with torch.autocast(tensors["tags"].device.type, torch.bfloat16, enabled=mixed):
            emissions = self(tensors, head)
        # The CRF's long sums need full precision.
        emissions = emissions.to(self.head().output.weight.dtype)
        losses: Tensor = self.head(head).crf(emissions, tensors["tags"], tensors["lengths"])
        return losses.mean()

    @torch.no_grad()
    def emit(self, inputs: Inputs) -> Floats:
        emissions: Floats = self.eval()(self.to_tensors(inputs)).cpu().numpy()
        return emissions

    def to_tensors(self, inputs: Inputs) -> dict[str, Tensor]:
        device = self.head().output.weight.device
        return {name: torch.from_numpy(values).to(device) for name, values in inputs.items()}

    def saved_weights(self) -> dict[str, Tensor]:
        """What a model folder keeps: whole tables, and the first head alone."""
        weights = {
            name: weight
            for name, weight in self.state_dict().items()
            if not re.match(r"heads\.[1-9]|.*\.trained$", name)
        }
        tables = {name: part for name, part in self.named_modules() if isinstance(part, Table)}
        return weights | {name: table.whole() for name, table in tables.items()}
