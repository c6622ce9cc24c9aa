"""Where a table's header is: under a title, in the first row, or nowhere."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import islice

from onoma.files.documents import Document
from onoma.files.grids import as_text, read_grid
from onoma.files.table import Table
from onoma.khmer.normalize import normalize
from onoma.scripts import has_script

_SAMPLE = 60  # rows
_HEADER_WITHIN = 3  # rows that are too full to be titles
_HEADINGS = re.compile(
    normalize(
        r"((full|first|last|family|given|khmer|chinese|latin|english)[ _-]?)?(sur)?names?([ _(].*)?"
        r"|id|no\.?|text|title|content|body|khmer|chinese|latin|english|place|village"
        "|(中文|英文|客户|员工|学生|单位)?(姓 ?名|名称|名稱|名)|姓|名字|人名|地名"
        "|序号|序號|编号|編號|内容|內容|标题|標題|正文|文本"
        r"|(ឈ្មោះ|គោត្តនាម|នាមត្រកូល|នាមខ្លួន).{0,25}|នាម|ល\.?រ\.?|ភេទ|អត្ថបទ|ចំណងជើង"
    )
)
_NUMBER = re.compile(r"[\d\s.,/:+-]+")


def plain_heading(heading: str) -> str:
    return " ".join(normalize(heading).lower().split())


def read_table(document: Document, sheet: str | None = None, asked: Sequence[str] = ()) -> Table:
    """With no columns chosen. A row that has one of the headings `asked` for is the header."""
    grid = read_grid(document, sheet)
    if grid.keys is not None:
        return Table(document, grid, 0, grid.keys)
    width = 0
    for row in grid.rows():
        filled = (at for at in range(len(row), width, -1) if row[at - 1] not in (None, ""))
        width = next(filled, width)
    top = [[as_text(cell).strip() for cell in row[:width]] for row in islice(grid.rows(), _SAMPLE)]
    top = [row + [""] * (width - len(row)) for row in top]
    number = _header_row(top, set(map(plain_heading, asked)))
    return Table(document, grid, number, top[number - 1] if number else [""] * width)


def _header_row(top: list[list[str]], asked: Collection[str]) -> int:
    """Its number from 1, or 0."""
    filled = [sum(map(bool, row)) for row in top]
    usual = max(Counter(filter(None, filled)).most_common(1), default=(1, 0))[0]
    full = [at for at, count in enumerate(filled) if count >= min(usual, 2)]
    for at in full[:_HEADER_WITHIN]:
        headings = [plain_heading(cell) for cell in top[at] if cell]
        if any(heading in asked or _HEADINGS.fullmatch(heading) for heading in headings):
            return at + 1
    # With no header, a lone cell above the rows may be a name with nothing beside it.
    return full[0] + 1 if full and _differs(top[full[0]], top[full[0] + 1 :]) else 0


def _differs(first: list[str], below: list[list[str]]) -> bool:
    """Whether it has a word above numbers, or only Latin words above Chinese or Khmer."""
    for heading, *cells in zip(first, *below, strict=True):
        is_word = heading and not any(map(str.isdigit, heading))
        if is_word and any(cells) and all(map(_NUMBER.fullmatch, filter(None, cells))):
            return True
    is_latin = not any(has_script(cell) or _NUMBER.fullmatch(cell) for cell in first)
    return is_latin and len(first) > 1 and any(has_script("".join(row)) for row in below)
