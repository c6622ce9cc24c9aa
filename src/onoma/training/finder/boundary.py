"""The hidden state of boundary, and its three ablations."""

from torch import Tensor, nn


class Boundary(nn.Linear):
    """The term that is added to h.

    hsb           σ(W h + b)      equation 2, last line
    tanh          tanh(W h + b)   equation 4
    cell-sigmoid  σ(W C + b)      equation 5
    cell-tanh     tanh(W C + b)   equation 6
    """

    def __init__(self, kind: str, hidden: int) -> None:
        super().__init__(hidden, hidden)
        self.reads_cells = kind.startswith("cell")
        self.uses_tanh = kind.endswith("tanh")

    def gate(self, states: Tensor) -> Tensor:
        scores: Tensor = self(states)
        return scores.tanh() if self.uses_tanh else scores.sigmoid()
