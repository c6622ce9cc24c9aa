"""A finder reads a Khmer cluster as one character.

So no name can start or end inside a cluster, the typing order of marks does not matter, and
there are half as many steps.
"""

import zlib
from functools import lru_cache

import numpy as np

from onoma.finder.arrays import Bools, Ints, to_text
from onoma.khmer.normalize import COENG, normalize_cluster

# Clusters are hashed into the two private-use planes.
CLUSTER_CODES = range(0xF0000, 0x110000)


@lru_cache(maxsize=1 << 14)
def _code(cluster: str) -> int:
    usual = normalize_cluster(cluster) or cluster[0]
    if len(usual) == 1:
        return ord(usual)
    return CLUSTER_CODES[zlib.crc32(usual.encode()) % len(CLUSTER_CODES)]


def merge_clusters(codes: Ints, set_apart: Bools) -> tuple[Ints, Ints]:
    """Where each character or cluster starts in `codes`, and its code."""
    is_letter = (codes >= 0x1780) & (codes <= 0x17B3)
    is_mark = ((codes >= 0x17B4) & (codes <= 0x17D3)) | (codes == 0x17DD)
    goes_on = np.zeros(len(codes), bool)
    goes_on[1:] = is_mark[1:] & (is_letter | is_mark)[:-1] | is_letter[1:] & (
        codes[:-1] == ord(COENG)
    )
    starts = np.flatnonzero(~goes_on | set_apart)
    merged, ends = codes[starts], np.append(starts, len(codes))[1:]
    if len(long := np.flatnonzero(ends - starts > 1)):
        text = to_text(codes)
        edges = zip(starts[long].tolist(), ends[long].tolist(), strict=True)
        merged[long] = [_code(text[start:end]) for start, end in edges]
    return starts, merged
