"""Spelling with linear models: pronunciation, then letters, then word breaks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from onoma.khmer.rules import rule_labels
from onoma.results import Origin
from onoma.romanizer.features import Ints, Tracks
from onoma.romanizer.letter_model import END, score_lines
from onoma.romanizer.linear import UNUSED, LinearModel
from onoma.romanizer.nbest import Floats
from onoma.romanizer.speller import Spelled
from onoma.store import ModelFolder, pack_arrays

# Several paths give one spelling, so more are searched than are asked for. The number is fixed
# up to the default `top`, so that asking for fewer spellings cannot change the first.
_PATHS = 16


def tracks_for(names: Sequence[str], kinds: Sequence[int], sounds: LinearModel | None) -> Tracks:
    tracks = Tracks(names, [0] * len(names))
    if sounds:
        tracks.given["sound"] = sounds.best(tracks)
    tracks.kinds = np.repeat(np.array(kinds, np.int64), tracks.lengths)
    return tracks


@dataclass(frozen=True)
class LinearSpeller:
    letters: LinearModel
    kinds: Sequence[str]  # empty unless it was trained on several
    by_word: bool
    sounds: LinearModel | None = None
    breaks: LinearModel | None = None
    letter_model: Floats | None = None
    origin: Origin = "model"

    @classmethod
    def load(cls, folder: ModelFolder) -> "LinearSpeller":
        sounds, breaks = (
            LinearModel.load(folder, name) if folder.has(f"{name}.npz") else None
            for name in ("sounds", "breaks")
        )
        has_letter_model = folder.has("letter-model.npz")
        return cls(
            LinearModel.load(folder, "letters"),
            folder.manifest["kinds"],
            folder.manifest["settings"]["by_word"],
            sounds,
            breaks,
            folder.arrays("letter-model.npz")["scores"] if has_letter_model else None,
        )

    def files(self) -> dict[str, bytes]:
        files = self.letters.files("letters")
        files |= self.sounds.files("sounds") if self.sounds else {}
        files |= self.breaks.files("breaks") if self.breaks else {}
        if self.letter_model is not None:
            files["letter-model.npz"] = pack_arrays(scores=self.letter_model)
        return files

    def spell(self, names: Sequence[str], kind: str, count: int) -> list[Spelled]:
        kind_id = self.kinds.index(kind) if kind in self.kinds else 0
        tracks = tracks_for(names, [kind_id] * len(names), self.sounds)
        paths, probabilities = self.letters.decode(tracks, max(_PATHS, 3 * count))
        labels = list(self.letters.labels)
        unseen = self.letters.candidates(tracks)[:, 0] == UNUSED
        tracks.given["label"] = paths[:, 0].copy()
        for at in np.flatnonzero(unseen).tolist():
            name = names[int(np.searchsorted(tracks.starts, at, side="right")) - 1]
            label = rule_labels(name, kind)[tracks.places[at]]
            labels += [label] * (label not in labels)
            paths[at] = labels.index(label)
        if self.breaks:
            is_break = (self.breaks.best(tracks) > 0) & (tracks.places > 0)
            paths += len(labels) * is_break[:, None]
        labels += [f" {label}" for label in labels]

        text = _write(paths, labels, tracks)
        if self.letter_model is not None:
            scores = score_lines(self._letter_scores, text).reshape(-1, len(names)).T
            weighed = probabilities * np.exp(scores - scores.max(axis=1, keepdims=True))
            totals = np.maximum(weighed.sum(axis=1), np.finfo(float).tiny)
            probabilities = weighed * (probabilities.sum(axis=1) / totals)[:, None]
        lines = text.tobytes().decode().split("\n")[:-1]
        has_unseen = np.logical_or.reduceat(unseen & (tracks.letters != ord(" ")), tracks.starts)
        spelled = []
        for index, (start, row) in enumerate(
            zip(tracks.starts.tolist(), probabilities.tolist(), strict=True)
        ):
            spellings = lines[index :: len(names)]
            choices = _merged(spellings, row)
            best = paths[start : start + len(names[index]), spellings.index(choices[0][0])]
            spelled.append(
                Spelled(choices, [labels[at] for at in best.tolist()], bool(has_unseen[index]))
            )
        return spelled

    @cached_property
    def _letter_scores(self) -> Floats:
        return np.asarray(self.letter_model, np.float64)


def _write(paths: Ints, labels: Sequence[str], tracks: Tracks) -> NDArray[np.uint8]:
    """Every spelling as a line of ASCII: all the first paths, then all the second, and so on."""
    table = np.array([*labels, *(label + chr(END) for label in labels)], "S")
    padded = table[(paths + len(labels) * (tracks.left == 1)[:, None]).T.ravel()].view(np.uint8)
    text: NDArray[np.uint8] = padded[padded != 0]
    return text


def _merged(spellings: list[str], probabilities: list[float]) -> list[tuple[str, float]]:
    totals: dict[str, float] = {}
    for spelling, probability in zip(spellings, probabilities, strict=True):
        if probability and spelling:
            totals[spelling] = totals.get(spelling, 0.0) + probability
    return sorted(totals.items(), key=lambda choice: -choice[1]) or [(spellings[0], 0.0)]
