"""Sentences whose spans are offsets: doccano's, CLUENER's and Onoma's JSON Lines, and Label
Studio's JSON tasks.
"""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from onoma.corpora.sentences import Corpus, Sentence, Span
from onoma.errors import InputError

_EXAMPLE = '{"text": "王小明在北京", "label": [[0, 3, "PER"]]}'
_SPAN_KEYS = ("entities", "spans", "names", "label", "labels")
_LAST_BMP = 0xFFFF


class _Marked(NamedTuple):
    span: Span
    text: str | None  # what the file says the span holds


def read_offsets(lines: Sequence[str], source: str) -> Corpus:
    corpus = Corpus(source)
    for number, record in _records(lines, source):
        try:
            found = _read_task(record) if "annotations" in record else _read_record(record)
        except (KeyError, TypeError, ValueError, AttributeError, IndexError):
            raise InputError(
                f"{source}, line {number}: {json.dumps(record, ensure_ascii=False)[:40]}... is not "
                f"a text with its spans; write each line like {_EXAMPLE}"
            ) from None
        if isinstance(found, str):
            corpus.note(found, number)
        else:
            spans = _checked(*found, corpus, number)
            corpus.sentences.append(Sentence(found[0], _flat(spans, corpus, number), number))
    return corpus


def _records(lines: Sequence[str], source: str) -> Iterator[tuple[int, Any]]:
    """The objects of JSON Lines or of one JSON array, each with the line where it starts."""
    text = "\n".join(lines)
    decoder, at, number = json.JSONDecoder(), 0, 1
    while True:
        start = at
        while at < len(text) and text[at] in " \t\n[],":
            at += 1
        if at == len(text):
            return
        number += text.count("\n", start, at)
        try:
            record, end = decoder.raw_decode(text, at)
        except (json.JSONDecodeError, RecursionError) as error:
            raise InputError(
                f"{source}, line {getattr(error, 'lineno', number)}: this is not JSON "
                f"({getattr(error, 'msg', 'too deep')}); write each line like {_EXAMPLE}"
            ) from None
        yield number, record
        number, at = number + text.count("\n", at, end), end


def _read_record(record: dict[str, Any]) -> tuple[str, list[_Marked]]:
    text = record["text"] if "text" in record else record["data"]
    if not isinstance(text, str) or not any(key in record for key in _SPAN_KEYS):
        raise TypeError
    entries: Any = next((record[key] for key in _SPAN_KEYS if record.get(key)), [])
    if isinstance(entries, dict):  # CLUENER: its ends are inclusive
        return text, [
            _mark(start, last + 1, label, name)
            for label, names in entries.items()
            for name, places in names.items()
            for start, last in places
        ]
    return text, [
        _from_object(entry) if isinstance(entry, dict) else _mark(*entry) for entry in entries
    ]


def _read_task(task: dict[str, Any]) -> tuple[str, list[_Marked]] | str:
    """A Label Studio task's latest annotation, or why it has none."""
    done = [entry for entry in task["annotations"] if not entry.get("was_cancelled")]
    if not done:
        return f"{'cancelled' if task['annotations'] else 'unannotated'} tasks, skipped"
    latest = max(reversed(done), key=lambda entry: entry.get("updated_at") or "")
    marks = [
        _from_object(part["value"])
        for part in latest["result"]
        if "labels" in part.get("value", {})
    ]
    texts = [value for value in task["data"].values() if isinstance(value, str)]
    return task["data"].get("text") or max(texts, key=len), marks


def _from_object(entry: dict[str, Any]) -> _Marked:
    start, end = (
        entry[key] if key in entry else entry[f"{key}_offset"] for key in ("start", "end")
    )
    label = entry["label"] if "label" in entry else entry["labels"][0]
    return _mark(start, end, label, entry.get("text"))


def _mark(start: int, end: int, label: str, text: str | None = None) -> _Marked:
    if not (type(start) is type(end) is int and isinstance(label, str) and label):
        raise TypeError
    return _Marked(Span(start, end, label.strip()), text)


def _checked(text: str, marks: list[_Marked], corpus: Corpus, number: int) -> list[Span]:
    """Spans in code points. Tools that run in a browser count an emoji as two UTF-16 units."""

    def fits(span: Span | None, said: str | None) -> bool:
        return bool(
            span
            and 0 <= span.start < span.end <= len(text)
            and said in (None, text[span.start : span.end])
        )

    spans = []
    points = _points_by_unit(text)
    for span, said in marks:
        start, end = points.get(span.start), points.get(span.end)
        converted = None if start is None or end is None else Span(start, end, span.label)
        if fits(span, said):
            if said is None and converted not in (span, None):
                corpus.note(
                    "spans after an emoji or a rare character, with no text to check them by: "
                    "they are shifted if the tool counted UTF-16 units",
                    number,
                )
            spans.append(span)
        elif converted and fits(converted, said):
            corpus.note("offsets in UTF-16 units, converted", number)
            spans.append(converted)
        else:
            holds = (
                f"holds {text[max(span.start, 0) : span.end]!r}, not {said!r}"
                if said
                else f"is outside the {len(text)} characters of the text"
            )
            raise InputError(
                f"{corpus.source}, line {number}: the span {span.start} to {span.end} {holds}; "
                "count characters from 0, and end after the last one"
            )
    return spans


def _points_by_unit(text: str) -> dict[int, int]:
    points, unit = {0: 0}, 0
    for point, character in enumerate(text, 1):
        unit += 1 + (ord(character) > _LAST_BMP)
        points[unit] = point
    return points


def _flat(spans: list[Span], corpus: Corpus, number: int) -> tuple[Span, ...]:
    flat: list[Span] = []
    for span in sorted(set(spans), key=lambda span: (span.start - span.end, span)):
        if any(span.overlaps(kept) for kept in flat):
            corpus.note("overlapping spans, of which the longest is kept", number)
        else:
            flat.append(span)
    return tuple(sorted(flat))
