"""Workbooks, CSV files and pages, as they leave."""

import csv
import datetime
import io
import zipfile

import openpyxl
import pytest
from openpyxl.styles import Font
from toys import assert_one_line_error, read_xlsx, run_onoma, write_xlsx

from onoma import InputError
from onoma.files import excel
from onoma.files.sheets import Row, Sheet
from onoma.files.workbooks import write_workbook

BORN = datetime.datetime(1990, 3, 4)


def is_highlighted(cell):
    return cell.fill.fgColor.rgb == excel.DOUBTFUL_COLOUR


def test_a_users_workbook_comes_back_whole(tmp_path):
    rows = [["Staff"], ["ID", "Name", "Born", "latin"]]
    rows += [[7, "王小明", BORN, "=A3*2"], [], [8, "許志明", BORN, "x"]]
    book = openpyxl.load_workbook(write_xlsx(io.BytesIO(), Staff=rows, Notes=[["=1+1"]]))
    sheet = book["Staff"]
    sheet.merge_cells("A1:D1")
    sheet["A3"].number_format, sheet["B3"].font = "000", Font(italic=True)
    sheet.column_dimensions["B"].width = 33
    book.save(tmp_path / "in.xlsx")
    with zipfile.ZipFile(tmp_path / "in.xlsx", "a") as archive:
        archive.writestr("xl/media/logo.png", b"logo")

    assert run_onoma("romanize", "-i", "in.xlsx", "-o", "out.xlsx", cwd=tmp_path).returncode == 0
    out = openpyxl.load_workbook(tmp_path / "out.xlsx")
    sheet = out["Staff"]
    assert [row[:4] for row in sheet.values] == list(book["Staff"].values)
    assert [c.value for c in sheet["E"][1:]] == ["onoma_latin", "Wang Xiaoming", None, "Xu Zhiming"]
    assert [is_highlighted(cell) for cell in sheet["E"][2:]] == [False, False, True]
    assert (sheet["A3"].number_format, sheet["B3"].font.italic) == ("000", True)
    assert (sheet.column_dimensions["B"].width, sheet.freeze_panes) == (33, "A3")
    assert (str(sheet.merged_cells), out["Notes"]["A1"].value) == ("A1:D1", "=1+1")
    assert zipfile.ZipFile(tmp_path / "out.xlsx").read("xl/media/logo.png") == b"logo"


def test_text_from_csv_stays_text_in_both_outputs(tmp_path):
    (tmp_path / "in.csv").write_text("ID,Name,Note\n007,王伟,=1+1\n-5,=李娜,a\x01b\n", "utf-8")
    for out in "out.xlsx", "out.csv":
        assert run_onoma("romanize", "-i", "in.csv", "-o", out, cwd=tmp_path).returncode == 0
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [cell.value for cell in sheet[2][:4]] == ["007", "王伟", "=1+1", "Wang Wei"]
    assert not any(cell.data_type == "f" for row in sheet.rows for cell in row)
    rows = list(csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [row[:3] for row in rows[1:]] == [["007", "王伟", "'=1+1"], ["-5", "'=李娜", "a\x01b"]]


def test_the_summary_groups_by_the_name_and_not_by_its_latin(tmp_path):
    (tmp_path / "news").mkdir()
    (tmp_path / "news/a.txt").write_text("记者张伟说。\n记者张伟说。\n记者张薇说。", "utf-8")
    (tmp_path / "news/b.txt").write_text("記者張偉說。", "utf-8")
    assert run_onoma("find", "news", "-o", "names.xlsx", cwd=tmp_path).returncode == 0
    sheets = read_xlsx(tmp_path / "names.xlsx")
    keys = "name", "latin", "count", "variants", "documents"
    assert [tuple(map(row.get, keys)) for row in sheets["Summary"]] == [
        ("张伟", "Zhang Wei", 3, "張偉", 2),
        ("张薇", "Zhang Wei", 1, None, 1),
    ]
    assert [row["record"] for row in sheets["Mentions"]] == [1, 2, 3, 1]


def test_find_adds_its_sheets_to_a_users_workbook(tmp_path):
    rows = [["ID", "Text"], [1, "记者王小明在北京。"], [2, "今天下雨。"]]
    write_xlsx(tmp_path / "in.xlsx", Summary=rows)
    assert run_onoma("find", "in.xlsx", "-o", "out.xlsx", cwd=tmp_path).returncode == 0
    sheets = read_xlsx(tmp_path / "out.xlsx")
    assert list(sheets) == ["Summary", "Onoma Summary", "Mentions"]
    assert [row["latin"] for row in sheets["Summary"]] == ["Wang Xiaoming; Beijing", None]


def test_a_cell_too_long_for_excel_is_refused_and_leaves_no_file(tmp_path):
    (tmp_path / "in.csv").write_text("王伟," + "a" * 40_000, "utf-8")
    done = run_onoma("romanize", "-i", "in.csv", "-o", "out.xlsx", cwd=tmp_path)
    assert done.returncode == 1
    assert done.stderr.endswith("Excel holds 32,767; write a .csv or .jsonl file\n")
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def test_more_rows_than_excel_holds_are_refused(monkeypatch):
    monkeypatch.setattr(excel, "MOST_ROWS", 3)
    write_workbook(io.BytesIO(), [Sheet("Names", ["name"], [Row(["a"])] * 2)])
    with pytest.raises(InputError, match="more rows"):
        write_workbook(io.BytesIO(), [Sheet("Names", ["name"], [Row(["a"])] * 3)])


def test_the_page_escapes_text_and_needs_no_other_file():
    page = run_onoma("find", "--text", "<img src=x>记者王小明说。", "--format", "html").stdout
    assert "&lt;img src=x&gt;记者<ruby" in page
    assert "王小明</span><rt>Wang Xiaoming</rt>" in page
    assert not any(tag in page for tag in ("<img", "<script", "<link", "url("))


def test_a_workbook_needs_a_file():
    assert_one_line_error(run_onoma("romanize", "王", "--format", "xlsx"), "add -o")
