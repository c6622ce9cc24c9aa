"""The Khmer learners and decoders against enumeration and independent libraries."""

import itertools
import math
import random

import numpy as np
import pycrfsuite
import pytest
import torch
from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import LinearSVC

from onoma.romanizer.features import Tracks
from onoma.romanizer.letter_model import score_lines, train_letter_model
from onoma.romanizer.nbest import best_paths
from onoma.romanizer.seq2seq import Seq2SeqSpeller
from onoma.training.romanizer.crf import train_crf
from onoma.training.romanizer.examples import Examples
from onoma.training.romanizer.seq2seq import TrainableEncoderDecoder
from onoma.training.romanizer.settings import RomanizerSettings
from onoma.training.romanizer.svm import train_svm, train_svm_left_out
from onoma.training.romanizer.templates import KYTEA, PAPER


def noisy_task(size, seed=0):
    """Every letter is seen with every label, so that limiting its labels changes nothing."""
    chooser = random.Random(seed)
    names = list(
        dict.fromkeys("".join(chooser.choices("កខគ", k=chooser.randint(1, 7))) for _ in range(size))
    )
    labels = [
        [
            chooser.choice(["", "A", "B"])
            if chooser.random() < 0.15
            else {"ក": "", "ខ": "A"}.get(before, "B")
            for before in (" " + name)[:-1]
        ]
        for name in names
    ]
    return names, labels


def tracks(names):
    return Tracks(names, [0] * len(names))


@pytest.mark.parametrize("seed", range(3))
def test_the_n_best_paths_equal_enumeration(seed):
    generator = np.random.default_rng(seed)
    lengths = np.array([3, 1, 5, 2])
    labels = np.array([generator.permutation(6)[:3] for _ in range(lengths.sum())])
    scores, transitions = generator.normal(size=labels.shape), generator.normal(size=(6, 6))
    scores[::2, 2] = -np.inf
    paths, probabilities = best_paths(scores, labels, transitions, lengths, 7)
    for row, (end, length) in enumerate(zip(lengths.cumsum(), lengths, strict=True)):
        places = range(end - length, end)
        weights = {}
        for slots in itertools.product(range(3), repeat=length):
            path = tuple(labels[places, slots])
            weights[path] = np.exp(
                scores[places, slots].sum() + sum(transitions[m] for m in itertools.pairwise(path))
            )
        expected = sorted(
            (path for path in weights if weights[path]), key=weights.get, reverse=True
        )[:7]
        assert [tuple(path) for path in paths[places].T][: len(expected)] == expected
        shares = [weights[path] / sum(weights.values()) for path in expected]
        assert probabilities[row] == pytest.approx(shares + [0] * (7 - len(shares)))


def paper_features(name):
    padded = ["_B-2", "_B-1", *name, "_B+1", "_B+2"]
    windows = [(-2,), (-1,), (0,), (1,), (2,), (-1, 0), (0, 1), (-2, -1, 0), (-1, 0, 1), (0, 1, 2)]
    return [
        [f"{w}:{'/'.join(padded[at + 2 + o] for o in w)}" for w in windows]
        for at in range(len(name))
    ]


def test_the_crf_equals_crfsuite_with_the_papers_features(tmp_path):
    names, labels = noisy_task(300)
    settings = {
        "c1": 0,
        "c2": 0.5,
        "feature.possible_states": True,
        "feature.possible_transitions": True,
    }
    trainer = pycrfsuite.Trainer(params=settings, verbose=False)
    for name, row in zip(names, labels, strict=True):
        trainer.append(paper_features(name), [label or "." for label in row])
    trainer.train(str(tmp_path / "model"))
    peer = pycrfsuite.Tagger()
    peer.open(str(tmp_path / "model"))
    model = train_crf(Examples.of(tracks(names), labels), PAPER, iterations=300)
    for name in noisy_task(30, seed=1)[0]:
        paths, probabilities = model.decode(tracks([name]), 3)
        peer.set(paper_features(name))
        expected = [peer.probability([model.labels[at] or "." for at in path]) for path in paths.T]
        assert probabilities[0] == pytest.approx(expected, abs=0.01)


