"""Titles before a Khmer person's name, and the word before an alias."""

import re
from functools import cache
from typing import NamedTuple

from onoma.khmer.normalize import clusters, normalize, normalize_cluster
from onoma.tables import read_table

# At either end of a name, ហៅ is a name itself.
ALIAS_WORD = re.compile(r"(?<=\S)(?:\s+ហៅ\s*|ហៅ\s+)(?=\S)")
_LONGEST_TITLE = 16  # clusters


class Titled(NamedTuple):
    title: str  # as typed; empty where nothing is set aside
    name: str
    doubtful: bool


@cache
def _could_be_a_name() -> dict[str, bool]:
    return {normalize(title): bool(mark) for title, mark in read_table("khmer/titles.tsv", 2)}


@cache
def _sure_titles() -> tuple[str, ...]:
    return tuple(title for title, could in _could_be_a_name().items() if not could)


def set_title_aside(name: str) -> Titled:
    """Only leading titles go, and never all of the name."""
    rest, doubtful = name, False
    while words := rest.split():
        first = normalize(words[0])
        could_be_a_name = _could_be_a_name().get(first)
        size = len(words[0])
        if could_be_a_name is None:
            if not (first.startswith(_sure_titles()) and (size := _joined_title(words[0]))):
                break
            # Written without a space, it may be the start of a name; or just of a second title.
            doubtful |= normalize(words[0][size:]) not in _could_be_a_name()
        elif could_be_a_name or len(words) == 1:
            doubtful = True
            if len(words) < 3:  # what is left would not be a surname and a given name
                break
        rest = rest.lstrip()[size:]
    return Titled(name[: len(name) - len(rest)], rest, doubtful)


def _joined_title(word: str) -> int:
    """The length of the longest title that the word starts with, or 0."""
    parts = clusters(word)
    for count in reversed(range(1, min(len(parts), _LONGEST_TITLE + 1))):
        if "".join(map(normalize_cluster, parts[:count])) in _sure_titles():
            return len("".join(parts[:count]))
    return 0
