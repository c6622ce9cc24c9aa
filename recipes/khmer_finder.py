"""Train the bundled Khmer finder, on names that rules and model-labelled lists have typed.

python recipes/khmer_finder.py DATA
python recipes/khmer_finder.py DATA --commercial

khPOS is for non-commercial use. With --commercial it is not read at all; the rules then take
their common words from the news, and the result is weaker. Run it again to resume.
"""

import argparse
import dataclasses
import random
from pathlib import Path

from khmer_labelling import Labeller
from khmer_news import articles, sentence_ranges
from khmer_words import TITLES, Vocabulary, khpos

from onoma.corpora.sentences import Corpus, Sentence, Span
from onoma.files.text import read_lines
from onoma.khmer.normalize import clusters, has_khmer, normalize
from onoma.romanizer.khmer_places import FOLDER
from onoma.store import BUNDLED, ModelFolder, pack_lines
from onoma.training.finder.settings import FinderSettings
from onoma.training.finder.train import Source, train_finder

COPIES = 3  # of each sentence with a name, each with other names in its places
CONTEXT = 45  # characters kept around a copy's names, since the rest would only be repeated


class Swapper:
    """Puts other names in a sentence's places, so that the finder learns the context too."""

    def __init__(self, vocabulary: Vocabulary, sentences: list[Sentence], data: Path) -> None:
        self.chooser = random.Random(0)
        seen = {(span.label, s.text[span.start : span.end]) for s in sentences for span in s.spans}
        found = {
            label: sorted(name for own, name in seen if own == label)
            for label in ("PER", "LOC", "ORG")
        }
        foreign = read_lines(data / "chinese/names-wikidata/wd_chinese.normalized.aligned.tokens")
        latin = [
            word.title()
            for line in foreign
            if (word := line.split("\t")[0]).isascii() and word.isalpha()
        ]
        self.latin_names = [
            " ".join(self.chooser.choices(latin, k=1 + (n % 5 > 0))) for n in range(5000)
        ]
        self.pools = {
            "PER": [
                (6, [" ".join(name) for name in vocabulary.full_names]),
                (2, found["PER"]),
                (2, self.latin_names),
            ],
            "LOC": [
                (5, sorted(name for name, label in vocabulary.listed.items() if label == "LOC")),
                (2, found["LOC"]),
                (2, vocabulary.divisions),
            ],
        }
        self.local_places = [
            (6, sorted(vocabulary.gazetteer)),
            (3, vocabulary.divisions),
            (1, vocabulary.latin_places),
        ]

    def _other(self, name: str, label: str, before: str) -> str:
        if label == "ORG" and not has_khmer(name) and self.chooser.random() < 0.6:
            return self.chooser.choice(self.latin_names)
        is_latin_person = label == "PER" and not has_khmer(name)
        if label == "ORG" or self.chooser.random() < (0.5 if is_latin_person else 0.15):
            return name
        is_local = label == "LOC" and before.rstrip().endswith(
            ("ភូមិ", "ឃុំ", "ស្រុក", "សង្កាត់", "ខណ្ឌ", "ក្រុង")
        )
        weights, pools = zip(*(self.local_places if is_local else self.pools[label]), strict=True)
        other = self.chooser.choice(self.chooser.choices(pools, weights)[0])
        return other.replace(" ", "") if has_khmer(other) and self.chooser.random() < 0.1 else other

    def copy(self, sentence: Sentence) -> Sentence:
        text, spans, done = "", [], 0
        for start, end, label in sentence.spans:
            between = sentence.text[done:start]
            title = max((t for t in TITLES if between.rstrip().endswith(t)), key=len, default="")
            if (
                label == "PER" and title and self.chooser.random() < 0.25
            ):  # stars and foreigners have none
                between = between.rstrip().removesuffix(title) + " "
            text += between
            name = self._other(sentence.text[start:end], label, text)
            spans.append(Span(len(text), len(text) + len(name), label))
            text, done = text + name, end
            if (
                label == "PER"
                and sentence.text[end : end + 1] == " "
                and self.chooser.random() < 0.2
            ):
                done += 1
        text += sentence.text[done:]
        # Cutting at a space keeps words whole.
        first = text.rfind(" ", 0, max(spans[0].start - CONTEXT, 0)) + 1
        last = text.find(" ", spans[-1].end + CONTEXT) % (len(text) + 1)
        if self.chooser.random() < 0.2:  # headlines and cells end with no full stop
            last = spans[-1].end
        return Sentence(
            text[first:last], tuple(Span(a - first, b - first, label) for a, b, label in spans)
        )


