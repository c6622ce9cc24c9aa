"""Documents and tables, as people save them."""

import datetime
import gzip
import io
import json
import lzma
import zipfile

import docx
import openpyxl
import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as st
from toys import write_xlsx

from onoma import InputError
from onoma.files.columns import Choice
from onoma.files.documents import Document
from onoma.files.text import decode_lines
from onoma.limits import LARGEST_DOCUMENT, LONGEST_RECORD

NAMES = ["王小明", "陳大文", "歐陽娜娜", "張三豐", "李國華"]
ROWS = [["ID", "姓名", "Note"], *([f"00{n}", name, "a, b"] for n, name in enumerate(NAMES))]


def texts(name, content, **choice):
    content = content.encode() if isinstance(content, str) else content
    return [record.text for record in Choice(**choice).read(Document(name, content)).records()]


def delimited(rows, separator=","):
    return "".join(
        separator.join(f'"{c}"' if "," in c else c for c in row) + "\r\n" for row in rows
    )


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030", "big5"])
def test_separators_and_encodings(separator, encoding):
    assert texts("a.CSV", delimited(ROWS, separator).encode(encoding)) == NAMES


@pytest.mark.parametrize(
    "rows",
    [
        ROWS[1:],
        [["員工名單"], [], *ROWS],
        [["Staff", "", ""], ["", "", ""], *ROWS],
        [["", *row] for row in ROWS],
        [[name] for name in NAMES],
        [["Name"], *([name] for name in NAMES)],
        [["Code", "Who", "Note"], *ROWS[1:]],
    ],
)
def test_titles_and_headers(rows):
    assert texts("a.csv", delimited(rows)) == NAMES
    assert texts("a.xlsx", write_xlsx(io.BytesIO(), Staff=rows).getvalue()) == NAMES


def test_rows_keep_their_numbers_and_skipped_ones_are_named():
    content = "Staff\nID,Name\n1,王小明\n\n3,\n4,李娜\n".encode()
    table = Choice().read(Document("a.csv", content))
    assert [(r.number, r.text) for r in table.records() if r.text] == [(3, "王小明"), (6, "李娜")]
    assert list(table.notes()) == [
        "a.csv: column B (Name); header: row 2",
        "  skipped, above the header: row 1",
        "  skipped, empty there: rows 4, 5",
    ]


@pytest.mark.parametrize("asked", [["A", "B"], ["a,b"], ["FAMILY", " given "], ["Family,Given"]])
def test_a_name_in_two_columns(asked):
    assert texts("a.csv", "Family,Given\nសុខ,ដារា\n,ធី\n", asked=asked) == ["សុខ ដារា", "ធី"]


def test_sheets_are_picked_by_name_and_empty_ones_passed_over():
    content = write_xlsx(io.BytesIO(), Empty=[], First=[["王伟"]], Second=[["李娜"]]).getvalue()
    assert texts("a.xlsx", content) == ["王伟"]
    assert texts("a.xlsx", content, sheet="second") == ["李娜"]
    with pytest.raises(InputError, match="use one of Empty, First, Second"):
        texts("a.xlsx", content, sheet="Third")


def test_a_cover_sheet_is_passed_over_unless_it_is_asked_for():
    sheets = {"Cover": [["Staff list"]], "Notes": [["None"]], "Staff": [["王伟"]]}
    content = write_xlsx(io.BytesIO(), **sheets).getvalue()
    assert texts("a.xlsx", content) == ["王伟"]
    with pytest.raises(InputError, match="no column holds Chinese or Khmer"):
        texts("a.xlsx", content, sheet="Cover")


