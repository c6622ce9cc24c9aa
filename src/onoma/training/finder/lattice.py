"""One direction of the Lattice LSTM (Zhang and Yang, 2018), batched.

i, o, g    = σ, σ, tanh of W[x; h(t-1)] + b
iw, fw, gw = σ, σ, tanh of Ww[e; h(s)] + bw      for each word e over s..t
cw         = fw·c(s) + iw·gw
lw         = σ(Wl[x; cw] + bl)
c(t)       = (exp(i)·g + Σ exp(lw)·cw) / (exp(i) + Σ exp(lw))   if a word ends at t
           = (1 - i)·c(t-1) + i·g                               otherwise
h(t)       = o·tanh(c(t))
"""

import torch
from torch import Tensor, nn

from onoma.training.finder.embeddings import Table, dropout


class LatticeLSTM(nn.Module):
    def __init__(self, input_size: int, hidden: int, words: Table, word_dropout: float) -> None:
        super().__init__()
        self.hidden, self.words, self.word_dropout = hidden, words, word_dropout
        self.character_input = _input_layer(input_size, 3 * hidden)
        self.word_input = _input_layer(words.size, 3 * hidden)
        self.link_input = _input_layer(input_size, hidden)
        self.character_state = nn.Parameter(torch.eye(hidden).repeat(1, 3))
        self.word_state = nn.Parameter(torch.eye(hidden).repeat(1, 3))
        self.link_state = nn.Parameter(torch.eye(hidden))

    def forward(self, x: Tensor, words: Tensor) -> tuple[Tensor, Tensor]:
        """h and c, [batch, length, hidden]. `words` is [batch, length, slots, (id, size)].

        Most slots are empty, so each step works on a flat list of the words that end there.
        All that does not recur is computed before the loop.
        """
        batch, length, _ = x.shape
        steps, rows, slots = words[..., 1].transpose(0, 1).nonzero(as_tuple=True)
        ids, sizes = words[rows, steps, slots].unbind(1)
        counts = steps.bincount(minlength=length).tolist()
        # How far back the longest word of each step starts, and each word's place in those states.
        reaches = steps.new_zeros(length).scatter_reduce(0, steps, sizes - 1, "amax")
        origins = (reaches[steps] - (sizes - 1)) * batch + rows
        vectors = dropout(self.words(ids), self.word_dropout, self.training)
        ending = x.flatten(0, 1).index_select(0, rows * length + steps)
        by_step = zip(
            self.character_input(x.transpose(0, 1)).unbind(),
            self.word_input(vectors).split(counts),
            self.link_input(ending).split(counts),
            rows.split(counts),
            origins.split(counts),
            reaches.tolist(),
            (words[:, :, :1, 1] > 0).unbind(1),
            strict=True,
        )
        h = c = x.new_zeros(batch, self.hidden)
        hs: list[Tensor] = []
        cs: list[Tensor] = []
        for characters, word_part, link_part, word_rows, starts, reach, has_word in by_step:
            i, o, g = _gates(torch.addmm(characters, h, self.character_state))
            c = torch.lerp(c, g, i)
            if reach:
                h_start = torch.cat(hs[-reach:]).index_select(0, starts)
                c_start = torch.cat(cs[-reach:]).index_select(0, starts)
                iw, fw, gw = _gates(torch.addmm(word_part, h_start, self.word_state))
                cw = torch.addcmul(fw * c_start, iw, gw)
                own, linked = i.exp(), torch.addmm(link_part, cw, self.link_state).sigmoid().exp()
                total = (own * g).index_add(0, word_rows, linked * cw)
                c = torch.where(has_word, total / own.index_add(0, word_rows, linked), c)
            h = o * c.tanh()
            hs.append(h)
            cs.append(c)
        return torch.stack(hs, dim=1), torch.stack(cs, dim=1)


def _gates(scores: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    first, second, candidate = scores.chunk(3, dim=1)
    # PyTorch's tanh is slow on a strided slice.
    return first.sigmoid(), second.sigmoid(), candidate.contiguous().tanh()


def _input_layer(input_size: int, output_size: int) -> nn.Linear:
    layer = nn.Linear(input_size, output_size)
    nn.init.orthogonal_(layer.weight)
    nn.init.zeros_(layer.bias)
    return layer
