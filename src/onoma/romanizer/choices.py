"""A name is spelled part by part; this joins the parts' choices into ranked spellings."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from onoma.results import Origin, Romanization, Spelling

Pieces = tuple[tuple[str, str], ...]

_OPEN_EDGE = re.compile(r"^(?=[\w(])|(?<=[\w),.])$")
_NOT_ON_PASSPORTS = re.compile("[^A-Z ]")


class Part(NamedTuple):
    """A stretch of a name. `pieces` covers all of its source, and spells the first choice."""

    choices: Sequence[tuple[str, float]]  # the likeliest first
    pieces: Pieces
    origin: Origin | None = None  # None for what is only passed through
    doubtful: bool = False


def fixed(source: str, latin: str, origin: Origin | None = None, doubtful: bool = False) -> Part:
    return Part([(latin, 1.0)], ((source, latin),), origin, doubtful)


def passed_through(source: str, kind: str, *, apart: bool = False) -> Part:
    """What is in neither script stays, and needs review unless it could be part of a Latin name.

    With `apart`, spaces set it off from the words beside it.
    """
    digits = "" if kind == "person" else r"\d"
    kept = "".join(
        str(unicodedata.digit(character)) if character.isdecimal() else character
        for character in unicodedata.normalize("NFKC", source)
        if unicodedata.category(character) != "Cf"
    )
    sure = re.fullmatch(rf"[A-Za-zÀ-ÖØ-ɏḀ-ỿ\s'’.,&()\"{digits}-]*", kept)
    latin = re.sub(r"\s+", " ", kept)
    return fixed(source, _OPEN_EDGE.sub(" ", latin) if apart else latin, doubtful=not sure)


def _passport(latin: str) -> str:
    plain = unicodedata.normalize("NFKD", latin.upper())
    return re.sub('[-,.&()"]', " ", re.sub("['’\u0300-\u036f]", "", plain))


def join_parts(parts: Sequence[Part], style: str, top: int, sure_from: float) -> Romanization:
    """A spelling needs review if a part is doubtful, or if its score is under `sure_from`."""
    joined = [("", 1.0)]
    for part in parts:
        joined = [(a + b, p * q) for a, p in joined for b, q in part.choices[: top + 2]]
        if len(part.choices) > 1:
            joined = sorted(joined, key=lambda choice: -choice[1])[: top + 2]
    pieces = tuple(piece for part in parts for piece in part.pieces)
    if style == "passport":
        joined = [(_passport(latin), score) for latin, score in joined]
        pieces = tuple((source, _passport(latin)) for source, latin in pieces)
    spellings: dict[str, float] = {}
    for latin, score in joined:
        spellings.setdefault(" ".join(latin.split()), round(score, 6))
    alternatives = tuple(Spelling(*entry) for entry in spellings.items())[:top]
    best = alternatives[0]
    origins = {part.origin for part in parts}
    order: tuple[Origin, ...] = ("model", "rules", "dictionary", "glossary")
    return Romanization(
        latin=best.latin,
        score=best.score if best.latin else 0.0,
        alternatives=alternatives if best.latin else (Spelling("", 0.0),),
        pieces=pieces,
        origin=next((origin for origin in order if origin in origins), "rules"),
        needs_review=not best.latin
        or best.score < sure_from
        or any(part.doubtful for part in parts)
        or (style == "passport" and _NOT_ON_PASSPORTS.search(best.latin) is not None),
    )
