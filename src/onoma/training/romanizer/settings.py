"""Every setting of a Khmer romanizer, with its default. docs/training.md describes them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from onoma.training.recipe import check_ranges, read_recipe


@dataclass(frozen=True)
class RomanizerSettings:
    method: Literal["crf", "svm", "seq2seq"] = "crf"
    by_word: bool = False  # the paper reads a whole name, with the space as one more character
    word_breaks: Literal["auto", "never"] = "auto"
    seed: int = 0

    # The CRF and the SVM. The defaults are CRF++'s and KyTea's, which the paper used.
    features: Literal["paper", "rich"] = "paper"
    cost: float = 1.0  # C: the larger, the closer the fit
    iterations: int = 80
    prune: float = 0.0  # the CRF drops weights this small
    letter_model: float = 0.0  # the weight of the Latin letter model that reranks spellings

    # The LSTM, at a size that trains in minutes. recipes/khmer_seq2seq_paper.toml has the paper's.
    embedding_size: int = 64
    hidden: int = 192
    epochs: int = 20
    batch_size: int = 32
    optimizer: Literal["adam", "adadelta"] = "adam"
    learning_rate: float = 0.006
    decay: float = 0.88  # of the rate, per epoch

    def __post_init__(self) -> None:
        positive = "cost iterations embedding_size hidden epochs batch_size learning_rate decay"
        check_ranges(self, positive)

    @classmethod
    def read(cls, recipe: Path | None = None, **options: Any) -> "RomanizerSettings":
        return cls(**read_recipe(cls, recipe, **options))
