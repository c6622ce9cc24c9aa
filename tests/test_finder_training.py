import json

import numpy as np
import pytest
import torch
from toys import as_bio, assert_one_line_error, run_onoma, toy_corpus

import onoma
from onoma.corpora.sentences import Sentence, Span
from onoma.finder.tags import BEGIN, END, INSIDE, SINGLE, is_at
from onoma.finder.windows import WINDOW
from onoma.metrics.spans import tally
from onoma.store import ModelFolder
from onoma.training.finder.evaluate import predict_spans
from onoma.training.finder.examples import Examples
from onoma.training.finder.export import read_weights
from onoma.training.finder.loop import Lesson, Trainer
from onoma.training.finder.settings import FinderSettings
from onoma.training.finder.start import start_network
from onoma.training.finder.train import Source, train_finder

TRAINING, DEVELOPMENT, TEST = toy_corpus(200), toy_corpus(40, seed=1), toy_corpus(60, seed=2)
BOUNDARIES = ["hsb", "none", "tanh", "cell-sigmoid", "cell-tanh"]
MODELS = [(e, b) for e in ("bilstm", "lattice", "bert") for b in BOUNDARIES]
HAS_BFLOAT16 = torch.cpu.get_capabilities().get("avx512_bf16", False)


def f1(folder, corpus=TEST):
    return tally([s.spans for s in corpus.sentences], predict_spans(onoma.load(folder), corpus)).f1


@pytest.mark.parametrize(("encoder", "boundary"), MODELS)
def test_every_model_learns_and_exports(tmp_path, toy_settings, tiny_bert, encoder, boundary):
    settings = toy_settings(
        encoder=encoder, boundary=boundary, bert=tiny_bert, decay=0.95, epochs=5
    )
    in_pytorch = train_finder([Source(TRAINING)], DEVELOPMENT, tmp_path / "model", settings)
    assert f1(tmp_path / "model") > 0.95
    # The last two are longer than BERT's positions, and without any lexicon word.
    texts = [*(s.text for s in TEST.sentences), "的" * 600 + "我们见到了王小明。", "x"]
    exported = onoma.load(tmp_path / "model").find_many(texts, latin=False)
    for names, spans in zip(exported, in_pytorch.tag(texts), strict=True):
        assert [(n.start, n.end, n.label) for n in names] == [span[:3] for span in spans]
        assert [n.score for n in names] == pytest.approx([span.score for span in spans], abs=1e-3)

    featurizer, reloaded = start_network(
        texts[:9], [TRAINING.labels], FinderSettings.read(init=str(tmp_path / "model"))
    )
    batch = Examples(TEST.sentences, TRAINING.labels, featurizer).batch(np.arange(1))
    original = Examples(TEST.sentences, TRAINING.labels, in_pytorch.featurizer).batch(np.arange(1))
    np.testing.assert_allclose(reloaded.emit(batch), in_pytorch.emit(original), atol=1e-5)


@pytest.mark.skipif(not HAS_BFLOAT16, reason="this processor has no bfloat16")
@pytest.mark.parametrize("encoder", ["bilstm", "lattice", "bert"])
def test_mixed_precision_learns(tmp_path, toy_settings, tiny_bert, encoder):
    settings = toy_settings(
        encoder=encoder, bert=tiny_bert, decay=0.95, epochs=5, mixed_precision=True
    )
    train_finder([Source(TRAINING)], DEVELOPMENT, tmp_path / "model", settings)
    assert f1(tmp_path / "model") > 0.95


@pytest.mark.skipif(not HAS_BFLOAT16, reason="this processor has no bfloat16 to turn off")
def test_mixed_precision_is_refused_without_bfloat16(tmp_path, monkeypatch):
    monkeypatch.setenv("ONEDNN_MAX_CPU_ISA", "AVX2")
    (tmp_path / "train.bio").write_text(as_bio(TRAINING), "utf-8")
    (tmp_path / "mixed.toml").write_text("mixed_precision = true", "utf-8")
    options = "--train", "train.bio", "--recipe", "mixed.toml", "--out", "m"
    done = run_onoma("train", "finder", *options, cwd=tmp_path)
    assert done.returncode == 1
    assert "turn mixed_precision off" in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr


