"""Fit the matcher's weights and thresholds, then measure it on people that it has not seen.

python recipes/matcher.py DATA

Each name is spelled by a fold's model, which saw none of its words. Fitting uses made-up pairs of
real name words; measuring uses the real full names. A list's other people are made up too.
"""

import argparse
import json
import random
from pathlib import Path

import numpy as np
from anyascii import anyascii
from khmer_romanizers import PEOPLE_DATA, people_folds, read_people
from khmer_sounds import sound_model
from rapidfuzz import fuzz, process, utils
from scipy.optimize import minimize

from onoma.matching.keys import words_of
from onoma.matching.matcher import FOLDER, Calibration, Matcher
from onoma.matching.scoring import Weights, log_odds
from onoma.store import pack_json, save_folder

MADE_UP_PER_FOLD = 120
LONGEST_SURNAME = 6  # letters
RIVALS = 25  # the closest other people that each name is fitted against
# A margin under the 5% and 25% of absent names that may be called a match, or shown.
ABSENT_MATCHED, ABSENT_SHOWN = 0.025, 0.18
# Whatever the errors allow, a name that is a consonant away (Sophea, Sopheak) is only possible.
LEAST_MATCH = 0.8
SHORT_LISTS = 10  # lists of 100, drawn for each fold


class Crowd:
    """Plausible Latin names of other people."""

    def __init__(self, spellings: list[str]) -> None:
        self.chooser = random.Random(0)
        self.words = sorted({word.title() for latin in spellings for word in words_of(latin)})
        self.surnames = [word for word in self.words if len(word) <= LONGEST_SURNAME]

    def draw(self, count: int, without: list[str]) -> list[str]:
        taken = {frozenset(words_of(latin)) for latin in without}
        names: dict[str, None] = {}
        while len(names) < count:
            name = f"{self.chooser.choice(self.surnames)} {self.chooser.choice(self.words)}"
            if frozenset(words_of(name)) not in taken:
                names[name] = None
        return list(names)


def made_up(words: list, chooser: random.Random) -> list[tuple[str, str]]:
    pairs = [entry.pair for entry in words]
    surnames = [pair for pair in pairs if len(pair.latin) <= LONGEST_SURNAME]
    both = ((chooser.choice(surnames), chooser.choice(pairs)) for _ in range(MADE_UP_PER_FOLD))
    return [(f"{a.khmer} {b.khmer}", f"{a.latin} {b.latin}") for a, b in both if a != b]


def fit_weights(folds: list, crowd: Crowd) -> Weights:
    """Logistic regression of each name's own spelling against a list of a thousand others."""
    cases = []
    for model, pairs in folds:
        others = Matcher(crowd.draw(1000, [latin for _, latin in pairs]), "person", romanizer=model)
        for (_, latin), ((query, *_), _) in zip(
            pairs, others.queries([khmer for khmer, _ in pairs]), strict=True
        ):
            rivals = others.edits(query)[1]
            closest = np.argsort(rivals.sum(axis=0).min(axis=0))[:RIVALS]
            own = Matcher(["".join(words_of(latin))], "person").edits(query)[1]
            edits = np.concatenate([own, rivals[:, :, closest]], axis=2)
            cases.append((edits, query.probabilities, len(query.spellings[0].sound)))

    def loss(values: np.ndarray) -> float:
        odds = [log_odds(*case, Weights(*values)) for case in cases]
        return (
            np.logaddexp(0, [-row[0] for row in odds]).sum()
            + np.logaddexp(0, np.concatenate([row[1:] for row in odds])).sum()
        ) / len(cases)

    fitted = minimize(
        loss, [0.5, 0.7, 0.7, 0.7, 0.3, 0], method="L-BFGS-B", options={"maxiter": 25}
    )
    return Weights(*fitted.x.round(3).tolist())


def best_absent_scores(
    folds: list, crowd: Crowd, weights: Weights, size: int, lists: int
) -> np.ndarray:
    """Each name's best score on lists that it is not on."""
    scores = []
    for model, pairs in folds * lists:
        matcher = Matcher(
            crowd.draw(size, [latin for _, latin in pairs]), "person", romanizer=model
        )
        found = matcher.match([khmer for khmer, _ in pairs], 1, 1e-4, Calibration(weights, 1, 0))
        scores += [matches[0].score if matches else 0 for matches, _ in found]
    return np.array(scores)


def measure(folds: list, crowd: Crowd, calibration: Calibration) -> dict[str, float]:
    first, shown, by_peer = [], [], []
    for model, pairs in folds:
        khmer, latin = map(list, zip(*pairs, strict=True))
        # The others go first, so that a tie counts against us.
        listed = crowd.draw(10_000 - len(latin), latin) + latin
        results = Matcher(listed, "person", romanizer=model).match(khmer, None, None, calibration)
        for name, wanted, (matches, _) in zip(khmer, latin, results, strict=True):
            first.append(bool(matches) and matches[0].candidate == wanted)
            shown.append(wanted in [found.candidate for found in matches])
            guess = process.extractOne(
                anyascii(name), listed, scorer=fuzz.ratio, processor=utils.default_process
            )
            by_peer.append(guess[0] == wanted)
    scores = {
        "first_of_10000": np.mean(first),
        "shown": np.mean(shown),
        "anyascii_and_rapidfuzz_first": np.mean(by_peer),
    }
    for size, lists in (100, SHORT_LISTS), (10_000, 1):
        absent = best_absent_scores(folds, crowd, calibration.weights, size, lists)
        scores[f"absent_from_{size}_matched"] = np.mean(absent >= calibration.match_from)
        scores[f"absent_from_{size}_shown"] = np.mean(absent >= calibration.possible_from)
    return {"names": len(first), **{name: round(float(value), 4) for name, value in scores.items()}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder (docs/models.md)")
    data = parser.parse_args().data / "khmer"
    people, chooser = read_people(data), random.Random(0)
    crowd = Crowd([entry.pair.latin for entry in people[0] + people[1]])
    development, test = [], []
    for model, words, names in people_folds(people, sound_model(data)):
        development.append((model, made_up(words, chooser)))
        test.append((model, [(entry.pair.khmer, entry.pair.latin) for entry in names]))
    weights = fit_weights(development, crowd)
    absent = best_absent_scores(development, crowd, weights, 100, 2)
    match_from, possible_from = np.quantile(absent, [1 - ABSENT_MATCHED, 1 - ABSENT_SHOWN]).tolist()
    calibration = Calibration(weights, max(match_from, LEAST_MATCH), possible_from)
    saved = {**calibration._asdict(), "weights": weights._asdict()}
    scores = measure(test, crowd, calibration)
    print(json.dumps([saved, scores], indent=1))
    save_folder(
        FOLDER,
        "set of tables",
        {"data": PEOPLE_DATA[:2], "scores": scores},
        {"calibration.json": pack_json(saved)},
    )


if __name__ == "__main__":
    main()
