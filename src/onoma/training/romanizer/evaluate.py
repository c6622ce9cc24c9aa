"""Scores of a romanizer on aligned pairs, and cross-validation (the Khmer paper, section 4.1)."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from onoma.errors import InputError
from onoma.metrics import spelling
from onoma.progress import with_bar
from onoma.results import Romanization
from onoma.romanizer.model import KhmerRomanizer
from onoma.training.romanizer.align import Aligned, latin_words

_TOP = 5
_BATCH = 1000
_SURE_ACCURACY = 0.9
_FEWEST_SURE = 10
NEVER_SURE = 1.1


@dataclass(frozen=True)
class Outcome:
    entry: Aligned
    result: Romanization
    labels: Sequence[str] | None  # None where the pair has no alignment, or the model gives none

    @property
    def is_right(self) -> bool:
        return spelling.is_among(self.entry.pair.latin, [self.result.latin])


def predict(romanizer: KhmerRomanizer, entries: Sequence[Aligned], kind: str) -> list[Outcome]:
    """`kind` is for the pairs that name none. No dictionary is used."""
    outcomes: dict[int, Outcome] = {}
    for each in {entry.pair.kind or kind for entry in entries}:
        chosen = [at for at, entry in enumerate(entries) if (entry.pair.kind or kind) == each]
        for start in range(0, len(chosen), _BATCH):
            places = chosen[start : start + _BATCH]
            batch = [entries[at] for at in places]
            results = romanizer.writer(each).write([e.pair.khmer for e in batch], "plain", _TOP)
            labels = _labels(romanizer, batch, each)
            outcomes |= dict(zip(places, map(Outcome, batch, results, labels), strict=True))
    return [outcomes[at] for at in range(len(entries))]


def _labels(
    romanizer: KhmerRomanizer, entries: Sequence[Aligned], kind: str
) -> list[list[str] | None]:
    speller = romanizer.speller
    units = [
        (e.graphemes.split(" ") if speller.by_word else [e.graphemes]) if e.labels else []
        for e in entries
    ]
    distinct = sorted({unit for name in units for unit in name})
    if not distinct or speller.spell(distinct[:1], kind, 1)[0].labels is None:
        return [None] * len(entries)
    spelled = dict(zip(distinct, speller.spell(distinct, kind, 1), strict=True))
    return [
        [label.strip() for unit in name for label in ("", *(spelled[unit].labels or ()))][1:]
        or None
        for name in units
    ]


def summarize(outcomes: Sequence[Outcome]) -> dict[str, float | None]:
    """A pair with no alignment counts in all but GRAPH."""

    def plain(latin: str) -> str:
        return " ".join(latin_words(latin))

    among_top = sum(
        spelling.is_among(o.entry.pair.latin, [other.latin for other in o.result.alternatives])
        for o in outcomes
    )
    return {
        "graph": spelling.graph(
            (o.entry.labels, o.labels) for o in outcomes if o.entry.labels and o.labels
        ),
        "latin": spelling.latin(
            (plain(o.entry.pair.latin), plain(o.result.latin)) for o in outcomes
        ),
        "exact": sum(outcome.is_right for outcome in outcomes) / len(outcomes),
        "top5": among_top / len(outcomes),
        "pairs": len(outcomes),
    }


def split_folds(
    entries: Sequence[Aligned], folds: int, seed: int = 0
) -> list[tuple[list[Aligned], list[Aligned]]]:
    """Training and test parts. All the spellings of one Khmer name fall on one side."""
    names = sorted({entry.graphemes for entry in entries})
    if not 2 <= folds <= len(names):
        raise InputError(
            f"{len(names)} names cannot make {folds} folds; give from 2 to as many folds as names"
        )
    random.Random(seed).shuffle(names)
    fold_of = {name: at % folds for at, name in enumerate(names)}
    return [
        (
            [e for e in entries if fold_of[e.graphemes] != fold],
            [e for e in entries if fold_of[e.graphemes] == fold],
        )
        for fold in range(folds)
    ]


def cross_validate(
    splits: Sequence[tuple[Sequence[Aligned], Sequence[Aligned]]],
    train: Callable[[Sequence[Aligned]], KhmerRomanizer],
    kind: str,
) -> list[Outcome]:
    return [
        outcome
        for training, test in with_bar(splits, "cross-validating")
        for outcome in predict(train(training), test, kind)
    ]


def choose_threshold(held_out: Sequence[Outcome], accuracy: float = _SURE_ACCURACY) -> float:
    """The lowest score from which held-out spellings are right that often."""
    threshold, right = NEVER_SURE, 0
    for count, outcome in enumerate(sorted(held_out, key=lambda o: -o.result.score), 1):
        right += outcome.is_right
        if count >= _FEWEST_SURE and right >= accuracy * count:
            threshold = outcome.result.score
    return threshold