def test_a_resumed_run_equals_an_unbroken_one(tmp_path, toy_settings, toy_finder):
    for epochs in 2, 6:
        train_finder(
            [Source(TRAINING)],
            DEVELOPMENT,
            tmp_path / "model",
            toy_settings(epochs=epochs),
            resume=True,
        )
    resumed, unbroken = (
        read_weights(ModelFolder.open(path)) for path in (tmp_path / "model", toy_finder)
    )
    np.testing.assert_equal(resumed, unbroken)
    with pytest.raises(onoma.InputError, match="other data or settings"):
        train_finder([Source(TEST)], DEVELOPMENT, tmp_path / "model", toy_settings(), resume=True)


def test_the_best_epoch_is_kept_and_patience_stops_the_run(tmp_path, toy_settings):
    settings = toy_settings(epochs=30, patience=2, averaging=0.0)
    featurizer, network = start_network([s.text for s in TEST.sentences], [TEST.labels], settings)
    lesson = Lesson(Examples(TEST.sentences, TEST.labels, featurizer))
    scores, seen = iter([0, 0, 0, 0.5, 0.9, 0.7, 0.8, 1]), []

    def development_f1(candidate):
        seen.append(candidate.head().output.bias.tolist())
        return next(scores)

    Trainer(network, [lesson], tmp_path / "checkpoint", "").run(development_f1)
    assert len(seen) == 7
    assert network.head().output.bias.tolist() == seen[4] != seen[6]


def test_fine_tuning_takes_new_labels_and_keeps_the_old(tmp_path, toy_finder):
    labels = ("PERSON", "TOWN")
    settings = FinderSettings.read(init=str(toy_finder), epochs=8, batch_size=4, learning_rate=0.02)
    train_finder(
        [Source(toy_corpus(30, 3, labels))], toy_corpus(20, 4, labels), tmp_path / "m", settings
    )
    assert onoma.load(tmp_path / "m").labels == labels
    assert f1(tmp_path / "m", toy_corpus(60, 2, labels)) > 0.95
    with pytest.raises(onoma.InputError, match="--init keeps"):
        FinderSettings.read(init=str(toy_finder), encoder="lattice")


def test_a_further_corpus_teaches_without_adding_labels(tmp_path, toy_settings):
    sources = [Source(TRAINING, 0.5), Source(toy_corpus(100, 5, ("PERSON", "OTHER")), 2)]
    train_finder(sources, DEVELOPMENT, tmp_path / "m", toy_settings())
    assert onoma.load(tmp_path / "m").labels == ("CITY", "PERSON")
    assert f1(tmp_path / "m") > 0.95


def test_training_windows_keep_every_name_whole(toy_settings):
    text = "王小明说" * 300
    sentence = Sentence(text, tuple(Span(at, at + 3, "P") for at in range(0, len(text), 4)))
    long = Sentence("啊" + text, tuple(Span(s.start + 1, s.end + 1, "P") for s in sentence.spans))
    featurizer, _ = start_network([text], [["P"]], toy_settings())
    examples = Examples([sentence, long], ["P"], featurizer)
    covered = {
        at
        for start, end in zip(examples.starts, examples.ends, strict=True)
        for at in range(start, end)
    }
    assert covered == set(range(2 * len(text) + 1))
    assert (examples.ends - examples.starts).max() <= WINDOW + 3
    assert not is_at(examples.tags[examples.starts], INSIDE, END).any()
    assert not is_at(examples.tags[examples.ends - 1], BEGIN, INSIDE).any()
    assert is_at(examples.tags, BEGIN, SINGLE).sum() == 600


