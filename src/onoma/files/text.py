"""Text files, in the encodings that Chinese and Khmer text is saved in."""

import gzip
import lzma
import re
from pathlib import Path

import chardet

from onoma.errors import InputError

_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 gb18030 big5hkscs cp1252".split()
_LINE_END = re.compile(r"\r\n|\r|\n")


def decode(content: bytes, source: str) -> str:
    encoding = chardet.detect(
        content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS, compat_names=False
    )["encoding"]
    if encoding is None:
        raise InputError(f"{source} is not a text file; save it as plain text in UTF-8")
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{source}, line {line}: the bytes are not {encoding}; save the file as UTF-8"
        ) from None


def split_lines(text: str) -> list[str]:
    """Split as an editor numbers lines; `str.splitlines` also breaks at form feeds and U+2028."""
    lines = _LINE_END.split(text)
    return lines[:-1] if lines[-1] == "" else lines


def read_text(path: Path) -> str:
    try:
        content = path.read_bytes()
        if path.suffix == ".xz":
            content = lzma.decompress(content)
        elif path.suffix == ".gz":
            content = gzip.decompress(content)
    except FileNotFoundError:
        raise InputError(f"{path} does not exist; check the path") from None
    except (OSError, EOFError, lzma.LZMAError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{path} cannot be read ({reason}); name a readable file") from None
    return decode(content, str(path))


def read_lines(path: Path) -> list[str]:
    return split_lines(read_text(path))
