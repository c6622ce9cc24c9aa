"""From a file of pairs to a model folder."""

import dataclasses
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from onoma.corpora.audit import on_lines
from onoma.corpora.pairs import PairFile
from onoma.errors import InputError
from onoma.progress import say
from onoma.romanizer.features import FEATURE_VERSION
from onoma.romanizer.linear import LinearModel
from onoma.romanizer.linear_speller import LinearSpeller
from onoma.romanizer.model import KhmerRomanizer
from onoma.romanizer.seq2seq import Seq2SeqSpeller
from onoma.store import check_destination, save_folder
from onoma.training.romanizer.align import Aligned, align
from onoma.training.romanizer.evaluate import (
    Outcome,
    choose_threshold,
    cross_validate,
    predict,
    split_folds,
    summarize,
)
from onoma.training.romanizer.fit import fit, kinds_of
from onoma.training.romanizer.settings import RomanizerSettings

_HELD_OUT_SHARE = 10
_FEWEST_TO_HOLD_OUT = 100
_DEFAULT_THRESHOLD = 0.9


def align_file(pairs: PairFile) -> list[Aligned]:
    """Align, and say which rows are not used and why."""
    aligned = align(pairs.pairs)
    failed = [entry.pair.line for entry in aligned if entry.labels is None]
    labels = {label for entry in aligned for label in entry.labels or ()}
    say(
        f"{pairs.source}: {len(aligned)} pairs, {len(aligned) - len(failed)} aligned, with "
        f"{len(labels)} labels"
    )
    for reason, lines in pairs.set_aside.items():
        say(f"  set aside, {reason}: {on_lines(lines)}")
    if failed:
        say(f"  not aligned (`onoma align` says why): {on_lines(failed)}")
    return aligned


def trained(
    aligned: Sequence[Aligned], settings: RomanizerSettings, sounds: LinearModel | None = None
) -> KhmerRomanizer:
    return KhmerRomanizer(fit(aligned, settings, sounds=sounds), 0.0, kinds_of(aligned))


def cross_validate_method(
    aligned: Sequence[Aligned], settings: RomanizerSettings, folds: str, kind: str
) -> list[Outcome]:
    """`folds` is a number, or "loo" to leave one name out."""
    if folds == "loo" and settings.method == "svm":
        speller = fit(aligned, settings, left_out=True)
        return predict(KhmerRomanizer(speller, 0.0, kinds_of(aligned)), aligned, kind)
    if not folds.isdecimal():
        raise InputError(f"--folds is {folds!r}; give a number or, with --method svm, loo")
    splits = split_folds(aligned, int(folds), settings.seed)
    return cross_validate(splits, lambda training: trained(training, settings), kind)


def train_romanizer(pairs: PairFile, out: Path, settings: RomanizerSettings) -> None:
    """A first model, without a tenth of the names, gives the scores and the review threshold."""
    check_destination(out)
    aligned = align_file(pairs)
    if not any(entry.labels for entry in aligned):
        raise InputError(
            f"{pairs.source}: no pair could be aligned, since on line {aligned[0].pair.line} "
            f"{aligned[0].remarks[0]}; check that each row's Latin spells its Khmer"
        )
    scores, threshold, speller = {}, _DEFAULT_THRESHOLD, None
    if len({entry.graphemes for entry in aligned if entry.labels}) >= _FEWEST_TO_HOLD_OUT:
        training, test = split_folds(aligned, _HELD_OUT_SHARE, settings.seed)[0]
        first = fit(training, settings)
        outcomes = predict(KhmerRomanizer(first, 0.0, kinds_of(aligned)), test, "person")
        scores, threshold = summarize(outcomes), choose_threshold(outcomes)
        say(
            f"{len(test)} held-out pairs: {scores['exact']:.1%} right, {scores['top5']:.1%} "
            f"in the top five"
        )
        # The LSTM is too slow to train twice.
        speller = first if settings.method == "seq2seq" else None
    data = [{"source": Path(pairs.source).name, "terms": "not recorded", "pairs": len(aligned)}]
    card = {"data": data, "scores": scores}
    save_romanizer(
        speller or fit(aligned, settings), kinds_of(aligned), threshold, settings, out, card
    )


def save_romanizer(
    speller: LinearSpeller | Seq2SeqSpeller,
    kinds: Sequence[str],
    sure_from: float,
    settings: RomanizerSettings,
    out: Path,
    card: Mapping[str, Any],
) -> None:
    described = {
        "features": FEATURE_VERSION,
        "kinds": list(kinds),
        "sure_from": sure_from,
        "settings": dataclasses.asdict(settings),
    }
    save_folder(out, "romanizer", {**described, **card}, speller.files())
    say(f"saved to {out}")
