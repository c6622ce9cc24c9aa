import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st
from seqeval.metrics import f1_score, precision_score, recall_score
from seqeval.scheme import IOB2, IOBES

from onoma.corpora.schemes import Scheme, is_well_formed, lenient_spans, parse_tag
from onoma.metrics import spelling
from onoma.metrics.mistakes import find_mistakes
from onoma.metrics.spans import tally, tally_by_label, weibo_groups


def tag_pairs(places):
    tag = st.sampled_from(["O", *(f"{place}-{label}" for place in places for label in "XY")])
    return st.lists(st.lists(st.tuples(tag, tag), min_size=1, max_size=8), min_size=1, max_size=4)


def check_against_seqeval(pairs, strict, **options):
    sides = [[[pair[side] for pair in sentence] for sentence in pairs] for side in (0, 1)]
    spans = [
        [
            [
                span
                for span in lenient_spans(tags)
                if not strict or is_well_formed(tags, span, strict)
            ]
            for tags in (list(map(parse_tag, sentence)) for sentence in side)
        ]
        for side in sides
    ]
    ours = tally(*spans)
    theirs = [
        score(*sides, zero_division=0, **options)
        for score in (precision_score, recall_score, f1_score)
    ]
    assert [ours.precision, ours.recall, ours.f1] == pytest.approx(theirs)


@given(tag_pairs("BI"))
def test_bio_equals_strict_seqeval(pairs):
    check_against_seqeval(pairs, Scheme.BIO, mode="strict", scheme=IOB2)


@given(tag_pairs("BIES"))
def test_bioes_equals_strict_seqeval(pairs):
    check_against_seqeval(pairs, Scheme.BIOES, mode="strict", scheme=IOBES)


@given(tag_pairs("BIES"))
def test_lenient_reading_equals_default_seqeval(pairs):
    check_against_seqeval(pairs, None)


def test_weibo_groups():
    gold = [[(0, 1, "PER.NAM"), (2, 3, "LOC.NAM"), (4, 5, "PER.NOM")]]
    groups = weibo_groups(tally_by_label(gold, [[(0, 1, "PER.NAM")]]))
    assert (groups["NE"].recall, groups["NM"].f1) == (0.5, 0)
    assert weibo_groups(tally_by_label([[(0, 1, "PER")]], [[]])) == {}


def test_mistakes_by_kind():
    gold = [(0, 2, "A"), (3, 5, "A"), (6, 8, "A"), (9, 10, "A")]
    predicted = [(0, 2, "A"), (3, 5, "B"), (6, 7, "A"), (11, 12, "A")]
    assert [m.kind for m in find_mistakes(gold, predicted)] == [
        "wrong label",
        "wrong edge",
        "spurious",
        "missed",
    ]


def test_latin_on_a_worked_example():
    assert spelling.latin([("SOK DARRA", "Sok Dara")]) == pytest.approx(0.7974, abs=5e-5)


@given(st.lists(st.tuples(*[st.text("AB ", min_size=4, max_size=12)] * 2), min_size=1, max_size=6))
def test_latin_equals_sacrebleu(pairs):
    references, predicted = (
        [" ".join(text.replace(" ", "_")) for text in side] for side in zip(*pairs, strict=True)
    )
    expected = sacrebleu.corpus_bleu(predicted, [references], tokenize="none", smooth_method="none")
    assert spelling.latin(pairs) == pytest.approx(expected.score / 100, abs=1e-9)


def test_graph_counts_silence_but_not_spaces():
    assert spelling.graph([(["S", "", " ", "K"], ["S", "O", " ", "K"])]) == pytest.approx(2 / 3)


def test_whole_names_ignore_case_spaces_and_punctuation():
    assert spelling.is_among("K'aek Tum", ["x", "kaek-tum"])
    assert not spelling.is_among("Kaek", ["Kaeka"])
