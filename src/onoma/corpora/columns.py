"""Column files: a token and its tag on each line, and an empty line between sentences."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from onoma.corpora.schemes import (
    OUTSIDE,
    Tag,
    detect_scheme,
    is_well_formed,
    lenient_spans,
    parse_tag,
)
from onoma.corpora.sentences import Corpus, Sentence, Span
from onoma.errors import InputError

_LAYOUT_SAMPLE = 500
_DOCUMENT = "-DOCSTART-"
_TEXT_COMMENT = "# text = "
_HEADER = re.compile(r"(ner[ _]?)?(tag|label)s?|ner|标签|標籤", re.IGNORECASE)
# Weibo's tokens end in their position within the word: "20" is the character "2".
_POSITION_SUFFIX = re.compile(r"(.+?)[0-9]+")
_SPACED_EDGE = re.compile(r"[0-9A-Za-zÀ-ɏ]{2}")


@dataclass(frozen=True)
class _Layout:
    separator: str
    token_column: int
    tag_column: int


@dataclass
class _Block:
    """One sentence's rows. `text` is the sentence as a comment gives it, with its spaces."""

    lines: list[int] = field(default_factory=list)
    tokens: list[str] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)
    text: str = ""


def read_columns(lines: Sequence[str], source: str, *, lenient: bool = False) -> Corpus:
    corpus = Corpus(source)
    blocks = list(_blocks(lines, _detect_layout(lines, source), corpus))
    if all(_POSITION_SUFFIX.fullmatch(token) for block in blocks for token in block.tokens):
        for block in blocks:
            block.tokens = [_POSITION_SUFFIX.sub(r"\1", token) for token in block.tokens]
    scheme = detect_scheme([block.tags for block in blocks])
    tokens = [token for block in blocks for token in block.tokens]
    in_words = 10 * sum(len(token) > 1 for token in tokens) > len(tokens)
    for block in blocks:
        text, starts = _join(block, in_words)
        spans = []
        for span in lenient_spans(block.tags):
            if lenient or is_well_formed(block.tags, span, scheme):
                end = starts[span.end - 1] + len(block.tokens[span.end - 1])
                spans.append(Span(starts[span.start], end, span.label))
            else:
                corpus.note(f"ill-formed {scheme.value} tags, read as O", block.lines[span.start])
        corpus.sentences.append(Sentence(text, tuple(spans), block.lines[0]))
    return corpus


def gap_between(before: str, word: str) -> str:
    """Chinese words run together, but Latin ones need their space back."""
    return " " if _SPACED_EDGE.fullmatch(before[-1:] + word[0]) else ""


def _cells(line: str, separator: str) -> list[str]:
    if separator in ",;":
        return [cell.strip(" ") for cell in next(csv.reader([line], delimiter=separator))]
    if "\t" in line:
        return [cell.strip(" ") or cell[:1] for cell in line.split("\t")]
    cells = [cell for cell in line.split(" ") if cell]
    return [" ", *cells] if line.startswith(" ") and len(cells) == 1 else cells


def _detect_layout(lines: Sequence[str], source: str) -> _Layout:
    rows = (line[:1000] for line in lines if line.strip() and not line.startswith(_DOCUMENT))
    sample = list(islice(rows, _LAYOUT_SAMPLE))
    votes = Counter(
        (separator, column)
        for separator in " ,;"
        for line in sample
        for column, cell in enumerate(_cells(line, separator))
        if column and parse_tag(cell.strip())
    )
    if not votes:
        number, line = next((n, line) for n, line in enumerate(lines, 1) if line.strip())
        raise _malformed(source, number, line)
    # On a tie take the last column: CoNLL puts chunk tags before entity tags.
    separator, tag_column = max(votes, key=lambda vote: (votes[vote], vote[1]))
    numbered = sum(_cells(line, separator)[0].isdigit() for line in sample)
    token_column = int(tag_column > 1 and numbered >= votes[separator, tag_column])
    return _Layout(separator, token_column, tag_column)


def _blocks(lines: Sequence[str], layout: _Layout, corpus: Corpus) -> Iterator[_Block]:
    block = _Block()
    for number, line in enumerate(lines, 1):
        if not line.strip().strip(layout.separator) or line.startswith(_DOCUMENT):
            if block.tokens:
                yield block
            block = _Block()
            continue
        cells = _cells(line, layout.separator)
        written = cells[layout.tag_column].strip() if len(cells) > layout.tag_column else None
        tag = parse_tag(written or "")
        if written == "":
            corpus.note("empty tags, read as O", number)
            tag = OUTSIDE
        if tag:
            block.lines.append(number)
            block.tokens.append(cells[layout.token_column] or " ")
            block.tags.append(tag)
        elif line.startswith(_TEXT_COMMENT):
            block.text = line.removeprefix(_TEXT_COMMENT)
        elif number == 1 and _HEADER.fullmatch(written or ""):
            corpus.note("a header, skipped", number)
        elif block.tokens or not line.startswith("#"):
            raise _malformed(corpus.source, number, line)
    if block.tokens:
        yield block


def _join(block: _Block, in_words: bool) -> tuple[str, list[int]]:
    """The sentence's text, and where each token starts in it."""
    starts: list[int] = []
    end = 0
    if block.text and "".join(block.text.split()) == "".join(block.tokens):
        for token in block.tokens:
            starts.append(block.text.index(token, end))
            end = starts[-1] + len(token)
        return block.text, starts
    parts = [""]
    for token in block.tokens:
        gap = gap_between(parts[-1], token) if in_words else ""
        starts.append(end + len(gap))
        parts.append(gap + token)
        end += len(parts[-1])
    return "".join(parts), starts


def _malformed(source: str, number: int, line: str) -> InputError:
    return InputError(
        f"{source}, line {number}: {line[:40]!r} is not a token and its tag; "
        "write each line like '王 B-PER' or '的 O', with an empty line between sentences"
    )
