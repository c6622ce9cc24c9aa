"""The Latin spellings of found names."""

import re
from collections.abc import Collection, Mapping

from onoma.results import Kind
from onoma.romanizer.model import LONGEST_NAME, BundledRomanizer

# The labels of the common corpora. Any other label is spelled word by word, as an organisation is.
_LABELS: dict[Kind, str] = {
    "person": "PER PERSON NAME NR 人名",
    "place": "LOC LOCATION GPE PLACE ADDRESS SCENE FAC NS 地名",
}


def _kind(label: str) -> Kind:
    stem = re.split(r"[._-]", label.upper())[0]
    return next(
        (kind for kind, labels in _LABELS.items() if stem in labels.split()), "organization"
    )


def spell_names(
    names: Collection[tuple[str, str]],
) -> Mapping[tuple[str, str], tuple[str | None, bool]]:
    """For each (text, label): its spelling, and whether that needs review."""
    kinds = {label: _kind(label) for label in {label for _, label in names}}
    spelled = dict.fromkeys(names, ("", True))  # stays for a span too long to be a name
    for kind in set(kinds.values()):
        wanted = [name for name in names if kinds[name[1]] == kind and len(name[0]) <= LONGEST_NAME]
        results = BundledRomanizer().romanize_many([text for text, _ in wanted], kind=kind, top=1)
        for name, result in zip(wanted, results, strict=True):
            spelled[name] = result.latin, result.needs_review
    return spelled
