"""OntoNotes `.name` files: a sentence a line, in words, with ENAMEX elements around names."""

import html
import re
from collections.abc import Sequence

from onoma.corpora.columns import gap_between
from onoma.corpora.sentences import Corpus, Sentence, Span
from onoma.errors import InputError

# The types of the Chinese benchmark, under its names. Dates, numbers and the like are not names.
_LABELS = {"PERSON": "PER", "GPE": "GPE", "LOC": "LOC", "ORG": "ORG"}
_TOKEN = re.compile(r"<ENAMEX\s[^>]*>|</ENAMEX>|[^\s<]+|<")
_ATTRIBUTE = re.compile(r'(\w+)="([^"]*)"')
_WRAPPER = re.compile(r"\s*(</?DOC\b[^>]*>\s*)?")


def read_ontonotes(lines: Sequence[str], source: str) -> Corpus:
    corpus = Corpus(source)
    for number, line in enumerate(lines, 1):
        if _WRAPPER.fullmatch(line):
            continue
        text = ""
        spans: list[Span] = []
        opened: list[tuple[int, dict[str, str]]] = []
        for token in _TOKEN.findall(line):
            if token.startswith("<ENAMEX"):
                opened.append((len(text), dict(_ATTRIBUTE.findall(token))))
            elif token != "</ENAMEX>":
                text += gap_between(text, token) + html.unescape(token)
            elif not opened:
                raise _malformed(source, number)
            else:
                start, attributes = opened.pop()
                label = _LABELS.get(attributes.get("TYPE", ""))
                if label is None:
                    corpus.note("types other than PERSON, GPE, LOC and ORG, left out", number)
                    continue
                # These say how much of the first and the last word is not part of the name.
                before, after = (attributes.get(key, "0") for key in ("S_OFF", "E_OFF"))
                if not (before + after).isdecimal():
                    raise _malformed(source, number)
                start += text[start:].startswith(" ") + int(before or 0)
                if any(span.end > start for span in spans):
                    corpus.note("overlapping spans, of which the longest is kept", number)
                spans = [span for span in spans if span.end <= start]
                if start < len(text) - int(after or 0):
                    spans.append(Span(start, len(text) - int(after or 0), label))
        if opened:
            raise _malformed(source, number)
        corpus.sentences.append(Sentence(text, tuple(spans), number))
    return corpus


def _malformed(source: str, number: int) -> InputError:
    return InputError(
        f"{source}, line {number}: the ENAMEX tags are malformed; "
        'write each name like <ENAMEX TYPE="PERSON">王小明</ENAMEX>'
    )
