import json

import pytest
from toys import assert_one_line_error, run_onoma, toy_pairs, write_pairs

import onoma
from onoma.corpora.pairs import Pair, read_pairs
from onoma.romanizer.model import KhmerRomanizer
from onoma.romanizer.speller import RuleSpeller
from onoma.training.romanizer.align import align
from onoma.training.romanizer.evaluate import choose_threshold, predict, split_folds, summarize
from onoma.training.romanizer.settings import RomanizerSettings
from onoma.training.romanizer.train import train_romanizer

PAIRS = toy_pairs(700, between=" ")
TRAINING, TEST = PAIRS[:640], PAIRS[640:]
SMALL_LSTM = (
    "hidden = 64\nembedding_size = 16\nepochs = 25\nbatch_size = 16\nlearning_rate = 0.02\n"
)


@pytest.mark.parametrize("method", ["crf", "svm", "seq2seq"])
def test_each_method_learns_letters_and_word_breaks_and_runs_without_the_extra(tmp_path, method):
    messy = [
        ("Latin", "Khmer"),
        *((latin, khmer) for khmer, latin in [*TRAINING, TRAINING[0]]),
        ("Alexander", "សា"),
    ]
    write_pairs(tmp_path / "train.tsv", messy)
    write_pairs(tmp_path / "test.tsv", TEST)
    (tmp_path / "recipe.toml").write_text(SMALL_LSTM)
    done = run_onoma(
        "train",
        "romanizer",
        "--train",
        "train.tsv",
        "--out",
        "m",
        "--method",
        method,
        "--recipe",
        "recipe.toml",
        cwd=tmp_path,
    )
    assert done.returncode == 0, done.stderr
    for said in "header: line 1\n", "earlier pair: line 642\n", "says why): line 643\n":
        assert said in done.stderr
    plain = {"without": ["torch", "scipy", "sklearn"], "cwd": tmp_path}
    scores = json.loads(
        run_onoma(
            "evaluate", "romanizer", "test.tsv", "--model", "m", "--format", "json", **plain
        ).stdout
    )
    assert min(scores["exact"], scores["latin"], scores["top5"]) > 0.85
    assert (scores["graph"] is None) == (method == "seq2seq")
    romanizer = onoma.load(tmp_path / "m")
    assert (
        romanizer.romanize("មានកុង").latin
        == romanizer.romanize("មានកុង", kind="place").latin
        == "Mean Kong"
    )
    assert romanizer.romanize("ភ្នំពេញ", kind="place").origin == "model"
    assert romanizer.romanize("ភ្នំពេញ").needs_review  # it has letters that training lacked


def test_kinds_in_the_file_are_learnt_apart(tmp_path):
    rows = [(k, f"{latin}\tperson") for k, latin in TRAINING[:90]]
    rows += [(k, f"{latin.replace('ea', 'ia')}\tplace") for k, latin in TRAINING[:90]]
    train_romanizer(
        read_pairs(write_pairs(tmp_path / "pairs", rows)), tmp_path / "m", RomanizerSettings()
    )
    romanizer = onoma.load(tmp_path / "m")
    assert [romanizer.romanize("មានកុង", kind=k).latin for k in ("person", "place")] == [
        "Mean Kong",
        "Mian Kong",
    ]


def test_one_pair_is_enough_and_none_is_refused(tmp_path):
    for method in "crf", "svm":
        train_romanizer(
            read_pairs(write_pairs(tmp_path / "pairs", [("សុខ", "Sok")])),
            tmp_path / "m",
            RomanizerSettings(method=method),
        )
        assert onoma.load(tmp_path / "m").romanize("សុខ ដា").latin == "Sok Da"
    with pytest.raises(onoma.InputError, match="no pair could be aligned"):
        train_romanizer(
            read_pairs(write_pairs(tmp_path / "pairs", [("សុខ", "Alexander")])),
            tmp_path / "m",
            RomanizerSettings(),
        )


@pytest.mark.parametrize(
    "options",
    [
        ["crf", "--folds", "2"],
        ["svm", "--folds", "loo"],
        ["rules", "--layers", "3", "--kind", "place"],
    ],
)
def test_cross_validation_from_the_command(tmp_path, options):
    write_pairs(tmp_path / "pairs", TRAINING[:300])
    done = run_onoma(
        "evaluate", "romanizer", "pairs", "--format", "json", "--method", *options, cwd=tmp_path
    )
    scores = json.loads(done.stdout)
    assert scores["pairs"] == 300
    assert scores["graph"] > 0.95


def test_leave_one_out_is_for_the_svm(tmp_path):
    done = run_onoma(
        "evaluate",
        "romanizer",
        write_pairs(tmp_path / "pairs", TEST),
        "--method",
        "crf",
        "--folds",
        "loo",
    )
    assert done.returncode == 1
    assert "with --method svm" in done.stderr
    assert_one_line_error(
        run_onoma(
            "train",
            "romanizer",
            "--train",
            tmp_path / "pairs",
            "--out",
            tmp_path / "m",
            "--method",
            "hmm",
        ),
        "crf, svm, seq2seq",
    )


def test_folds_keep_a_names_spellings_together():
    entries = align([Pair(khmer, latin + ending) for khmer, latin in TEST for ending in ("", "e")])
    splits = split_folds(entries, 4)
    assert sum(len(test) for _, test in splits) == len(entries)
    assert all(
        {e.graphemes for e in training}.isdisjoint(e.graphemes for e in test)
        for training, test in splits
    )


def test_an_unaligned_pair_counts_in_all_but_graph():
    entries = align([Pair("សុខ", "Sok"), Pair("សុខ", "Alexander")])
    scores = summarize(predict(KhmerRomanizer(RuleSpeller(3), 0), entries, "person"))
    assert (scores["graph"], scores["exact"], scores["top5"]) == (1, 0.5, 0.5)


def test_the_review_threshold_is_where_accuracy_falls():
    from types import SimpleNamespace

    def outcomes(right_from):
        return [
            SimpleNamespace(is_right=n >= right_from, result=SimpleNamespace(score=n / 100))
            for n in range(100)
        ]

    assert choose_threshold(outcomes(50)) == 0.45
    assert choose_threshold(outcomes(100)) > 1
