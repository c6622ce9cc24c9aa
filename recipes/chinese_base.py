"""Build the tables that every new finder starts from. No labelled sentence goes into them.

    python recipes/chinese_base.py

They are the folding table, a lexicon of word classes, and character vectors.
"""

import re
import sys
import unicodedata
from collections import defaultdict
from importlib.resources import files

import numpy as np
import opencc
import regex
from cedict import read_cedict
from transformers import AutoModel, AutoTokenizer

from onoma.finder.folding import EMOJI, INVISIBLE, LINE_BREAK, SPACE, Folding
from onoma.finder.lexicon import CLASS_BITS, Lexicon
from onoma.store import pack_arrays, pack_lines, save_folder
from onoma.training.finder.settings import BASE

BERT = "google-bert/bert-base-chinese"
VECTOR_SIZE = 96
VECTOR_NORM = 3.0
LONGEST_WORD = 12

JIEBA_CLASSES = {
    "nr": "person",
    "nrfg": "full name",
    "nrt": "foreign name",
    "ns": "place",
    "nt": "organisation",
    "nz": "other proper noun",
    "j": "other proper noun",
    "n": "noun",
    "v": "verb",
    "vn": "verb",
    "i": "idiom",
    "l": "idiom",
}
# The first pattern that a proper noun's glosses match gives its class.
CEDICT_CLASSES = {
    "surname": r"^(two-character )?surname ",
    "listed person": r"\(name\)|\((c\. )?\d+( "
    "BC)?-|\\(-\\d+|\b(emperor|politician|writer|poet|actor)\b",
    "listed organisation": r"(?i)\b(university|company|party|bank|corporation|ministry|agency"
    r"|association|organization|committee|commission|institute|airlines?|club|group|council)\b",
    "listed place": r"(?i)\b(county|city|district|province|prefecture|capital|town|township|river"
    r"|islands?|mountains?|mt|lake|state|region|sea|gulf|peninsula|republic|country)\b",
    "listed proper noun": r"",
}
CLASSES = [
    *dict.fromkeys(JIEBA_CLASSES.values()),
    *CEDICT_CLASSES,
    *["other", "listed common word", "listed long common word"],
    *["two", "three", "four or more", "frequent two", "frequent three or more", "very frequent"],
    "a user's word",
]
assert len(CLASSES) == CLASS_BITS


def fold_character(character: str, simplifier: opencc.OpenCC) -> str:
    category = unicodedata.category(character)
    if character in "\t\n\v\f\r\x1c\x1d\x1e\x85\u2028\u2029":
        return LINE_BREAK
    if character.isspace():
        return SPACE
    if category in ("Cc", "Cf") or regex.match(r"\p{Variation_Selector}", character):
        return INVISIBLE
    if category == "Cs":
        return "\ufffd"
    if regex.match(r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{RI}\u20e3]", character):
        return EMOJI
    if category in ("Cn", "Co"):
        return character
    if character in "•‧・･∙⋅":
        return "·"
    if character in "「」『』":
        return "“”‘’"["「」『』".index(character)]
    plain = unicodedata.normalize("NFKC", character).lower()
    if len(plain) != 1:
        return character
    return "0" if plain.isdecimal() else simplifier.convert(plain)


def build_folding() -> Folding:
    simplifier = opencc.OpenCC("t2s")
    everything = [chr(code) for code in range(sys.maxunicode + 1)]
    table = np.array([ord(fold_character(character, simplifier)) for character in everything])
    table = table[table[table]]  # so that folding twice changes nothing
    sources = np.flatnonzero(table != np.arange(len(table)))
    capitals = np.flatnonzero([character.isupper() for character in everything])
    return Folding(*(part.astype(np.int32) for part in (sources, table[sources], capitals)))


def word_classes() -> dict[str, set[str]]:
    classes = defaultdict(set)
    for line in (files("jieba") / "dict.txt").read_text("utf-8").splitlines():
        word, count, tag = line.split()
        if len(word) == 1:
            continue
        classes[word].add(JIEBA_CLASSES.get(tag, "other"))
        classes[word].add({2: "two", 3: "three"}.get(len(word), "four or more"))
        if int(count) >= 50:
            classes[word].add("frequent two" if len(word) == 2 else "frequent three or more")
        if int(count) >= 1500:
            classes[word].add("very frequent")
    for entry in read_cedict():
        size = len(entry.simplified)
        if entry.is_proper:
            glosses = "/".join(entry.glosses)
            name = next(name for name, rule in CEDICT_CLASSES.items() if re.search(rule, glosses))
        else:
            name = "listed common word" if size == 2 else "listed long common word"
        if size > 1 or name == "surname":
            classes[entry.simplified].add(name)
            classes[entry.traditional].add(name)
    return classes


def build_lexicon(folding: Folding) -> Lexicon:
    classes = word_classes()
    words = defaultdict(int)
    for word, names in zip(folding.fold_words(list(classes)), classes.values(), strict=True):
        if 0 < len(word) <= LONGEST_WORD:
            words[word] |= sum(1 << CLASSES.index(name) for name in names)
    return Lexicon.build(words)


def build_vectors(folding: Folding) -> tuple[list[str], np.ndarray]:
    """The principal components of BERT's embedding table, for each folded character."""
    ids = AutoTokenizer.from_pretrained(BERT).get_vocab()
    table = AutoModel.from_pretrained(BERT).get_input_embeddings().weight.detach().numpy()
    singles = sorted(piece for piece in ids if len(piece) == 1)
    rows = defaultdict(list)
    for piece, folded in zip(singles, folding.fold_words(singles), strict=True):
        if folded:
            rows[folded].append(ids[piece])
    characters = sorted(rows)
    vectors = np.array([table[ids.get(c, rows[c][0])] for c in characters])
    vectors -= vectors.mean(axis=0)
    vectors = vectors @ np.linalg.svd(vectors, full_matrices=False)[2][:VECTOR_SIZE].T
    vectors *= VECTOR_NORM / np.linalg.norm(vectors, axis=1, keepdims=True)
    return characters, vectors.astype(np.float16)


def main() -> None:
    folding = build_folding()
    characters, vectors = build_vectors(folding)
    card = {
        "lexicon_classes": CLASSES,
        "data": [
            {"source": "OpenCC's Traditional to Simplified table", "terms": "Apache 2.0"},
            {"source": "jieba's dictionary", "terms": "MIT"},
            {"source": "CC-CEDICT", "terms": "CC BY-SA 4.0"},
            {"source": f"the embedding table of {BERT}", "terms": "Apache 2.0"},
        ],
    }
    content = {
        **folding.files(),
        **build_lexicon(folding).files(),
        "characters.txt": pack_lines(characters),
        "vectors.npz": pack_arrays(characters=vectors),
    }
    save_folder(BASE, "set of tables", card, content)


if __name__ == "__main__":
    main()
