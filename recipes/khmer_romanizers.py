"""Train the two bundled Khmer romanizers, and cross-validate them on the way.

python recipes/khmer_romanizers.py DATA
"""

import argparse
import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from khmer_sounds import SOURCE, sound_model

from onoma.corpora.pairs import Pair, read_pairs
from onoma.metrics.spelling import is_among
from onoma.romanizer.linear import LinearModel
from onoma.store import BUNDLED
from onoma.training.romanizer.align import Aligned, align
from onoma.training.romanizer.evaluate import (
    Outcome,
    choose_threshold,
    predict,
    split_folds,
    summarize,
)
from onoma.training.romanizer.fit import fit
from onoma.training.romanizer.settings import RomanizerSettings
from onoma.training.romanizer.train import save_romanizer, trained

RECIPES = Path(__file__).parent
FOLDS = 10
COMPOUNDS = 1500
PEOPLE_DATA = [
    {"source": "name words from Hang Sopheak's khmer-name-romanizer", "terms": "MIT"},
    {"source": "public figures from Wikidata", "terms": "CC0"},
    {"source": "model-labelled name words, written for Onoma", "terms": "MIT"},
    SOURCE,
]
PLACE_DATA = [
    {
        "source": "villages from Cambodia's gazetteer, Ministry of Economy and Finance",
        "terms": "attribution required",
    },
    SOURCE,
]


def read(path: Path, kind: str) -> list[Pair]:
    return [replace(pair, kind=kind) for pair in read_pairs(path).pairs]


def made_of(graphemes: str, labels: Sequence[str], kind: str) -> Aligned:
    return Aligned(Pair(graphemes, "".join(labels), kind), graphemes, tuple(labels))


def words_of(entries: Sequence[Aligned], at_breaks: bool = False) -> list[Aligned]:
    """Each Khmer word alone or, with `at_breaks`, each part that is a word in the Latin."""
    words = []
    for entry in (entry for entry in entries if entry.labels):
        marked = zip(entry.graphemes, " " + entry.graphemes, entry.breaks(), strict=False)
        cuts = [
            at
            for at, (*around, is_break) in enumerate(marked)
            if " " in around or (is_break and at_breaks)
        ]
        for start, end in pairwise([*cuts, len(entry.graphemes)]):
            if entry.graphemes[start:end] != " ":
                words.append(
                    made_of(entry.graphemes[start:end], entry.labels[start:end], entry.pair.kind)
                )
    return words


def people_training(
    real: Sequence[Aligned], model_labelled: Sequence[Aligned], held_out: set[str]
) -> list[Aligned]:
    """Real words count twice. Made-up compounds teach that a part keeps its spelling in a long
    name.
    """
    words = [w for w in words_of([*real, *real, *model_labelled]) if w.graphemes not in held_out]
    firsts = [word for word in words if len(word.graphemes) <= 8 and word.labels[-1] == ""]
    seconds = [word for word in words if len(word.graphemes) <= 9]
    chooser = random.Random(0)
    halves = zip(
        chooser.choices(firsts, k=COMPOUNDS), chooser.choices(seconds, k=COMPOUNDS), strict=True
    )
    compounds = [
        made_of(a.graphemes + b.graphemes, a.labels + b.labels, "person") for a, b in halves
    ]
    return words + [compound for compound in compounds if compound.graphemes not in held_out]


def place_training(villages: Sequence[Aligned]) -> list[Aligned]:
    known = {(village.graphemes, village.labels) for village in villages}
    parts = {(part.graphemes, part.labels): part for part in words_of(villages, at_breaks=True)}
    return [*villages, *(part for key, part in parts.items() if key not in known)]


def review_figures(folds: Sequence[Sequence[Outcome]]) -> dict[str, float]:
    """Each fold is judged at the threshold that the other folds give."""
    passed = []
    for fold in folds:
        threshold = choose_threshold([o for other in folds if other is not fold for o in other])
        passed += [o for o in fold if o.result.score >= threshold and not o.result.needs_review]
    right = sum(outcome.is_right for outcome in passed)
    return {"share": len(passed) / sum(map(len, folds)), "exact": right / max(len(passed), 1)}


