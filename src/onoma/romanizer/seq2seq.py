"""The target-bidirectional LSTM, with agreement decoding (the Khmer paper, section 4.3).

Two encoder-decoders without attention write a name from its two ends. Each proposes spellings,
and the one that they like best together wins.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from onoma.khmer.graphemes import INHERENT
from onoma.results import Origin
from onoma.romanizer.nbest import Floats
from onoma.romanizer.speller import Spelled
from onoma.store import ModelFolder, pack_arrays, pack_json

END = 0  # among target symbols; among source symbols, the unknown one
BEAM = 12
_LONGEST = 3  # times the source

_State = tuple[Floats, Floats]
Symbols = tuple[int, ...]


def to_symbols(text: str, alphabet: str) -> Symbols:
    """The inserted vowel belongs to the alignment, which this model does without."""
    return tuple(alphabet.find(character) + 1 for character in text.replace(INHERENT, ""))


@dataclass(frozen=True)
class EncoderDecoder:
    """`weights` has the names that the PyTorch module gives them."""

    weights: Mapping[str, Floats]

    def _step(self, lstm: str, x: Floats, state: _State) -> _State:
        w = self.weights
        gates = x @ w[f"{lstm}.weight_ih_l0"].T + state[0] @ w[f"{lstm}.weight_hh_l0"].T
        i, f, g, o = np.split(gates + w[f"{lstm}.bias_ih_l0"] + w[f"{lstm}.bias_hh_l0"], 4, axis=1)
        i, f, o = (0.5 + 0.5 * np.tanh(0.5 * gate) for gate in (i, f, o))  # σ without overflow
        c = f * state[1] + i * np.tanh(g)
        return o * np.tanh(c), c

    def encode(self, source: Symbols) -> _State:
        zeros = np.zeros((1, self.weights["output.weight"].shape[1]), np.float32)
        state: _State = zeros, zeros
        for symbol in source:
            state = self._step("encoder", self.weights["source.weight"][[symbol]], state)
        return state

    def _advance(self, previous: Sequence[int], state: _State) -> tuple[Floats, _State]:
        """Log-probabilities of the next symbol. END's embedding is zero, and starts the decoder."""
        state = self._step("decoder", self.weights["target.weight"][list(previous)], state)
        scores = state[0] @ self.weights["output.weight"].T + self.weights["output.bias"]
        scores -= scores.max(axis=1, keepdims=True)
        return scores - np.log(np.exp(scores).sum(axis=1, keepdims=True)), state

    def search(self, state: _State, longest: int, width: int) -> list[Symbols]:
        """Beam search. The beam shrinks as spellings finish; lengths are not normalised."""
        finished: list[Symbols] = []
        live: list[Symbols] = [()]
        totals = np.zeros(1)
        for length in range(longest):
            scores, state = self._advance([path[-1] if path else END for path in live], state)
            if not length:
                scores[:, END] = -np.inf
            grown = (totals[:, None] + scores).ravel()
            best = np.argsort(-grown)[: width - len(finished)]
            rows, symbols = np.divmod(best[np.isfinite(grown[best])], scores.shape[1])
            finished += [live[row] for row in rows[symbols == END]]
            rows, symbols = rows[symbols != END], symbols[symbols != END]
            live = [(*live[row], int(symbol)) for row, symbol in zip(rows, symbols, strict=True)]
            if not live:
                break
            totals, state = totals[rows] + scores[rows, symbols], (state[0][rows], state[1][rows])
        return finished + live

    def log_probabilities(self, state: _State, targets: Sequence[Symbols]) -> Floats:
        """Of each target, END included."""
        lengths = np.array([len(target) for target in targets])
        padded = np.array(
            [(END, *target, *[END] * (lengths.max() + 1 - len(target))) for target in targets]
        )
        totals = np.zeros(len(targets))
        for step in range(lengths.max() + 1):
            scores, state = self._advance(padded[:, step].tolist(), state)
            totals += scores[np.arange(len(targets)), padded[:, step + 1]] * (step <= lengths)
        return totals


@dataclass(frozen=True)
class Seq2SeqSpeller:
    sources: str
    targets: str
    rightward: EncoderDecoder  # reads the source backwards
    leftward: EncoderDecoder  # reads it in order, and writes the target backwards
    by_word: bool
    origin: Origin = "model"

    @classmethod
    def load(cls, folder: ModelFolder) -> "Seq2SeqSpeller":
        return cls(
            **folder.json("alphabets.json"),
            rightward=EncoderDecoder(folder.arrays("rightward.npz")),
            leftward=EncoderDecoder(folder.arrays("leftward.npz")),
            by_word=folder.manifest["settings"]["by_word"],
        )

    def files(self) -> dict[str, bytes]:
        return {
            "alphabets.json": pack_json({"sources": self.sources, "targets": self.targets}),
            "rightward.npz": pack_arrays(**self.rightward.weights),
            "leftward.npz": pack_arrays(**self.leftward.weights),
        }

    def spell(self, names: Sequence[str], kind: str, count: int) -> list[Spelled]:
        return [self._agree(to_symbols(name, self.sources), max(BEAM, count)) for name in names]

    def _agree(self, source: Symbols, width: int) -> Spelled:
        right, left = self.rightward.encode(source[::-1]), self.leftward.encode(source)
        longest = _LONGEST * len(source)
        proposed = self.rightward.search(right, longest, width)
        proposed += [path[::-1] for path in self.leftward.search(left, longest, width)]
        paths = sorted(set(proposed))
        totals = self.rightward.log_probabilities(right, paths)
        totals += self.leftward.log_probabilities(left, [path[::-1] for path in paths])
        # The geometric mean of the two probabilities keeps their order, and sums to at most 1.
        choices = [
            ("".join(self.targets[symbol - 1] for symbol in paths[at]), math.exp(totals[at] / 2))
            for at in np.argsort(-totals)
        ]
        return Spelled(choices, None, END in source)
