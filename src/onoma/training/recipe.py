"""Recipes: TOML files whose keys are the fields of a settings class."""

import dataclasses
import tomllib
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

from onoma.errors import InputError
from onoma.files.text import read_text


def read_recipe(kind: type, recipe: Path | None, **options: Any) -> dict[str, Any]:
    """The settings of class `kind` that the recipe gives, under the options that are not None."""
    try:
        values = tomllib.loads(read_text(recipe)) if recipe else {}
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{recipe} is not TOML: {error}; correct that line") from None
    hints = get_type_hints(kind)
    for key, value in values.items():
        if key not in hints:
            raise InputError(f"{recipe}: {key!r} is not a setting; use {', '.join(hints)}")
        _check_type(f"{recipe}: {key}", value, hints[key])
    for key, value in options.items():
        if value is not None:
            _check_type(f"--{key}", value, hints[key])
            values[key] = value
    return values


def _check_type(where: str, value: Any, hint: Any) -> None:
    if get_origin(hint) is Literal:
        if value not in get_args(hint):
            raise InputError(f"{where} is {value!r}; use one of {', '.join(get_args(hint))}")
    elif type(value) is not hint and (hint, type(value)) != (float, int):
        raise InputError(f"{where} is {value!r}; give a value of type {hint.__name__}")


def check_ranges(settings: Any, positive: str, fractions: str = "") -> None:
    """No number is negative; the named ones are above 0, or below 1."""
    for name, value in dataclasses.asdict(settings).items():
        if not isinstance(value, int | float):
            continue
        if name in positive.split() and not value > 0:
            raise InputError(f"the setting {name} is {value}; give a number above 0")
        if name in fractions.split() and not value < 1:
            raise InputError(f"the setting {name} is {value}; give a number below 1")
        if not value >= 0:
            raise InputError(f"the setting {name} is {value}; give a number that is not negative")
