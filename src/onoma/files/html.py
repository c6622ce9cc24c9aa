"""Texts with their names highlighted, as one page that needs no other file."""

import zlib
from collections.abc import Iterable, Sequence
from html import escape
from typing import TextIO

from onoma.files.table import Record
from onoma.results import Name

_HUES = {"PER": 212, "LOC": 140, "ORG": 30}
_HEAD = """<!doctype html>
<html><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Names found by Onoma</title>
<style>
body { font: 18px/2.7 system-ui, "Noto Sans Khmer", "Khmer UI", sans-serif;
  max-width: 52em; margin: 2em auto; padding: 0 1em; color: #1c2330 }
h2 { font-size: 14px; color: #5b6575; border-bottom: 1px solid #dde2ea }
p { white-space: pre-wrap; margin: .3em 0 }
ruby { background: hsl(var(--hue) 75% 90%); border-radius: 3px; ruby-align: center }
/* Chromium would centre bare text by moving its first glyph, which breaks a Khmer cluster. */
ruby span { display: inline-block; line-height: normal }
rt { font-size: 12px; color: hsl(var(--hue) 70% 28%); padding: 0 .3em }
.review rt { font-style: italic } .review rt::after { content: " ?" }
</style></head><body>
"""


def _marked(text: str, label: str, latin: str = "", review: bool = False) -> str:
    hue = _HUES.get(label, zlib.crc32(label.encode(errors="replace")) % 360)
    return (
        f'<ruby class="{"review" * review}" style="--hue:{hue}" title="{escape(label)}">'
        f"<span>{escape(text)}</span><rt>{escape(latin)}</rt></ruby>"
    )


def write_page(
    stream: TextIO, labels: Sequence[str], found: Iterable[tuple[Record, Sequence[Name]]]
) -> None:
    key = " ".join(_marked(label, label) for label in labels)
    stream.write(f"{_HEAD}<p>{key} <small>A question mark is a doubtful spelling.</small></p>\n")
    heading = None
    for (source, _, text, _), names in found:
        if source != heading:
            stream.write(f"<h2>{escape(heading := source)}</h2>\n")
        parts, done = [], 0
        for name in names:
            parts += [
                escape(text[done : name.start]),
                _marked(name.text, name.label, name.latin or "", name.needs_review),
            ]
            done = name.end
        stream.write(f"<p>{''.join(parts)}{escape(text[done:])}</p>\n")
    stream.write("</body></html>\n")
