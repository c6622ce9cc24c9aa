"""Typed Khmer names for training, by rule: there is no Khmer corpus that has them.

A sentence in which the rules suspect a name that they cannot place is left out, so that the
finder is not taught that unknown names are not names.
"""

import random
import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from khmer_news import sentence_ranges
from khmer_words import (
    CALENDAR_AND_MONEY,
    NOT_BEFORE_PLACES,
    ORGANISATION_PREFIXES,
    OTHER_PLACE_PREFIXES,
    PLACE_PREFIXES,
    TITLES,
    Token,
    Vocabulary,
    words,
)

from onoma.corpora.sentences import Sentence, Span
from onoma.khmer.normalize import WORD, clusters, has_khmer, normalize

CAPITALISED = r"[A-Z][A-Za-z'’.&-]*[A-Za-z]"
PIECE = re.compile(
    rf"{WORD}|(?<![A-Za-z]){CAPITALISED}(?: (?:[A-Z]\. )?{CAPITALISED})*|[A-Za-z]+|\S"
)
FREQUENT = 6  # a word seen this often in khPOS, and not as a name, ends a name
FUNCTION_WORD = 150  # and one seen this often does so even if some people are called it
LONGEST_PART = 9  # clusters
NATIONALITIES = words("ខ្មែរ ចាម យួន")
UNSURE = "?"


class Word(NamedTuple):
    text: str
    start: int
    end: int
    after_space: bool


