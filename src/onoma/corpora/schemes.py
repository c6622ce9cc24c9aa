"""Tag schemes as files hold them: BIO, IOB1, BMES, BIOES and BILOU, with `-` or `_`."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from onoma.corpora.sentences import Span

_TAG = re.compile(r"([BIMELSU])[-_](\S+)", re.IGNORECASE)
_SYNONYMS = {"M": "I", "L": "E", "U": "S"}


class Tag(NamedTuple):
    place: str  # one of B, I, E, S and O
    label: str


OUTSIDE = Tag("O", "")


class Scheme(Enum):
    BIO = "BIO"
    IOB1 = "IOB1"
    BIOES = "BIOES"


@lru_cache(maxsize=4096)
def parse_tag(text: str) -> Tag | None:
    if text in ("O", "o"):
        return OUTSIDE
    found = _TAG.fullmatch(text.upper() if text.islower() else text)
    if not found:
        return None
    place = found[1].upper()
    return Tag(_SYNONYMS.get(place, place), found[2])


def detect_scheme(sequences: Sequence[Sequence[Tag]]) -> Scheme:
    """Decide by majority, so that a few ill-formed tags cannot change how the rest are read."""
    closers = 0
    openers: Counter[str] = Counter()
    for tags in sequences:
        for previous, tag in zip([OUTSIDE, *tags], tags, strict=False):
            closers += tag.place in "ES"
            if tag.label and tag.label != previous.label:
                openers[tag.place] += 1
    if 2 * closers > openers.total():
        return Scheme.BIOES
    return Scheme.IOB1 if openers["I"] > 2 * openers["B"] else Scheme.BIO


def lenient_spans(tags: Sequence[Tag]) -> list[Span]:
    """Read as conlleval does: every tag but O is part of some span."""
    spans: list[Span] = []
    for index, (previous, tag) in enumerate(zip([OUTSIDE, *tags], tags, strict=False)):
        if tag.place in "IE" and previous.place in "BI" and tag.label == previous.label:
            spans[-1] = spans[-1]._replace(end=index + 1)
        elif tag.label:
            spans.append(Span(index, index + 1, tag.label))
    return spans


def is_well_formed(tags: Sequence[Tag], span: Span, scheme: Scheme) -> bool:
    first, last = tags[span.start].place, tags[span.end - 1].place
    if scheme is Scheme.BIOES:
        return first == "S" or (first == "B" and last == "E")
    return scheme is Scheme.IOB1 or first in "BS"
