"""The commands on ten times the input and on two cores; a large workbook; repetitive text.

python benchmarks/scale.py DATA
"""

import lzma
import tempfile
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import common
import openpyxl

import onoma

ARTICLE_LINES = 1_000
NAMES = 10_000
WORKBOOK_ROWS = 100_000
# A start, and what is repeated after it.
REPETITIVE = {
    "one character": ("", "王"),
    "a lexicon word": ("", "中华人民共和国"),
    "sentence ends": ("", "好。"),
    "spaces": ("王", " "),
    "stacked consonants": ("ក", "្ក"),
    "stacked marks": ("ក", "ុំ៉ា"),
    "Latin letters": ("ក ", "A"),
    "both scripts in turn": ("", "王。ក។"),
}


def ten_times(command: list[str], lines: list[str], scratch: Path) -> None:
    def cost(count: int, jobs: int) -> common.Cost:
        (scratch / "in.txt").write_text("\n".join(lines[:count]), "utf-8")
        return common.cost_of("-m", "onoma", *command, scratch / "in.txt", "--jobs", jobs)

    small, large, shared = cost(len(lines) // 10, 1), cost(len(lines), 1), cost(len(lines), 2)
    size = sum(map(len, lines))
    print(f"{command[0]}, {len(lines) // 10:,} lines: {small}")
    print(f"  ten times as many, {size:,} characters: {large.against(small)}")
    print(f"  on two cores: {shared}, {large.seconds / shared.seconds:.2f} times the speed")


def workbook(names: list[str], scratch: Path) -> None:
    book = openpyxl.Workbook()
    book.active.append(["ID", "Name", "Salary"])
    for number, name in enumerate(names):
        book.active.append([f"{number:06}", name, number % 900])
    book.save(scratch / "in.xlsx")
    cost = common.cost_of(
        "-m", "onoma", "romanize", "-i", scratch / "in.xlsx", "-o", scratch / "out.xlsx"
    )
    rows = list(openpyxl.load_workbook(scratch / "out.xlsx", read_only=True).active.values)[1:]
    whole = sum(row[1] == name and bool(row[3]) for row, name in zip(rows, names, strict=True))
    print(f"a workbook of {len(names):,} rows: {cost}; {whole:,} came back with a spelling")


def repetitive_text() -> None:
    for title, (start, part) in REPETITIVE.items():
        texts = [start + part * (size // len(part)) for size in (20_000, 200_000)]
        short, long = common.best_seconds(*(partial(onoma.find, t) for t in texts), rounds=2)
        print(f"{title}, ten times as long: {long:.2f} s, {long / short:.1f} times the time")


def main() -> None:
    data = common.data_parser(__doc__).parse_args().data
    articles = lzma.decompress((data / "chinese/wikipedia.txt.xz").read_bytes()).decode()
    names = [khmer for khmer, _ in common.khmer_people(data, max(10 * NAMES, WORKBOOK_ROWS))]
    with tempfile.TemporaryDirectory() as scratch:
        lines = list(islice(cycle(articles.splitlines()), 10 * ARTICLE_LINES))
        ten_times(["find"], lines, Path(scratch))
        ten_times(["romanize", "--input"], names[: 10 * NAMES], Path(scratch))
        workbook(names[:WORKBOOK_ROWS], Path(scratch))
    repetitive_text()


if __name__ == "__main__":
    main()