class Labeller:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary

    def article(self, text: str) -> Iterator[Sentence]:
        """A name that is recognised once is a name throughout its article."""
        text = normalize(text)
        sentences = [text[start:end].strip() for start, end in sentence_ranges(text)]
        cut = [self._words(sentence) for sentence in sentences]
        known: dict[str, str] = {}
        for row in cut:
            for first, end, label in self._names(row, {}):
                parts = "".join(
                    " " * word.after_space + word.text for word in row[first:end]
                ).split()
                for form in ["".join(parts), *parts[-1:] * (label == "PER")]:
                    is_telling = len(clusters(form)) >= 3 and not self.vocabulary.common[form]
                    if label != UNSURE and is_telling:
                        known.setdefault(form, label)
        for sentence, row in zip(sentences, cut, strict=True):
            names = list(self._names(row, known))
            if has_khmer(sentence) and all(label != UNSURE for *_, label in names):
                spans = (
                    Span(row[first].start, row[end - 1].end, label) for first, end, label in names
                )
                yield Sentence(sentence, tuple(spans))

    def _words(self, sentence: str) -> list[Word]:
        row = []
        for piece in PIECE.finditer(sentence):
            start = piece.start()
            for text in self.vocabulary.cut(piece[0]) if has_khmer(piece[0]) else [piece[0]]:
                row.append(
                    Word(text, start, start + len(text), not start or sentence[start - 1].isspace())
                )
                start += len(text)
        return row

    def _names(self, row: list[Word], known: dict[str, str]) -> Iterator[tuple[int, int, str]]:
        at = 0
        while at < len(row):
            end, label = self._name_at(row, at, known)
            if label != "O":
                yield at, end, label
            at = end

    def _name_at(self, row: list[Word], at: int, known: dict[str, str]) -> tuple[int, str]:
        vocabulary, word = self.vocabulary, row[at].text
        before = row[at - 1].text if at else ""
        after_prefix = next((p for p in PLACE_PREFIXES if before.endswith(p)), None)
        after_title = before in TITLES or (
            before.endswith(("ឈ្មោះ", "មន្ត្រី")) and row[at].after_space
        )
        runs = [
            (end, "".join(w.text for w in row[at:end]).replace(" ", ""))
            for end in range(min(len(row), at + 9), at, -1)
        ]
        if (
            word in TITLES
            or word in NATIONALITIES
            or (not has_khmer(word) and not word[0].isupper())
        ):
            return at + 1, "O"
        for end, text in runs:
            if (label := vocabulary.listed.get(text)) and not (
                after_title and self._person_end(row, at) > end
            ):
                return end, "O" if label == "LOC" and before in NOT_BEFORE_PLACES else label
            # Villages are called Big, New or Middle; a space after such a word shows it is the
            # name.
            too_common = 7 * FREQUENT if self._is_whole_part(row, at, end) else FREQUENT
            is_local = after_prefix and after_prefix != "ប្រទេស" and text in vocabulary.gazetteer
            if is_local and vocabulary.common[text] < too_common:
                return end, "LOC"
        if not has_khmer(word):
            by_context = (
                ("PER", after_title),
                ("LOC", after_prefix or before in OTHER_PLACE_PREFIXES),
                ("ORG", before in ORGANISATION_PREFIXES or before.endswith(("ព័ត៌មាន", "ក្រុម"))),
            )
            fallback = known.get(word.replace(" ", ""), UNSURE if len(word) > 1 else "O")
            return at + 1, next((label for label, fits in by_context if fits), fallback)
        if after_title and (end := self._person_end(row, at)) > at:
            is_set_off = any(word.after_space for word in row[at:end])
            is_known = all(word.text in vocabulary.name_words for word in row[at:end])
            is_long = end - at > 2  # common words would not be cut into so many pieces
            return end, "PER" if is_set_off or is_known or is_long else UNSURE
        for end, text in runs:
            if text in known:
                return end, known[text]
        if (after_prefix or before in ORGANISATION_PREFIXES) and word not in PLACE_PREFIXES:
            end = self._part_end(row, at)
            if end > at and not all(vocabulary.common[w.text] for w in row[at:end]):
                is_set_off = row[at].after_space and self._is_whole_part(row, at, end)
                return (
                    end,
                    "LOC" if after_prefix else "ORG" if is_set_off or end - at > 2 else UNSURE,
                )
        if (
            row[at].after_space
            and word in vocabulary.surnames
            and self._is_whole_part(row, at, at + 1)
        ):
            end = self._person_end(row, at)
            given = "".join(w.text for w in row[at + 1 : end])
            if given and not vocabulary.common[given]:
                return end, "PER" if given in vocabulary.name_words else UNSURE
        return at + 1, "O"

    def _is_whole_part(self, row: list[Word], at: int, end: int) -> bool:
        return end == len(row) or row[end].after_space or not has_khmer(row[end].text)

    def _part_end(self, row: list[Word], at: int, is_person: bool = False) -> int:
        """The end of a name's part: up to a space, or to a word that is too common to be in it."""
        vocabulary, end = self.vocabulary, at
        while (
            end < len(row) and has_khmer(row[end].text) and (end == at or not row[end].after_space)
        ):
            word = row[end].text
            is_name_word = (
                is_person
                and word in vocabulary.name_words
                and vocabulary.common[word] < FUNCTION_WORD
            )
            is_stop = (
                word in TITLES
                or word in PLACE_PREFIXES
                or (is_person and word in vocabulary.listed)
            )
            if (vocabulary.common[word] >= FREQUENT or is_stop) and not is_name_word:
                break
            end += 1
        return end if len(clusters("".join(w.text for w in row[at:end]))) <= LONGEST_PART else at

    def _person_end(self, row: list[Word], at: int) -> int:
        vocabulary, end, parts = self.vocabulary, at, []
        while end < len(row) and len(parts) < 3:
            following = self._part_end(row, end, is_person=True)
            if (
                not parts
                and row[end].text in vocabulary.surnames
                and self._is_whole_part(row, end, end + 1)
            ):
                following = end + 1
            inside = [word.text for word in row[end:following]]
            is_whole = self._is_whole_part(row, end, following)
            all_names = bool(inside) and all(word in vocabulary.name_words for word in inside)
            is_plain = (
                self._is_plain(row, end, following) if len(parts) < 2 else self._all_common(inside)
            )
            # The later a part, the more it must look like a name and not like the job that follows.
            if not inside or (is_plain and not (all_names and (is_whole or len(parts) == 1))):
                break
            is_rare = not any(vocabulary.common[word] for word in inside)
            is_short = len(clusters("".join(inside))) <= 4
            if len(parts) == 2 and not (
                is_whole and not is_plain and (all_names or (is_rare and is_short))
            ):
                break
            parts.append(inside)
            end = following
            if not is_whole:
                break
        return at if len(parts) == 1 and self._is_plain(row, at, end) else end

    def _all_common(self, texts: list[str]) -> bool:
        return all(self.vocabulary.common[text] for text in texts)

    def _is_plain(self, row: list[Word], at: int, end: int) -> bool:
        """A short, rare word between spaces may be a name though it has a meaning, as ត្រាំ is."""
        texts = [word.text for word in row[at:end]]
        is_set_off = row[at].after_space and self._is_whole_part(row, at, end)
        is_short = len(texts) == 1 and len(clusters(texts[0])) <= 2
        is_rare = is_short and self.vocabulary.common[texts[0]] < FREQUENT
        return self._all_common(texts) and not (is_set_off and is_rare)

    def khpos_line(self, line: list[Token], chooser: random.Random) -> Sentence | None:
        """Its tokens run together as in real text, where spaces mostly set a person off."""
        text, spans, before = "", [], ""
        for is_name, run in groupby(((normalize(w), n) for w, n in line), lambda token: token[1]):
            parts = [word for word, _ in run]
            if not is_name:
                text += "".join(" " * (chooser.random() < 0.12) + word for word in parts)
                before = parts[-1]
                continue
            for name, label in self._typed(parts, before):
                if label == UNSURE:
                    return None
                gap = " " * (chooser.random() < (0.8 if label == "PER" else 0.15))
                written = (" " * (label == "PER" and chooser.random() < 0.9)).join(name)
                spans += [Span(len(text + gap), len(text + gap + written), label)] * (label != "O")
                text += gap + written + gap
        return Sentence(text, tuple(spans))

    def _typed(self, parts: list[str], before: str) -> list[tuple[list[str], str]]:
        vocabulary = self.vocabulary
        if before in TITLES and parts[0] not in vocabulary.listed and parts[0] not in NATIONALITIES:
            return [(parts, "PER")]
        if before in ORGANISATION_PREFIXES:
            return [(parts, "ORG")]
        each = [
            "O"
            if CALENDAR_AND_MONEY.fullmatch(part) or part in NATIONALITIES
            else vocabulary.listed.get(part)
            for part in parts
        ]
        if all(each):
            is_not_place = before in NOT_BEFORE_PLACES or parts[0].startswith("ដុល្លា")
            return [
                ([p], "O" if is_not_place else label) for p, label in zip(parts, each, strict=True)
            ]
        if before in PLACE_PREFIXES | OTHER_PLACE_PREFIXES:
            return [(parts, "LOC")]
        if all(part in vocabulary.name_words for part in parts) or (
            len(parts) > 1 and parts[0] in vocabulary.surnames
        ):
            return [(parts, "PER")]
        return [(parts, "LOC" if "".join(parts) in vocabulary.gazetteer else UNSURE)]
