"""The lines of a text file, and the paragraphs of a Word file or a web page."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from html.parser import HTMLParser
from xml.etree import ElementTree

from onoma.errors import InputError
from onoma.files.documents import Document
from onoma.files.text import without_end
from onoma.limits import LARGEST_DOCUMENT, LONGEST_RECORD

_WORD_PARTS = re.compile(r"word/(document|footnotes|endnotes|comments|header|footer)\d*\.xml")
_WORD_SIGNS = {"tab": "\t", "br": "\n", "noBreakHyphen": "-"}
# Only a paragraph's own runs count: one in a text box is a paragraph itself.
_WORD_RUNS = ("{*}r/*", "*/{*}r/*", "*/*/{*}r/*")
_INLINE = "a abbr b bdi cite code em font i mark ruby s small span strong sub sup u wbr".split()
_UNSEEN = ("script", "style", "template", "rt", "rp")


def read_prose(document: Document) -> Iterator[str]:
    if document.ending == ".docx":
        return _within_limit(_word_paragraphs(document), document.name)
    if document.ending in (".html", ".htm", ".xhtml"):
        return _within_limit(_page_paragraphs(document), document.name)
    return map(without_end, document.lines())


def _within_limit(paragraphs: Iterator[str], source: str) -> Iterator[str]:
    for number, text in enumerate(paragraphs, 1):
        if len(text) > LONGEST_RECORD:
            raise InputError(
                f"{source}, paragraph {number}: {text[:20]!r}... is longer than "
                f"{LONGEST_RECORD:,} characters; break it up"
            )
        yield text


def _word_paragraphs(document: Document) -> Iterator[str]:
    archive = document.archive()
    parts = sorted(filter(_WORD_PARTS.fullmatch, archive.namelist()))
    parts.sort(key=lambda part: "document" not in part)
    try:
        roots = [ElementTree.fromstring(archive.read(part)) for part in parts]
    except (ElementTree.ParseError, zipfile.BadZipFile, zlib.error):
        roots = []
    if not roots:
        raise document.damaged()
    for root in roots:
        # Word saves each text box twice, once for its older versions.
        for copy in root.findall(".//{*}Fallback"):
            copy.clear()
        for paragraph in root.iterfind(".//{*}p"):
            own = {node for path in _WORD_RUNS for node in paragraph.iterfind(path)}
            yield "".join(_word_text(node) for node in paragraph.iter() if node in own)


def _word_text(node: ElementTree.Element) -> str:
    tag = node.tag.rpartition("}")[2]
    return node.text or "" if tag == "t" else _WORD_SIGNS.get(tag, "")


def _page_paragraphs(document: Document) -> Iterator[str]:
    page = _PageText()
    # A saved page may be one long line, with its pictures in it.
    page.feed("".join(document.in_memory().lines(LARGEST_DOCUMENT)))
    page.close()
    return (text for block in page.blocks if (text := " ".join("".join(block).split())))


class _PageText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[list[str]] = [[]]
        self._is_unseen = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)
        self._is_unseen = tag in _UNSEEN

    def handle_endtag(self, tag: str) -> None:
        self._is_unseen = False
        if tag not in (*_INLINE, *_UNSEEN):
            self.blocks.append([])

    def handle_data(self, data: str) -> None:
        if not self._is_unseen:
            self.blocks[-1].append(data)
