"""What a worker does to a batch of texts. Each is small, so that it can be sent to a process."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import ClassVar, Protocol, TypeVar

from onoma.finder.bundled import BundledFinder
from onoma.finder.model import Finder
from onoma.results import Kind, Name, Romanization, Style
from onoma.romanizer.glossary import Glossary
from onoma.romanizer.model import BundledRomanizer, KhmerRomanizer, Romanizer
from onoma.store import ModelFolder

ResultT_co = TypeVar("ResultT_co", covariant=True)


class Work(Protocol[ResultT_co]):
    batch_characters: ClassVar[int]  # about a second of work

    def __call__(self, texts: Sequence[str]) -> Sequence[ResultT_co]: ...


@cache
def open_finder(model: Path | None) -> Finder:
    return Finder(ModelFolder.open(model)) if model else BundledFinder()


@cache
def open_romanizer(model: Path | None) -> Romanizer:
    return KhmerRomanizer.load(ModelFolder.open(model)) if model else BundledRomanizer()


@dataclass(frozen=True)
class Finding:
    batch_characters: ClassVar[int] = 60_000
    model: Path | None
    latin: bool
    glossary: Glossary

    def __call__(self, texts: Sequence[str]) -> list[list[Name]]:
        finder = open_finder(self.model)
        return list(finder.find_many(texts, latin=self.latin, glossary=self.glossary, threads=1))


@dataclass(frozen=True)
class Romanizing:
    batch_characters: ClassVar[int] = 24_000
    model: Path | None
    kind: Kind
    style: Style
    top: int
    glossary: Glossary

    def __call__(self, texts: Sequence[str]) -> list[Romanization]:
        results = open_romanizer(self.model).romanize_many(
            texts, kind=self.kind, style=self.style, top=self.top, glossary=self.glossary
        )
        return list(results)
