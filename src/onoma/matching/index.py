"""A short list of candidates for a name, at a cost that does not grow with the whole list."""

from collections.abc import Sequence

import numpy as np

from onoma.romanizer.features import Ints

_SIZES = (3, 5)
_BUDGET = 12_000  # index entries read for one name, those of its rarest runs first
_BITS = 7


def _runs(keys: Sequence[str]) -> tuple[Ints, Ints]:
    """Every run of three and of five letters, as a number, with the key that it is from."""
    text = np.frombuffer("".join(f"^{key}$\n" for key in keys).encode(), np.uint8).astype(np.int64)
    owners = np.cumsum(text == ord("\n"))
    codes, found = text, []
    for size in range(2, max(_SIZES) + 1):
        codes = codes[:-1] << _BITS | text[size - 1 :]
        if size in _SIZES:
            is_within = (owners[: len(codes)] == owners[size - 1 :]) & (
                text[: len(codes)] != ord("\n")
            )
            found.append(np.stack([codes[is_within], owners[: len(codes)][is_within]]))
    runs, places = np.concatenate(found, axis=1)
    return runs, places


class Index:
    def __init__(self, keys: Sequence[str]) -> None:
        runs, owners = _runs(keys)
        order = np.argsort(runs)
        self._runs, starts = np.unique(runs[order], return_index=True)
        self._edges, self._owners = np.append(starts, len(runs)), owners[order].astype(np.int32)
        self._lengths = np.array([len(key) for key in keys])

    def short_list(self, keys: Sequence[str], size: int) -> Ints:
        """The places of the keys that share most with these."""
        if len(self._lengths) <= size:
            return np.arange(len(self._lengths))
        runs = np.unique(_runs(keys)[0])
        rows = np.minimum(np.searchsorted(self._runs, runs), len(self._runs) - 1)
        rows = rows[self._runs[rows] == runs]
        counts = self._edges[rows + 1] - self._edges[rows]
        order = np.argsort(counts, kind="stable")
        rows = rows[order][np.cumsum(counts[order]) - counts[order] < _BUDGET]
        postings = [self._owners[self._edges[row] : self._edges[row + 1]] for row in rows.tolist()]
        places, shared = np.unique(
            np.concatenate([np.zeros(0, np.int32), *postings]), return_counts=True
        )
        if len(places) > size:
            likeness = shared / (self._lengths[places] + len(keys[0]))
            places = places[np.argpartition(-likeness, size)[:size]]
        return places.astype(np.int64)
