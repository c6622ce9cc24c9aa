"""From aligned pairs to a speller, by any of the three methods."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from onoma.errors import InputError
from onoma.romanizer.letter_model import train_letter_model
from onoma.romanizer.linear import LinearModel
from onoma.romanizer.linear_speller import LinearSpeller, tracks_for
from onoma.romanizer.seq2seq import Seq2SeqSpeller
from onoma.training.romanizer import templates
from onoma.training.romanizer.align import Aligned, latin_words
from onoma.training.romanizer.examples import Examples
from onoma.training.romanizer.settings import RomanizerSettings

_BREAKS_FROM = 0.1  # word breaks are learnt when this share of the names has one
_LETTER_BONUS = 1.5  # per letter, in units of the letter model's weight
_BREAK_PRUNE = 0.02


class _Row(NamedTuple):
    graphemes: str
    labels: Sequence[str]
    breaks: Sequence[bool]
    kind: str


def kinds_of(aligned: Sequence[Aligned]) -> list[str]:
    return sorted({entry.pair.kind for entry in aligned} - {""})


def fit(
    aligned: Sequence[Aligned],
    settings: RomanizerSettings,
    *,
    sounds: LinearModel | None = None,
    left_out: bool = False,
) -> LinearSpeller | Seq2SeqSpeller:
    """`sounds` is a model of pronunciation whose labels become features. With `left_out`, an SVM
    answers for each training name as if it had not seen it.
    """
    if settings.method == "seq2seq":
        from onoma.training.romanizer.seq2seq import train_seq2seq

        pairs = [(entry.graphemes, " ".join(latin_words(entry.pair.latin))) for entry in aligned]
        return train_seq2seq([pair for pair in pairs if all(pair)], settings)

    rows = [row for entry in aligned for row in _rows(entry, settings.by_word)]
    if not rows:
        raise InputError("no pair could be aligned; run `onoma align` on the file to see why")
    kinds = kinds_of(aligned)
    kind_ids = [kinds.index(row.kind) if row.kind else 0 for row in rows]
    tracks = tracks_for([row.graphemes for row in rows], kind_ids, sounds)
    letters = Examples.of(tracks, [row.labels for row in rows])
    tracks.given["label"] = letters.gold
    breaks = Examples.of(tracks, [[" " * is_break for is_break in row.breaks] for row in rows])
    has_breaks = sum(any(row.breaks) for row in rows) >= _BREAKS_FROM * len(rows)

    if settings.method == "svm":
        from onoma.training.romanizer.svm import train_svm, train_svm_left_out

        learn_letters = learn_breaks = partial(
            train_svm_left_out if left_out else train_svm, cost=settings.cost
        )
        chosen = break_templates = templates.KYTEA
    else:
        from onoma.training.romanizer.crf import train_crf

        learn_letters = partial(
            train_crf, cost=settings.cost, iterations=settings.iterations, prune=settings.prune
        )
        learn_breaks = partial(
            train_crf, iterations=settings.iterations // 2 + 1, prune=_BREAK_PRUNE
        )
        chosen, break_templates = templates.PAPER, templates.BREAKS
        if settings.features == "rich":
            chosen = templates.RICH + (templates.SOUND if sounds else [])

    letter_model = None
    if weight := settings.letter_model:
        spellings = sorted({"".join(row.labels) for row in rows})
        letter_model = train_letter_model(spellings, weight, _LETTER_BONUS * weight)
    wants_breaks = has_breaks and settings.word_breaks == "auto"
    return LinearSpeller(
        learn_letters(letters, templates.by_kind(chosen) if len(kinds) > 1 else chosen),
        kinds,
        settings.by_word,
        sounds,
        learn_breaks(breaks, break_templates) if wants_breaks else None,
        letter_model,
    )


def _rows(entry: Aligned, by_word: bool) -> Iterator[_Row]:
    if entry.labels is None:
        return
    breaks, start = entry.breaks(), 0
    for unit in entry.graphemes.split(" ") if by_word else [entry.graphemes]:
        part = slice(start, start + len(unit))
        yield _Row(unit, entry.labels[part], breaks[part], entry.pair.kind)
        start = part.stop + 1
