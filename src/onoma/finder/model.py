"""Finders: a saved model, run on raw text, with each name's Latin spelling."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from onoma.batches import core_count, in_batches, in_order
from onoma.errors import InputError
from onoma.finder.saved import SavedFinder
from onoma.finder.spelling import name_spans
from onoma.finder.tagger import ScoredSpan
from onoma.results import LANGUAGES, Boundary, GlossarySource, Language, Name
from onoma.romanizer.glossary import Glossary, open_glossary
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
        self,
        text: str,
        *,
        language: Language | None = None,
        latin: bool = True,
        glossary: GlossarySource = None,
    ) -> list[Name]:
        """The names in one text. See `onoma.find`."""
        return next(
            self.find_many([text], language=language, latin=latin, glossary=glossary, threads=1)
        )

    def find_many(
        self,
        texts: Iterable[str],
        *,
        language: Language | None = None,
        latin: bool = True,
        glossary: GlossarySource = None,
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
        work = partial(
            self._find_batch, language=language, latin=latin, glossary=open_glossary(glossary)
        )
        results = _on_threads(work, batches, threads or core_count())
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

    def _find_batch(
        self, texts: list[str], language: str | None, latin: bool, glossary: Glossary
    ) -> list[list[Name]]:
        return name_spans(texts, self._tag(texts, language), latin, glossary)


def _on_threads(
    work: Callable[[list[str]], list[list[Name]]], batches: Iterator[list[str]], threads: int
) -> Iterator[list[list[Name]]]:
    if threads == 1:
        yield from map(work, batches)
        return
    with ThreadPoolExecutor(threads) as pool:
        yield from in_order(pool, work, batches, threads)
