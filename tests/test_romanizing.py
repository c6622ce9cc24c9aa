"""The bundled romanizers, as a user meets them. The names are model-written."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import onoma

PROVINCES = dict(
    entry.strip().split("=")
    for entry in """បន្ទាយមានជ័យ=Banteay Meanchey, បាត់ដំបង=Battambang, កំពង់ចាម=Kampong Cham,
    កំពង់ឆ្នាំង=Kampong Chhnang, កំពង់ស្ពឺ=Kampong Speu, កំពង់ធំ=Kampong Thom, កំពត=Kampot,
    កណ្តាល=Kandal, កោះកុង=Koh Kong, ក្រចេះ=Kratie, មណ្ឌលគិរី=Mondulkiri, ព្រះវិហារ=Preah Vihear,
    ព្រៃវែង=Prey Veng, ពោធិ៍សាត់=Pursat, រតនគិរី=Ratanakiri, សៀមរាប=Siem Reap,
    ព្រះសីហនុ=Preah Sihanouk, ស្ទឹងត្រែង=Stung Treng, ស្វាយរៀង=Svay Rieng, តាកែវ=Takeo,
    ឧត្តរមានជ័យ=Oddar Meanchey, កែប=Kep, ប៉ៃលិន=Pailin, ត្បូងឃ្មុំ=Tboung Khmum""".split(",")
)


def cases(kind, entries):
    return [(kind, *entry.strip().split("=")) for entry in entries.split(";")]


@pytest.mark.parametrize(
    ("kind", "name", "latin"),
    [
        *cases(
            "person",
            """曾毓群=Zeng Yuqun; 单霁翔=Shan Jixiang; 解振华=Xie Zhenhua; 仇保兴=Qiu Baoxing;
            單國寶=Shan Guobao; 欧阳娜娜=Ouyang Nana; 尉遲明=Yuchi Ming; 张三丰=Zhang Sanfeng;
            王乾=Wang Qian; 吕小军=Lü Xiaojun; 郑李淑芳=Zheng-Li Shufang; 李长安=Li Chang'an;
            李先生=Li xiansheng; 老曾=Lao Zeng; 王\u3000伟=Wang Wei; 黄河=Huang He; 特朗普=Trump""",
        ),
        *cases(
            "place",
            """十堰=Shiyan; 厦门=Xiamen; 重慶=Chongqing; 六安=Lu'an; 西安=Xi'an; 北京市=Beijing Shi;
            泰山=Tai Shan; 佛山=Foshan; 黑龙江省=Heilongjiang Sheng; 景山后街=Jingshan Houjie;
            天河=Tianhe; 广东省深圳市=Guangdong Sheng Shenzhen Shi; 呼和浩特=Hohhot; 陕西=Shaanxi;
            香港=Hong Kong""",
        ),
        *cases(
            "organization",
            "北京大学=Peking University; ＴＣＬ集团=TCL Jituan; "
            "光明机械有限公司=Guangming Jixie Youxian "
            "Gongsi",
        ),
        *cases(
            "person",
            """សុខ ដារា=Sok Dara; សុខ\u00a0ដារា=Sok Dara; សុខ\u3000ដារា=Sok Dara; សុខ  ដារា=Sok Dara;
            សុខ\u200b ដា\u200bរា=Sok Dara; លោក សុខ ដារា=Sok Dara; ឯកឧត្ដម វេជ្ជបណ្ឌិត សុខ ដារា=Sok Dara;
            សុខ កញ្ញា=Sok Kanha; សុខ David=Sok David; សុខ ២=Sok 2; John Smith=John Smith;
            \u1785\u1793\u17d2\u1791\u17d2\u179a\u17b6=Chantrea;
            \u1785\u1793\u17d2\u179a\u17d2\u1791\u17b6=Chantrea;
            \u179f\u17d2\u179a\u17b8=Srey; \u179f\u17b8\u17d2\u179a=Srey; កែវ=Keo""",
        ),
        *cases(
            "place",
            """ភ្នំពេញ=Phnom Penh; រាជធានីភ្នំពេញ=Phnom Penh; កណ្ដាល=Kandal; កម្ពុជា=Cambodia; ចិន=China;
            ប្រទេសថៃ=Thailand; ប៉ារីស=Paris; ក្រុងសៀមរាប=Siem Reap City; ភូមិកណ្តាល=Kandal Village""",
        ),
    ],
)
def test_spellings(kind, name, latin):
    result = onoma.romanize(name, kind=kind)
    assert result.latin == latin
    assert "".join(source for source, _ in result.pieces) == name


def test_every_province_bare_and_prefixed():
    for khmer, english in PROVINCES.items():
        found = onoma.romanize_many([khmer, f"ខេត្ត{khmer}", f"ខេត្ដ\u200b {khmer}"], kind="place")
        assert [result.latin for result in found] == [english, *[f"{english} Province"] * 2]


@pytest.mark.parametrize(
    ("name", "style", "latin"),
    [
        ("吕小军", "passport", "LYU XIAOJUN"),
        ("特朗普", "passport", "TELANGPU"),
        ("李长安", "passport", "LI CHANGAN"),
        ("吕秋水", "tones", "Lǚ Qiūshuǐ"),
        ("周小娥", "tones", "Zhōu Xiǎo'é"),
        ("សុខ ដារា", "passport", "SOK DARA"),
    ],
)
def test_styles(name, style, latin):
    assert onoma.romanize(name, style=style).latin == latin


def test_the_dictionaries_can_be_turned_off_and_pinyin_stays_an_alternative():
    listed = onoma.romanize("呼和浩特", kind="place")
    assert (listed.origin, listed.alternatives[1].latin) == ("dictionary", "Huhehaote")
    assert onoma.romanize("呼和浩特", kind="place", lookup=False).latin == "Huhehaote"
    by_model = onoma.romanize("តាកែវ", kind="place", lookup=False)
    assert (by_model.latin, by_model.origin) == ("Ta Kaev", "model")


@pytest.mark.parametrize(
    ("first", "second"), [("ស\u17c1\u17b6ភា", "សោភា"), ("ស\u17bb\u17b8នុត", "ស៊ីនុត")]
)
def test_look_alikes_give_one_answer(first, second):
    assert onoma.romanize(first).alternatives == onoma.romanize(second).alternatives


def test_pieces_show_the_title_and_which_letters_gave_what():
    assert onoma.romanize("លោក សុខ ដារា").pieces == (
        ("លោក", ""),
        (" ", " "),
        ("សុ", "So"),
        ("ខ", "k"),
        (" ", " "),
        ("ដា", "Da"),
        ("រា", "ra"),
    )


@pytest.mark.parametrize(
    "name",
    [
        "សុខ ២",
        "កញ្ញា សុខ",
        "កញ្ញា សុខ ដារា",
        "លោកសុខ ដារា",
        "លោក",
        "សុខ Иван",
        "泽连斯基",
        "田中一郎",
        "朴成训",
        "金泰洙",
        "",
        "😀",
    ],
)
def test_doubtful_names_are_flagged(name):
    assert onoma.romanize(name).needs_review


@pytest.mark.parametrize("name", ["សុខ ដារា", "លោក សុខ ដារា", "សុខ David", "王小明"])
def test_plain_names_are_not_flagged(name):
    assert not onoma.romanize(name).needs_review


def test_alternatives_are_ranked_probabilities():
    result = onoma.romanize("ឈឿន សុវណ្ណរិទ្ធិ", top=8)
    scores = [spelling.score for spelling in result.alternatives]
    assert len({spelling.latin for spelling in result.alternatives}) == 8
    assert scores == sorted(scores, reverse=True)
    assert 0 < sum(scores) <= 1
    assert result.alternatives[0] == onoma.Spelling(result.latin, result.score)


@pytest.mark.parametrize("kind", ["person", "place"])
def test_a_name_is_spelled_the_same_alone_and_in_a_batch(kind):
    names = ["ឪ ឡុង", "王小明", "ត្រពាំងឈូកខាងលិច", "", "សុខ", "ឪ ឡុង"]
    alone = [onoma.romanize(name, kind=kind, lookup=False) for name in names]
    assert list(onoma.romanize_many(names, kind=kind, lookup=False)) == alone


KHMER = st.text(
    st.characters(min_codepoint=0x1780, max_codepoint=0x17FF) | st.sampled_from(" \u200b\u17d2a"),
    max_size=10,
)
CHINESE = st.text("王小明欧阳先生市山省 ·A1(\ud800\u200b\ufe0f𠮷\uf900\U0003134a", max_size=8)


@settings(max_examples=400)
@given(
    KHMER | CHINESE | st.text(st.characters(), max_size=6),
    st.sampled_from(["person", "place", "organization"]),
)
def test_any_string_keeps_all_its_source_and_is_a_passport_name_or_flagged(name, kind):
    result = onoma.romanize(name, kind=kind, style="passport")
    assert "".join(source for source, _ in result.pieces) == name
    assert result.needs_review or re.fullmatch("[A-Z]+( [A-Z]+)*", result.latin)
    assert 0 <= result.score <= 1


@given(
    st.lists(
        st.text(st.characters(min_codepoint=0x1780, max_codepoint=0x17B3), min_size=1, max_size=3),
        min_size=1,
        max_size=3,
    )
)
def test_no_word_disappears(words):
    assert len(onoma.romanize(" ".join(["សុខ", *words])).latin.split()) == len(words) + 1


@pytest.mark.parametrize(
    "call",
    [
        lambda: onoma.romanize(None),
        lambda: onoma.romanize("王", kind="animal"),
        lambda: onoma.romanize("王", style="bold"),
        lambda: onoma.romanize("王", top=0),
        lambda: onoma.romanize("សុខ", style="tones"),
        lambda: onoma.romanize("ក" * 10**6),
        lambda: onoma.romanize_many("សុខ"),
    ],
)
def test_bad_arguments_raise_onomas_error(call):
    with pytest.raises(onoma.InputError):
        call()


@pytest.mark.parametrize(
    ("name", "latin"),
    [
        ("許志明", "Hsu Chih-ming"),
        ("蔡宗憲", "Tsai Tsung-hsien"),
        ("陳大文", "Chan Tai Man"),
        ("張國強", "Cheung Kwok Keung"),
        ("吳家俊", "Ng Ka Chun"),
    ],
)
def test_taiwan_and_hong_kong_spellings_are_alternatives(name, latin):
    result = onoma.romanize(name)
    assert latin in [spelling.latin for spelling in result.alternatives[1:]]
    assert result.needs_review


def test_an_alias_is_introduced_in_english():
    result = onoma.romanize("សុខ ដារា ហៅ ចាន់ ធី")
    assert (result.latin, result.needs_review) == ("Sok Dara alias Chan Thy", True)
    assert "alias" not in onoma.romanize("សុខ ហៅ").latin


def test_a_foreign_name_is_spelled_part_by_part():
    result = onoma.romanize("约翰·威尔金斯基")
    assert (result.latin.split()[0], result.origin, result.needs_review) == ("John", "model", True)
    assert re.fullmatch("[WV]ilkinsk[iy]", result.latin.split()[1])
