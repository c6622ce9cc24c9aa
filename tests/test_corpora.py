import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from toys import as_bio, toy_corpus

import onoma
from onoma.corpora import audit
from onoma.corpora.annotated import read_corpus
from onoma.corpora.sentences import Corpus, Sentence, Span

TEXT = "王小明在京沪"
SPANS = (Span(0, 3, "PER"), Span(4, 5, "LOC"), Span(5, 6, "LOC"))


@pytest.fixture
def read(tmp_path):
    def write_and_read(content, encoding="utf-8", **options):
        (tmp_path / "corpus").write_bytes(content.encode(encoding))
        return read_corpus(tmp_path / "corpus", **options)

    return write_and_read


def columns(tokens, tags, separator="\t", end="\n"):
    return "".join(
        f"{token}{separator}{tag}{end}" for token, tag in zip(tokens, tags.split(), strict=True)
    )


BIO = "B-PER I-PER I-PER O B-LOC B-LOC"


@pytest.mark.parametrize(
    "content",
    [
        columns(TEXT, BIO),
        columns(TEXT, BIO.lower(), " ", "\r\n"),
        columns(TEXT, BIO.replace("-", "_"), "  "),
        "token,tag\n" + columns(TEXT, BIO, ",") + ",\n",
        columns(TEXT, "I-PER I-PER I-PER O I-LOC B-LOC"),
        columns(TEXT, "B-PER M-PER E-PER O S-LOC S-LOC", " "),
        columns(TEXT, "B-PER I-PER E-PER O S-LOC S-LOC"),
        columns(TEXT, "B-PER I-PER L-PER O U-LOC U-LOC"),
        "-DOCSTART- -X- O\n\n"
        + columns(
            ["王 NR B-NP", "小明 NR I-NP", "在 P O", "京 NR B-NP", "沪 NR B-NP"],
            "B-PER I-PER O B-LOC B-LOC",
            " ",
        ),
        columns(["王0", "小1", "明2", "在0", "京0", "沪10"], BIO),
        f"# sent_id = 1\n# text = "
        f"{TEXT}\n1\t王\tB-PER\t-\tx\n2\t小明\tI-PER\t-\tx\n3\t在\tO\t-\t-\n4\t京\tB-LOC\t-\tx\n5\t沪\tB-LOC\t-\tx\n",
        '<DOC DOCNO="a">\n<ENAMEX TYPE="PERSON">王 小明</ENAMEX> 在 '
        '<ENAMEX TYPE="LOC">京</ENAMEX> <ENAMEX TYPE="LOC">沪</ENAMEX>\n</DOC>\n',
        json.dumps({"text": TEXT, "label": SPANS}),
        json.dumps(
            {
                "text": TEXT,
                "entities": [{"start_offset": a, "end_offset": b, "label": c} for a, b, c in SPANS],
            }
        ),
        json.dumps(
            {"text": TEXT, "names": [s._asdict() | {"text": TEXT[s.start : s.end]} for s in SPANS]}
        ),
        json.dumps(
            {
                "text": TEXT,
                "label": {"PER": {"王小明": [[0, 2]]}, "LOC": {"京": [[4, 4]], "沪": [[5, 5]]}},
            }
        ),
    ],
)
def test_every_format_gives_the_same_spans(read, content):
    assert read(content).sentences == [Sentence(TEXT, SPANS)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_other_encodings(read, encoding):
    assert read(as_bio(toy_corpus(20)), encoding).sentences == toy_corpus(20).sentences


def test_odd_tokens_are_characters_like_any_other(read):
    tokens = ["#", " ", "\u3000", "O", "1", ",", '"']
    for separator in "\t ":
        assert read(columns(tokens, "O O O B-X O O O", separator)).sentences == [
            Sentence("".join(tokens), (Span(3, 4, "X"),))
        ]


def test_latin_words_get_their_spaces_back(read):
    assert read(columns(["访问", "New", "York"], "O B-LOC I-LOC")).sentences == [
        Sentence("访问New York", (Span(2, 10, "LOC"),))
    ]


def test_ill_formed_tags_are_read_strictly_and_reported(read):
    content = columns("甲乙丙丁戊己庚", "B-X O I-X I-X B-X I-Y B-Y")
    assert read(content).sentences[0].spans == ((0, 1, "X"), (4, 5, "X"), (6, 7, "Y"))
    assert read(content).faults == {"ill-formed BIO tags, read as O": [3, 6]}
    assert len(read(content, lenient=True).sentences[0].spans) == 5


def task(text, *annotations):
    return {"data": {"text": text}, "annotations": list(annotations)}


def test_label_studio_skips_cancelled_and_unannotated_tasks_and_converts_utf16(read):
    result = [
        {"type": "labels", "value": {"start": 2, "end": 4, "text": "李娜", "labels": ["PER"]}}
    ]
    tasks = [
        task("😀李娜来了", {"result": result}),
        task("甲", {"result": [], "was_cancelled": True}),
        task("乙"),
        task("丙", {"result": []}),
    ]
    corpus = read(json.dumps(tasks, indent=1))
    assert corpus.sentences == [Sentence("😀李娜来了", (Span(1, 3, "PER"),)), Sentence("丙", ())]
    assert [fault.split(",")[0] for fault in corpus.faults] == [
        "offsets in UTF-16 units",
        "cancelled tasks",
        "unannotated tasks",
    ]


def test_offsets_after_an_emoji_with_no_text_to_check_give_a_warning(read):
    (fault,) = read(json.dumps({"text": "😀李娜来了", "label": [[2, 4, "PER"]]})).faults
    assert "UTF-16" in fault


def test_overlapping_spans_keep_the_longest(read):
    corpus = read("\n" + json.dumps({"text": "北京大学", "label": [[0, 2, "LOC"], [0, 4, "ORG"]]}))
    assert corpus.sentences[0].spans == ((0, 4, "ORG"),)
    assert list(corpus.faults.values()) == [[2]]


def test_ontonotes_keeps_four_types_and_parts_of_words(read):
    line = '<ENAMEX TYPE="DATE">今天</ENAMEX> <ENAMEX TYPE="GPE" S_OFF="1">访华</ENAMEX> A&amp;B'
    assert read(line).sentences == [Sentence("今天访华A&B", (Span(3, 4, "GPE"),))]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("王\tB-PER\n小\n", "line 2: '小' is not a token and its tag"),
        ("王\tB-PER\n小\tPERSON\n", "line 2"),
        ("just some text", "line 1"),
        ("\n\n", "is empty"),
        ('{"text": "王", "label": []}\n{"text": ', "line 2: this is not JSON"),
        ('{"text": "王", "label": [[0, 9, "PER"]]}', "outside the 1 characters"),
        (
            '{"text": "王小明", "label": {"PER": {"王小明": [[0, 1]]}}}',
            "holds '王小', not '王小明'",
        ),
        ('{"words": []}', "not a text with its spans"),
        ('<DOC>\n<ENAMEX TYPE="ORG">北大\n', "line 2"),
    ],
)
def test_malformed_files_are_named_with_their_line(read, content, message):
    with pytest.raises(onoma.InputError, match=message):
        read(content)