def test_users_vectors_and_lexicon_are_used_and_saved(tmp_path):
    (tmp_path / "characters.vec").write_text("2 2\n王 3 4\n龘 0 -2\n", "utf-8")
    (tmp_path / "bigrams.vec").write_text("小明 1 0 0\n從未 0 2 0\n", "utf-8")
    (tmp_path / "words.vec").write_text("王小明 1 0 0 0\n绝无仅有 0 0 5 0\n", "utf-8")
    (tmp_path / "lexicon.txt").write_text("深圳市 12 ns\n\n抵達\n", "utf-8")
    (tmp_path / "recipe.toml").write_text(
        'encoder = "lattice"\nhidden = 8\nepochs = 1\nbundled_lexicon = false\n'
        'lexicon = "lexicon.txt"\n'
        + "".join(f'{kind}_vectors = "{kind}s.vec"\n' for kind in ("character", "bigram", "word"))
    )
    settings = FinderSettings.read(tmp_path / "recipe.toml")
    featurizer = train_finder([Source(TRAINING)], DEVELOPMENT, tmp_path / "m", settings).featurizer
    weights = read_weights(ModelFolder.open(tmp_path / "m"))
    assert set(featurizer.lexicon.words()) == {"王小明", "绝无仅有", "深圳市", "抵达"}
    # Entries that training never met keep the file's vectors.
    assert list(weights["embeddings.characters"][featurizer.characters.index("龘") + 1]) == [0, -1]
    assert list(weights["embeddings.bigrams"][featurizer.bigrams.index("从未") + 1]) == [0, 1, 0]
    assert list(weights["leftward.lstm.words"][featurizer.words.index("绝无仅有") + 1]) == [
        0,
        0,
        1,
        0,
    ]
    assert str(tmp_path) not in (tmp_path / "m/manifest.json").read_text("utf-8")

    (tmp_path / "words.vec").write_text("王小明 1 0\n北京 1\n", "utf-8")
    with pytest.raises(onoma.InputError, match=r"words\.vec, line 2"):
        start_network(["王"], [["P"]], settings)


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        ("hiden = 3", "not a setting"),
        ('hidden = "3"', "type int"),
        ("hidden = 0", "above 0"),
        ('encoder = "gru"', "use one of"),
        ("hidden =", "not TOML"),
    ],
)
def test_a_bad_recipe_is_named(tmp_path, recipe, message):
    (tmp_path / "recipe.toml").write_text(recipe)
    with pytest.raises(onoma.InputError, match=message):
        FinderSettings.read(tmp_path / "recipe.toml")


def test_train_then_evaluate_and_find_without_pytorch(tmp_path):
    (tmp_path / "train.bio").write_text(as_bio(toy_corpus(400)), "utf-8")
    (tmp_path / "test.bio").write_text(as_bio(TEST), "utf-8")
    done = run_onoma(
        "train", "finder", "--train", "train.bio", "--out", "m", "--epochs", 6, cwd=tmp_path
    )
    assert done.returncode == 0, done.stderr
    for said in "400 sentences; PERSON", "no --dev", "epoch 6/6", "time left":
        assert said in done.stderr
    plain = {"without": ["torch", "onnx", "scipy"], "cwd": tmp_path}
    scores = json.loads(
        run_onoma(
            "evaluate", "finder", "test.bio", "--model", "m", "--format", "json", **plain
        ).stdout
    )
    assert scores["f1"] > 0.95
    assert set(scores["by_label"]) == {"CITY", "PERSON"}
    found = run_onoma(
        "find", "--text", "我们见到了李海涛。", "--model", "m", "--format", "table", **plain
    )
    assert found.stdout == "李海涛  PERSON  Li Haitao\n"
    refused = run_onoma("train", "finder", "--train", "train.bio", "--out", "n", **plain)
    assert_one_line_error(refused, "train extra", "pip install")


def test_training_refuses_to_replace_other_files(tmp_path, toy_settings):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(onoma.InputError, match="not a model's"):
        train_finder([Source(TRAINING)], DEVELOPMENT, tmp_path, toy_settings())
    with pytest.raises(onoma.InputError, match="no device"):
        train_finder(
            [Source(TRAINING)], DEVELOPMENT, tmp_path / "m", toy_settings(), device="abacus"
        )
