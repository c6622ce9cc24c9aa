"""Khmer names with their Latin spellings: plain pairs, or aligned as in the paper's Figure 3."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from onoma.errors import InputError
from onoma.files.delimited import read_rows
from onoma.files.text import read_lines
from onoma.khmer.graphemes import INHERENT, graphemes
from onoma.khmer.letters import SILENT, from_notation
from onoma.khmer.normalize import BASES, MARKS, has_khmer
from onoma.results import KINDS

_SPACE = "_"  # how the aligned notation writes the space between words; "|" is read too
_SPACED_GRAPHEMES = re.compile(rf"[{BASES}](?: +[{BASES}{MARKS}._|])+")
_LABEL = re.compile(r"[A-Za-z']+|[._|]")
_LATIN_LETTER = re.compile("[A-Za-z]")
_LATIN_HEADING = re.compile(r"(?i)latin|english|roman|spelling|\ben\b|_en\b")
_HEADING = re.compile(r"(?i)\b(latin|english|romani[sz]\w+|spelling|name)\b")
_LONGEST_NAME = 200


@dataclass(frozen=True)
class Pair:
    """`labels`, where the pair is aligned, has one for each of `graphemes(khmer)`."""

    khmer: str
    latin: str
    kind: str = ""
    labels: tuple[str, ...] | None = None
    line: int = field(default=0, compare=False)


@dataclass
class PairFile:
    """`set_aside` maps each reason for not using a row to the lines that it applies to."""

    source: str
    pairs: list[Pair] = field(default_factory=list)
    set_aside: dict[str, list[int]] = field(default_factory=dict)

    def reject(self, reason: str, line: int) -> None:
        self.set_aside.setdefault(reason, []).append(line)


def to_notation(name_graphemes: str, labels: Sequence[str]) -> tuple[str, str]:
    return (
        " ".join(name_graphemes.replace(" ", _SPACE).replace(INHERENT, SILENT)),
        " ".join(label.replace(" ", _SPACE) or SILENT for label in labels),
    )


def read_pairs(path: Path, *, keep_duplicates: bool = False) -> PairFile:
    """Columns are known by their content, so their order and a header do not matter."""
    lines = (line.replace(" ||| ", "\t") + "\n" for line in read_lines(path))
    written = enumerate(read_rows(lines, str(path)), 1)
    rows = [(line, [cell.strip() for cell in row]) for line, row in written if "".join(row).strip()]
    result = PairFile(str(path))
    named = [cells for _, cells in rows if any(map(has_khmer, cells))]
    first = next((at for at, (_, cells) in enumerate(rows) if _is_pair(cells)), len(rows))
    header = rows[first - 1][1] if first else []
    latin_column = _latin_column(named, header)
    seen = set()
    for index, (line, cells) in enumerate(rows):
        if index < first < len(rows):
            result.reject("a title or header", line)
        elif isinstance(pair := _read_row(cells, latin_column, f"{path}, line {line}"), str):
            result.reject(pair, line)
        elif (key := (graphemes(pair.khmer), pair.latin.upper(), pair.kind)) in seen:
            result.reject("a repeat of an earlier pair", line)
        else:
            seen |= set() if keep_duplicates else {key}
            result.pairs.append(replace(pair, line=line))
    if not result.pairs:
        cause = max(result.set_aside, key=lambda why: len(result.set_aside[why]), default="")
        raise InputError(
            f"{path} has no usable pair ({cause or 'it is empty'}); put a name in Unicode Khmer "
            "and its Latin spelling on each line, with a tab or a comma between them"
        )
    return result


def _is_latin(cell: str) -> bool:
    return bool(_LATIN_LETTER.search(cell)) and not has_khmer(cell) and cell.lower() not in KINDS


def _is_pair(cells: list[str]) -> bool:
    is_header = any(map(_HEADING.search, cells))
    return any(map(has_khmer, cells)) and any(map(_is_latin, cells)) and not is_header


def _latin_column(rows: list[list[str]], header: list[str]) -> int:
    """By its heading, or else the first that is mostly letters with no digits, as codes have."""
    counts = Counter(
        column
        for cells in rows
        for column, cell in enumerate(cells)
        if _is_latin(cell) and len(cell) > 1 and not any(map(str.isdigit, cell))
    )
    full = sorted(column for column in counts if 2 * counts[column] >= max(counts.values()))
    headed = [at for at in full if at < len(header) and _LATIN_HEADING.search(header[at])]
    return (headed or full or [1])[0]


def _read_row(cells: list[str], latin_column: int, where: str) -> Pair | str:
    """The row's pair, or why it has none."""
    khmer = [column for column, cell in enumerate(cells) if has_khmer(cell)]
    if not khmer:
        return "no Khmer letters"
    kind = next((cell.lower() for cell in cells if cell.lower() in KINDS), "")
    if khmer[0] == latin_column and len(cells) == 2:  # this row alone is swapped
        latin_column = 1 - latin_column
    latin = " ".join("".join(cells[latin_column : latin_column + 1]).split())
    for column in khmer:
        # A mark with a space before it occurs in no name, and neither does the inserted vowel.
        if _SPACED_GRAPHEMES.fullmatch(cells[column]) and re.search(f" [{MARKS}.]", cells[column]):
            is_after = column + 1 < len(cells) and _is_latin(cells[column + 1])
            written = cells[column + 1 if is_after else column - 1]
            name, labels, fits = _from_notation(cells[column], written, where)
            plain = latin if latin != " ".join(written.split()) else ""
            return Pair(name, _agreeing(plain, labels), kind, labels if fits else None)
    if not _is_latin(latin):
        return "no Latin spelling"
    if max(len(cells[khmer[0]]), len(latin)) > _LONGEST_NAME:
        return f"longer than {_LONGEST_NAME} characters"
    return Pair(cells[khmer[0]], latin, kind)


def _agreeing(plain: str, labels: Sequence[str]) -> str:
    """The plain spelling holds the word breaks, but corrected labels overrule it."""
    spelled = "".join(labels)
    same = re.sub("[^A-Z]", "", plain.upper()) == re.sub("[^A-Z]", "", spelled)
    return plain if same else spelled


def _from_notation(spaced: str, written: str, where: str) -> tuple[str, tuple[str, ...], bool]:
    """The name, its labels, and whether they still fit its graphemes once it is normalised."""
    tokens, labels = spaced.split(), written.upper().split()
    if len(tokens) != len(labels) or not all(map(_LABEL.fullmatch, labels)):
        raise InputError(
            f"{where}: {len(tokens)} graphemes have the labels {written!r}; "
            f"give each grapheme one label of Latin letters, or {SILENT!r} for a silent one"
        )
    given = "".join(tokens).replace(SILENT, INHERENT).replace("|", " ").replace(_SPACE, " ")
    name = given.replace(INHERENT, "")
    labels = [
        " " if g == " " else from_notation(label) for g, label in zip(given, labels, strict=True)
    ]
    # Normalising may reorder or merge marks: each grapheme takes its label along.
    waiting: dict[str, list[str]] = {}
    for grapheme, label in zip(given.replace("្ដ", "្ត"), labels, strict=True):
        waiting.setdefault(grapheme, []).append(label)
    moved = [(waiting.get(grapheme) or [""]).pop(0) for grapheme in graphemes(name)]
    fits = "".join(moved) == "".join(labels)
    return name, tuple(moved if fits else labels), fits