def test_both_excel_formats_keep_padded_numbers_and_dates():
    born = datetime.datetime(1990, 3, 4)
    new, old = openpyxl.Workbook(), xlwt.Workbook()
    sheet = old.add_sheet("Staff")
    for at, (value, form) in enumerate([(7, "000"), ("王伟", "@"), (born, "yyyy-mm-dd")]):
        new.active.cell(1, at + 1, value).number_format = form
        sheet.write(0, at, value, xlwt.easyxf(num_format_str=form))
    for name, book in ("a.xlsx", new), ("a.xls", old):
        book.save(saved := io.BytesIO())
        (record,) = Choice().read(Document(name, saved.getvalue())).records()
        assert record.cells == ["007", "王伟", born]


def test_json_lines_with_differing_keys():
    lines = [json.dumps({"id": 1, "body": "王伟"}), "", json.dumps({"body": "李娜", "tags": [1]})]
    assert texts("a.jsonl", "\n".join(lines)) == ["王伟", "", "李娜"]


def test_word_joins_runs_and_reads_tables():
    document = docx.Document()
    document.add_paragraph("记者王").add_run("小明").bold = True
    document.add_table(1, 1).cell(0, 0).text = "上海"
    document.save(saved := io.BytesIO())
    assert texts("a.docx", saved.getvalue()) == ["记者王小明", "上海"]


def test_a_saved_page_gives_what_a_reader_sees():
    page = "<script>a='张三'</script><p>记者<b>王</b>小明 &amp; 李娜</p><li>上海<br>深圳"
    assert texts("a.html", page) == ["记者王小明 & 李娜", "上海", "深圳"]


@pytest.mark.parametrize(("ending", "pack"), [("gz", gzip.compress), ("xz", lzma.compress)])
def test_compressed_files(tmp_path, ending, pack):
    path = tmp_path / f"a.csv.{ending}"
    path.write_bytes(pack(delimited(ROWS).encode()))
    assert [record.text for record in Choice().read(Document.at(path)).records()] == NAMES
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InputError, match="cannot be read"):
        Choice().read(Document.at(path))


@pytest.mark.parametrize(
    ("name", "content", "choice", "message"),
    [
        ("a.csv", "Name,Town\n王伟,北京\n", {}, r"A \(Name\), B \(Town\) hold Chinese or Khmer"),
        ("a.csv", "ID,Name\n1,suxdara\n", {"asked": ["B"]}, "legacy font such as Limon"),
        ("a.csv", "ID,Name\n1,王伟\n", {"asked": ["Nom"]}, r"one of A \(ID\), B \(Name\)"),
        ("a.csv", 'ID,Name\n1,"王伟\n2,李娜\n', {}, "row 2: a quotation mark is not closed"),
        ("a.jsonl", '{"a": "王"}\n{"a":', {}, "line 2"),
        ("a.xlsx", b"PK\x03\x04cut", {}, "damaged"),
        ("a.docx", "王伟", {}, "damaged"),
        pytest.param(
            "a.txt", "王\n" + "好" * (LONGEST_RECORD + 1), {}, "line 2.*longer", id="long"
        ),
    ],
)
def test_faults_are_named(name, content, choice, message):
    with pytest.raises(InputError, match=message):
        texts(name, content, **choice)


def test_a_workbook_that_unpacks_past_the_limit_is_refused_unread():
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr("xl/sharedStrings.xml", "small")
        archive.filelist[0].file_size = LARGEST_DOCUMENT + 1
    with pytest.raises(InputError, match="unpacks to over"):
        texts("a.xlsx", saved.getvalue())


def test_a_line_with_no_end_is_refused_before_it_is_all_read():
    endless = iter(lambda: "好".encode() * 1000, None)
    with pytest.raises(InputError, match="line 1"):
        next(decode_lines(endless, "a.txt", "utf-8", longest=5000))


@given(st.text("a王\r\n\u2028", max_size=12), st.integers(1, 5))
def test_lines_do_not_depend_on_where_chunks_end(text, size):
    content = text.encode()
    chunks = [content[at : at + size] for at in range(0, len(content), size)]
    assert list(decode_lines(chunks, "a", "utf-8")) == io.StringIO(text, newline="").readlines()
