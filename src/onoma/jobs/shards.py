"""`find` over an archive. Ray's workers read the files and write the results themselves."""

import shutil
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet

from onoma.batches import gathered
from onoma.errors import InputError
from onoma.files.columns import Choice
from onoma.files.documents import Document
from onoma.files.output import write_jsonl
from onoma.files.table import Record
from onoma.jobs.cluster import in_rows, packed, unpacked
from onoma.jobs.engines import record_batches
from onoma.jobs.mentions import names_object
from onoma.jobs.sources import Sources
from onoma.jobs.work import Finding
from onoma.limits import LONGEST_RECORD

SHARD_CHARACTERS = 500_000
_BYTES_A_READER = 4_000_000  # small files are read in groups of this size
_NAME = {"text": pa.string(), "label": pa.string(), "start": pa.int64(), "end": pa.int64()}
_NAME |= {"score": pa.float64(), "latin": pa.string(), "needs_review": pa.bool_()}
_SCHEMA = pa.schema(
    {"source": pa.string(), "record": pa.int64(), "names": pa.list_(pa.struct(_NAME))}
)


class Shard(NamedTuple):
    """Its name depends only on the input, so a task that is run again replaces its own file."""

    name: str
    records: list[Record]
    size: float  # the input bytes that it stands for
    notes: list[str]
    faults: list[str]


@dataclass(frozen=True)
class Archive:
    work: Finding
    choice: Choice
    ending: str  # "jsonl" or "parquet"

    def write(self, documents: Sequence[Document], out: Path) -> Iterator[Shard]:
        """Yields each shard when it is done. The folder appears only once it is whole."""
        if any(document.is_pipe for document in documents):
            raise InputError("workers cannot read a pipe; name files or folders, or a file with -o")
        out = out.resolve()
        if not out.parent.is_dir() or (out.exists() and (out.is_file() or any(out.iterdir()))):
            raise InputError(f"{out} cannot take the shards; name a new or empty folder")
        staging = out.with_name(f".{out.name}.{uuid.uuid4().hex}")
        (staging / "whole").mkdir(parents=True)
        here = Path.cwd()
        groups = gathered(documents, _BYTES_A_READER, lambda d: Path(d.name).stat().st_size)
        try:
            read = in_rows(list(enumerate(groups))).flat_map(
                lambda row: map(packed, self._read(here, *unpacked(row)))
            )
            # One file may give many shards, and each should be a task of its own.
            done = read.repartition(target_num_rows_per_block=1, strict=True).map(
                lambda row: packed(self._write(unpacked(row), staging))
            )
            yield from map(unpacked, done.iter_rows())
            if out.exists():
                out.rmdir()
            (staging / "whole").rename(out)
        finally:
            shutil.rmtree(staging, ignore_errors=True)

    def _read(self, here: Path, group: int, documents: list[Document]) -> Iterator[Shard]:
        notes: list[str] = []
        faults: list[str] = []
        # A worker has another working folder, but a record keeps the path that the user gave.
        given = {str(here / document.name): document.name for document in documents}
        found = [replace(document, name=str(here / document.name)) for document in documents]
        sources = Sources(found, self.choice, LONGEST_RECORD, notes.append, faults.append)
        records = (Record(given[r.source], r.number, r.text) for r in sources.records())
        try:
            for number, batch in enumerate(record_batches(records, SHARD_CHARACTERS)):
                size = sum(sources.next_share() for _ in batch)
                yield Shard(f"part-{group:06}-{number:06}", batch, size, [], [])
        except InputError as error:
            faults.append(str(error))
        yield Shard("", [], 0, notes, faults)

    def _write(self, shard: Shard, staging: Path) -> Shard:
        if shard.records:
            results = self.work([record.text for record in shard.records])
            objects: list[dict[str, Any]] = list(map(names_object, shard.records, results))
            partial = staging / uuid.uuid4().hex
            if self.ending == "parquet":
                pyarrow.parquet.write_table(
                    pa.Table.from_pylist(_encodable(objects), _SCHEMA), partial
                )
            else:
                with partial.open(
                    "w", encoding="utf-8", errors="backslashreplace", newline=""
                ) as stream:
                    write_jsonl(stream, objects)
            partial.replace(staging / "whole" / f"{shard.name}.{self.ending}")
        return shard._replace(records=[])


def _encodable(value: Any) -> Any:
    """Parquet cannot hold half a surrogate pair, so one is written as its escape."""
    if isinstance(value, dict):
        return {key: _encodable(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_encodable, value))
    return value.encode(errors="backslashreplace").decode() if isinstance(value, str) else value
