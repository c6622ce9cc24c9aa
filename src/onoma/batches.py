"""A caller's strings, checked and gathered into batches."""

from collections.abc import Iterable, Iterator

from onoma.errors import InputError

_OVERHEAD = 4  # so that a run of empty strings also fills a batch


def in_batches(
    texts: Iterable[str], what: str, size: int, longest: int | None = None
) -> Iterator[list[str]]:
    """Batches of about `size` characters, read lazily. `what` names one string in errors."""
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        raise InputError(f"the {what}s are one {type(texts).__name__}; give a list of strings")
    return _gather(texts, what, size, longest)


def _gather(texts: Iterable[str], what: str, size: int, longest: int | None) -> Iterator[list[str]]:
    batch: list[str] = []
    filled = 0
    for number, text in enumerate(texts, 1):
        if not isinstance(text, str):
            raise InputError(
                f"{what} {number} is {text!r:.40}, of type {type(text).__name__}; give a string"
            )
        if longest and len(text) > longest:
            raise InputError(
                f"{what} {number} has {len(text)} characters ({text[:20]!r}...) and the limit is "
                f"{longest}; give one name at a time, or use `find` on running text"
            )
        batch.append(text)
        filled += len(text) + _OVERHEAD
        if filled >= size:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch
