"""Small trials of what helps the Chinese finder, on development data only.

python recipes/chinese_trials.py DATA

Resume and Weibo are kept out of every trial, so their people show what carries to a new domain.
"""

import argparse
import re
import tempfile
from pathlib import Path

from chinese_corpora import for_training, joined, uner, with_shared_labels
from chinese_swaps import swapped
from chinese_teacher import teacher_labelled

from onoma.corpora.sentences import Corpus
from onoma.metrics.spans import tally, tally_by_label
from onoma.training.finder.settings import FinderSettings
from onoma.training.finder.train import Source, train_finder

SAMPLE = 6000


def with_repeats(text: str, spans: list[tuple]) -> list[tuple]:
    """Give a name that was found once its label wherever else the record has it."""
    spans = list(spans)
    for start, end, label in [span for span in spans if span[1] - span[0] > 1]:
        for found in re.finditer(re.escape(text[start:end]), text):
            if all(found.end() <= a or b <= found.start() for a, b, _ in spans):
                spans.append((*found.span(), label))
    return spans


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder (docs/models.md)")
    parser.add_argument("--only", default="", help="a pattern for the trials' titles")
    arguments = parser.parse_args()
    data = arguments.data / "chinese"
    gold = for_training(uner(data, "train", ("gsdsimp",)), data).sentences
    taught = gold + teacher_labelled(data).sentences[:SAMPLE]
    development = uner(data, "dev")
    new_domain = joined(
        "", data / "resume/dev.char.bmes", data / "weibo/weiboNER_2nd_conll.dev"
    ).sentences
    trials = {
        "gold only": (gold, {}),
        "gold only, no lexicon": (gold, {"flag_size": 0}),
        "gold and swapped names": (gold + swapped(data, gold, SAMPLE // 2), {}),
        "gold and the teacher's labels": (taught, {}),
    }
    for title, (sentences, changes) in trials.items():
        if not re.search(arguments.only, title):
            continue
        settings = FinderSettings.read(epochs=6, decay=0.85, **changes)
        with tempfile.TemporaryDirectory() as scratch:
            tagger = train_finder(
                [Source(Corpus(title, sentences))], development, Path(scratch) / "model", settings
            )
        texts, wanted = zip(*((s.text, s.spans) for s in development.sentences), strict=True)
        found = tagger.spans(texts)
        people = tally_by_label(
            [with_shared_labels(s).spans for s in new_domain],
            tagger.spans([s.text for s in new_domain]),
        )["PER"]
        scores = tally(wanted, found), tally(wanted, map(with_repeats, texts, found)), people
        print(
            "{}: UNER {:.1f}, with repeats {:.1f}; people in new domains {:.1f}".format(
                title, *(100 * s.f1 for s in scores)
            ),
            flush=True,
        )


if __name__ == "__main__":
    main()
