"""The runs behind the HSB paper's Tables 3 to 7: what they are, and how one is made and saved."""

import dataclasses
import json
import subprocess
import tempfile
import time
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import onoma
from onoma.corpora.annotated import read_corpus
from onoma.corpora.audit import cut_development
from onoma.corpora.sentences import Corpus
from onoma.metrics.spans import Tally, tally, tally_by_label, weibo_groups
from onoma.training.finder.evaluate import predict_spans
from onoma.training.finder.settings import FinderSettings

RECIPES = Path(__file__).parent
# Training, development and test files. MSRA has no development split, so one is cut.
SPLITS = {
    "msra": ["msra_train_bio.xz", None, "msra_test_bio"],
    "ontonotes": ["train.char.bmes", "dev.char.bmes", "test.char.bmes"],
    "resume": ["train.char.bmes", "dev.char.bmes", "test.char.bmes"],
    "weibo": [f"weiboNER_2nd_conll.{split}" for split in ("train", "dev", "test")],
}
ABLATIONS = ["tanh", "cell-sigmoid", "cell-tanh"]


class Run(NamedTuple):
    corpus: str
    encoder: str
    boundary: str
    recipe: str  # "paper" or "tuned", a file in recipes/hsb
    seed: int

    @property
    def name(self) -> str:
        return "_".join(map(str, self))

    def settings(self, **changes) -> FinderSettings:
        chosen = {"encoder": self.encoder, "boundary": self.boundary, "seed": self.seed}
        tables = tomllib.loads((RECIPES / f"hsb/{self.recipe}.toml").read_text("utf-8"))
        for name in "all", self.corpus, self.encoder:
            chosen |= tables.get(name, {})
        return FinderSettings.read(**chosen | changes)


def planned_runs() -> Iterator[Run]:
    """The cheapest and most telling first. After MSRA's lattice pair, the rest need a GPU."""

    def runs(corpora, encoder, boundaries=("none", "hsb"), recipe="paper", seeds=(0,)):
        return (Run(c, encoder, b, recipe, s) for s in seeds for c in corpora for b in boundaries)

    small = ["weibo", "resume"]
    yield from runs(small, "bilstm", seeds=range(3))
    yield from runs(small, "bilstm", ABLATIONS)
    yield from runs(small, "lattice")
    yield from runs(small, "bert")
    yield from runs(["msra"], "bilstm")
    yield from runs(small, "bilstm", recipe="tuned", seeds=range(3))
    yield from runs(["weibo"], "lattice", recipe="tuned")
    yield from runs(["msra"], "bilstm", recipe="tuned")
    yield from runs(["weibo"], "bert", recipe="tuned")
    yield from runs(small, "bilstm", ABLATIONS, seeds=(1, 2))
    yield from runs(small, "lattice", seeds=(1, 2))
    yield from runs(["msra", "ontonotes"], "lattice")
    yield from runs(["ontonotes"], "bilstm")
    yield from runs(["msra", "ontonotes"], "bilstm", ABLATIONS)
    yield from runs(["msra", "ontonotes"], "bert")


def commit() -> str:
    asked = subprocess.run(
        ["git", "rev-parse", "--short", "HEAD"], cwd=RECIPES, capture_output=True, text=True
    )
    return asked.stdout.strip() or "unknown"


def read_split(
    data: Path, corpus: str, name: str, sample: int | None = None, lenient: bool = False
) -> Corpus:
    whole = read_corpus(data / "chinese" / corpus / name, lenient=lenient)
    return Corpus(whole.source, whole.sentences[:sample])


def training_splits(data: Path, corpus: str, sample: int | None = None) -> tuple[Corpus, Corpus]:
    train_file, dev_file, _ = SPLITS[corpus]
    training = read_split(data, corpus, train_file, sample)
    if dev_file is None:
        return cut_development(training, 0)
    return training, read_split(data, corpus, dev_file, sample)


def train(
    training: Corpus,
    development: Corpus,
    settings: FinderSettings,
    out: Path,
    device: str,
    checkpoint: Path | None = None,
) -> dict:
    """Save a model in `out`, and return its manifest."""
    from onoma.training.finder.train import Source, train_finder

    train_finder(
        [Source(training)],
        development,
        out,
        settings,
        resume=bool(checkpoint),
        device=device,
        checkpoint=checkpoint,
    )
    return json.loads((out / "manifest.json").read_bytes())


def carry_out(
    run: Run,
    data: Path,
    checkpoints: Path,
    device: str,
    sample: int | None = None,
    mixed_precision: bool = False,
) -> dict:
    """Train, export and score. With `sample`, it is one epoch on that many sentences."""
    training, development = training_splits(data, run.corpus, sample)
    test, lenient_test = (
        read_split(data, run.corpus, SPLITS[run.corpus][2], sample, lenient)
        for lenient in (False, True)
    )
    settings = run.settings(mixed_precision=mixed_precision, **({"epochs": 1} if sample else {}))
    began, code = time.process_time(), commit()
    with tempfile.TemporaryDirectory() as scratch:
        out, checkpoint = Path(scratch) / "model", checkpoints / f"{run.name}.checkpoint"
        manifest = train(training, development, settings, out, device, checkpoint)
        predicted = predict_spans(onoma.load(out), test)
    gold = [sentence.spans for sentence in test.sentences]
    by_sentence = [tally([wanted], [found]) for wanted, found in zip(gold, predicted, strict=True)]
    seen = {sentence.text for sentence in training.sentences}
    unseen = [
        count for count, s in zip(by_sentence, test.sentences, strict=True) if s.text not in seen
    ]
    strict = tally(gold, predicted)
    return {
        "run": run._asdict(),
        "commit": code,
        "cpu_seconds_since_last_resume": round(time.process_time() - began),
        "settings": manifest["settings"],
        "scores": {
            **manifest["scores"],
            **strict.scores(),
            "lenient": tally([s.spans for s in lenient_test.sentences], predicted).f1,
            "unseen": sum(unseen, Tally()).f1,
            **{
                name: count.f1
                for name, count in weibo_groups(tally_by_label(gold, predicted)).items()
            },
        },
        "correct_predicted_gold": [dataclasses.astuple(count) for count in by_sentence],
    }
