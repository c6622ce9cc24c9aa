"""From annotated corpora to a model folder."""

import dataclasses
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from onoma.corpora.sentences import Corpus
from onoma.errors import InputError
from onoma.finder.features import Featurizer
from onoma.finder.tagger import Tagger
from onoma.metrics.spans import tally
from onoma.progress import say
from onoma.store import check_destination
from onoma.training.finder.examples import Examples
from onoma.training.finder.export import export_finder
from onoma.training.finder.loop import Lesson, Trainer
from onoma.training.finder.network import Network
from onoma.training.finder.settings import FinderSettings
from onoma.training.finder.start import start_network


@dataclass(frozen=True)
class Source:
    """A training corpus, and how many times an epoch goes through it."""

    corpus: Corpus
    passes: float = 1.0
    terms: str = "not recorded"


def train_finder(
    sources: Sequence[Source],
    development: Corpus,
    out: Path,
    settings: FinderSettings,
    *,
    resume: bool = False,
    device: str = "cpu",
    checkpoint: Path | None = None,
    card: Mapping[str, Any] | None = None,
) -> Tagger:
    """Save a model with the first source's labels; the other sources only teach its encoder.

    Returns the same model as PyTorch runs it.
    """
    check_destination(out)
    label_sets = [source.corpus.labels for source in sources]
    if not label_sets[0]:
        raise InputError(f"{sources[0].corpus.source} marks no names; tag some, as in '王 B-PER'")
    if settings.mixed_precision:
        _check_bfloat16(_device(device))
    torch.manual_seed(settings.seed)
    # Tiny gradients would otherwise slow the late epochs several times over.
    torch.set_flush_denormal(True)
    texts = [sentence.text for source in sources for sentence in source.corpus.sentences]
    featurizer, network = start_network(texts, label_sets, settings)
    network.to(_device(device))
    lessons = [
        Lesson(Examples(source.corpus.sentences, labels, featurizer), source.passes)
        for source, labels in zip(sources, label_sets, strict=True)
    ]
    checkpoint = checkpoint or out.resolve().with_name(out.resolve().name + ".checkpoint")
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    trainer = Trainer(network, lessons, checkpoint, _fingerprint(sources, development, settings))
    if resume and checkpoint.exists():
        trainer.resume()
    elif resume:
        say(f"{checkpoint} does not exist; starting from the first epoch")

    def development_f1(candidate: Network) -> float:
        sentences = development.sentences
        found = _tagger(candidate, featurizer, label_sets[0]).spans([s.text for s in sentences])
        return tally([sentence.spans for sentence in sentences], found).f1

    try:
        trainer.run(development_f1)
    finally:
        torch.set_flush_denormal(False)
    description = {
        "settings": settings.for_manifest(),
        "data": [_describe(source) for source in sources],
        "scores": {"development_f1": max(trainer.scores), "best_epoch": trainer.best_epoch},
        **(card or {}),
    }
    export_finder(network.cpu(), featurizer, label_sets[0], out, description)
    say(f"saved epoch {trainer.best_epoch} to {out}; {checkpoint} is only needed for --resume")
    return _tagger(network, featurizer, label_sets[0])


def _tagger(network: Network, featurizer: Featurizer, labels: Sequence[str]) -> Tagger:
    return Tagger(featurizer, network.emit, network.head().crf.chain(), labels)


def _device(name: str) -> torch.device:
    try:
        return torch.empty(1, device=name).device
    except (RuntimeError, AssertionError, ImportError):
        raise InputError(f"PyTorch has no device {name!r} here; use --device cpu") from None


def _check_bfloat16(device: torch.device) -> None:
    try:
        with torch.autocast(device.type, torch.bfloat16):
            torch.nn.LSTM(1, 1).to(device)(torch.zeros(1, 1, 1, device=device))
    except RuntimeError:
        raise InputError(
            f"this machine's {device.type} cannot train in bfloat16; turn mixed_precision off"
        ) from None


def _digest(corpus: Corpus) -> str:
    content = [(sentence.text, *map(tuple, sentence.spans)) for sentence in corpus.sentences]
    return hashlib.sha256(ascii(content).encode()).hexdigest()


def _describe(source: Source) -> dict[str, Any]:
    return {
        "source": Path(source.corpus.source).name,
        "terms": source.terms,
        "sentences": len(source.corpus.sentences),
        "sha256": _digest(source.corpus),
    }


def _fingerprint(sources: Sequence[Source], development: Corpus, settings: FinderSettings) -> str:
    """What a checkpoint must share with the run that resumes it: all but when to stop."""
    data = [(_digest(source.corpus), source.passes) for source in sources]
    return repr((data, _digest(development), dataclasses.replace(settings, epochs=1, patience=0)))
