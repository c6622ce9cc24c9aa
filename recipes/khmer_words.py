"""What is known of Khmer words, for labelling text by rule: khPOS, word lists and the gazetteer."""

import math
import random
import re
from collections import Counter
from functools import cache, cached_property
from itertools import accumulate, groupby, product
from pathlib import Path

from khmer_news import articles

from onoma.files.text import read_lines
from onoma.khmer.normalize import WORD, clusters, normalize
from onoma.romanizer.khmer_places import FOLDER
from onoma.store import ModelFolder
from onoma.tables import read_table

MODEL_LABELLED = Path(__file__).parent / "model-labelled"
RUNNING_TEXT = 8  # tokens; shorter lines of khPOS are mostly "title + name" templates
LONGEST_WORD = 20  # clusters

Token = tuple[str, bool]  # a word, and whether khPOS tags it as a proper noun


def words(text: str) -> set[str]:
    return set(normalize(text).split())


TITLES = {normalize(title) for title, _ in read_table("khmer/titles.tsv", 2)} - words(
    "កុមារ កុមារា កុមារី"
)
TITLES |= words("កីឡាករ កីឡាការិនី ប្រធានាធិបតី តារាចម្រៀង តារាសម្តែង ព្រះអង្គ ចៅក្រម តេជោ ដូន ពញា")
TITLES |= words("ចក្រី មេឃុំ មេភូមិ វរៈសេនីយ៍ឯក វរៈសេនីយ៍ទោ វរៈសេនីយ៍ត្រី តារាស្រី តារាប្រុស ខ្សែប្រយុទ្ធ")
PLACE_PREFIXES = words("ប្រទេស ខេត្ត រាជធានី រដ្ឋធានី ទីក្រុង ក្រុង ស្រុក ខណ្ឌ ឃុំ សង្កាត់ ភូមិ")
OTHER_PLACE_PREFIXES = words("រដ្ឋ តំបន់ ទ្វីប វត្ត កោះ ប្រាសាទ ទន្លេ ស្ពាន ផ្សារ ភ្នំ ពន្ធនាគារ")
ORGANISATION_PREFIXES = words("ក្រុមហ៊ុន អង្គការ ក្លិប ក្លឹប ធនាគារ សមាគម កាសែត វិទ្យុ ទូរទស្សន៍ ទីភ្នាក់ងារ")
# After these, a country's name is a language, a nationality or a currency.
NOT_BEFORE_PLACES = words("ភាសា អក្សរ ជនជាតិ សញ្ជាតិ ជាតិ ដុល្លារ ខែ")
CALENDAR_AND_MONEY = re.compile(
    normalize(
        "(ខែ|ថ្ងៃ).+|មករា|កុម្ភៈ|មិនា|មីនា|មេសា|ឧសភា|មិថុនា|កក្កដា|សីហា|កញ្ញា|តុលា|វិច្ឆិកា|ធ្នូ|ដុល្លារ?|រៀល|អឺរ៉ូ|បាត"
    )
)


@cache
def khpos(khmer_data: Path, split: str) -> list[list[Token]]:
    """Of every ten distinct lines of running text, one is "test" and one "dev". The shorter lines
    are the "templates".
    """
    lines = [
        [
            (re.sub("[_~^]", "", word), tag == "PN")
            for word, tag in (t.rsplit("/", 1) for t in line.split())
        ]
        for line in read_lines(khmer_data / "khpos/train.all2")
    ]
    if split == "templates":
        return [line for line in lines if len(line) < RUNNING_TEXT]
    distinct = {
        "".join(word for word, _ in line): line for line in lines if len(line) >= RUNNING_TEXT
    }
    splits = ["test", "dev", *["train"] * 8]
    return [line for at, line in enumerate(distinct.values()) if splits[at % 10] == split]


class Vocabulary:
    """Every entry is normalised, and has no spaces."""

    def __init__(self, khmer_data: Path, with_khpos: bool = True) -> None:
        self.data = khmer_data
        lists = khmer_data / "person-words.tsv", MODEL_LABELLED / "khmer-name-words.tsv"
        self.name_words = {
            normalize(line.split("\t")[0]) for path in lists for line in read_lines(path)[1:]
        }
        self.common, self.full_names = self._from_khpos() if with_khpos else self._from_news()
        self.name_words |= {word for name in self.full_names for word in name}
        firsts = Counter(name[0] for name in self.full_names if len(name) > 1)
        self.surnames = {word for word, count in firsts.items() if count >= 3}

        rows = [line.split("\t") for line in ModelFolder.open(FOLDER).lines("places.tsv")]
        self.gazetteer = {key for key, *_ in rows}
        self.divisions = sorted(
            {key for key, level, *_ in rows if level in ("district", "commune")}
        )
        self.latin_places = sorted({row[2] for row in rows if row[1] in ("country", "city")})
        # What is a name wherever it stands. Short city names and common words are too ambiguous.
        self.listed = {
            key: "LOC"
            for key, level, *_ in rows
            if level in ("country", "province", "city")
            and len(clusters(key)) >= (4 if level == "city" else 3)
            and self.common[key] < 3
            and key not in self.name_words
        }
        for line in read_lines(MODEL_LABELLED / "khmer-news-names.tsv"):
            name, label = line.split("\t")
            self.listed[normalize(name).replace(" ", "")] = label

    def _from_khpos(self) -> tuple[Counter[str], list[list[str]]]:
        """How often each word occurs outside names, and people's names word by word."""
        common = Counter(
            normalize(word)
            for line in khpos(self.data, "train")
            for word, is_name in line
            if not is_name
        )
        openers = TITLES | words("ឈ្មោះ គឺជា")
        names = [
            [normalize(word) for word, _ in run]
            for line in khpos(self.data, "templates")
            if any(normalize(word) in openers for word, _ in line[:2])
            for is_name, run in groupby(line, lambda token: token[1])
            if is_name
        ]
        return common, names

    def _from_news(self) -> tuple[Counter[str], list[list[str]]]:
        """The same from the words that zero-width spaces mark, and from made-up names."""
        texts = articles(self.data, "train").values()
        in_articles = Counter(
            word for text in texts for word in {normalize(w) for w in re.split(r"[\s\u200b]", text)}
        )
        common = Counter(
            {
                word: count - 3
                for word, count in in_articles.items()
                if count > 3 and word in self.dictionary
            }
        )
        chooser, parts = random.Random(0), sorted(self.name_words)
        short = [word for word in parts if len(clusters(word)) <= 2]
        return common, [[chooser.choice(short), chooser.choice(parts)] for _ in range(8000)]

    @cached_property
    def dictionary(self) -> set[str]:
        lines = read_lines(self.data / "word-lists/pronunciations.tsv")
        return {
            normalize(word) for line in lines if re.fullmatch(WORD, word := line.split("\t")[0])
        }

    @cached_property
    def _costs(self) -> dict[str, float]:
        counts = dict.fromkeys(self.dictionary | self.name_words, 0.3) | self.common
        for word in {*self.listed, *TITLES, *PLACE_PREFIXES, *ORGANISATION_PREFIXES}:
            counts[word] = max(counts.get(word, 0), 50)
        # As one word, រាជធានីភ្នំពេញ (the capital Phnom Penh) would hide its place.
        for prefix, name in product(PLACE_PREFIXES, self.listed):
            if prefix + name not in self.listed:
                counts.pop(prefix + name, None)
        total = self.common.total()
        return {word: math.log(total / count) for word, count in counts.items()}

    def cut(self, text: str) -> list[str]:
        """The likeliest words of unspaced Khmer; what is in no list comes cluster by cluster."""
        edges = [0, *accumulate(map(len, clusters(text)))]
        best = [(0.0, 0)] * len(edges)
        for start in reversed(range(len(edges) - 1)):
            best[start] = best[start + 1][0] + 16, start + 1
            for end in range(start + 1, min(start + LONGEST_WORD + 1, len(edges))):
                if cost := self._costs.get(text[edges[start] : edges[end]]):
                    best[start] = min(best[start], (best[end][0] + cost, end))
        found, start = [], 0
        while start < len(edges) - 1:
            found.append(text[edges[start] : edges[best[start][1]]])
            start = best[start][1]
        return found
