"""Finders: a saved model, run on raw text, with each name's Latin spelling."""

import os
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial

import numpy as np

from onoma.batches import in_batches
from onoma.chinese.script import HAN_RANGES
from onoma.errors import InputError, OnomaWarning
from onoma.finder.arrays import Bools, Ints
from onoma.finder.chain import Chain
from onoma.finder.features import FEATURE_VERSION, Featurizer
from onoma.finder.gates import read_gates
from onoma.finder.session import TRANSITIONS, Session
from onoma.finder.spelling import spell_names
from onoma.finder.tagger import Tagger
from onoma.finder.tags import tag_count
from onoma.khmer.normalize import has_khmer
from onoma.results import LANGUAGES, Boundary, Language, Name
from onoma.store import BUNDLED, ModelFolder

_BATCH_CHARACTERS = 60_000


class Finder:
    """Finds names in text. Get one from `onoma.load`. Threads may share it."""

    def __init__(self, folder: ModelFolder) -> None:
        folder.expect("finder", FEATURE_VERSION)
        with folder.reading():
            self._session = Session(folder)
            chain = Chain(**folder.arrays(TRANSITIONS))
            labels = tuple(folder.manifest["labels"])
            if tag_count(len(labels)) != len(chain.start):
                raise ValueError("its labels are not the network's")
            self._tagger = Tagger(Featurizer.load(folder), self._session.run, chain, labels)

    @property
    def labels(self) -> tuple[str, ...]:
        """The labels that this model gives."""
        return tuple(self._tagger.labels)

    def find(
        self, text: str, *, language: Language | None = None, latin: bool = True
    ) -> list[Name]:
        """The names in one text. See `onoma.find`."""
        return next(self.find_many([text], language=language, latin=latin, threads=1))

    def find_many(
        self,
        texts: Iterable[str],
        *,
        language: Language | None = None,
        latin: bool = True,
        threads: int | None = None,
    ) -> Iterator[list[Name]]:
        """The names in each text, lazily and in order. See `onoma.find_many`."""
        if language not in (None, *LANGUAGES):
            raise InputError(
                f"language is {language!r}; use {' or '.join(LANGUAGES)}, or leave it out"
            )
        if threads is not None and (not isinstance(threads, int) or threads < 1):
            raise InputError(f"threads is {threads!r}; give a whole number from 1, or leave it out")
        batches = in_batches(texts, "text", _BATCH_CHARACTERS)
        work = partial(self._find_batch, language=language, latin=latin)
        results = _in_order(work, batches, threads or os.cpu_count() or 1)
        return (names for batch in results for names in batch)

    def boundaries(self, text: str) -> list[Boundary]:
        """Each visible character's two boundary gates, as in the HSB paper's Table 1."""
        if "gates" not in self._session.outputs:
            raise InputError("this model has no boundary gates; train one with --boundary hsb")
        offsets, gates = read_gates(
            self._tagger.featurizer, self._session, next(in_batches([text], "text", 1))
        )
        means = gates.reshape(len(gates), 2, gates.shape[1] // 2).mean(axis=2).tolist()
        return [
            Boundary(text[offset], offset, *mean)
            for offset, mean in zip(offsets.tolist(), means, strict=True)
        ]

    def _script(self, texts: Sequence[str], language: str | None) -> Callable[[Ints], Bools] | None:
        """A user's model reads every sentence: only its user knows what it was trained on."""
        return None

    def _find_batch(self, texts: list[str], language: str | None, latin: bool) -> list[list[Name]]:
        found = self._tagger.tag(texts, self._script(texts, language))
        wanted = {
            (text[span.start : span.end], span.label)
            for text, spans in zip(texts, found, strict=True)
            for span in spans
        }
        spelled = spell_names(wanted) if latin else dict.fromkeys(wanted, (None, False))
        return [
            [
                Name(text[start:end], label, start, end, score, *spelled[text[start:end], label])
                for start, end, label, score in spans
            ]
            for text, spans in zip(texts, found, strict=True)
        ]


class _ChineseFinder(Finder):
    def _script(self, texts: Sequence[str], language: str | None) -> Callable[[Ints], Bools] | None:
        remedy = "train one with `onoma train finder` and load it"
        if language == "km":
            raise InputError(f"no Khmer finder is bundled; {remedy}")
        if language is None and any(map(has_khmer, texts)):
            message = f"Khmer text was not searched, since no Khmer finder is bundled; {remedy}"
            warnings.warn(message, OnomaWarning, stacklevel=1)
        return _is_han


def _is_han(codes: Ints) -> Bools:
    edges = [edge for first, last in HAN_RANGES for edge in (first, last + 1)]
    is_within: Bools = np.searchsorted(edges, codes, side="right") % 2 == 1
    return is_within


@cache
def bundled_finder() -> Finder:
    return _ChineseFinder(ModelFolder.open(BUNDLED / "chinese-finder"))


def _in_order(
    work: Callable[[list[str]], list[list[Name]]], batches: Iterator[list[str]], threads: int
) -> Iterator[list[list[Name]]]:
    """`Executor.map` would read all its input first; this reads one batch ahead per thread."""
    if threads == 1:
        yield from map(work, batches)
        return
    with ThreadPoolExecutor(threads) as pool:
        pending: deque[Future[list[list[Name]]]] = deque()
        for batch in batches:
            pending.append(pool.submit(work, batch))
            if len(pending) > threads:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)
