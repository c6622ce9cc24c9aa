"""The bundled Khmer finder on held-out khPOS lines and on model-labelled news. It has no peer.

python benchmarks/finding_khmer.py DATA
"""

import sys
from pathlib import Path

import common

import onoma
from onoma.khmer.normalize import normalize
from onoma.metrics.spans import Tally, tally, tally_by_label

sys.path.insert(0, str(Path(__file__).parent.parent / "recipes"))
from khmer_news import labelled_test
from khmer_words import CALENDAR_AND_MONEY, khpos


def show(title: str, count: Tally) -> None:
    print(
        f"{title}: P {100 * count.precision:.1f}  R {100 * count.recall:.1f}  F1 "
        f"{100 * count.f1:.1f}  ({count.gold})"
    )


def proper_noun_characters(lines: list) -> Tally:
    texts = ["".join(word for word, _ in line) for line in lines]
    gold = []
    for line in lines:
        marks = [
            is_name and not CALENDAR_AND_MONEY.fullmatch(normalize(word))
            for word, is_name in line
            for _ in word
        ]
        gold.append([(at, at + 1, "") for at, is_name in enumerate(marks) if is_name])
    found = [
        [(at, at + 1, "") for name in names for at in range(name.start, name.end)]
        for names in onoma.find_many(texts, latin=False)
    ]
    return tally(gold, found)


def main() -> None:
    parser = common.data_parser(__doc__)
    parser.add_argument("--dev", action="store_true", help="only khPOS's development lines")
    arguments = parser.parse_args()
    data = arguments.data / "khmer"
    show(
        "khPOS proper-noun characters, no spaces",
        proper_noun_characters(khpos(data, "dev" if arguments.dev else "test")),
    )
    if arguments.dev:
        return
    sentences = labelled_test(data).sentences
    found = [
        [(n.start, n.end, n.label) for n in names]
        for names in onoma.find_many([s.text for s in sentences], latin=False)
    ]
    counts = tally_by_label([sentence.spans for sentence in sentences], found)
    for title, count in {**counts, "PER and LOC": counts["PER"] + counts["LOC"]}.items():
        show(f"model-labelled news, {title}", count)


if __name__ == "__main__":
    main()
