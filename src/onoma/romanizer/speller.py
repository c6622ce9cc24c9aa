"""What every Khmer model does: turn graphemes into ranked spellings."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from onoma.khmer.rules import rule_labels
from onoma.results import Origin


class Spelled(NamedTuple):
    choices: list[tuple[str, float]]  # in capitals, the likeliest first
    # The first choice, grapheme by grapheme. A label starts with a space where a word is broken.
    labels: list[str] | None
    has_unseen: bool = False  # a grapheme that training never showed


class Speller(Protocol):
    @property
    def origin(self) -> Origin: ...

    @property
    def by_word(self) -> bool:
        """Whether it reads each word alone, and not the whole name with its spaces."""

    def spell(self, names: Sequence[str], kind: str, count: int) -> list[Spelled]:
        """At least the `count` best spellings of each string of graphemes, where it has as many."""


@dataclass(frozen=True)
class RuleSpeller:
    layers: int
    origin: Origin = "rules"
    by_word: bool = True

    def spell(self, names: Sequence[str], kind: str, count: int) -> list[Spelled]:
        rows = (rule_labels(name, kind, self.layers) for name in names)
        return [Spelled([("".join(labels), 1.0)], labels) for labels in rows]
