"""The bundled dictionary of Khmer place names."""

from onoma.khmer.normalize import normalize
from onoma.store import BUNDLED, ModelFolder, loaded_once

FOLDER = BUNDLED / "khmer-dictionary"

# From the highest down, which is the order that settles a name that several levels share.
LEVELS = ("country", "city", "province", "district", "commune", "village")
# A prefix names the level, and becomes an English word after the name.
_PREFIXES = {
    "ព្រះរាជាណាចក្រ": ("country", ""),
    "ប្រទេស": ("country", ""),
    "រាជធានី": ("province", ""),
    "ទីក្រុង": ("city", ""),
    "ខេត្ត": ("province", " Province"),
    "ក្រុង": ("district", " City"),
    "ស្រុក": ("district", " District"),
    "ខណ្ឌ": ("district", " District"),
    "សង្កាត់": ("commune", " Commune"),
    "ឃុំ": ("commune", " Commune"),
    "ភូមិ": ("village", " Village"),
}


def place_key(name: str) -> str:
    return "".join(normalize(name).split())


@loaded_once
def _places() -> dict[str, dict[str, list[str]]]:
    """By name and level, the spellings, commonest first."""
    places: dict[str, dict[str, list[str]]] = {}
    for line in ModelFolder.open(FOLDER).lines("places.tsv"):
        key, level, *spellings = line.split("\t")
        places.setdefault(key, {})[level] = spellings
    return places


def listed_spellings(name: str, level: str = "") -> list[str]:
    """Those of `level` come first, then the highest level's."""
    levels = _places().get(place_key(name), {})
    order = [level, *LEVELS]
    return list(dict.fromkeys(spelling for each in order for spelling in levels.get(each, [])))


def split_prefix(name: str) -> tuple[str, str, str, str] | None:
    """The prefix as typed, the rest, the level and the English word; None without a prefix."""
    key = place_key(name)
    for prefix, (level, english) in _PREFIXES.items():
        if key.startswith(prefix) and key[len(prefix) :][:1].isalnum():
            ends = (end for end in range(len(name)) if place_key(name[:end]) == prefix)
            if end := max(ends, default=0):
                return name[:end], name[end:], level, english
    return None
