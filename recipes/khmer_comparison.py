"""Rerun the Khmer paper's comparison (section 4) on the villages and on the people.

python recipes/khmer_comparison.py DATA

Finished rows are kept in results/khmer-comparison.json and are not run again.
"""

import argparse
import json
import time
from functools import cache
from pathlib import Path

from onoma.corpora.pairs import read_pairs
from onoma.romanizer.model import KhmerRomanizer
from onoma.romanizer.speller import RuleSpeller
from onoma.store import pack_json
from onoma.training.romanizer.align import Aligned, align
from onoma.training.romanizer.evaluate import cross_validate, predict, split_folds, summarize
from onoma.training.romanizer.fit import fit
from onoma.training.romanizer.settings import RomanizerSettings
from onoma.training.romanizer.train import trained

FILES = {
    "place": ["villages-train.tsv", "villages-test.tsv"],
    "person": ["person-words.tsv", "person-names.tsv"],
}
# The paper's GRAPH / LATIN on its own 7,658 names, by method and by layers or folds.
PAPER = {
    ("rules", "1"): ".746 / .515",
    ("rules", "2"): ".909 / .821",
    ("rules", "3"): ".95 / .88",
    ("seq2seq", "8"): "n/a / .953",
    ("crf", "2"): ".987 / .974",
    ("crf", "4"): ".988 / .976",
    ("crf", "8"): ".989 / .977",
    ("svm", "2"): ".988 / .977",
    ("svm", "4"): ".989 / .978",
    ("svm", "8"): ".990 / .979",
    ("svm", "loo"): ".990 / .980",
}
LSTM_FOLDS = {"place": 1, "person": 4}  # of the eight


@cache
def pairs_of(data: Path, kind: str) -> list[Aligned]:
    return align([pair for name in FILES[kind] for pair in read_pairs(data / name).pairs])


def measure(entries: list[Aligned], kind: str, method: str, variant: str) -> dict:
    seconds = []

    def timed(training: list[Aligned]) -> KhmerRomanizer:
        began = time.process_time()
        settings = RomanizerSettings(method=method)
        if variant == "loo":
            model = KhmerRomanizer(fit(training, settings, left_out=True), 0)
        else:
            model = trained(training, settings)
        seconds.append(time.process_time() - began)
        return model

    if method == "rules":
        outcomes = predict(KhmerRomanizer(RuleSpeller(int(variant)), 0), entries, kind)
    else:
        splits = [(entries, entries)] if variant == "loo" else split_folds(entries, int(variant))
        outcomes = cross_validate(
            splits[: LSTM_FOLDS[kind] if method == "seq2seq" else None], timed, kind
        )
    return summarize(outcomes) | {"seconds": sum(seconds) / max(len(seconds), 1)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder (docs/models.md)")
    parser.add_argument(
        "--results",
        type=Path,
        default=Path(__file__).parent.parent / "results/khmer-comparison.json",
    )
    arguments = parser.parse_args()
    results = json.loads(arguments.results.read_bytes()) if arguments.results.exists() else {}
    for kind in "person", "place":
        print(
            f"\n| {kind} | Paper | GRAPH / LATIN | Whole name | Top five | Training |\n"
            + "| --- " * 6
            + "|"
        )
        for (method, variant), paper in PAPER.items():
            key = f"{kind} {method} {variant}"
            if key not in results:
                results[key] = measure(
                    pairs_of(arguments.data / "khmer", kind), kind, method, variant
                )
                arguments.results.write_bytes(pack_json(results))
            row = results[key]
            title = {
                "rules": f"layers 1 to {variant}",
                "seq2seq": f"{LSTM_FOLDS[kind]} of 8 folds",
            }.get(method, f"{variant} folds")
            ours = " / ".join(
                "n/a" if row[m] is None else f"{row[m]:.3f}"[1:] for m in ("graph", "latin")
            )
            cells = [
                f"{method}, {title.replace('loo folds', 'leave one out')}",
                paper,
                ours,
                f"{row['exact']:.1%}",
                f"{row['top5']:.1%}",
                f"{row['seconds']:.1f} s",
            ]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
