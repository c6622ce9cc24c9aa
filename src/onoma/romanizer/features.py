"""Features of graphemes for the linear models. Training and prediction share this code.

A track gives each grapheme a number. A template such as `letter[-1] letter[0]` joins values of
tracks at offsets from the grapheme, and a feature is the 64-bit hash of a template and its values.
"""

import re
import zlib
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from onoma.khmer.graphemes import (
    INDEPENDENT_VOWELS,
    VOWEL_SIGNS,
    cluster_series,
    grapheme_clusters,
)
from onoma.khmer.letters import CONSONANT_TABLE

FEATURE_VERSION = 1
ABSENT = np.uint64(0)  # in place of a feature whose template reaches outside the name

Ints = NDArray[np.int64]
Keys = NDArray[np.uint64]

_TERM = re.compile(r"(\w+)\[(-?\d+)\]")
_MIX = np.uint64(0x9E3779B97F4A7C15)
_OUTSIDE = 1 << 40  # plus the distance from the edge, as CRF++'s _B-1 and _B+1

_SHAPES = np.arange(0x1800)
_SHAPES[[ord(letter) for letter in CONSONANT_TABLE]] = 1
_SHAPES[[ord(letter) for letter in VOWEL_SIGNS]] = 2
_SHAPES[[ord(letter) for letter in INDEPENDENT_VOWELS]] = 3


def _hash(text: str) -> int:
    return zlib.crc32(text.encode())


@lru_cache(maxsize=1 << 14)
def _cluster_facts(cluster: str) -> tuple[int, int, int, int]:
    series, gives_way = cluster_series(cluster)
    return len(cluster), _hash(cluster), 2 * (series == "o") + gives_way, ord(cluster[0])


class Tracks:
    """The graphemes of several names, end to end."""

    def __init__(self, names: Sequence[str], kinds: Sequence[int]) -> None:
        self.names = names
        self.lengths = np.array([len(name) for name in names], np.int64)
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.letters = np.frombuffer("".join(names).encode("utf-32-le"), "<u4").astype(np.int64)
        self.kinds = np.repeat(np.array(kinds, np.int64), self.lengths)
        self.places = np.arange(len(self.letters)) - np.repeat(self.starts, self.lengths)
        self.left = np.repeat(self.lengths, self.lengths) - self.places  # this grapheme included
        self.given: dict[str, Ints] = {}  # tracks that another model predicts
        self._shifted: dict[tuple[str, int], Keys] = {}

    @cached_property
    def _cluster_tracks(self) -> dict[str, Ints]:
        facts = [_cluster_facts(part) for name in self.names for part in grapheme_clusters(name)]
        sizes, hashes, series, bases = np.array(facts, np.int64).reshape(-1, 4).T
        starts = np.cumsum(sizes) - sizes
        is_first, is_last = self.places[starts] == 0, self.left[starts] == sizes
        after = np.where(is_last, 0, np.roll(hashes, -1))
        by_cluster = {
            "series": series,
            "base": bases,
            "series_before": np.where(is_first, -1, np.roll(series, 1)),
            "before": np.where(is_first, 0, np.roll(hashes, 1)),
            "after": after,
            "beyond": np.where(is_last, 0, np.roll(after, -1)),
        }
        tracks = {name: np.repeat(values, sizes) for name, values in by_cluster.items()}
        within = np.arange(len(self.letters)) - np.repeat(starts, sizes)
        return tracks | {"cluster": np.repeat(hashes, sizes) * 64 + within}

    def _track(self, name: str) -> Ints:
        match name:
            case "letter":
                return self.letters
            case "kind":
                return self.kinds
            case "shape":
                return _SHAPES[self.letters]
            case "type":  # KyTea's character types: all of Khmer is "other"
                return np.zeros_like(self.letters)
            case "name":
                hashes = np.array([_hash(name) for name in self.names], np.int64)
                return np.repeat(hashes, self.lengths) * 256 + self.places
        return self.given[name] if name in self.given else self._cluster_tracks[name]

    def _values(self, track: str, offset: int) -> Keys:
        if (track, offset) not in self._shifted:
            beyond = -offset - self.places if offset < 0 else offset - self.left + 1
            values = np.where(beyond > 0, _OUTSIDE + beyond, np.roll(self._track(track), -offset))
            self._shifted[track, offset] = values.astype(np.uint64)
        return self._shifted[track, offset]

    def keys(self, template: str, padded: bool) -> Keys:
        """Each grapheme's feature. Without `padded`, one that leaves the name is absent."""
        terms = [(track, int(offset)) for track, offset in _TERM.findall(template)]
        keys = np.full(len(self.letters), _hash(template), np.uint64)
        for term in terms:
            keys = (keys ^ (keys >> np.uint64(29))) * _MIX + self._values(*term)
        if not padded:
            offsets = [offset for _, offset in terms]
            keys[(self.places + min(offsets) < 0) | (max(offsets) >= self.left)] = ABSENT
        return keys
