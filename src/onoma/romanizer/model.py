"""Romanizers: the bundled one for both scripts, and those that users train for Khmer."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from onoma.batches import in_batches
from onoma.chinese.script import has_han
from onoma.errors import InputError
from onoma.khmer.normalize import has_khmer
from onoma.limits import LONGEST_NAME, MOST_SPELLINGS
from onoma.results import KINDS, STYLES, GlossarySource, Kind, Romanization, Spelling, Style
from onoma.romanizer.chinese_names import romanize_chinese
from onoma.romanizer.choices import fixed, join_parts, passed_through
from onoma.romanizer.features import FEATURE_VERSION
from onoma.romanizer.glossary import Glossary, open_glossary
from onoma.romanizer.khmer_names import KhmerWriter
from onoma.romanizer.khmer_titles import set_title_aside
from onoma.romanizer.linear_speller import LinearSpeller
from onoma.romanizer.seq2seq import Seq2SeqSpeller
from onoma.romanizer.speller import Speller
from onoma.store import BUNDLED, ModelFolder, loaded_once

_BATCH_CHARACTERS = 8_000


class Request(NamedTuple):
    kind: str
    style: str
    top: int
    lookup: bool
    glossary: Glossary


class Romanizer:
    """Writes names in Latin letters. Get one from `onoma.load`."""

    def romanize(
        self,
        name: str,
        *,
        kind: Kind = "person",
        style: Style = "plain",
        top: int = 5,
        glossary: GlossarySource = None,
        lookup: bool = True,
    ) -> Romanization:
        """Spell one name. See `onoma.romanize`."""
        return next(
            self.romanize_many(
                [name], kind=kind, style=style, top=top, glossary=glossary, lookup=lookup
            )
        )

    def romanize_many(
        self,
        names: Iterable[str],
        *,
        kind: Kind = "person",
        style: Style = "plain",
        top: int = 5,
        glossary: GlossarySource = None,
        lookup: bool = True,
    ) -> Iterator[Romanization]:
        """Spell each name, lazily and in order. See `onoma.romanize_many`."""
        for option, value, known in ("kind", kind, KINDS), ("style", style, STYLES):
            if value not in known:
                raise InputError(f"{option} is {value!r}; use one of {', '.join(known)}")
        if not isinstance(top, int) or not 1 <= top <= MOST_SPELLINGS:
            raise InputError(f"top is {top!r}; give a whole number from 1 to {MOST_SPELLINGS}")
        batches = in_batches(names, "name", _BATCH_CHARACTERS, LONGEST_NAME)
        request = Request(kind, style, top, lookup, open_glossary(glossary))
        return (one for batch in batches for one in self._with_whole_names(batch, request))

    def _with_whole_names(self, names: Sequence[str], request: Request) -> list[Romanization]:
        results = self._write(names, request)
        if not request.glossary.entries or request.style == "tones":
            return results
        return [_owned(name, result, request) for name, result in zip(names, results, strict=True)]

    def _write(self, names: Sequence[str], request: Request) -> list[Romanization]:
        raise NotImplementedError


class KhmerRomanizer(Romanizer):
    """One Khmer model. `kinds` are those that it was trained to tell apart."""

    def __init__(self, speller: Speller, sure_from: float, kinds: Sequence[str] = ()) -> None:
        self.speller, self.sure_from, self.kinds = speller, sure_from, kinds

    @classmethod
    def load(cls, folder: ModelFolder) -> "KhmerRomanizer":
        manifest = folder.expect("romanizer", FEATURE_VERSION).manifest
        with folder.reading():
            is_linear = manifest["settings"]["method"] != "seq2seq"
            speller = LinearSpeller.load(folder) if is_linear else Seq2SeqSpeller.load(folder)
            return cls(speller, float(manifest["sure_from"]), manifest["kinds"])

    def writer(
        self, kind: str, glossary: Glossary | None = None, looks_up: bool = False
    ) -> KhmerWriter:
        drops_titles = kind == "person" and kind in self.kinds
        return KhmerWriter(self.speller, self.sure_from, kind, drops_titles, looks_up, glossary)

    def _write(self, names: Sequence[str], request: Request) -> list[Romanization]:
        _check_style(request.style, names[0])
        return self.writer(request.kind, request.glossary).write(names, request.style, request.top)


class BundledRomanizer(Romanizer):
    """The name's script picks the model, which is loaded only then."""

    def _write(self, names: Sequence[str], request: Request) -> list[Romanization]:
        kind, style, top, lookup, glossary = request
        written = {}
        if khmer := [name for name in names if has_khmer(name)]:
            _check_style(style, khmer[0])
            writer = bundled_khmer(kind).writer(kind, glossary, lookup and kind != "person")
            written = dict(zip(khmer, writer.write(khmer, style, top), strict=True))
        for name in names:
            if name not in written:
                written[name] = (
                    romanize_chinese(name, *request)
                    if has_han(name)
                    else join_parts([passed_through(name, kind)], style, top, 0)
                )
        return [written[name] for name in names]


def _owned(name: str, result: Romanization, request: Request) -> Romanization:
    """The glossary's spelling of the whole name, if it has one. The model's follow it."""
    bare = set_title_aside(name).name if request.kind == "person" else name
    spelling = request.glossary.spelling(name, request.kind) or request.glossary.spelling(
        bare, request.kind
    )
    if not spelling:
        return result
    own = join_parts([fixed(name, spelling, "glossary")], request.style, 1, 0)
    others = [
        Spelling(other.latin, 0.0) for other in result.alternatives if other.latin != own.latin
    ]
    return replace(own, alternatives=(*own.alternatives, *others)[: request.top])


@loaded_once
def _bundled_folder(name: str) -> KhmerRomanizer:
    return KhmerRomanizer.load(ModelFolder.open(BUNDLED / name))


def bundled_khmer(kind: str) -> KhmerRomanizer:
    """People and places follow different conventions: Keo, but Kaev."""
    return _bundled_folder("khmer-people" if kind == "person" else "khmer-places")


def _check_style(style: str, name: str) -> None:
    if style == "tones":
        raise InputError(
            f"Khmer has no tones, so {name!r} has no such style; use plain or passport"
        )
