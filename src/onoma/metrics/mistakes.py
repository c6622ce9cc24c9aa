"""A finder's errors, by kind."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from onoma.metrics.spans import LabelledRange

KINDS = ("missed", "spurious", "wrong edge", "wrong label")


class Mistake(NamedTuple):
    kind: str
    gold: LabelledRange | None
    predicted: LabelledRange | None


def find_mistakes(
    gold: Collection[LabelledRange], predicted: Collection[LabelledRange]
) -> Iterator[Mistake]:
    """In one sentence. A prediction that overlaps a name without matching its edges is a wrong
    edge.
    """
    unmatched = sorted(set(gold) - set(predicted))
    touched = set()
    for span in sorted(set(predicted) - set(gold)):
        overlapping = [name for name in unmatched if name[0] < span[1] and span[0] < name[1]]
        touched.update(overlapping)
        for name in overlapping:
            yield Mistake("wrong label" if name[:2] == span[:2] else "wrong edge", name, span)
        if not overlapping:
            yield Mistake("spurious", None, span)
    yield from (Mistake("missed", name, None) for name in unmatched if name not in touched)
