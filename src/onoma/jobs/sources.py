"""The records of many files as one stream, with how far along it is."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from onoma.errors import InputError
from onoma.files.columns import Choice
from onoma.files.documents import Document
from onoma.files.table import Record, Table

Say = Callable[[str], None]


class Sources:
    """Of several files, one that cannot be read is reported, and the rest are done."""

    def __init__(
        self, documents: Sequence[Document], choice: Choice, longest: int, note: Say, fail: Say
    ) -> None:
        self.documents, self._choice, self._longest = documents, choice, longest
        self._note, self._fail = note, fail
        self.all_read = True
        # For each file begun and not yet done: its records left, and the bytes of each.
        self._begun: deque[list[float]] = deque()

    @cached_property
    def only(self) -> Table | None:
        """The input, if it is one file."""
        return self._choice.read(self.documents[0]) if len(self.documents) == 1 else None

    @property
    def only_table(self) -> Table | None:
        return self.only if self.only and not self.only.is_plain_text else None

    @property
    def size(self) -> int | None:
        """In bytes; None with a pipe."""
        if any(document.is_pipe for document in self.documents):
            return None
        return sum(map(_size, self.documents))

    def next_share(self) -> float:
        """The bytes that the next record to be done stands for."""
        if not self._begun:
            return 0
        self._begun[0][0] -= 1
        return (self._begun[0] if self._begun[0][0] else self._begun.popleft())[1]

    def records(self) -> Iterator[Record]:
        for document in self.documents:
            try:
                table = self.only or self._choice.read(document)
                # Reading costs little beside the work, so a fault is found before any is done.
                if not table.document.is_pipe and (
                    count := sum(1 for _ in table.records(self._longest))
                ):
                    self._begun.append([count, 0 if document.is_pipe else _size(document) / count])
                for line in table.notes():
                    self._note(line)
                yield from table.records(self._longest)
            except InputError as error:
                if len(self.documents) == 1:
                    raise
                self._fail(str(error))
                self.all_read = False


def _size(document: Document) -> int:
    return Path(document.name).stat().st_size if document.content is None else len(document.content)
