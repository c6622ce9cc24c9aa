"""What `onoma train finder` reaches with no recipe, and whether the export changes any span.

python benchmarks/training_accuracy.py DATA bilstm lattice bert init
"""

import random
import time
from pathlib import Path

import common

import onoma
from onoma.corpora.annotated import read_corpus
from onoma.corpora.audit import cut_development
from onoma.corpora.sentences import Corpus, Sentence
from onoma.finder.bundled import BundledFinder
from onoma.metrics.spans import tally
from onoma.training.finder.evaluate import predict_spans
from onoma.training.finder.settings import FinderSettings
from onoma.training.finder.train import Source, train_finder

SPLITS = ("train", "dev", "test")
FEW_SENTENCES = 200
# The bundled encoder has seen these corpora's training splits, so the sentences to tune on come
# from their development splits.
SHARED = {
    "NAME": "PER",
    "ORG": "ORG",
    "LOC": "LOC",
    "PER.NAM": "PER",
    "ORG.NAM": "ORG",
    "LOC.NAM": "LOC",
    "GPE.NAM": "LOC",
}


def f1(test: Corpus, predicted: list) -> str:
    return f"{100 * tally([sentence.spans for sentence in test.sentences], predicted).f1:.2f}"


def measure(title: str, training: Corpus, development: Corpus, test: Corpus, **options) -> None:
    out, began = Path("runs") / title.replace(" ", "-"), time.process_time()
    in_pytorch = train_finder([Source(training)], development, out, FinderSettings.read(**options))
    minutes = (time.process_time() - began) / 60
    exported = predict_spans(onoma.load(out), test)
    original = in_pytorch.spans([sentence.text for sentence in test.sentences])
    differing = sum(a != b for a, b in zip(exported, original, strict=True))
    print(
        f"{title}: test F1 {f1(test, exported)} in {minutes:.1f} minutes; the export differs "
        f"on {differing} sentences",
        flush=True,
    )


def with_shared_labels(corpus: Corpus) -> Corpus:
    sentences = [
        Sentence(
            s.text,
            tuple(
                span._replace(label=SHARED[span.label]) for span in s.spans if span.label in SHARED
            ),
        )
        for s in corpus.sentences
    ]
    return Corpus(corpus.source, sentences)


def fine_tuning(title: str, splits: list[Corpus]) -> None:
    pool, test = map(with_shared_labels, splits[1:])
    few = Corpus(title, random.Random(0).sample(pool.sentences, FEW_SENTENCES))
    print(f"{title} bundled: test F1 {f1(test, predict_spans(BundledFinder(), test))}")
    measure(f"{title} from nothing", *cut_development(few, 0), test)
    measure(f"{title} from bundled", *cut_development(few, 0), test, init="bundled")


def main() -> None:
    parser = common.data_parser(__doc__)
    parser.add_argument("parts", nargs="+", choices=["bilstm", "lattice", "bert", "init"])
    arguments = parser.parse_args()
    data = arguments.data / "chinese"
    resume = [read_corpus(data / f"resume/{split}.char.bmes") for split in SPLITS]
    weibo = [read_corpus(data / f"weibo/weiboNER_2nd_conll.{split}") for split in SPLITS]
    for part in arguments.parts:
        if part == "init":
            fine_tuning("Resume", resume)
            fine_tuning("Weibo", weibo)
        elif part == "bert":  # cut down to what one core does in a quarter of an hour
            measure(
                "Weibo bert",
                *weibo,
                encoder="bert",
                frozen_layers=9,
                epochs=2,
                bert_learning_rate=2e-4,
            )
        else:
            measure(f"Resume {part}", *resume, encoder=part)


if __name__ == "__main__":
    main()
