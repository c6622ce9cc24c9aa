"""The romanizers beside their peers: accuracy on the test villages, training time, and speed.

python benchmarks/romanizing.py DATA

The figures for people come from the cross-validation in recipes/khmer_romanizers.py.
"""

import csv
import random
import tempfile
import time
from pathlib import Path

import common
from anyascii import anyascii
from pypinyin import lazy_pinyin
from uroman import Uroman

import onoma
from onoma.corpora.pairs import read_pairs
from onoma.metrics.spelling import is_among
from onoma.romanizer.model import bundled_khmer
from onoma.training.romanizer.align import align
from onoma.training.romanizer.evaluate import predict, summarize
from onoma.training.romanizer.settings import RomanizerSettings
from onoma.training.romanizer.train import train_romanizer

NAMES = 5000


def share_right(references: list[str], spellings: list[str]) -> str:
    right = sum(
        is_among(wanted, [given]) for wanted, given in zip(references, spellings, strict=True)
    )
    return f"{right / len(references):.1%}"


def accuracy(data: Path, uroman: Uroman) -> None:
    for name in "villages-train", "villages-test", "person-words":
        aligned = align(read_pairs(data / f"{name}.tsv", keep_duplicates=True).pairs)
        print(f"{name}: {sum(e.labels is not None for e in aligned) / len(aligned):.1%} aligned")
    test = align(read_pairs(data / "villages-test.tsv", keep_duplicates=True).pairs)
    outcomes = predict(bundled_khmer("place"), test, "place")
    print("bundled, no look-up:", summarize(outcomes))
    passed = [outcome for outcome in outcomes if not outcome.result.needs_review]
    print(
        f"  not flagged: {len(passed) / len(test):.1%} of rows, "
        f"{summarize(passed)['exact']:.1%} right"
    )
    for title, peer in ("uroman", uroman.romanize_string), ("anyascii", anyascii):
        print(title, share_right([e.pair.latin for e in test], [peer(e.pair.khmer) for e in test]))
    for method in "crf", "svm":
        with tempfile.TemporaryDirectory() as scratch:
            began, out = time.perf_counter(), Path(scratch) / "model"
            train_romanizer(
                read_pairs(data / "villages-train.tsv"), out, RomanizerSettings(method=method)
            )
            seconds = time.perf_counter() - began
            print(
                f"{method}, trained in {seconds:.0f} s:",
                summarize(predict(onoma.load(out), test, "place")),
            )


def chinese_places(data: Path) -> None:
    rows = list(
        csv.DictReader(
            (data / "places-areacity/ok_data_level3.csv").read_text("utf-8-sig").splitlines()
        )
    )
    names, pinyin = [row["name"] for row in rows], [row["pinyin"].replace("v", "u") for row in rows]
    print(
        "Chinese divisions in pinyin: pypinyin",
        share_right(pinyin, ["".join(lazy_pinyin(n, v_to_u=True)) for n in names]),
    )
    for lookup in True, False:
        results = onoma.romanize_many(names, kind="place", lookup=lookup)
        print(
            f"  Onoma, {lookup=}",
            share_right(pinyin, [result.latin for result in results]),
        )


def mainland_people() -> None:
    path = Path(__file__).parent.parent / "recipes/model-labelled/mainland-names.tsv"
    rows = [line.split("\t") for line in path.read_text("utf-8").splitlines()]
    right = sum(onoma.romanize(name).latin == latin for name, latin in rows)
    letters = share_right(
        [latin for _, latin in rows], ["".join(lazy_pinyin(name, v_to_u=True)) for name, _ in rows]
    )
    print(
        f"{len(rows)} model-labelled people, letters and split: {right / len(rows):.1%}; "
        f"pypinyin's letters: {letters}"
    )


def speed(data: Path, uroman: Uroman) -> None:
    """No name and no word occurs twice, in a round or across rounds, so no cache can help."""
    chooser = random.Random(0)
    words = sorted(
        {pair.khmer for pair in read_pairs(data / "person-words.tsv").pairs if len(pair.khmer) <= 4}
    )
    joined = chooser.sample(sorted({a + b for a in words for b in words}), 6 * NAMES)
    names = [f"{a} {b}" for a, b in zip(joined[::2], joined[1::2], strict=True)]
    ours_next, theirs_next = (iter([names[at::3] for at in range(3)]) for _ in range(2))
    onoma.romanize("សុខ")
    ours, theirs = common.best_seconds(
        lambda: list(onoma.romanize_many(next(ours_next), top=1)),
        lambda: [uroman.romanize_string(name) for name in next(theirs_next)],
    )
    print(
        f"names/s: {NAMES / ours:.0f} against uroman's {NAMES / theirs:.0f}, "
        f"{theirs / ours:.2f} times"
    )


def main() -> None:
    parser = common.data_parser(__doc__)
    parser.add_argument("--speed-only", action="store_true")
    arguments, uroman = parser.parse_args(), Uroman()
    if not arguments.speed_only:
        accuracy(arguments.data / "khmer", uroman)
        chinese_places(arguments.data / "chinese")
        mainland_people()
    speed(arguments.data / "khmer", uroman)


if __name__ == "__main__":
    main()
