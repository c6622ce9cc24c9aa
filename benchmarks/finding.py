"""The bundled finder beside jieba: accuracy, speed, start-up and memory.

python benchmarks/finding.py DATA --plot docs/tradeoff.svg
"""

import logging
from pathlib import Path

import common
import jieba.posseg
from tradeoff import draw_tradeoff

import onoma
from onoma.corpora.annotated import read_corpus
from onoma.corpora.sentences import Sentence
from onoma.metrics.spans import Tally, tally_by_label

JIEBA_LABELS = {"nr": "PER", "nrt": "PER", "nrfg": "PER", "ns": "LOC", "nt": "ORG"}
CLUENER_HELD_OUT = 1000  # as in recipes/chinese_corpora.py
SENTENCE = "记者王小明昨天从上海抵达深圳。"


def by_onoma(texts: list[str]) -> list[list[tuple]]:
    return [
        [(n.start, n.end, n.label) for n in names] for names in onoma.find_many(texts, threads=1)
    ]


def by_jieba(texts: list[str]) -> list[list[tuple]]:
    found = []
    for text in texts:
        spans, end = [], 0
        for word, tag in jieba.posseg.cut(text):
            end += len(word)
            if tag in JIEBA_LABELS:
                spans.append((end - len(word), end, JIEBA_LABELS[tag]))
        found.append(spans)
    return found


def test_sets(data: Path) -> dict[str, list[Sentence]]:
    cluener = read_corpus(data / "cluener/train.json.xz").sentences[-CLUENER_HELD_OUT:]
    return {
        "UNER GSDSIMP": read_corpus(data / "uner-gsdsimp/zh_gsdsimp-ud-test.iob2").sentences,
        "UNER GSD": read_corpus(data / "uner-gsd/zh_gsd-ud-test.iob2").sentences,
        "MSRA": read_corpus(data / "msra/msra_test_bio").sentences,
        "CLUENER, people only": [
            Sentence(
                s.text,
                tuple(span._replace(label="PER") for span in s.spans if span.label == "name"),
            )
            for s in cluener
        ],
    }


def main() -> None:
    jieba.setLogLevel(logging.ERROR)
    parser = common.data_parser(__doc__)
    parser.add_argument("--plot", type=Path, help="where to draw accuracy against speed")
    arguments = parser.parse_args()
    sets, f1 = test_sets(arguments.data / "chinese"), {}
    for title, sentences in sets.items():
        for tool in by_onoma, by_jieba:
            counts = tally_by_label([s.spans for s in sentences], tool([s.text for s in sentences]))
            total = sum(counts.values(), Tally())
            f1[title, tool] = 100 * total.f1
            shown = {"PER": counts["PER"]} if "only" in title else {"all": total, **counts}
            print(
                title,
                tool.__name__,
                *(f"{label} {100 * c.f1:.1f}" for label, c in shown.items()),
                sep="  ",
            )

    texts = [sentence.text for sentence in sets["MSRA"]]
    ours, theirs = common.best_seconds(lambda: by_onoma(texts), lambda: by_jieba(texts))
    size = sum(map(len, texts))
    print(f"characters/s: {size / ours:.0f} against {size / theirs:.0f}, {theirs / ours:.2f} times")
    if arguments.plot:
        tools = ("Onoma", theirs / ours, by_onoma), ("jieba", 1, by_jieba)
        points = {name: (speed, f1["UNER GSDSIMP", tool]) for name, speed, tool in tools}
        draw_tradeoff(points, arguments.plot)

    commands = [
        ["-m", "onoma", "find", "--text", SENTENCE],
        ["-c", f"import jieba.posseg; print(jieba.posseg.lcut({SENTENCE!r}))"],
    ]
    rounds = [[common.cost_of(*command) for command in commands] for _ in range(5)]
    ours, theirs = map(min, zip(*rounds, strict=True))
    print(f"start to first result: jieba {theirs}; Onoma {ours.against(theirs)}")


if __name__ == "__main__":
    main()