def kytea_features(name, at):
    window = [name[at + o] if 0 <= at + o < len(name) else None for o in (-3, -2, -1, 1, 2, 3)]
    grams = [(start, window[start : start + n]) for n in (1, 2, 3) for start in range(7 - n)]
    inside = [(start, "".join(gram)) for start, gram in grams if None not in gram]
    return {f"{start}{text}": 1 for start, gram in inside for text in (gram, "O" * len(gram))}


def test_the_svm_is_one_liblinear_classifier_for_each_grapheme():
    names, labels = noisy_task(300)
    model = train_svm(Examples.of(tracks(names), labels), KYTEA)
    tokens = [
        (n, at, row[at])
        for n, row in zip(names, labels, strict=True)
        for at in range(len(n))
        if n[at] == "ខ"
    ]
    vectorizer = DictVectorizer(sparse=False)
    x = vectorizer.fit_transform([kytea_features(name, at) for name, at, _ in tokens])
    peer = LinearSVC(C=1, tol=1e-4, max_iter=10**5).fit(x, [label for *_, label in tokens])
    for name in "កខគ", "ខ", "គគកខខកគ":
        expected = peer.decision_function(
            vectorizer.transform(kytea_features(name, name.index("ខ")))
        )[0]
        assert model.scores(tracks([name]))[name.index("ខ")] / 3 == pytest.approx(expected, abs=0.1)


def test_leave_one_out_agrees_with_training_without_each_name():
    names, labels = noisy_task(110)
    names, labels = [*names, "ឃ"], [*labels, ["Z"]]
    quick = train_svm_left_out(Examples.of(tracks(names), labels), KYTEA)
    whole = train_svm(Examples.of(tracks(names), labels), KYTEA)
    agreements, leaks = [], []
    for at, name in enumerate(names[:-1]):
        rest = Examples.of(tracks(names[:at] + names[at + 1 :]), labels[:at] + labels[at + 1 :])
        slow = train_svm(rest, KYTEA).best(tracks([name]))
        agreements += list(quick.best(tracks([name])) == slow)
        leaks += list(whole.best(tracks([name])) == slow)
    assert np.mean(agreements) > 0.95 > np.mean(leaks) + 0.05


@pytest.mark.parametrize("seed", range(3))
@torch.no_grad()
def test_agreement_decoding_equals_enumeration(seed):
    torch.manual_seed(seed)
    settings = RomanizerSettings(embedding_size=4, hidden=6)
    right, left = (TrainableEncoderDecoder(2, 2, settings) for _ in range(2))
    for model in right, left:
        model.output.weight *= 8
    speller = Seq2SeqSpeller("កខ", "AB", right.exported(), left.exported(), False)
    targets = [t for size in range(1, 7) for t in itertools.product((1, 2), repeat=size)]
    forward = -right([((2, 1), target) for target in targets])[0]
    totals = forward - left([((1, 2), target[::-1]) for target in targets])[0]
    expected = [
        ("".join(" AB"[s] for s in targets[at]), math.exp(totals[at] / 2))
        for at in totals.argsort(descending=True)
    ]

    choices = speller.spell(["កខ"], "person", count=200)[0].choices
    assert [latin for latin, _ in choices[:20]] == [latin for latin, _ in expected[:20]]
    assert dict(choices) == pytest.approx(dict(expected), rel=1e-3)
    narrow = speller.rightward.search(speller.rightward.encode((2, 1)), 6, 12)
    assert len(set(narrow)) == 12
    assert targets[forward.argmax()] in narrow


def test_the_letter_model_is_a_distribution_that_prefers_what_it_saw():
    table = train_letter_model(["SOKHA", "SOPHEA", "VANNA"], weight=1, bonus=0).astype(float)
    assert np.exp(table).reshape(-1, 27).sum(axis=1) == pytest.approx(1, abs=0.01)
    seen, spaced, odd = score_lines(table, np.frombuffer(b"VANNA\nVAN NA\nVNNNA\n", np.uint8))
    assert seen == spaced > odd
