import io
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from toys import objects, read_xlsx, run_onoma, write_xlsx

import onoma
from onoma.jobs.corrections import save_entries
from onoma.romanizer.glossary import Entry, open_glossary


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "ours.csv").write_text(text, "utf-8", "surrogatepass")
        return tmp_path / "ours.csv"

    return save


def latin(name, glossary, **options):
    return onoma.romanize(name, glossary=glossary, **options).latin


def test_an_entry_covers_a_whole_name_and_no_stranger(saved):
    path = saved("name,kind,spelling\nគឹម សុភា,person,Koem Sophie\n")
    result = onoma.romanize("លោក គឹម  សុភា", glossary=path)
    assert (result.latin, result.origin, result.needs_review) == ("Koem Sophie", "glossary", False)
    assert latin("គឹម សុភា", path, style="passport") == "KOEM SOPHIE"
    assert latin("គឹម ដារា", path) == "Kim Dara"
    assert latin("គឹម សុភា", path, kind="place") != "Koem Sophie"


def test_a_word_applies_inside_any_name(saved):
    path = saved("Name;Kind;Spelling;Scope\nគឹម;;Koem;Word\n陈;person;Tan;word\n")
    assert [latin(name, path) for name in ("គឹម ដារា", "陈小明")] == ["Koem Dara", "Tan Xiaoming"]


@pytest.mark.parametrize(
    ("entered", "typed"), [("ស\u17d2រ\u17b8", "ស\u17b8\u17d2រ"), ("陳大文", "陈 大文")]
)
def test_any_way_of_typing_a_name_finds_its_entry(entered, typed):
    assert latin(typed, {entered: "Mine"}) == "Mine"


def test_it_applies_in_find_and_match():
    ours = {"王小明": "Ong Siow Beng"}
    assert onoma.find("记者王小明说。", glossary=ours)[0].latin == "Ong Siow Beng"
    assert onoma.match(["王小明"], ["ONG, Siow-beng"], glossary=ours)[0][0].verdict == "match"
    assert onoma.match(["王小明"], ["ONG, Siow-beng"]) == [[]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,spelling\n王,Ong\n王,Wong\n", "rows 2 and 3: 王 is both"),
        ("name,spelling\n王,\n", "row 2: 王 has no Latin spelling"),
        ("name,kind,spelling\n王,animal,Ong\n", "row 2: the kind is 'animal'"),
        ("name,age\n王,3\n", "not a glossary"),
    ],
)
def test_faults_are_named(saved, text, message):
    with pytest.raises(onoma.InputError, match=message):
        latin("王", saved(text))


PARTS = [*'王ក,;\t\n"=a \x00', "\ud800", "name", "spelling", "kind", "person", "word"]


@given(st.lists(st.sampled_from(PARTS) | st.text(st.characters(), max_size=2)))
def test_any_file_is_read_or_refused_clearly(saved, parts):
    try:
        entries = open_glossary(saved("".join(parts))).entries.values()
    except onoma.OnomaError as error:
        assert "ours.csv" in str(error)
    else:
        assert all(entry.name and entry.spelling for entry in entries)


def test_a_week_of_corrections(tmp_path):
    def run(*arguments):
        return run_onoma(*arguments, cwd=tmp_path)

    def correct(**cells):
        book = openpyxl.load_workbook(tmp_path / "spelled.xlsx")
        for place, value in cells.items():
            book.active[place] = value
        book.save(tmp_path / "spelled.xlsx")

    write_xlsx(tmp_path / "in.xlsx", Staff=[["Name"], ["គឹម សុភា"], ["សុខ ដារា"], ["王伟"]])
    run("romanize", "-i", "in.xlsx", "-o", "spelled.xlsx")
    correct(B2="Koem Sophie", D4="yes")
    assert run("glossary", "spelled.xlsx", "ours.csv").returncode == 0
    for glossary in "ours.csv", "spelled.xlsx":
        results = objects(run("romanize", "-i", "in.xlsx", "--glossary", glossary))
        assert [(result["latin"], result["origin"]) for result in results] == [
            ("Koem Sophie", "glossary"),
            ("Sok Dara", "model"),
            ("Wang Wei", "glossary"),
        ]

    correct(B2="Kim Sophie")
    done = run("glossary", "spelled.xlsx", "ours.csv")
    assert done.returncode == 1
    assert "'Kim Sophie' in row 2, but the glossary keeps 'Koem Sophie'" in done.stderr
    assert run("glossary", "spelled.xlsx", "ours.csv", "--replace").returncode == 0
    assert latin("គឹម សុភា", tmp_path / "ours.csv") == "Kim Sophie"


def test_saving_keeps_the_owners_other_columns(tmp_path):
    path = write_xlsx(
        tmp_path / "ours.xlsx", Ours=[["name", "spelling", "by"], ["王", "Ong", "me"]]
    )
    save_entries(path, [Entry("李", "person", "=Lee")], replace=False)
    assert read_xlsx(io.BytesIO(path.read_bytes()))["Ours"] == [
        {"name": "王", "spelling": "Ong", "by": "me", "kind": None, "scope": None},
        {"name": "李", "spelling": "=Lee", "by": None, "kind": "person", "scope": "name"},
    ]


def test_saves_at_the_same_time_lose_nothing(tmp_path):
    entries = [
        Entry(f"王{name}", "person", f"Ong {at}") for at, name in enumerate("一二三四五六七八")
    ]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda e: save_entries(tmp_path / "ours.csv", [e], replace=True), entries))
    assert open_glossary(tmp_path / "ours.csv").entries.keys() == {entry.key for entry in entries}
