"""Annotated sentences, whatever file they came from."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Span(NamedTuple):
    """A labelled half-open range of code points."""

    start: int
    end: int
    label: str

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


@dataclass(frozen=True)
class Sentence:
    text: str
    spans: tuple[Span, ...]
    line: int = field(default=0, compare=False)


@dataclass
class Corpus:
    """`faults` maps each kind of flaw that the reader worked round to the lines that have it."""

    source: str
    sentences: list[Sentence] = field(default_factory=list)
    faults: dict[str, list[int]] = field(default_factory=dict)

    def note(self, fault: str, line: int) -> None:
        self.faults.setdefault(fault, []).append(line)

    @property
    def labels(self) -> list[str]:
        return sorted({span.label for sentence in self.sentences for span in sentence.spans})
