"""The matcher on villages that two lists spell differently, and its cost on long lists.

python benchmarks/matching.py DATA

The figures for people come from the cross-validation in recipes/matcher.py.
"""

import csv
import tempfile
from pathlib import Path

import common
import yaml
from anyascii import anyascii
from rapidfuzz import fuzz, process, utils

from onoma.corpora.pairs import read_pairs
from onoma.khmer.normalize import normalize
from onoma.matching.matcher import Matcher
from onoma.metrics.spelling import is_among
from onoma.romanizer.model import bundled_khmer

NAMES, CANDIDATES = 5_000, 100_000


def villages(data: Path) -> None:
    loaded = yaml.load((data / "pumi/villages.yml").read_bytes(), yaml.CSafeLoader)
    pumi = {code: village["name"] for code, village in loaded["villages"].items()}
    gazetteer = (data / "cambodia-geo/CambodiaVillagesList2025.csv").read_text("utf-8-sig")
    test = {pair.khmer for pair in read_pairs(data / "villages-test.tsv").pairs}
    differing = [
        (row["village_kh"], other)
        for row in csv.DictReader(gazetteer.splitlines())
        if row["village_kh"] in test
        and (other := pumi.get(row["village_code"]))
        and not is_among(other["latin"], [row["village_en"]])
    ]
    # Some codes have passed to other villages, whose names no matcher should find.
    same = [pair for pair in differing if name_key(pair[0]) == name_key(pair[1]["km"])]
    listed = sorted({name["latin"] for name in pumi.values()})
    # The model alone, since the bundled gazetteer holds the test villages.
    matcher = Matcher(listed, "place", romanizer=bundled_khmer("place"))
    for title, chosen in ("same code", differing), ("same code and Khmer name", same):
        khmer, wanted = zip(*{(name, other["latin"]) for name, other in chosen}, strict=True)
        ours = [[m.candidate for m in matches] for matches, _ in matcher.match(khmer, 5, None)]
        theirs = [nearest(anyascii(name), listed) for name in khmer]
        shares = (sum(map(is_among, wanted, found)) / len(khmer) for found in (ours, theirs))
        print(f"{len(khmer)} villages, {title}, in the top five: ", end="")
        print("{:.1%} against {:.1%} for anyascii and rapidfuzz".format(*shares))


def name_key(khmer: str) -> str:
    return "".join(normalize(khmer).split())


def nearest(latin: str, listed: list[str]) -> list[str]:
    found = process.extract(latin, listed, scorer=fuzz.ratio, processor=utils.default_process)
    return [candidate for candidate, *_ in found]


def growth(data: Path) -> None:
    people = common.khmer_people(data, 10 * CANDIDATES)

    def cost(names: int, candidates: int) -> common.Cost:
        with tempfile.TemporaryDirectory() as scratch:
            left, right = Path(scratch, "left.txt"), Path(scratch, "right.txt")
            left.write_text("\n".join(khmer for khmer, _ in people[::20][:names]), "utf-8")
            right.write_text("\n".join(latin for _, latin in people[:candidates]), "utf-8")
            return common.cost_of("-m", "onoma", "match", left, right)

    base = cost(NAMES, CANDIDATES)
    print(f"{NAMES:,} names against {CANDIDATES:,}: {base}")
    for sizes in (10 * NAMES, CANDIDATES), (NAMES, 10 * CANDIDATES):
        print("{:,} names against {:,}:".format(*sizes), cost(*sizes).against(base))


def main() -> None:
    parser = common.data_parser(__doc__)
    parser.add_argument("--accuracy-only", action="store_true")
    arguments = parser.parse_args()
    villages(arguments.data / "khmer")
    if not arguments.accuracy_only:
        growth(arguments.data)


if __name__ == "__main__":
    main()
