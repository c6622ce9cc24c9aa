"""Train the bundled Chinese finder.

    python recipes/chinese_finder.py DATA

Universal NER gives the output layer. The other corpora draw entities differently, so each has
an output layer of its own that is dropped at the end. Run it again to resume.
"""

import argparse
from pathlib import Path

from chinese_corpora import cluener, for_training, joined, read_peoples_daily, uner
from chinese_teacher import teacher_labelled

from onoma.corpora.sentences import Corpus
from onoma.store import BUNDLED, ModelFolder
from onoma.training.finder.settings import BASE, FinderSettings
from onoma.training.finder.train import Source, train_finder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder (docs/models.md)")
    parser.add_argument("--out", type=Path, default=BUNDLED / "chinese-finder")
    parser.add_argument("--checkpoint", type=Path, default=Path("runs/chinese-finder.checkpoint"))
    parser.add_argument("--recipe", type=Path, default=Path(__file__).with_suffix(".toml"))
    parser.add_argument("--device", default="cpu")
    arguments = parser.parse_args()
    data = arguments.data / "chinese"

    gold = for_training(uner(data, "train"), data)
    first = Corpus(
        "Universal NER; and Wikipedia and news, model-labelled by a BERT teacher",
        gold.sentences + teacher_labelled(data).sentences,
    )
    others = [
        (joined("MSRA", data / "msra/msra_train_bio.xz"), 0.35, "none stated"),
        (read_peoples_daily(data / "peoples-daily-1998/199801.txt.xz"), 0.2, "none stated"),
        (cluener(data), 0.6, "none stated"),
        (joined("Resume", data / "resume/train.char.bmes"), 0.2, "none stated"),
        (joined("Weibo", data / "weibo/weiboNER_2nd_conll.train"), 0.7, "labels CC BY-SA 3.0"),
    ]
    train_finder(
        [
            Source(first, terms="CC BY-SA 4.0; for the news, none stated"),
            *(Source(for_training(corpus, data), *rest) for corpus, *rest in others),
        ],
        uner(data, "dev"),
        arguments.out,
        FinderSettings.read(arguments.recipe),
        resume=True,
        device=arguments.device,
        checkpoint=arguments.checkpoint,
        card={"tables": ModelFolder.open(BASE).manifest["data"]},
    )


if __name__ == "__main__":
    main()
