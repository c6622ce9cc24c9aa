"""Text files, in the encodings that Chinese and Khmer text is saved in."""

import codecs
import gzip
import io
import lzma
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO

import chardet

from onoma.errors import InputError

_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 gb18030 big5hkscs cp1252".split()
_CHUNK = 1 << 20  # bytes; the first chunk decides the encoding


def chunks_of(stream: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(stream.read, _CHUNK), b"")


def read_chunks(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            unpack = {".gz": gzip.open, ".xz": lzma.open}.get(path.suffix.lower())
            yield from chunks_of(unpack(file) if unpack else file)  # type: ignore[operator]
    except FileNotFoundError:
        raise InputError(f"{path} does not exist; check the path") from None
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{path} cannot be read ({reason}); name a readable file") from None


def detect_encoding(head: bytes, source: str) -> str:
    found = chardet.detect(
        head, max_bytes=len(head) + 1, include_encodings=_ENCODINGS, compat_names=False
    )
    if found["encoding"] is None:
        raise InputError(f"{source} is not a text file; save it as plain text in UTF-8")
    return found["encoding"]


def decode_lines(
    chunks: Iterable[bytes], source: str, encoding: str | None = None, longest: int | None = None
) -> Iterator[str]:
    """With their line ends, and split as an editor numbers them: not at form feeds or U+2028."""
    remaining = iter(chunks)
    head = next(remaining, b"")
    encoding = encoding or detect_encoding(head, source)
    unfinished, done = None, 0
    try:
        "".encode(encoding)
        for text in codecs.iterdecode(chain([head], remaining), encoding):
            text = text.removeprefix("\ufeff") if unfinished is None else unfinished + text
            lines = io.StringIO(text, newline="").readlines() or [""]
            for number, line in enumerate(lines, done + 1):
                if longest and len(line) > longest and len(without_end(line)) > longest:
                    raise InputError(
                        f"{source}, line {number}: {line[:20]!r}... is longer than {longest:,} "
                        "characters; break it into lines"
                    )
            unfinished = lines.pop()
            done += len(lines)
            yield from lines
    except LookupError:
        raise InputError(f"{encoding!r} is not an encoding; try utf-8, gb18030 or big5") from None
    except UnicodeError as error:
        before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
        number = done + ((unfinished or "").encode() + before).count(b"\n") + 1
        raise InputError(
            f"{source}, line {number}: the bytes are not {encoding}; save the file as UTF-8"
        ) from None
    if unfinished:
        yield unfinished


def without_end(line: str) -> str:
    return line.rstrip("\r\n")


def read_text(path: Path) -> str:
    return "".join(decode_lines(read_chunks(path), str(path)))


def read_lines(path: Path) -> list[str]:
    return list(map(without_end, decode_lines(read_chunks(path), str(path))))
