"""Train the bundled Chinese finder, in two stages.

    python recipes/chinese_finder.py DATA

First a student learns from Universal NER and the teacher. The other corpora draw entities
differently, so each has an output layer of its own that is then dropped. The student is then
tuned with the news corpora's people and with swapped names. Run it again to resume.
"""

import argparse
import dataclasses
from pathlib import Path

from chinese_corpora import cluener, for_training, joined, read_peoples_daily, uner
from chinese_people import with_news_people
from chinese_swaps import SOURCES, swapped
from chinese_teacher import teacher_labelled

from onoma.corpora.sentences import Corpus
from onoma.store import BUNDLED, MANIFEST, ModelFolder
from onoma.training.finder.settings import BASE, FinderSettings
from onoma.training.finder.train import Source, train_finder

TUNING = {"epochs": 3, "learning_rate": 0.0015, "decay": 0.6, "input_dropout": 0.3}
SWAPPED_SENTENCES = 12_000


def other_conventions(data: Path) -> list[Source]:
    corpora = [
        (joined("MSRA", data / "msra/msra_train_bio.xz"), 0.35, "none stated"),
        (read_peoples_daily(data / "peoples-daily-1998/199801.txt.xz"), 0.2, "none stated"),
        (cluener(data), 0.6, "none stated"),
        (joined("Resume", data / "resume/train.char.bmes"), 0.2, "none stated"),
        (joined("Weibo", data / "weibo/weiboNER_2nd_conll.train"), 0.7, "labels CC BY-SA 3.0"),
    ]
    return [Source(for_training(corpus, data), *rest) for corpus, *rest in corpora]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder (docs/models.md)")
    parser.add_argument("--out", type=Path, default=BUNDLED / "chinese-finder")
    parser.add_argument("--student", type=Path, default=Path("runs/chinese-student"))
    parser.add_argument("--checkpoint", type=Path, default=Path("runs/chinese-finder.checkpoint"))
    parser.add_argument("--recipe", type=Path, default=Path(__file__).with_suffix(".toml"))
    parser.add_argument("--device", default="cpu")
    arguments = parser.parse_args()
    data, student = arguments.data / "chinese", arguments.student
    settings, development = FinderSettings.read(arguments.recipe), uner(data, "dev")
    gold = for_training(uner(data, "train"), data).sentences
    taught = teacher_labelled(data).sentences

    if not (student / MANIFEST).exists():
        title = "Universal NER; and Wikipedia and news, model-labelled by a BERT teacher"
        first = Source(
            Corpus(title, gold + taught), terms="CC BY-SA 4.0; for the news, none stated"
        )
        sources = [first, *other_conventions(data)]
        train_finder(sources, development, student, settings, resume=True, device=arguments.device)

    sentences = gold + with_news_people(data, taught, student)
    train_finder(
        [Source(Corpus("tuning", sentences + swapped(data, sentences, SWAPPED_SENTENCES)))],
        development,
        arguments.out,
        dataclasses.replace(settings, init=str(student), **TUNING),
        resume=True,
        device=arguments.device,
        checkpoint=arguments.checkpoint,
        card={
            "data": ModelFolder.open(student).manifest["data"] + SOURCES,
            "tables": ModelFolder.open(BASE).manifest["data"],
        },
    )


if __name__ == "__main__":
    main()
