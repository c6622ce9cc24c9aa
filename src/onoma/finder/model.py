"""Finders: a saved model, run on raw text, with each name's Latin spelling."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from onoma.batches import in_batches
from onoma.errors import InputError
from onoma.finder.saved import SavedFinder
from onoma.finder.spelling import name_spans
from onoma.finder.tagger import ScoredSpan
from onoma.results import LANGUAGES, Boundary, Language, Name
from onoma.store import ModelFolder

_BATCH_CHARACTERS = 60_000


class Finder:
    """Finds names in text. Get one from `onoma.load`. Threads may share it."""

    def __init__(self, folder: ModelFolder) -> None:
        self._saved = SavedFinder(folder)

    @property
    def labels(self) -> tuple[str, ...]:
        """The labels that this model gives."""
        return tuple(self._saved.tagger.labels)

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
        texts = next(in_batches([text], "text", 1))
        offsets, gates = self._model_for(text).gates(texts)
        means = gates.reshape(len(gates), 2, gates.shape[1] // 2).mean(axis=2).tolist()
        return [
            Boundary(text[start:end], start, *mean)
            for (start, end), mean in zip(offsets.tolist(), means, strict=True)
        ]

    def _model_for(self, text: str) -> SavedFinder:
        return self._saved

    def _tag(self, texts: Sequence[str], language: str | None) -> list[list[ScoredSpan]]:
        """A user's model reads every sentence: only its user knows what it was trained on."""
        return self._saved.tagger.tag(texts)

    def _find_batch(self, texts: list[str], language: str | None, latin: bool) -> list[list[Name]]:
        return name_spans(texts, self._tag(texts, language), latin)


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