def labelled(labeller: Labeller, data: Path, split: str, with_khpos: bool) -> list[Sentence]:
    chooser = random.Random(0)
    sentences = [s for text in articles(data, split).values() for s in labeller.article(text)]
    typed = (
        (labeller.khpos_line(line, chooser) for line in khpos(data, split)) if with_khpos else ()
    )
    return list(dict.fromkeys([*sentences, *filter(None, typed)]))


def letters(text: str) -> str:
    return "".join(sorted(character for character in text if character.isalpha()))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path, help="the data folder (docs/models.md)")
    parser.add_argument("--commercial", action="store_true", help="leave khPOS out")
    parser.add_argument("--out", type=Path, default=BUNDLED / "khmer-finder")
    parser.add_argument("--checkpoint", type=Path, default=Path("runs/khmer-finder.checkpoint"))
    parser.add_argument("--recipe", type=Path, default=Path(__file__).with_suffix(".toml"))
    arguments = parser.parse_args()
    data, with_khpos = arguments.data / "khmer", not arguments.commercial
    vocabulary = Vocabulary(data, with_khpos)
    labeller = Labeller(vocabulary)
    development = labelled(labeller, data, "dev", with_khpos)

    # Outlets reprint each other. Sorted letters also catch a copy with other spaces or marks.
    unseen = [sentence.text for sentence in development]
    unseen += [
        text[start:end]
        for text in articles(data, "test").values()
        for start, end in sentence_ranges(text)
    ]
    unseen += (
        ["".join(word for word, _ in line) for line in khpos(data, "test")] if with_khpos else []
    )
    held_out = {letters(normalize(text)) for text in unseen}
    sentences = [
        s for s in labelled(labeller, data, "train", with_khpos) if letters(s.text) not in held_out
    ]
    swapper = Swapper(vocabulary, sentences, arguments.data)
    copies = [swapper.copy(sentence) for sentence in sentences * COPIES if sentence.spans]

    lexicon = arguments.checkpoint.with_name("khmer-places.txt")
    lexicon.parent.mkdir(parents=True, exist_ok=True)
    places = {name for name in vocabulary.gazetteer if len(clusters(name)) > 2}
    lexicon.write_bytes(pack_lines(sorted(places | vocabulary.listed.keys())))
    sources = [
        {
            "source": "Khmer news from phylypo's segmentation-crf-khmer, labelled by rules",
            "terms": "none stated",
        },
        *[
            {
                "source": "khPOS, by Vichet Chea and Ye Kyaw Thu",
                "terms": "CC BY-NC-SA 4.0, non-commercial",
            }
        ]
        * with_khpos,
        {"source": "model-labelled lists of names, written for Onoma", "terms": "MIT"},
        {"source": "name words from Hang Sopheak's khmer-name-romanizer", "terms": "MIT"},
        {"source": "Google's Khmer pronunciation dictionary", "terms": "CC BY 4.0"},
        {"source": "Latin names from Wikidata, by Merhav and Ash", "terms": "CC0"},
        *ModelFolder.open(FOLDER).manifest["data"],
    ]
    train_finder(
        [Source(Corpus("Khmer", sentences + copies))],
        Corpus("Khmer", development),
        arguments.out,
        dataclasses.replace(FinderSettings.read(arguments.recipe), lexicon=str(lexicon)),
        resume=True,
        checkpoint=arguments.checkpoint,
        card={"data": sources},
    )


if __name__ == "__main__":
    main()
