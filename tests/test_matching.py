"""The names are model-written."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from toys import objects, read_xlsx, run_onoma, write_xlsx

import onoma
from onoma.matching import matcher

STRANGERS = ["John Smith", "Meas Bopha", "Zhang Guoqiang", "", "12345"]


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("ប្រាក់ សុខុន", ["Prak Sokhonn", "PRAK SOKHON", "Sokhonn, Prak"]),
        ("លោក សុខ ដារា", ["H.E. Sok Dara", "Sokdara", "Sök Dára", "សុខ ដារា"]),
        ("吕小军", ["Lv Xiaojun", "LYU XIAO JUN", "Xiaojun Lu"]),
        ("許志明", ["Hsu Chih-ming", "Xu Zhiming"]),
        ("陳大文", ["Chan Tai Man", "Peter Chan Tai-man"]),
        ("សុខ ដារា ហៅ ចាន់ ធី", ["Sok Dara", "Chan Thy"]),
        ("ចាន់ ធី", ["Sok Dara a.k.a. Chan Thy"]),
        ("Sok Dara", ["DARA, Sok"]),
    ],
)
def test_spellings_of_one_name_match(name, spellings):
    candidates = STRANGERS + spellings
    (matches,) = onoma.match([name], candidates)
    assert {match.candidate for match in matches} == set(spellings)
    assert all(m.verdict == "match" and candidates[m.index] == m.candidate for m in matches)


def test_near_spellings_are_different_people():
    found = onoma.match(["សុភា", "សុភ័ក្រ"], ["Sopheak", "Sophea"], top=1)
    assert [matches[0].candidate for matches in found] == ["Sophea", "Sopheak"]
    found = onoma.match(["王小明", "គឹម សុភា"], ["Wang Xiaomin", "Kim Sopheak"])
    assert [[match.verdict for match in matches] for matches in found] == [["possible"]] * 2


def test_top_and_threshold():
    candidates = ["Sok Dara"] * 7 + ["Sok Daro"]
    assert [m.index for m in onoma.match(["សុខ ដារា"], candidates)[0]] == [0, 1, 2, 3, 4]
    assert len(onoma.match(["សុខ ដារា"], candidates, top=20)[0]) == 8
    assert len(onoma.match(["សុខ ដារា"], candidates, top=20, threshold=0.9)[0]) == 7
    assert onoma.match(["សុខ", ""], []) == [[], []]


def test_the_short_list_loses_no_match_that_scoring_everything_finds(monkeypatch):
    surnames, given_names = "Sok Chan Kim Keo Prak Meas Ly Heng".split(), "So Da Vi Ra Cha".split()
    chooser = random.Random(0)
    endings = "phea ra ry khon chet thy na ny vuth phal".split()
    candidates = [f"{a} {b}{c}" for a in surnames for b in given_names for c in endings] * 2
    chooser.shuffle(candidates)
    names = ["សុខ ដារា", "គឹម សុភា", "ប្រាក់ សុខុន", "កែវ វិចិត្រ", "លី ដានី"]
    quick = onoma.match(names, candidates, top=50, threshold=0.3)
    monkeypatch.setattr(matcher, "SHORT_LIST", len(candidates))
    assert quick == onoma.match(names, candidates, top=50, threshold=0.3)
    assert all(quick)


ANY = st.text(st.sampled_from("សុខដា王明 Sokah,(/") | st.characters(), max_size=8)


@given(st.lists(ANY, max_size=3), st.lists(ANY, max_size=4))
def test_any_strings_give_ranked_probabilities(names, candidates):
    found = onoma.match(names, candidates)
    assert len(found) == len(names)
    for matches in found:
        scores = [match.score for match in matches]
        assert scores == sorted(scores, reverse=True) and all(0 <= s <= 1 for s in scores)


@pytest.mark.parametrize(
    "options", [{"top": 0}, {"threshold": 2}, {"kind": "animal"}, {"candidates": "Sok"}]
)
def test_bad_arguments_raise_onomas_error(options):
    with pytest.raises(onoma.InputError):
        onoma.match(**{"names": ["សុខ"], "candidates": ["Sok"]} | options)


def test_every_row_gets_a_verdict_and_keeps_both_sides_columns(tmp_path):
    names = ["សុខ ដារា", "王小明", None, "สมชาย", "ប្រាក់ សុខុន"]
    write_xlsx(tmp_path / "roster.xlsx", Staff=[["ID", "Name"], *enumerate(names, 1)])
    listed = "ID;Name;Country\n007;Dara Sok;KH\n008;SOK DARA;KH\n009;Prak Sokhom;KH\n010;???;KH\n"
    (tmp_path / "list.csv").write_text(listed)
    done = run_onoma("match", "roster.xlsx", "list.csv", "-o", "out.xlsx", cwd=tmp_path)
    assert "not searched, with no Latin, Khmer or Chinese letters: row 5" in done.stderr
    assert done.stderr.endswith("1 match, 1 possible, 1 none, 2 not checked\n")
    rows = read_xlsx(tmp_path / "out.xlsx")["Matches"]
    assert [(row["ID"], row["verdict"], row["list_ID"], bool(row["reason"])) for row in rows] == [
        (1, "match", "007", False),
        (1, "match", "008", False),
        (2, "none", None, False),
        (3, "not checked", None, True),
        (4, "not checked", None, True),
        (5, "possible", "009", False),
    ]
    first, *_ = objects(run_onoma("match", "roster.xlsx", "list.csv", cwd=tmp_path))
    assert (first["row"]["ID"], first["matches"][0]["row"]["Country"]) == (1, "KH")
