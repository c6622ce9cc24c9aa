"""Find names in Chinese and Khmer text, and write them in Latin letters."""

from importlib import import_module
from typing import TYPE_CHECKING

from onoma.api import find, find_many, load, match, romanize, romanize_many
from onoma.errors import InputError, ModelError, OnomaError
from onoma.results import Boundary, Match, Name, Romanization, Spelling

if TYPE_CHECKING:
    from onoma.finder.model import Finder
    from onoma.romanizer.model import Romanizer

__all__ = [
    "Boundary",
    "Finder",
    "InputError",
    "Match",
    "ModelError",
    "Name",
    "OnomaError",
    "Romanization",
    "Romanizer",
    "Spelling",
    "find",
    "find_many",
    "load",
    "match",
    "romanize",
    "romanize_many",
]


def __getattr__(name: str) -> object:
    # These two bring in NumPy and ONNX Runtime, which `onoma --help` should not wait for.
    if name in ("Finder", "Romanizer"):
        return getattr(import_module(f"onoma.{name.lower()}.model"), name)
    raise AttributeError(f"module 'onoma' has no attribute {name!r}")
