"""The library's functions. Each imports its models late, so `import onoma` is quick."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from onoma.results import GlossarySource, Kind, Language, Match, Name, Romanization, Style

if TYPE_CHECKING:
    from onoma.finder.model import Finder
    from onoma.romanizer.model import Romanizer


def find(
    text: str,
    *,
    language: Language | None = None,
    latin: bool = True,
    glossary: GlossarySource = None,
) -> list[Name]:
    """The people, places and organisations in a text of any length, in order.

    By default the script decides the language, sentence by sentence. With `latin=False`, names
    are not spelled.
    """
    return next(find_many([text], language=language, latin=latin, glossary=glossary, threads=1))


def find_many(
    texts: Iterable[str],
    *,
    language: Language | None = None,
    latin: bool = True,
    glossary: GlossarySource = None,
    threads: int | None = None,
) -> Iterator[list[Name]]:
    """`find` for each text, lazily and in order, and many times faster than a loop over it.

    By default it uses a thread for each core.
    """
    from onoma.finder.bundled import BundledFinder

    return BundledFinder().find_many(
        texts, language=language, latin=latin, glossary=glossary, threads=threads
    )


def romanize(
    name: str,
    *,
    kind: Kind = "person",
    style: Style = "plain",
    top: int = 5,
    glossary: GlossarySource = None,
    lookup: bool = True,
) -> Romanization:
    """A Chinese or Khmer name in Latin letters, with up to `top` ranked spellings.

    `style` is "plain" (Lü Xiaojun), "passport" (LYU XIAOJUN) or, for Chinese, "tones". With
    `lookup=False`, the bundled dictionaries of names are not used.
    """
    return next(
        romanize_many([name], kind=kind, style=style, top=top, glossary=glossary, lookup=lookup)
    )


def romanize_many(
    names: Iterable[str],
    *,
    kind: Kind = "person",
    style: Style = "plain",
    top: int = 5,
    glossary: GlossarySource = None,
    lookup: bool = True,
) -> Iterator[Romanization]:
    """`romanize` for each name, lazily and in order, and many times faster than a loop over it."""
    from onoma.romanizer.model import BundledRomanizer

    return BundledRomanizer().romanize_many(
        names, kind=kind, style=style, top=top, glossary=glossary, lookup=lookup
    )


def match(
    names: Iterable[str],
    candidates: Iterable[str],
    *,
    kind: Kind = "person",
    top: int = 5,
    threshold: float | None = None,
    glossary: GlossarySource = None,
) -> list[list[Match]]:
    """For each Khmer, Chinese or Latin name, the candidates that may spell it, best first.

    `threshold` is the lowest score that is returned; by default, the calibrated one. An empty
    list means no match, or a name with no letters to check.
    """
    from onoma.matching.matcher import Matcher

    return [
        matches for matches, _ in Matcher(candidates, kind, glossary).match(names, top, threshold)
    ]


def load(path: str | PathLike[str]) -> "Finder | Romanizer":
    """Open a model folder that `onoma train` wrote. It needs no PyTorch."""
    from onoma.store import ModelFolder

    folder = ModelFolder.open(Path(path))
    if folder.manifest["kind"] == "romanizer":
        from onoma.romanizer.model import KhmerRomanizer

        return KhmerRomanizer.load(folder)
    from onoma.finder.model import Finder

    return Finder(folder)
