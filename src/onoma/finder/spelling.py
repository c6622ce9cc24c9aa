"""The Latin spellings of found names."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache

from onoma.chinese.script import has_han
from onoma.finder.tagger import ScoredSpan
from onoma.limits import LONGEST_NAME
from onoma.results import Kind, Name
from onoma.romanizer.chinese_dictionary import chinese_dictionary
from onoma.romanizer.glossary import Glossary
from onoma.romanizer.model import BundledRomanizer

_CONTEXT = 30  # characters on each side of a name
# The labels of the common corpora. Any other label is spelled word by word, as an organisation is.
_LABELS: dict[Kind, str] = {
    "person": "PER PERSON NAME NR 人名",
    "place": "LOC LOCATION GPE PLACE ADDRESS SCENE FAC NS 地名",
}


@cache
def _kind(label: str) -> Kind:
    stem = re.split(r"[._-]", label.upper())[0]
    return next(
        (kind for kind, labels in _LABELS.items() if stem in labels.split()), "organization"
    )


def name_spans(
    texts: Sequence[str], found: Sequence[Sequence[ScoredSpan]], latin: bool, glossary: Glossary
) -> list[list[Name]]:
    wanted = {
        (text[span.start : span.end], span.label)
        for text, spans in zip(texts, found, strict=True)
        for span in spans
    }
    spelled = _spell(wanted, glossary) if latin else {}
    results = []
    for text, spans in zip(texts, found, strict=True):
        names = []
        for start, end, label, score in spans:
            name = text[start:end]
            spelling, doubtful = spelled.get((name, label), (None, False))
            if (
                latin
                and not doubtful
                and _kind(label) == "person"
                and not glossary.spelling(name, "person")
            ):
                doubtful = _may_not_use_pinyin(
                    name, text[max(0, start - _CONTEXT) : end + _CONTEXT]
                )
            names.append(Name(name, label, start, end, score, spelling, doubtful))
        results.append(names)
    return results


def _may_not_use_pinyin(name: str, context: str) -> bool:
    """An unknown person in Traditional text is likely from Taiwan or Hong Kong."""
    if not has_han(name):
        return False
    dictionary = chinese_dictionary()
    return dictionary.is_traditional(context) and not dictionary.listed(name, "person", "name")


def _spell(
    names: Collection[tuple[str, str]], glossary: Glossary
) -> Mapping[tuple[str, str], tuple[str, bool]]:
    """For each (text, label): its spelling, and whether that needs review."""
    spelled = dict.fromkeys(names, ("", True))  # stays for a span too long to be a name
    for kind in {_kind(label) for _, label in names}:
        wanted = [name for name in names if _kind(name[1]) == kind and len(name[0]) <= LONGEST_NAME]
        results = BundledRomanizer().romanize_many(
            [text for text, _ in wanted], kind=kind, top=1, glossary=glossary
        )
        for name, result in zip(wanted, results, strict=True):
            spelled[name] = result.latin, result.needs_review
    return spelled
