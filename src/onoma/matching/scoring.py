"""How likely a candidate is as a spelling of a name.

The romanizer gives spellings with probabilities. A writer may stray from any of them, at a cost
for each changed letter that is small if the sound stays and large if a consonant goes. The sum
over the spellings is the candidate's likelihood, and a logistic function of it is the score.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from onoma.matching.keys import Keys
from onoma.romanizer.nbest import Floats


class Weights(NamedTuple):
    temper: float  # the power of a spelling's probability
    letter: float  # the costs of an edit in each of the three keys
    sound: float
    skeleton: float
    length: float  # for each letter of the name: long names agree by chance less often
    bias: float


# Set and not fitted, since no list of real pairs is at hand. Pinyin is systematic, so Xiaomin
# is not Xiaoming, and a rare system such as Wade-Giles is no sign of another person.
CHINESE = Weights(temper=0.15, letter=3.3, sound=2.5, skeleton=1.0, length=0.0, bias=3.2)
SHORTENED_COST = 1.2  # for a word that only one side has


def distances(spellings: Sequence[Keys], candidates: Sequence[Keys]) -> Floats:
    """[keys, spellings, candidates]"""
    levels = zip(zip(*spellings, strict=True), zip(*candidates, strict=True), strict=True)
    return np.array(
        [process.cdist(ours, theirs, scorer=Levenshtein.distance) for ours, theirs in levels], float
    )


def log_odds(edits: Floats, probabilities: Floats, length: float, weights: Weights) -> Floats:
    costs = np.tensordot([weights.letter, weights.sound, weights.skeleton], edits, 1)
    terms = weights.temper * np.log(probabilities)[:, None] - costs
    peak = terms.max(axis=0)
    odds: Floats = (
        peak + np.log(np.exp(terms - peak).sum(axis=0)) + weights.length * length + weights.bias
    )
    return odds
