"""Model folders: a JSON manifest beside text vocabularies, plain arrays and ONNX graphs."""

import hashlib
import io
import json
import shutil
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from onoma.errors import InputError, ModelError

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
BUNDLED = Path(__file__).parent / "bundled"

_REMEDY = "copy the folder again, or train the model again"

ModelT = TypeVar("ModelT")


def loaded_once(load: Callable[..., ModelT]) -> Callable[..., ModelT]:
    """With `cache` alone, every thread that asks during the first load makes its own copy."""
    cached, lock = cache(load), threading.Lock()

    def in_turn(*names: str) -> ModelT:
        with lock:
            return cached(*names)

    return in_turn


@dataclass(frozen=True)
class ModelFolder:
    """A saved model. Each file is checked against the manifest as it is read."""

    path: Path
    manifest: Mapping[str, Any]

    @classmethod
    def open(cls, path: Path) -> "ModelFolder":
        try:
            manifest = json.loads((path / MANIFEST).read_bytes())
            version = int(manifest["format"])
        except OSError:
            problem = f"it has no readable {MANIFEST}" if path.exists() else "it does not exist"
            raise ModelError(
                f"{path} is not a model folder: {problem}; name a folder that `onoma train` wrote"
            ) from None
        except (ValueError, KeyError, TypeError):
            raise ModelError(f"{path / MANIFEST} is damaged; {_REMEDY}") from None
        if version > FORMAT_VERSION:
            raise ModelError(
                f"{path} has format version {version} and this Onoma reads up to "
                f"{FORMAT_VERSION}; upgrade Onoma"
            )
        if not isinstance(manifest.get("files"), dict) or "kind" not in manifest:
            raise ModelError(f"{path / MANIFEST} is incomplete; {_REMEDY}")
        return cls(path, manifest)

    def expect(self, kind: str, features: int) -> "ModelFolder":
        """`features` is the newest version of that kind's features that the caller computes."""
        if self.manifest["kind"] != kind:
            raise ModelError(
                f"{self.path} holds a {self.manifest['kind']}, not a {kind}; "
                f"name a folder that `onoma train {kind}` wrote"
            )
        with self.reading():
            if self.manifest["features"] > features:
                raise ModelError(
                    f"{self.path} has feature version {self.manifest['features']} and this Onoma "
                    f"reads up to {features}; upgrade Onoma"
                )
        return self

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Digests guard the other files, so what does not fit them is the manifest."""
        try:
            yield
        except (KeyError, TypeError, ValueError) as error:
            raise ModelError(f"{self.path / MANIFEST} is damaged ({error}); {_REMEDY}") from None

    def has(self, name: str) -> bool:
        return name in self.manifest["files"]

    def read(self, name: str) -> bytes:
        try:
            # Some installers link every file, so the folder is wherever the manifest really is.
            if (self.path / name).resolve().parent != (self.path / MANIFEST).resolve().parent:
                raise ModelError(f"{self.path / name} leads outside the folder; {_REMEDY}")
            content = (self.path / name).read_bytes()
        except OSError:
            raise ModelError(f"{self.path / name} is missing; {_REMEDY}") from None
        if hashlib.sha256(content).hexdigest() != self.manifest["files"].get(name):
            raise ModelError(f"{self.path / name} is truncated or changed; {_REMEDY}")
        return content

    def lines(self, name: str) -> list[str]:
        return self.read(name).decode().split("\n")[:-1]

    def json(self, name: str) -> Any:
        return json.loads(self.read(name))

    def arrays(self, name: str) -> dict[str, NDArray[Any]]:
        with np.load(io.BytesIO(self.read(name)), allow_pickle=False) as archive:
            return dict(archive)


def pack_lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def pack_json(value: Any) -> bytes:
    return (json.dumps(value, ensure_ascii=False, indent=1) + "\n").encode()


def pack_arrays(**arrays: Any) -> bytes:
    buffer = io.BytesIO()
    np.savez_compressed(buffer, **arrays)
    return buffer.getvalue()


def check_destination(path: Path) -> None:
    """Refuse a place where saving a model would destroy anything but an older model."""
    if not path.exists():
        return
    if path.is_dir():
        ours = set()
        if (path / MANIFEST).exists():
            ours = {MANIFEST, *ModelFolder.open(path).manifest["files"]}
        if all(entry.name in ours for entry in path.iterdir()):
            return
    raise InputError(f"{path} holds files that are not a model's; name a new or empty folder")


def save_folder(path: Path, kind: str, card: Mapping[str, Any], files: Mapping[str, bytes]) -> None:
    """Write a model folder whole, or not at all. `card` describes the model in its manifest."""
    check_destination(path)
    path = path.resolve()
    digests = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    manifest = {"format": FORMAT_VERSION, "kind": kind, **card, "files": digests}
    staging = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    (staging / "new").mkdir(parents=True)
    try:
        for name, content in {**files, MANIFEST: pack_json(manifest)}.items():
            (staging / "new" / name).write_bytes(content)
        if path.exists():
            path.rename(staging / "old")
        (staging / "new").rename(path)
    finally:
        shutil.rmtree(staging)
