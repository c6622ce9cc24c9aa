"""The bundled finder, as a user meets it. The sentences are model-written."""

from itertools import count, islice, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import onoma
from onoma.finder.arrays import code_points
from onoma.finder.lexicon import Lexicon
from onoma.finder.windows import WINDOW, cut_windows


def spans(text):
    return [(name.text, name.label, name.start) for name in onoma.find(text)]


def test_the_first_example():
    names = onoma.find("记者王小明昨天从上海抵达深圳。")
    assert [(name.text, name.label, name.latin) for name in names] == [
        ("王小明", "PER", "Wang Xiaoming"),
        ("上海", "LOC", "Shanghai"),
        ("深圳", "LOC", "Shenzhen"),
    ]
    assert all(0.5 < name.score <= 1 and not name.needs_review for name in names)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("记者   王小明  在 上海 报道", [("王小明", "PER", 5), ("上海", "LOC", 12)]),
        ("张伟见了另一个张伟。", [("张伟", "PER", 0), ("张伟", "PER", 7)]),
        ("❤\ufe0f❤\ufe0f\u200c李娜到了武汉", [("李娜", "PER", 5), ("武汉", "LOC", 9)]),
        ("ＴＣＬ集团的代表在深圳签约。", [("ＴＣＬ集团", "ORG", 0), ("深圳", "LOC", 9)]),
        (
            "董事長魏哲家昨天在新竹會見黃仁勳。",
            [("魏哲家", "PER", 3), ("新竹", "LOC", 9), ("黃仁勳", "PER", 13)],
        ),
        ("文明出行，高峰时段请注意安全。", []),
        *(
            (f"埃隆{dot}马斯克访问上海。", [(f"埃隆{dot}马斯克", "PER", 0), ("上海", "LOC", 8)])
            for dot in "·•‧・"
        ),
        ("记者王小\u200b明在\n北京", [("王小\u200b明", "PER", 2), ("北京", "LOC", 8)]),
        ("", []),
        (" \n\u200b", []),
        ("John Smith flew from London to Paris. Москва, 😀!", []),
    ],
)
def test_kinds_of_text(text, expected):
    assert spans(text) == expected


def test_a_name_is_found_once_wherever_a_window_ends():
    paddings = [*range(240, 270), *range(305, 330), *range(370, 390), *range(500, 520), 5000]
    texts = ["好" * padding + "王小明在北京" for padding in paddings]
    for padding, names in zip(paddings, onoma.find_many(texts), strict=True):
        assert [(n.text, n.start) for n in names] == [
            ("王小明", padding),
            ("北京", padding + 4),
        ]


def test_find_many_is_lazy_ordered_and_independent_of_batching():
    texts = ["张伟在北京。", "", "李娜到了武汉，随后前往南京大学演讲。" * 30, "no names"]
    alone = [onoma.find(text) for text in texts]
    endless = (texts[index % 4] for index in count())
    assert list(islice(onoma.find_many(endless, threads=2), 1200)) == alone * 300


def test_latin_can_be_turned_off():
    assert {name.latin for name in onoma.find("张伟在北京。", latin=False)} == {None}


@pytest.mark.parametrize("joint", ["", "\u200b"])
def test_khmer_with_and_without_zero_width_spaces(joint):
    names = onoma.find("លោក| ហ៊ុន សែន| បាន|ទៅ|ខេត្ត|បាត់ដំបង".replace("|", joint))
    assert [(name.text, name.label, name.latin) for name in names] == [
        ("ហ៊ុន សែន", "PER", "Hun Sen"),
        ("បាត់ដំបង", "LOC", "Battambang"),
    ]


def test_a_latin_name_in_a_khmer_sentence():
    assert [span[:2] for span in spans("លោក John Smith បានមកដល់ភ្នំពេញ")] == [
        ("John Smith", "PER"),
        ("ភ្នំពេញ", "LOC"),
    ]


def test_the_typing_order_of_marks_changes_no_name():
    first, second = (
        onoma.find(f"កញ្ញា សុខ {srey}មុំ បានទៅសៀមរាប។") for srey in ("ស\u17d2រ\u17b8", "ស\u17b8\u17d2រ")
    )
    assert len(first) == 2
    assert [(n.start, n.end, n.score, n.latin) for n in first] == [
        (n.start, n.end, n.score, n.latin) for n in second
    ]


