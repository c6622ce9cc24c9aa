"""Array types, and the conversions that the finder's modules share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]

CODE_POINT_BITS = 21


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.int64)


def to_text(codes: Ints) -> str:
    return codes.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")


def look_up(sorted_keys: Ints, keys: Ints) -> Ints:
    """Each key's place in `sorted_keys`, counted from 1, or 0 where it is absent."""
    if not len(sorted_keys):
        return np.zeros_like(keys)
    places = np.minimum(np.searchsorted(sorted_keys, keys), len(sorted_keys) - 1)
    return np.where(sorted_keys[places] == keys, places + 1, 0)
