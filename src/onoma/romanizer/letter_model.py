"""A model of which Latin letters follow which, to rerank spellings that no one would write."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from onoma.romanizer.features import Ints
from onoma.romanizer.nbest import Floats

END = ord("\n")
_ORDER = 4
_SYMBOLS = 27  # the end of a name, then A to Z


def _grams(text: NDArray[np.uint8]) -> tuple[Ints, Ints]:
    """Each letter with those before it in its line, as one number; and the line it is in."""
    text = text[(text == END) | (text >= ord("A"))]
    symbols = np.where(text == END, 0, text - np.int64(ord("A") - 1))
    grams, earlier = symbols.copy(), np.ones_like(symbols)
    for back in range(1, _ORDER):
        earlier = np.roll(symbols, back) * (earlier > 0)
        grams += earlier * _SYMBOLS**back
    return grams, np.cumsum(symbols == 0) - (symbols == 0)


def train_letter_model(spellings: Iterable[str], weight: float, bonus: float) -> Floats:
    """A score for every run of four letters: `weight` times its Witten-Bell log-probability.

    `bonus` is added for each letter, since the probability alone favours leaving letters out.
    """
    grams, _ = _grams(np.frombuffer("".join(f"{word}\n" for word in spellings).encode(), np.uint8))
    probabilities = np.full((1, _SYMBOLS), 1 / _SYMBOLS)
    for size in range(1, _ORDER + 1):
        counts = np.bincount(grams % _SYMBOLS**size, minlength=_SYMBOLS**size).reshape(-1, _SYMBOLS)
        shorter = np.resize(probabilities, counts.shape)
        kinds = np.maximum(np.count_nonzero(counts, axis=1), 1)[:, None]
        probabilities = (counts + kinds * shorter) / (counts.sum(axis=1)[:, None] + kinds)
    return np.asarray(weight * np.log(probabilities.ravel()) + bonus, np.float16)


def score_lines(table: Floats, text: NDArray[np.uint8]) -> Floats:
    grams, lines = _grams(text)
    return np.bincount(lines, table[grams]).astype(np.float64)
