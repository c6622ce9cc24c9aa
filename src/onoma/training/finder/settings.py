"""Every setting of a finder, with its default. docs/training.md describes them."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from onoma.errors import InputError
from onoma.finder.features import FEATURE_VERSION
from onoma.store import BUNDLED, ModelFolder
from onoma.training.recipe import check_ranges, read_recipe

BASE = BUNDLED / "chinese-base"

_FILES = ("character_vectors", "bigram_vectors", "word_vectors", "lexicon")
_ARCHITECTURE = ("encoder", "boundary", "hidden", "bigram_size", "flag_size", "word_size", "bert")
_ENCODER_DEFAULTS: dict[str, dict[str, Any]] = {
    "bert": {
        "bigram_size": 0,
        "epochs": 4,
        "batch_size": 16,
        "learning_rate": 0.002,
        "decay": 0.6,
        "warm_up": 0.3,
        "averaging": 0.3,
        "input_dropout": 0.1,
        "output_dropout": 0.1,
        "character_dropout": 0.0,
    },
}


@dataclass(frozen=True)
class FinderSettings:
    encoder: Literal["bilstm", "lattice", "bert"] = "bilstm"
    boundary: Literal["hsb", "none", "tanh", "cell-sigmoid", "cell-tanh"] = "hsb"
    hidden: int = 128  # per direction
    character_size: int = 0  # 0 takes the bundled vectors, which are of Chinese
    bigram_size: int = 32  # 0 turns bigrams off
    flag_size: int = 32  # lexicon classes, spaces and capitals; 0 turns them off
    word_size: int = 50  # the lattice's words
    min_count: int = 2  # a rarer bigram or word has no vector, unless a file gives one
    bert: str = "google-bert/bert-base-chinese"
    frozen_layers: int = 0  # BERT's lowest, with its embeddings

    init: str = ""  # a model folder to fine-tune, or "bundled"
    character_vectors: str = ""  # word2vec text files
    bigram_vectors: str = ""
    word_vectors: str = ""
    lexicon: str = ""  # a word a line
    bundled_lexicon: bool = True

    epochs: int = 30
    patience: int = 0  # stop after this many epochs without a gain; 0 never stops early
    batch_size: int = 32
    optimizer: Literal["adam", "adamax"] = "adam"
    learning_rate: float = 0.004
    bert_learning_rate: float = 5e-5
    decay: float = 0.95  # of the rates, per epoch
    warm_up: float = 0.0  # epochs over which the rates rise from 0
    clip: float = 5.0
    averaging: float = 1.0  # the weights kept are a moving average over this many epochs
    seed: int = 0

    input_dropout: float = 0.3
    output_dropout: float = 0.3
    character_dropout: float = 0.05  # reads a character as unknown, so that context decides
    bigram_dropout: float = 0.2  # the same for bigrams and the lattice's words
    space_noise: float = 0.1  # the share of sentences that get spaces put into them

    half_precision: bool = False  # halves the saved weights
    # Trains in bfloat16. It is not in the repr, so a checkpoint resumes with or without it.
    mixed_precision: bool = dataclasses.field(default=False, repr=False)

    def __post_init__(self) -> None:
        check_ranges(
            self,
            positive="hidden word_size min_count epochs batch_size learning_rate decay clip",
            fractions="input_dropout output_dropout character_dropout bigram_dropout",
        )

    @classmethod
    def read(cls, recipe: Path | None = None, **options: Any) -> "FinderSettings":
        """Options override the recipe, and the recipe overrides the encoder's defaults."""
        chosen = read_recipe(cls, recipe, **options)
        for key in (*_FILES, "init", "bert"):
            # A recipe's paths start from its own folder.
            if recipe and chosen.get(key) and options.get(key) is None:
                beside = recipe.parent / chosen[key]
                chosen[key] = str(beside) if beside.exists() else chosen[key]
        if chosen.get("init"):
            chosen |= _inherited(chosen)
        return cls(**_ENCODER_DEFAULTS.get(chosen.get("encoder", cls.encoder), {}) | chosen)

    def for_manifest(self) -> dict[str, Any]:
        """Without the folders of the machine that trained the model."""
        values = dataclasses.asdict(self)
        local = [key for key in (*_FILES, "init", "bert") if Path(values[key]).exists()]
        return values | {key: Path(values[key]).name for key in local}


def open_parent(init: str) -> ModelFolder:
    path = BUNDLED / "chinese-finder" if init == "bundled" else Path(init)
    return ModelFolder.open(path).expect("finder", FEATURE_VERSION)


def _inherited(chosen: dict[str, Any]) -> dict[str, Any]:
    saved = open_parent(chosen["init"]).manifest["settings"]
    inherited = {key: saved[key] for key in _ARCHITECTURE}
    for key, value in (inherited | dict.fromkeys(_FILES[:3], "")).items():
        if chosen.get(key, value) != value:
            raise InputError(
                f"{key} is {chosen[key]!r}, but --init keeps the network and vectors of "
                f"{chosen['init']}; drop one of the two"
            )
    return inherited
