import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onoma.khmer.graphemes import INHERENT, cluster_series, graphemes
from onoma.khmer.normalize import clusters, normalize
from onoma.khmer.rules import rule_labels

KHMER_BLOCK = st.text(st.characters(min_codepoint=0x1780, max_codepoint=0x17FF), max_size=12)
MARK_HEAVY = st.text(
    "កបមរដឤ\u17d2\u17d2\u17c1\u17b8\u17b6\u17be\u17bb\u17c6\u17c9\u17ca\u17cc\u17b4\u200b\u200d a",
    max_size=10,
)


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        (
            "\u1785\u1793\u17d2\u179a\u17d2\u1791\u17b6",
            "\u1785\u1793\u17d2\u1791\u17d2\u179a\u17b6",
        ),
        ("\u179f\u17b8\u17d2\u179a", "\u179f\u17d2\u179a\u17b8"),
        ("កណ\u17d2ដាល", "កណ\u17d2តាល"),
        ("ស\u17c1\u17b6", "ស\u17c4"),
        ("ស\u17b8\u17c1", "ស\u17be"),
        ("ស\u17bb\u17b8", "ស\u17ca\u17b8"),
        ("ម\u17bb\u17b8", "ម\u17c9\u17b8"),
        ("ប\u17bb\u17b7", "ប\u17c9\u17b7"),
        ("ជ\u17c6\u17bb", "ជ\u17bb\u17c6"),
        ("រ\u17c1\u17c9", "រ\u17c9\u17c1"),
        ("ស\u200b\u17d2\u17d2\u200dរ\u17b8\u17b8", "ស\u17d2រ\u17b8"),
    ],
)
def test_what_looks_the_same_becomes_the_same(typed, usual):
    assert normalize(typed) == normalize(usual) == usual


@settings(max_examples=1500)
@given(KHMER_BLOCK | MARK_HEAVY)
def test_normalising_twice_changes_nothing(text):
    assert normalize(normalize(text)) == normalize(text)
    assert "".join(clusters(text)) == text
    assert len(rule_labels(graphemes(text), "person")) == len(graphemes(text))


def test_the_inherent_vowel_follows_bare_consonants_only():
    assert graphemes(" កក្កដា\u00a0 ហ៊ុន").replace(INHERENT, ".") == "ក.ក្ក.ដា ហ៊ុន."


@pytest.mark.parametrize(
    ("cluster", "series"),
    [("ក", "a"), ("ម៉", "a"), ("ស៊", "o"), ("ស្រ", "a"), ("ម្ត", "a"), ("ស្គ", "o"), ("ភ្ន", "o")],
)
def test_the_least_sonorous_letter_decides_the_series(cluster, series):
    assert cluster_series(cluster)[0] == series


@pytest.mark.parametrize(
    ("name", "kind", "by_layer"),
    [
        ("សុខ", "person", ["SOKHA", "SOKH", "SOK"]),
        ("ស្រី", "person", ["SRY", "SREY", "SREY"]),
        ("ហ្វុង", "person", ["HVUNGO", "FONG", "FONG"]),
        ("ឡាន់", "person", ["LAN", "LANN", "LANN"]),
        ("កែវ", "person", ["KEVO", "KEV", "KEO"]),
        ("កែវ", "place", ["KAEVO", "KAEV", "KAEV"]),
        ("កំពត", "place", ["KAMPOTA", "KAMPOT", "KAMPOT"]),
    ],
)
def test_each_layer_of_rules_adds_to_the_last(name, kind, by_layer):
    assert ["".join(rule_labels(graphemes(name), kind, layers)) for layers in (1, 2, 3)] == by_layer
