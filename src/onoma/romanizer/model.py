"""Romanizers: the bundled one for both scripts, and those that users train for Khmer."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from onoma.batches import in_batches
from onoma.chinese.script import has_han
from onoma.errors import InputError
from onoma.khmer.normalize import has_khmer
from onoma.results import KINDS, STYLES, Kind, Romanization, Style
from onoma.romanizer.chinese_names import romanize_chinese
from onoma.romanizer.choices import join_parts, passed_through
from onoma.romanizer.features import FEATURE_VERSION
from onoma.romanizer.khmer_names import KhmerWriter
from onoma.romanizer.linear_speller import LinearSpeller
from onoma.romanizer.seq2seq import Seq2SeqSpeller
from onoma.romanizer.speller import Speller
from onoma.store import BUNDLED, ModelFolder

LONGEST_NAME = 500
MOST_SPELLINGS = 100
_BATCH_CHARACTERS = 8_000


class Romanizer:
    """Writes names in Latin letters. Get one from `onoma.load`."""

    def romanize(
        self,
        name: str,
        *,
        kind: Kind = "person",
        style: Style = "plain",
        top: int = 5,
        lookup: bool = True,
    ) -> Romanization:
        """Spell one name. See `onoma.romanize`."""
        return next(self.romanize_many([name], kind=kind, style=style, top=top, lookup=lookup))

    def romanize_many(
        self,
        names: Iterable[str],
        *,
        kind: Kind = "person",
        style: Style = "plain",
        top: int = 5,
        lookup: bool = True,
    ) -> Iterator[Romanization]:
        """Spell each name, lazily and in order. See `onoma.romanize_many`."""
        for option, value, known in ("kind", kind, KINDS), ("style", style, STYLES):
            if value not in known:
                raise InputError(f"{option} is {value!r}; use one of {', '.join(known)}")
        if not isinstance(top, int) or not 1 <= top <= MOST_SPELLINGS:
            raise InputError(f"top is {top!r}; give a whole number from 1 to {MOST_SPELLINGS}")
        batches = in_batches(names, "name", _BATCH_CHARACTERS, LONGEST_NAME)
        return (one for batch in batches for one in self._write(batch, kind, style, top, lookup))

    def _write(
        self, names: Sequence[str], kind: str, style: str, top: int, lookup: bool
    ) -> list[Romanization]:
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

    def writer(self, kind: str, looks_up: bool = False) -> KhmerWriter:
        drops_titles = kind == "person" and kind in self.kinds
        return KhmerWriter(self.speller, self.sure_from, kind, drops_titles, looks_up)

    def _write(
        self, names: Sequence[str], kind: str, style: str, top: int, lookup: bool
    ) -> list[Romanization]:
        _check_style(style, names[0])
        # Without kinds, the model spells every name alike, and a digit always needs review.
        return self.writer(kind if self.kinds else "person").write(names, style, top)


class BundledRomanizer(Romanizer):
    """The name's script picks the model, which is loaded only then."""

    def _write(
        self, names: Sequence[str], kind: str, style: str, top: int, lookup: bool
    ) -> list[Romanization]:
        written = {}
        if khmer := [name for name in names if has_khmer(name)]:
            _check_style(style, khmer[0])
            writer = bundled_khmer(kind).writer(kind, lookup and kind != "person")
            written = dict(zip(khmer, writer.write(khmer, style, top), strict=True))
        for name in names:
            if name not in written:
                written[name] = (
                    romanize_chinese(name, kind, style, top, lookup)
                    if has_han(name)
                    else join_parts([passed_through(name, kind)], style, top, 0)
                )
        return [written[name] for name in names]


@cache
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
