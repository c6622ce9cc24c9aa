"""The models' own tags: O, then begin, inside, end and single for each label."""

from collections.abc import Sequence

import numpy as np

from onoma.finder.arrays import Bools, Ints

OUTSIDE = 0
BEGIN, INSIDE, END, SINGLE = range(4)


def tag_count(labels: int) -> int:
    return 1 + 4 * labels


def tag_of(label: int, place: int) -> int:
    return 1 + 4 * label + place


def span_tags(label: int, length: int) -> list[int]:
    places = [SINGLE] if length == 1 else [BEGIN, *[INSIDE] * (length - 2), END]
    return [tag_of(label, place) for place in places]


def label_of(tags: Ints) -> Ints:
    return (tags - 1) // 4


def is_at(tags: Ints, *places: int) -> Bools:
    return np.isin(np.where(tags == OUTSIDE, -1, (tags - 1) % 4), places)


def allowed_moves(labels: int) -> tuple[Bools, Bools, Bools]:
    """Which first tags, (from, to) pairs and last tags leave every span well formed."""
    tags = np.arange(tag_count(labels))
    needs_more, needs_earlier = is_at(tags, BEGIN, INSIDE), is_at(tags, INSIDE, END)
    same_label = label_of(tags)[:, None] == label_of(tags)
    moves = np.where(needs_more[:, None], needs_earlier & same_label, ~needs_earlier)
    return ~needs_earlier, moves, ~needs_more


def shared_tags(first: Sequence[str], second: Sequence[str]) -> tuple[list[int], list[int]]:
    """The tags that two label sets have in common, as each of them numbers those."""
    shared = [label for label in first if label in second]
    in_first, in_second = (
        [OUTSIDE, *(tag_of(labels.index(label), place) for label in shared for place in range(4))]
        for labels in (first, second)
    )
    return in_first, in_second
