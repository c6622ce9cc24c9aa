"""News under Universal NER's convention, with the people that its own annotators marked.

Corpora disagree on places and organisations, but hardly on people. The teacher has only seen
Wikipedia's people, and often takes a title into a name (李主席).
"""

import random
from collections.abc import Sequence
from pathlib import Path

from chinese_corpora import cluener, for_training, joined

import onoma
from onoma.corpora.sentences import Corpus, Sentence, Span
from onoma.training.finder.evaluate import predict_spans

WITHOUT_PEOPLE = 0.15  # the share of other sentences that is kept


def with_gold_people(gold: Sentence, guessed: Sequence[Span], is_complete: bool) -> Sentence:
    """A guessed person stays only where the corpus may have missed one."""
    people = [span for span in gold.spans if span.label == "PER"]

    def stays(guess: Span) -> bool:
        if guess.label != "PER":
            return not any(guess.overlaps(person) for person in people)
        return not is_complete and not any(guess.overlaps(span) for span in gold.spans)

    return Sentence(gold.text, tuple(sorted([*people, *filter(stays, guessed)])))


def with_news_people(data: Path, taught: Sequence[Sentence], student: Path) -> list[Sentence]:
    """The teacher's sentences, corrected, and more news whose other names the student marks."""
    chooser, model = random.Random(0), onoma.load(student)
    labelled = {sentence.text: sentence for sentence in taught}
    msra = joined("MSRA", data / "msra/msra_train_bio.xz")
    for corpus, is_complete in (msra, True), (cluener(data), False):
        chosen = [
            sentence
            for sentence in for_training(corpus, data).sentences
            if sentence.text in labelled
            or any(span.label == "PER" for span in sentence.spans)
            or chooser.random() < WITHOUT_PEOPLE
        ]
        for gold, found in zip(chosen, predict_spans(model, Corpus("", chosen)), strict=True):
            guessed = labelled[gold.text].spans if gold.text in labelled else found
            labelled[gold.text] = with_gold_people(gold, [Span(*s) for s in guessed], is_complete)
    return list(labelled.values())
