"""The spaCy pipeline component "onoma". spaCy finds it by that name, through an entry point."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, tee
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, Span

from onoma.jobs.work import open_finder
from onoma.results import Name

for _extension, _default in ("latin", None), ("needs_review", False):
    if not Span.has_extension(_extension):
        Span.set_extension(_extension, default=_default)


class Component:
    """Sets `doc.ents`, and `latin` and `needs_review` on each entity's `_`."""

    def __init__(self, model: str | None, glossary: str | None) -> None:
        self._model, self._glossary = model, glossary

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        finder = open_finder(Path(self._model) if self._model else None)
        kept, read = tee(docs)
        found = finder.find_many((doc.text for doc in read), glossary=self._glossary, threads=1)
        return map(_annotated, kept, found)


def _annotated(doc: Doc, names: list[Name]) -> Doc:
    _split_at(doc, {edge for name in names for edge in (name.start, name.end)})
    entities = []
    for name in names:
        if span := doc.char_span(name.start, name.end, name.label):
            span._.latin, span._.needs_review = name.latin, name.needs_review
            entities.append(span)
    doc.set_ents(entities)
    return doc


def _split_at(doc: Doc, edges: set[int]) -> None:
    """An entity is whole tokens, and a tokenizer that goes by spaces leaves names inside them."""
    with doc.retokenize() as retokenizer:
        for token in doc:
            cuts = [0, *(at for at in range(1, len(token)) if token.idx + at in edges), len(token)]
            if len(cuts) > 2:
                pieces = [token.text[start:end] for start, end in pairwise(cuts)]
                retokenizer.split(token, pieces, [(token, 0)] * len(pieces))


@Language.factory("onoma", default_config={"model": None, "glossary": None}, assigns=["doc.ents"])
def make_component(nlp: Language, name: str, model: str | None, glossary: str | None) -> Component:
    return Component(model, glossary)
