"""A finder's scores and errors on annotated sentences. It needs no PyTorch."""

from typing import Any

from onoma.corpora.sentences import Corpus
from onoma.finder.model import Finder
from onoma.metrics.mistakes import KINDS, find_mistakes
from onoma.metrics.spans import LabelledRange, Tally, tally_by_label, weibo_groups

_CONTEXT = 8  # characters on each side of an error


def predict_spans(finder: Finder, corpus: Corpus) -> list[list[LabelledRange]]:
    found = finder.find_many((sentence.text for sentence in corpus.sentences), latin=False)
    return [[(name.start, name.end, name.label) for name in names] for names in found]


def evaluate_finder(finder: Finder, corpus: Corpus) -> dict[str, Any]:
    predicted = predict_spans(finder, corpus)
    by_label = tally_by_label([sentence.spans for sentence in corpus.sentences], predicted)
    errors: list[dict[str, Any]] = []
    for sentence, spans in zip(corpus.sentences, predicted, strict=True):
        for kind, gold, found in find_mistakes(sentence.spans, spans):
            start, end, _ = next(span for span in (gold, found) if span)
            errors.append(
                {
                    "kind": kind,
                    "line": sentence.line,
                    "gold": _described(gold, sentence.text),
                    "predicted": _described(found, sentence.text),
                    "context": sentence.text[max(0, start - _CONTEXT) : end + _CONTEXT],
                }
            )
    groups = {name: tally.scores() for name, tally in weibo_groups(by_label).items()}
    return {
        **sum(by_label.values(), Tally()).scores(),
        "by_label": {label: tally.scores() for label, tally in by_label.items()},
        **({"groups": groups} if groups else {}),
        "error_counts": {kind: sum(error["kind"] == kind for error in errors) for kind in KINDS},
        "errors": sorted(errors, key=lambda error: KINDS.index(error["kind"])),
    }


def _described(span: LabelledRange | None, text: str) -> dict[str, Any] | None:
    return span and {
        "text": text[span[0] : span[1]],
        "label": span[2],
        "start": span[0],
        "end": span[1],
    }