def test_one_text_may_hold_both_scripts():
    text = "លោក សុខ ដារា បានទៅភ្នំពេញ។ 张伟在北京。"
    assert [name.text for name in onoma.find(text)] == ["សុខ ដារា", "ភ្នំពេញ", "张伟", "北京"]
    assert [name.text for name in onoma.find(text, language="zh")] == ["张伟", "北京"]
    assert [name.text for name in onoma.find(text, language="km")] == ["សុខ ដារា", "ភ្នំពេញ"]


@pytest.mark.parametrize(
    "call",
    [
        lambda: onoma.find(None),
        lambda: onoma.find(b"bytes"),
        lambda: onoma.find("好", language="fr"),
        lambda: onoma.find_many("one string"),
        lambda: onoma.find_many(["好"], threads=0),
    ],
)
def test_bad_arguments_raise_onomas_error(call):
    with pytest.raises(onoma.InputError):
        call()


@given(
    st.lists(
        st.sampled_from(
            [
                "王小明",
                "在北京",
                "លោក សុខ",
                "ភ្នំពេញ",
                "\u17d2",
                "\u17b6",
                "。",
                " ",
                "\n",
                "😀",
                "\ud800",
                "\u200b",
            ]
        )
        | st.text(st.characters(), max_size=3)
    )
)
def test_offsets_slice_back_and_names_never_overlap(parts):
    text = "".join(parts)
    names = onoma.find(text)
    assert all(
        text[n.start : n.end] == n.text == n.text.strip() and 0 <= n.score <= 1 for n in names
    )
    assert all(first.end <= second.start for first, second in pairwise(names))
    assert not any("😀" in name.text for name in names)


@given(st.lists(st.integers(1, 3 * WINDOW), max_size=5))
def test_the_windows_own_parts_tile_the_text(lengths):
    starts = np.array([at == 0 for length in lengths for at in range(length)], bool)
    windows = cut_windows(starts).tolist()
    assert sorted(at for *_, start, end in windows for at in range(start, end)) == list(
        range(len(starts))
    )
    assert all(
        end - start <= WINDOW and not starts[start + 1 : end].any() for start, end, *_ in windows
    )


@given(
    st.sets(st.text("ab𠮷", min_size=1, max_size=4)),
    st.text("ab𠮷", max_size=20),
    st.integers(0, 20),
)
def test_the_lexicon_finds_what_a_plain_search_finds(words, text, barrier):
    lexicon = Lexicon.build(dict.fromkeys(words, 1))
    matches = lexicon.match(code_points(text), np.arange(len(text)) == barrier)
    found = {(start, text[start : start + size]) for size, starts, _ in matches for start in starts}
    assert found == {
        (at, word)
        for word in words
        for at in range(len(text))
        if text.startswith(word, at) and not at < barrier < at + len(word)
    }
    assert set(lexicon.words()) == words


def test_boundaries_are_the_gates_of_equation_2(toy_finder):
    import torch

    from onoma.corpora.sentences import Sentence
    from onoma.training.finder.examples import Examples
    from onoma.training.finder.settings import FinderSettings
    from onoma.training.finder.start import start_network

    text = "记者 王小明"
    featurizer, network = start_network(
        [text], [["CITY", "PERSON"]], FinderSettings.read(init=str(toy_finder), min_count=9)
    )
    inputs = network.to_tensors(Examples([Sentence(text, ())], [], featurizer).batch(np.arange(1)))
    with torch.no_grad():
        x = network.eval().embeddings(inputs)
        forward = network.rightward.boundary(network.rightward.lstm(x)[0]).sigmoid().mean(2)[0]
        backward = (
            network.leftward.boundary(network.leftward.lstm(x.flip(1))[0])
            .sigmoid()
            .mean(2)[0]
            .flip(0)
        )
    found = onoma.load(toy_finder).boundaries(text)
    assert [(b.character, b.offset) for b in found] == list(
        zip("记者王小明", [0, 1, 3, 4, 5], strict=True)
    )
    assert [b.forward for b in found] == pytest.approx(forward.tolist(), abs=1e-5)
    assert [b.backward for b in found] == pytest.approx(backward.tolist(), abs=1e-5)
    assert onoma.load(toy_finder).boundaries("") == []


def test_an_unknown_person_in_traditional_text_needs_review():
    texts = ["記者王小明昨天從上海抵達深圳。", "记者王小明昨天从上海抵达深圳。"]
    assert [names[0].needs_review for names in onoma.find_many(texts)] == [True, False]
