"""The Chinese corpora in a data folder, and the sentences that no training may see."""

import re
from functools import cache
from pathlib import Path

from onoma.corpora.annotated import read_corpus
from onoma.corpora.sentences import Corpus, Sentence, Span
from onoma.files.text import read_lines
from onoma.finder.folding import Folding
from onoma.progress import say
from onoma.store import ModelFolder
from onoma.training.finder.settings import BASE

HELD_OUT = [
    *(
        f"uner-{uner}/zh_{uner}-ud-{split}.iob2"
        for uner in ("gsdsimp", "gsd")
        for split in ("dev", "test")
    ),
    "msra/msra_test_bio",
    *(f"resume/{split}.char.bmes" for split in ("dev", "test")),
    *(f"weibo/weiboNER_2nd_conll.{split}" for split in ("dev", "test")),
]
SHORTEST_LEAK = 8  # characters; a shorter sentence, such as a greeting, recurs by chance
CLUENER_HELD_OUT = 1000  # its last sentences, kept for measuring

SHARED_LABELS = {
    **dict.fromkeys(["NAME", "name", "PER.NAM", "nr"], "PER"),
    **dict.fromkeys(["address", "scene", "GPE.NAM", "LOC.NAM", "ns"], "LOC"),
    **dict.fromkeys(["company", "government", "organization", "ORG.NAM"], "ORG"),
}
# People's Daily also teaches where words end: each word is a span with a coarse class.
WORD_CLASSES = {"nr": "nr", "ns": "ns", "nt": "proper", "nz": "proper", "j": "short", "n": "noun"}


def read_peoples_daily(path: Path) -> Corpus:
    corpus = Corpus("People's Daily, January 1998")
    for line in read_lines(path):
        text, spans, awaits_given_name = "", [], False
        for token in line.split():
            word, tag = token.rsplit("/", 1)
            start, text = len(text), text + word
            if tag == "nr" and awaits_given_name and len(word) <= 2:
                spans[-1] = spans[-1]._replace(end=len(text))
                awaits_given_name = False
                continue
            awaits_given_name = tag == "nr" and len(word) == 1
            if tag in WORD_CLASSES or len(word) > 1:
                spans.append(Span(start, len(text), WORD_CLASSES.get(tag, "word")))
            if word in "。！？":
                corpus.sentences.append(Sentence(text, tuple(spans)))
                text, spans = "", []
        if text:
            corpus.sentences.append(Sentence(text, tuple(spans)))
    return corpus


def joined(name: str, *paths: Path) -> Corpus:
    return Corpus(name, [sentence for path in paths for sentence in read_corpus(path).sentences])


def uner(data: Path, split: str, scripts: tuple[str, ...] = ("gsdsimp", "gsd")) -> Corpus:
    ending = ".xz" if split == "train" else ""
    paths = (data / f"uner-{name}/zh_{name}-ud-{split}.iob2{ending}" for name in scripts)
    return joined("Universal NER", *paths)


def cluener(data: Path) -> Corpus:
    return joined("CLUENER2020", data / "cluener/train.json.xz")


@cache
def folding() -> Folding:
    return Folding.load(ModelFolder.open(BASE))


def sentence_keys(corpus: Corpus) -> list[set[str]]:
    """Each text's sentences, without what corpora write differently: script, width, punctuation."""
    keys = []
    for text in folding().fold_words([sentence.text for sentence in corpus.sentences]):
        parts = (re.sub(r"\W", "", part) for part in re.split("[。!?]", text))
        keys.append({part for part in parts if len(part) >= SHORTEST_LEAK} | {text})
    return keys


@cache
def held_out_keys(data: Path) -> set[str]:
    unseen = joined("held out", *(data / name for name in HELD_OUT))
    unseen.sentences += cluener(data).sentences[-CLUENER_HELD_OUT:]
    return set().union(*sentence_keys(unseen))


def with_shared_labels(sentence: Sentence) -> Sentence:
    spans = (
        span._replace(label=SHARED_LABELS.get(span.label, span.label)) for span in sentence.spans
    )
    return Sentence(sentence.text, tuple(spans))


def for_training(corpus: Corpus, data: Path) -> Corpus:
    keyed = zip(corpus.sentences, sentence_keys(corpus), strict=True)
    kept = [with_shared_labels(s) for s, keys in keyed if held_out_keys(data).isdisjoint(keys)]
    say(f"{corpus.source}: {len(kept)} sentences, {len(corpus.sentences) - len(kept)} held out")
    return Corpus(corpus.source, kept)
