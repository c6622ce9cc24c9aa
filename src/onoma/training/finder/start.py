"""The network that training starts from: a new one, or a saved one to fine-tune."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from onoma.files.text import read_lines
from onoma.finder.arrays import CODE_POINT_BITS, Floats, to_text
from onoma.finder.features import Featurizer, bigram_keys
from onoma.finder.folding import Folded, Folding
from onoma.finder.lexicon import USERS_WORD, Lexicon
from onoma.finder.tags import shared_tags
from onoma.finder.windows import sentence_starts
from onoma.store import ModelFolder
from onoma.training.finder.bert import Bert, load_bert
from onoma.training.finder.embeddings import Embeddings, Table
from onoma.training.finder.export import BERT_CONFIG, read_weights
from onoma.training.finder.network import Network
from onoma.training.finder.settings import BASE, FinderSettings, open_parent
from onoma.training.finder.vectors import Vectors, read_word2vec

_WORD_LENGTHS = range(2, 65)


@dataclass(frozen=True)
class _Knowledge:
    """What is known before the training text is read."""

    folding: Folding
    lexicon: Lexicon
    characters: Vectors
    bigrams: Vectors
    words: tuple[Vectors, Vectors]  # each direction has its own


def start_network(
    texts: Sequence[str], label_sets: Sequence[Sequence[str]], settings: FinderSettings
) -> tuple[Featurizer, Network]:
    """Vocabularies grow from `texts` alone: development and test text never enter them."""
    parent = open_parent(settings.init) if settings.init else None
    weights = read_weights(parent) if parent else {}
    known = _inherit(parent, weights) if parent else _pretrained(settings)
    lexicon = _with_users_words(known, settings)
    folded = known.folding.fold(texts)

    seen = set(map(chr, np.unique(folded.codes)))
    characters: Sequence[str] = known.characters.vocabulary(seen)
    source: Table | Bert
    if settings.encoder != "bert":
        source = known.characters.table(characters, seen)
    elif parent:
        characters = parent.lines("characters.txt")
        pieces = torch.tensor(weights["embeddings.characters.pieces"])
        source = Bert.from_config(parent.read(BERT_CONFIG), pieces, settings.frozen_layers)
    else:
        characters, source = load_bert(settings.bert, seen, known.folding, settings.frozen_layers)

    counts = _count_bigrams(folded) if known.bigrams.size else {}
    bigrams = known.bigrams.vocabulary(_common(counts, settings))
    embeddings = Embeddings(source, known.bigrams.table(bigrams, counts), settings.flag_size)

    words, word_tables = None, None
    if settings.encoder == "lattice":
        counts = _count_words(folded, lexicon)
        words = known.words[0].vocabulary(_common(counts, settings))
        word_tables = [vectors.table(words, counts) for vectors in known.words]

    network = Network(embeddings, word_tables, label_sets, settings)
    if parent:
        _copy_weights(weights, parent.manifest["labels"], network, label_sets[0])
    return Featurizer(known.folding, lexicon, characters, bigrams, words), network


def _pretrained(settings: FinderSettings) -> _Knowledge:
    base = ModelFolder.open(BASE)
    folding = Folding.load(base)

    def read(path: str, lengths: range, default: Vectors) -> Vectors:
        return read_word2vec(Path(path), folding, lengths) if path else default

    table = base.arrays("vectors.npz")["characters"]
    bundled = Vectors(table.shape[1], dict(zip(base.lines("characters.txt"), table, strict=True)))
    characters = Vectors(settings.character_size) if settings.character_size else bundled
    words = read(settings.word_vectors, _WORD_LENGTHS, Vectors(settings.word_size))
    uses_lexicon = settings.flag_size or settings.encoder == "lattice"
    return _Knowledge(
        folding,
        Lexicon.load(base) if settings.bundled_lexicon and uses_lexicon else Lexicon.build({}),
        read(settings.character_vectors, range(1, 2), characters),
        read(settings.bigram_vectors, range(2, 3), Vectors(settings.bigram_size)),
        (words, words),
    )


def _inherit(parent: ModelFolder, weights: dict[str, Floats]) -> _Knowledge:
    saved = Featurizer.load(parent)

    def vectors(name: str, entries: Sequence[str] | None) -> Vectors:
        return Vectors.of_table(entries or [], weights[name]) if name in weights else Vectors(0)

    return _Knowledge(
        saved.folding,
        saved.lexicon,
        vectors("embeddings.characters", saved.characters),
        vectors("embeddings.bigrams", saved.bigrams),
        (vectors("rightward.lstm.words", saved.words), vectors("leftward.lstm.words", saved.words)),
    )


def _with_users_words(known: _Knowledge, settings: FinderSettings) -> Lexicon:
    added = list(known.words[0].rows) if settings.word_vectors else []
    if settings.lexicon:
        # Anything after the word, such as jieba's count and tag, is not needed.
        lines = read_lines(Path(settings.lexicon))
        added += known.folding.fold_words([line.split()[0] for line in lines if line.strip()])
    if not added:
        return known.lexicon
    words = known.lexicon.words()
    return Lexicon.build(words | {word: words.get(word, 0) | USERS_WORD for word in added if word})


def _common(counts: dict[str, int], settings: FinderSettings) -> list[str]:
    return [entry for entry, count in counts.items() if count >= settings.min_count]


def _count_bigrams(folded: Folded) -> dict[str, int]:
    keys, counts = np.unique(bigram_keys(folded.codes, sentence_starts(folded)), return_counts=True)
    bigrams = ("".join(map(chr, divmod(key, 1 << CODE_POINT_BITS))) for key in keys.tolist())
    return dict(zip(bigrams, counts.tolist(), strict=True))


def _count_words(folded: Folded, lexicon: Lexicon) -> dict[str, int]:
    text = to_text(folded.codes)
    return Counter(
        text[start : start + length]
        for length, starts, _ in lexicon.match(folded.codes, sentence_starts(folded))
        if length > 1
        for start in starts.tolist()
    )


@torch.no_grad()
def _copy_weights(
    weights: dict[str, Floats], old_labels: Sequence[str], network: Network, labels: Sequence[str]
) -> None:
    """The output layer keeps what it knew of the labels that remain."""
    old, new = (torch.tensor(tags) for tags in shared_tags(old_labels, labels))
    for name, weight in network.state_dict().items():
        if name not in weights:
            continue
        saved = torch.tensor(weights[name], dtype=weight.dtype)
        if name == "heads.0.crf.transitions":
            weight[new[:, None], new] = saved[old[:, None], old]
        elif name.startswith("heads."):
            weight[new] = saved[old]
        else:
            weight.copy_(saved)
