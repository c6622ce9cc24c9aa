import pytest
from hypothesis import given
from hypothesis import strategies as st
from toys import run_onoma, write_pairs

import onoma
from onoma.corpora.pairs import Pair, read_pairs, to_notation
from onoma.training.romanizer.align import align

PAIRS = [("សុខ ដារា", "Sok Dara"), ("កងមាស", "Kang Meas"), ("ចន្ទ្រា", "Chantrea")]


def aligned(khmer, latin):
    return align([Pair(khmer, latin)])[0]


@pytest.mark.parametrize(
    ("khmer", "latin", "labels"),
    [
        ("ហ៊ុន សែន", "Hun Sen", "H . U N . _ S E N ."),
        ("ចន្ទ្រា", "Chantrea", "CH A N . T . R EA"),
        ("សំ", "Sam", "S AM"),  # an anusvara alone takes the vowel too
        ("ជុំ", "Chum", "CH U M"),
        ("រះ", "Ras", "R AS"),
        ("ម៉ន", "Morn", "M OR N ."),  # and so does a shifter alone
        ("ម៉ា", "Ma", "M . A"),
        ("ហ្វី", "Fy", ". . F Y"),
        ("ហ្សា", "Za", ". . Z A"),
        ("រិទ្ធ", "Rith", "R I TH . . ."),
        ("ក្អែក", "K’aek", "K . ' AE K ."),
    ],
)
def test_the_papers_scheme(khmer, latin, labels):
    entry = aligned(khmer, latin)
    assert to_notation(entry.graphemes, entry.labels)[1] == labels


@pytest.mark.parametrize(
    ("khmer", "latin", "rest"),
    [
        ("កងមាស", "Kang Meas", "ម"),
        ("តាអុក", "Ta Ok", "អ"),
        ("អូរធំ", "Ou Thum", "ធ"),
        ("សុខ ដារា", "Sok Dara", ""),
    ],
)
def test_word_breaks_are_kept_apart_from_labels(khmer, latin, rest):
    entry = aligned(khmer, latin)
    assert (
        "".join(g for g, is_break in zip(entry.graphemes, entry.breaks(), strict=True) if is_break)
        == rest
    )


@pytest.mark.parametrize(
    ("khmer", "latin", "reason"),
    [
        ("សុខ", "Alexander", "no grapheme"),
        ("កាតា", "Mala", "differ too much"),
        ("សុខ២", "Sok", "not a Khmer letter"),
    ],
)
def test_a_pair_that_cannot_be_aligned_has_a_reason(khmer, latin, reason):
    entry = aligned(khmer, latin)
    assert entry.labels is None
    assert reason in entry.remarks[0]


@pytest.mark.parametrize(
    ("layout", "before", "encoding"),
    [
        ("{1}\t{0}\n", "", "utf-8"),
        ("{0},{1}\r\n", "khmer,latin\r\n", "utf-8-sig"),
        ('7;"{0}";"{1}"\n;;\n', "បញ្ជីឈ្មោះ\n\nNo;ឈ្មោះ;Latin\n", "utf-16"),
        ("Q12\t {1} \t{0}\t3\n", "", "utf-8"),
        ("male,{0},{1}\n", "sex,name,english name\n", "utf-8"),
    ],
)
def test_pair_files_as_people_save_them(tmp_path, layout, before, encoding):
    (tmp_path / "pairs").write_bytes(
        (before + "".join(layout.format(*pair) for pair in PAIRS)).encode(encoding)
    )
    assert [(pair.khmer, pair.latin) for pair in read_pairs(tmp_path / "pairs").pairs] == PAIRS


def test_rows_that_are_set_aside_are_listed(tmp_path):
    rows = [("khmer", "latin"), *PAIRS, PAIRS[0], ("សុខ", ""), ("sux", "Sok")]
    assert read_pairs(write_pairs(tmp_path / "pairs", rows)).set_aside == {
        "a title or header": [1],
        "a repeat of an earlier pair": [5],
        "no Latin spelling": [6],
        "no Khmer letters": [7],
    }
    with pytest.raises(onoma.InputError, match=r"no usable pair \(no Khmer letters\)"):
        read_pairs(write_pairs(tmp_path / "pairs", [("sux", "Sok")]))


def test_the_notation_of_figure_3(tmp_path):
    (pair,) = read_pairs(
        write_pairs(tmp_path / "pairs", [("ស ុ ខ . | ស ី ្ រ", "S O K . | S EY . R")])
    ).pairs
    assert pair.labels is None  # putting the marks in order would change the spelling
    (pair,) = read_pairs(write_pairs(tmp_path / "pairs", [("ស ុ ខ . _ ដ ា", "S O K . _ D A")])).pairs
    assert (pair.khmer, pair.latin, pair.labels) == (
        "សុខ ដា",
        "SOK DA",
        ("S", "O", "K", "", " ", "D", "A"),
    )
    with pytest.raises(onoma.InputError, match="line 1: 4 graphemes"):
        read_pairs(write_pairs(tmp_path / "pairs", [("ស ុ ខ .", "S O K")]))


def test_an_aligned_file_can_be_corrected_and_read_back(tmp_path):
    write_pairs(tmp_path / "pairs", [*PAIRS, ("សុខ", "Alexander"), ("គោក", "Koul")])
    done = run_onoma(
        "align", "pairs", "-o", "aligned.tsv", cwd=tmp_path, without=["scipy", "torch"]
    )
    assert "not aligned, line 4: សុខ = Alexander" in done.stderr
    assert "unusual, line 5: គោក = Koul: ក is L" in done.stderr
    written = (tmp_path / "aligned.tsv").read_text("utf-8")
    (tmp_path / "aligned.tsv").write_text(written.replace("K OU L .", "K OU K ."), "utf-8")
    pairs = read_pairs(tmp_path / "aligned.tsv").pairs
    assert [pair.latin for pair in pairs] == [
        "Sok Dara",
        "Kang Meas",
        "Chantrea",
        "Alexander",
        "KOUK",
    ]
    assert [pair.labels is None for pair in pairs] == [False, False, False, True, False]
    assert align(pairs)[-1].labels == ("K", "OU", "K", "")


PIECES = st.sampled_from(["សុខ", "ដារា", "្", "Sok", "Dara", "person", "khmer", *'\t,;\n\r" ._|'])


@given(st.lists(PIECES | st.characters(), max_size=14))
def test_any_file_is_read_and_aligned_or_refused_clearly(tmp_path, parts):
    (tmp_path / "pairs.tsv").write_bytes("".join(parts).encode(errors="surrogatepass"))
    try:
        pairs = read_pairs(tmp_path / "pairs.tsv").pairs
    except onoma.InputError:
        return
    assert [entry.pair for entry in align(pairs)] == pairs
