"""Chinese names as people type them: with spaces, dots, brackets and Latin letters."""

import re
import unicodedata

from onoma.chinese.script import HAN, NAME_DOTS
from onoma.results import Romanization
from onoma.romanizer.chinese_dictionary import chinese_dictionary
from onoma.romanizer.chinese_people import foreign, person
from onoma.romanizer.chinese_places import organization, place
from onoma.romanizer.chinese_writer import ChineseWriter
from onoma.romanizer.choices import Part, join_parts, passed_through
from onoma.romanizer.glossary import Glossary

_SURE_FROM = 0.5
_BY_KIND = {"person": person, "place": place, "organization": organization}
_RUNS = re.compile(f"([{HAN}][{HAN}\u200b-\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]*)")
_NOT_HAN = re.compile(f"[^{HAN}]")
_DOTS = re.compile(f"[{NAME_DOTS}]")
_SPACED_OUT = re.compile(rf"\s*[{HAN}]{{1,2}}([\s\u200b]+[{HAN}]{{1,2}}){{1,2}}\s*")


def romanize_chinese(
    name: str, kind: str, style: str, top: int, lookup: bool, glossary: Glossary
) -> Romanization:
    writer = ChineseWriter(
        chinese_dictionary(), style, lookup, lambda han: glossary.spelling(han, kind, as_word=True)
    )
    # Rosters pad short names with spaces, to line them up.
    runs = ["", name, ""] if kind == "person" and _SPACED_OUT.fullmatch(name) else _RUNS.split(name)
    is_foreign = kind == "person" and _DOTS.search(name) is not None
    parts: list[Part] = []
    for index, run in enumerate(runs):
        if index % 2:
            han = unicodedata.normalize("NFC", _NOT_HAN.sub("", run))
            spelled = (foreign if is_foreign else _BY_KIND[kind])(writer, han)
            parts += _as_typed(spelled, run)
        elif run:
            other = passed_through(_DOTS.sub(" ", run), kind, apart=True)
            parts.append(other._replace(pieces=((run, other.choices[0][0]),)))
    return join_parts(parts, style, top, _SURE_FROM)


def _as_typed(parts: list[Part], run: str) -> list[Part]:
    """Give the pieces back their spaces and invisible characters."""
    if "".join(source for part in parts for source, _ in part.pieces) == run:
        return parts
    typed = iter(re.findall(f"[^{HAN}]*[{HAN}][^{HAN}]*", run))
    return [
        part._replace(
            pieces=tuple(("".join(next(typed) for _ in han), latin) for han, latin in part.pieces)
        )
        for part in parts
    ]
