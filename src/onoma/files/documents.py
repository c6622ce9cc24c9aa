"""Where input comes from: files, folders, standard input and the page."""

import io
import re
import sys
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePath

from onoma.errors import InputError
from onoma.files.text import chunks_of, decode_lines, detect_encoding, read_chunks
from onoma.limits import LARGEST_DOCUMENT, LONGEST_RECORD

STANDARD_INPUT = Path("-")


@dataclass(frozen=True)
class Document:
    """A file, which is read anew each time that it is needed; or, with `content`, its bytes."""

    name: str
    content: bytes | None = None
    encoding: str | None = None

    @classmethod
    def at(cls, path: Path, encoding: str | None = None) -> "Document":
        return cls(str(path), None, encoding)

    @property
    def ending(self) -> str:
        return PurePath(re.sub(r"\.(gz|xz)$", "", self.name.lower())).suffix

    @property
    def is_pipe(self) -> bool:
        """Whether it can be read only once."""
        path = Path(self.name)
        return self.content is None and (path == STANDARD_INPUT or not path.is_file())

    def _chunks(self) -> Iterator[bytes]:
        if self.content is not None:
            return chunks_of(io.BytesIO(self.content))
        if Path(self.name) == STANDARD_INPUT:
            return chunks_of(sys.stdin.buffer)
        return read_chunks(Path(self.name))

    def head(self) -> bytes:
        return next(self._chunks(), b"")

    @cached_property
    def _encoding(self) -> str | None:
        return self.encoding or (None if self.is_pipe else detect_encoding(self.head(), self.name))

    def lines(self, longest: int = LONGEST_RECORD) -> Iterator[str]:
        """With their line ends."""
        return decode_lines(self._chunks(), self.name, self._encoding, longest)

    def whole(self) -> bytes:
        buffer = io.BytesIO()
        for chunk in self._chunks():
            buffer.write(chunk)
            self._check_size(buffer.tell())
        return buffer.getvalue()

    def in_memory(self) -> "Document":
        return replace(self, content=self.whole())

    def archive(self) -> zipfile.ZipFile:
        try:
            archive = zipfile.ZipFile(io.BytesIO(self.whole()))
        except zipfile.BadZipFile:
            raise self.damaged() from None
        self._check_size(sum(member.file_size for member in archive.infolist()))
        return archive

    def _check_size(self, size: int) -> None:
        if size > LARGEST_DOCUMENT:
            raise InputError(
                f"{self.name} unpacks to over {LARGEST_DOCUMENT:,} bytes; split it, or save it "
                "as a CSV or text file, which may have any size"
            )

    def damaged(self) -> InputError:
        return InputError(
            f"{self.name} is damaged, has a password, or is not a {self.ending} file; "
            "open it and save it again without a password"
        )


def expand(paths: Sequence[Path]) -> Iterator[Path]:
    """A folder stands for the files below it, in order of their names."""
    for path in paths:
        if path.is_dir():
            below = sorted(entry for entry in path.rglob("*") if entry.is_file())
            shown = [file for file in below if not _is_hidden(file.relative_to(path))]
            if not shown:
                raise InputError(f"{path} holds no files; name a folder of documents")
            yield from shown
        elif path == STANDARD_INPUT or path.exists():
            yield path
        else:
            raise InputError(f"{path} does not exist; check the path")


def _is_hidden(path: Path) -> bool:
    """Also what Office and Windows leave in a folder."""
    is_windows_own = path.name.lower() in ("thumbs.db", "desktop.ini")
    return is_windows_own or any(part.startswith((".", "~$")) for part in path.parts)
