"""Annotated sentences as training batches."""

from collections.abc import Sequence

import numpy as np

from onoma.corpora.sentences import Sentence
from onoma.finder.arrays import Ints
from onoma.finder.features import AFTER_SPACE, UNKNOWN, Featurizer, Inputs, padded_positions
from onoma.finder.tags import END, INSIDE, OUTSIDE, is_at, span_tags
from onoma.finder.windows import cut_windows, sentence_starts
from onoma.training.finder.settings import FinderSettings

# In a sentence that gets spaces: the chance of one at a name's edge, in a name, and elsewhere.
_SPACE_AT_EDGE, _SPACE_IN_NAME, _SPACE_ELSEWHERE = 0.5, 0.04, 0.12


class Examples:
    """A corpus cut into the windows that prediction would use, but never through a name."""

    def __init__(
        self, sentences: Sequence[Sentence], labels: Sequence[str], featurizer: Featurizer
    ) -> None:
        folded = featurizer.folding.fold([sentence.text for sentence in sentences])
        self.tags = np.full(len(folded.codes), OUTSIDE, np.int64)
        for offset, sentence in zip(folded.text_starts.tolist(), sentences, strict=True):
            for span in sentence.spans:
                start, end = folded.origins.searchsorted([offset + span.start, offset + span.end])
                if start < end:
                    self.tags[start:end] = span_tags(labels.index(span.label), end - start)
        within_name = is_at(self.tags, INSIDE, END)
        starts = sentence_starts(folded) & ~within_name
        self.encoded = featurizer.encode(folded, starts)
        cuts = np.flatnonzero(np.append(~within_name, True))
        windows = cuts[cuts.searchsorted(cut_windows(starts)[:, :2])]
        self.starts, self.ends = windows[windows[:, 0] < windows[:, 1]].T

    def plan(self, passes: float, batch_size: int, random: np.random.Generator) -> list[Ints]:
        """Rows for each batch of one epoch. A batch's rows are of like length, so little is
        padding.
        """
        count = len(self.starts)
        rows = np.concatenate([random.permutation(count) for _ in range(int(np.ceil(passes)))])
        rows = rows[: round(passes * count)]
        blurred = (self.ends - self.starts)[rows] * random.uniform(0.95, 1.05, len(rows))
        rows = rows[np.argsort(blurred)]
        return [rows[start : start + batch_size] for start in range(0, len(rows), batch_size)]

    def batch(self, rows: Ints) -> Inputs:
        starts, ends = self.starts[rows], self.ends[rows]
        tags = self.tags[padded_positions(starts, ends)]
        return {**self.encoded.batch(starts, ends), "tags": tags}


def add_noise(batch: Inputs, settings: FinderSettings, random: np.random.Generator) -> Inputs:
    tags = batch["tags"]
    hidden = random.random(tags.shape) < settings.character_dropout
    batch["characters"][hidden] = UNKNOWN
    hidden[:, :-1] |= hidden[:, 1:]
    batch["bigrams"][hidden | (random.random(tags.shape) < settings.bigram_dropout)] = UNKNOWN
    for name in sorted(batch.keys() & {"rightward_words", "leftward_words"}):
        ids = batch[name][..., 0]
        ids[random.random(ids.shape) < settings.bigram_dropout] = UNKNOWN

    at_edge = (tags != OUTSIDE) | (np.roll(tags, 1, axis=1) != OUTSIDE)
    chance = np.select(
        [is_at(tags, INSIDE, END), at_edge], [_SPACE_IN_NAME, _SPACE_AT_EDGE], _SPACE_ELSEWHERE
    )
    spaced = random.random(tags.shape) < chance
    spaced &= random.random((len(tags), 1)) < settings.space_noise
    batch["flags"][:, 1:, AFTER_SPACE] |= spaced[:, 1:]
    return batch
