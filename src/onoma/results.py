"""What the library returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Literal, get_args

Language = Literal["zh", "km"]
LANGUAGES: tuple[str, ...] = get_args(Language)
Kind = Literal["person", "place", "organization"]
KINDS: tuple[str, ...] = get_args(Kind)
Style = Literal["plain", "passport", "tones"]
STYLES: tuple[str, ...] = get_args(Style)
# A glossary file, or spellings by name.
GlossarySource = str | PathLike[str] | Mapping[str, str] | None
Origin = Literal["glossary", "dictionary", "model", "rules"]


@dataclass(frozen=True, slots=True)
class Name:
    """A name in a text: `source_text[start:end] == text`, in code points.

    `score` is the probability of this span with this label. `needs_review` says that
    `latin` is a doubtful guess.
    """

    text: str
    label: str
    start: int
    end: int
    score: float
    latin: str | None
    needs_review: bool


@dataclass(frozen=True, slots=True)
class Spelling:
    """One way to write a name in Latin letters, with its probability."""

    latin: str
    score: float


@dataclass(frozen=True, slots=True)
class Romanization:
    """A name in Latin letters.

    `alternatives` holds the best spelling first. `pieces` pairs each piece of the source
    with the letters that it gave.
    """

    latin: str
    score: float
    alternatives: tuple[Spelling, ...]
    pieces: tuple[tuple[str, str], ...]
    origin: Origin
    needs_review: bool


@dataclass(frozen=True, slots=True)
class Boundary:
    """A character's boundary gates in the two reading directions, each a mean over its units."""

    character: str
    offset: int
    forward: float
    backward: float


@dataclass(frozen=True, slots=True)
class Match:
    """A candidate that may be a spelling of a name. `index` is its place in the caller's list."""

    index: int
    candidate: str
    score: float
    verdict: Literal["match", "possible"]
