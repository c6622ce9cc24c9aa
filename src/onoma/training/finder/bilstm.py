"""One direction of the BiLSTM."""

import torch
from torch import Tensor, nn


class FusedLSTM(nn.LSTM):
    """The first three lines of equation 2, in PyTorch's fused kernel."""

    def __init__(self, input_size: int, hidden: int) -> None:
        super().__init__(input_size, hidden, batch_first=True)

    def cells(self, x: Tensor, h: Tensor) -> Tensor:
        """Every C(t). The kernel keeps only the last, but given h the gates need no recurrence."""
        weights = dict(self.named_parameters())
        previous = nn.functional.pad(h[:, :-1], (0, 0, 1, 0))
        gates = nn.functional.linear(x, weights["weight_ih_l0"], weights["bias_ih_l0"])
        gates = gates + nn.functional.linear(
            previous, weights["weight_hh_l0"], weights["bias_hh_l0"]
        )
        i, f, candidate, _ = gates.chunk(4, dim=2)
        written, kept = i.sigmoid() * candidate.tanh(), f.sigmoid()
        cells = [torch.zeros_like(h[:, 0])]
        for new, share in zip(written.unbind(1), kept.unbind(1), strict=True):
            cells.append(torch.addcmul(new, cells[-1], share))
        return torch.stack(cells[1:], dim=1)