def read_people(data: Path) -> list[list[Aligned]]:
    """The real words, the real full names, and the model-labelled words."""
    paths = [
        data / "person-words.tsv",
        data / "person-names.tsv",
        RECIPES / "model-labelled/khmer-name-words.tsv",
    ]
    files = [read(path, "person") for path in paths]
    aligned = iter(align([pair for pairs in files for pair in pairs]))
    return [[next(aligned) for _ in pairs] for pairs in files]


def people_folds(people: list[list[Aligned]], sounds: LinearModel) -> Iterator[tuple]:
    """For each fold: a model, and the real words and full names that it has not seen."""
    words, names, model_labelled = people
    settings = RomanizerSettings.read(RECIPES / "khmer_people.toml")
    for (_, test_words), (_, test_names) in zip(
        split_folds(words, FOLDS), split_folds(names, FOLDS), strict=True
    ):
        # No file may give a word of the fold to its training, the model-labelled one least of all.
        held_out = {word for entry in test_words + test_names for word in entry.graphemes.split()}
        yield (
            trained(people_training(words + names, model_labelled, held_out), settings, sounds),
            test_words,
            test_names,
        )


def build_people(data: Path, sounds: LinearModel, out: Path) -> None:
    settings = RomanizerSettings.read(RECIPES / "khmer_people.toml")
    words, names, model_labelled = people = read_people(data)
    word_folds, name_folds = [], []
    for model, test_words, test_names in people_folds(people, sounds):
        word_folds.append(predict(model, test_words, "person"))
        name_folds.append(predict(model, test_names, "person"))
    word_outcomes, name_outcomes = (
        [o for fold in folds for o in fold] for folds in (word_folds, name_folds)
    )

    by_word = {}
    for outcome in word_outcomes:
        by_word.setdefault(outcome.entry.graphemes, []).append(outcome)
    scores = {
        "unseen_words": summarize(word_outcomes),
        "unseen_words_any_real_spelling": {
            "exact": sum(any(o.is_right for o in same) for same in by_word.values()) / len(by_word),
            "top5": sum(
                any(
                    is_among(o.entry.pair.latin, [a.latin for a in o.result.alternatives])
                    for o in same
                )
                for same in by_word.values()
            )
            / len(by_word),
        },
        "unseen_names": summarize(name_outcomes),
        "not_flagged": review_figures([a + b for a, b in zip(word_folds, name_folds, strict=True)]),
    }
    print(json.dumps(scores, indent=1))
    speller = fit(people_training(words + names, model_labelled, set()), settings, sounds=sounds)
    threshold = choose_threshold(word_outcomes + name_outcomes)
    save_romanizer(
        speller, ["person"], threshold, settings, out, {"data": PEOPLE_DATA, "scores": scores}
    )


def build_places(data: Path, sounds: LinearModel, out: Path) -> None:
    settings = RomanizerSettings.read(RECIPES / "khmer_places.toml")
    villages = align(read(data / "villages-train.tsv", "place"))
    training, development = split_folds(villages, FOLDS)[0]
    outcomes = predict(trained(place_training(training), settings, sounds), development, "place")
    scores = {"development": summarize(outcomes)}
    print(json.dumps(scores, indent=1))
    speller = fit(place_training(villages), settings, sounds=sounds)
    # Nearly nine in ten are right to begin with, so the bar is higher than for people.
    threshold = choose_threshold(outcomes, accuracy=0.93)
    save_romanizer(
        speller, ["place"], threshold, settings, out, {"data": PLACE_DATA, "scores": scores}
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder (docs/models.md)")
    parser.add_argument("--out", type=Path, default=BUNDLED)
    parser.add_argument("--only", choices=["people", "places"])
    arguments = parser.parse_args()
    data = arguments.data / "khmer"
    sounds = sound_model(data)
    for name, build in ("people", build_people), ("places", build_places):
        if arguments.only in (None, name):
            build(data, sounds, arguments.out / f"khmer-{name}")


if __name__ == "__main__":
    main()