@given(
    st.lists(
        st.sampled_from(
            [
                *'王\t \n",;#[]{}:0',
                "O",
                "B-X",
                "E-X",
                '{"text": "a", "label": ',
                "<ENAMEX ",
                "</ENAMEX>",
                ">",
            ]
        )
    )
)
def test_any_file_is_read_or_refused_clearly(read, parts):
    try:
        corpus = read("".join(parts))
    except onoma.InputError:
        return
    assert all(
        0 <= start < end <= len(s.text) for s in corpus.sentences for start, end, _ in s.spans
    )


def test_the_audit_reports_overlap_and_a_cut_split_has_none():
    corpus = Corpus(
        "all", [Sentence(f"句{n % 50}", (Span(0, 1, "X"),) * (n % 2), n) for n in range(100)]
    )
    training, development = audit.cut_development(corpus, seed=0)
    assert (len(training.sentences), len(development.sentences)) == (90, 10)
    assert development == audit.cut_development(corpus, seed=0)[1]
    assert list(audit.compare(training, development)) == []
    assert "10 sentences are also in training" in next(audit.compare(corpus, development))


def test_the_audit_points_out_labels_that_differ_only_in_case():
    corpus = Corpus("all", [Sentence("甲乙", (Span(0, 1, "PER"), Span(1, 2, "per")))])
    assert "'PER' and 'per' count as two labels" in list(audit.describe(corpus))[-1]
