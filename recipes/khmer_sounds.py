"""A model of Khmer pronunciation, whose guesses are features of the bundled romanizers."""

import re
from collections import Counter
from pathlib import Path

from onoma.corpora.pairs import Pair
from onoma.files.text import read_lines
from onoma.khmer.normalize import WORD
from onoma.romanizer.linear import LinearModel
from onoma.romanizer.linear_speller import tracks_for
from onoma.store import MANIFEST, ModelFolder, save_folder
from onoma.training.romanizer.align import align
from onoma.training.romanizer.crf import train_crf
from onoma.training.romanizer.examples import Examples
from onoma.training.romanizer.templates import SOUND_MODEL

SOURCE = {"source": "Google's Khmer pronunciation dictionary", "terms": "CC BY 4.0"}
CACHE = Path("runs/khmer-sounds")
LONGEST_WORD = 9  # longer ones are mostly compounds of the shorter
RAREST_READING = 0.002  # of a grapheme; rarer ones are faults of alignment, and slow decoding
# Phonemes become Latin letters, so that the aligner can take them. Each vowel gets its own.
RESPELLINGS = dict(
    entry.split("=")
    for entry in """ʔ= .= ɓ=B ɗ=D ŋ=NG ɲ=NH c=CH ch=CHH j=Y w=V ɑ=O ɑɑ=OA ɔ=U ɔɔ=UA o=OU oo=OO
    u=UI uu=UU ə=OE əə=EU ɨ=UE ɨɨ=IU ɨə=IO ɛ=E ɛɛ=EE ɛə=EA iə=IA uə=UO aə=AU""".split()
)


def read_pronunciations(path: Path) -> list[Pair]:
    pairs = []
    for line in read_lines(path):
        word, _, rest = line.partition("\t")
        if re.fullmatch(WORD, word) and len(word) <= LONGEST_WORD:
            phonemes = rest.split("\t")[0].split()
            pairs.append(Pair(word, "".join(RESPELLINGS.get(p, p.upper()) for p in phonemes)))
    return pairs


def sound_model(khmer_data: Path) -> LinearModel:
    if not (CACHE / MANIFEST).exists():
        pairs = read_pronunciations(khmer_data / "word-lists/pronunciations.tsv")
        words = [list(zip(e.graphemes, e.labels, strict=True)) for e in align(pairs) if e.labels]
        readings = Counter(reading for word in words for reading in word)
        totals = Counter(grapheme for word in words for grapheme, _ in word)
        kept = [w for w in words if all(readings[r] >= RAREST_READING * totals[r[0]] for r in w)]
        names = ["".join(grapheme for grapheme, _ in word) for word in kept]
        labels = [[label for _, label in word] for word in kept]
        examples = Examples.of(tracks_for(names, [0] * len(names), None), labels)
        model = train_crf(examples, SOUND_MODEL, iterations=50, unseen_pairs=False, prune=0.12)
        save_folder(CACHE, "set of tables", {"data": [SOURCE]}, model.files("sounds"))
    return LinearModel.load(ModelFolder.open(CACHE), "sounds")
