"""The one way in for annotated sentences. A file's content tells its format."""

import re
from pathlib import Path

from onoma.corpora.columns import read_columns
from onoma.corpora.offsets import read_offsets
from onoma.corpora.ontonotes import read_ontonotes
from onoma.corpora.sentences import Corpus
from onoma.errors import InputError
from onoma.files.text import read_lines

_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
_SAMPLE_LINES = 200


def read_corpus(path: Path, *, lenient: bool = False) -> Corpus:
    """With `lenient`, ill-formed tags give spans as they do in conlleval.

    A folder stands for the OntoNotes `.name` files below it.
    """
    if path.is_dir() and (members := sorted(path.rglob("*.name"))):
        parts = [read_corpus(member) for member in members]
        corpus = Corpus(str(path), [sentence for part in parts for sentence in part.sentences])
        for part in parts:
            for fault, numbers in part.faults.items():
                corpus.faults.setdefault(fault, []).extend(numbers)
        return corpus
    lines = read_lines(path)
    sample = "\n".join(lines[:_SAMPLE_LINES])
    if not any(line.strip() for line in lines):
        raise InputError(f"{path} is empty; name a file of annotated sentences")
    if _JSON.match(sample):
        corpus = read_offsets(lines, str(path))
    elif sample.lstrip().startswith("<DOC") or "<ENAMEX " in sample:
        corpus = read_ontonotes(lines, str(path))
    else:
        corpus = read_columns(lines, str(path), lenient=lenient)
    if not corpus.sentences:
        found = "; ".join(corpus.faults) or "none found"
        raise InputError(
            f"{path} has no annotated sentence ({found}); annotate some, and export it again"
        )
    return corpus
