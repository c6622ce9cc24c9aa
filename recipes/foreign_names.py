"""Train the model that spells foreign names from Chinese, and score it on held-out words.

python recipes/foreign_names.py DATA
"""

import argparse
import math
import random
import unicodedata
from collections import Counter, defaultdict
from itertools import combinations, pairwise
from pathlib import Path

from onoma.files.text import read_lines
from onoma.metrics.spelling import is_among
from onoma.romanizer.chinese_dictionary import chinese_dictionary
from onoma.romanizer.foreign_names import EDGE, FOLDER, ForeignNames
from onoma.store import pack_lines, save_folder

LONGEST_PIECE = 5
LONGEST_WORD = 7  # characters
ROUNDS = 4
RAREST_PAIR = 3
LEARNT_FROM = 2  # a whole word's spelling is learnt once this many people have it
HELD_OUT = 2000


def read_words(path: Path) -> dict[str, Counter[str]]:
    words = defaultdict(Counter)
    for line in read_lines(path):
        latin, spaced, count = line.split("\t")
        latin = "".join(
            c for c in unicodedata.normalize("NFKD", latin) if not unicodedata.combining(c)
        )
        han = chinese_dictionary().simplify(spaced.replace(" ", ""))
        is_han = all(character in chinese_dictionary().readings for character in han)
        if latin.isascii() and latin.isalpha() and is_han and 1 < len(han) <= LONGEST_WORD:
            words[han][latin.lower()] += int(count)
    return words


def cuts(han: str, latin: str) -> list[list[str]]:
    """Every way to give each character one to five of the letters."""
    edges = ((0, *inner, len(latin)) for inner in combinations(range(1, len(latin)), len(han) - 1))
    return [
        [character + latin[a:b] for character, (a, b) in zip(han, pairwise(edge), strict=True)]
        for edge in edges
        if all(b - a <= LONGEST_PIECE for a, b in pairwise(edge))
    ]


def train(words: dict[str, Counter[str]]) -> tuple[Counter[tuple[str, str]], dict[str, str]]:
    """EM finds which letters go with which character; the likeliest cuts are then counted."""
    options = [
        ways
        for han, seen in words.items()
        for latin in seen
        if len(latin) <= 13 and (ways := cuts(han, latin))
    ]
    weights: dict[str, float] = defaultdict(lambda: 1.0)
    for _ in range(ROUNDS):
        expected: dict[str, float] = defaultdict(float)
        for ways in options:
            scores = [math.prod(map(weights.__getitem__, way)) for way in ways]
            total = sum(scores)
            for way, score in zip(ways, scores, strict=True):
                for pair in way:
                    expected[pair] += score / total
        weights = expected
    best = [max(ways, key=lambda way: math.prod(map(weights.__getitem__, way))) for ways in options]
    seen = Counter(pair for way in best for pair in way)
    counts = Counter(
        step
        for way in best
        if all(seen[p] >= RAREST_PAIR for p in way)
        for step in pairwise([EDGE, *way, EDGE])
    )
    commonest = {han: spellings.most_common(1)[0] for han, spellings in words.items()}
    return counts, {han: latin for han, (latin, count) in commonest.items() if count >= LEARNT_FROM}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder (docs/models.md)")
    words = read_words(
        parser.parse_args().data / "chinese/names-wikidata/wd_chinese.normalized.aligned.tokens"
    )
    # The held-out words stay out of the bundled model too, so that its scores are its own.
    held_out = {han: words.pop(han) for han in random.Random(0).sample(sorted(words), HELD_OUT)}
    counts, learnt = train(words)
    model = ForeignNames(counts, learnt)
    right = Counter()
    for han, spellings in held_out.items():
        guesses = [latin for latin, _ in model.spell(han)] if model.knows(han) else []
        for top in 1, 5:
            right[top] += any(is_among(latin, guesses[:top]) for latin in spellings)
    scores = {"held_out_words": HELD_OUT, "exact": right[1] / HELD_OUT, "top5": right[5] / HELD_OUT}
    print(scores)
    files = {
        "pairs.tsv": pack_lines(f"{a}\t{b}\t{count}" for (a, b), count in sorted(counts.items())),
        "words.tsv": pack_lines(map("\t".join, sorted(learnt.items()))),
    }
    data = [{"source": "names from Wikidata, by Merhav and Ash", "terms": "CC0"}]
    save_folder(FOLDER, "set of tables", {"data": data, "scores": scores}, files)


if __name__ == "__main__":
    main()
