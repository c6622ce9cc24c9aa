"""The user's own workbook, with columns and sheets added.

Spreadsheet libraries save only what they understand, and lose logos, shapes and the values of
formulas. So the file is copied part by part, and only the parts that gain something are edited.
"""

import posixpath
import shutil
import zipfile
from collections.abc import Sequence
from typing import IO
from xml.dom import minidom

from openpyxl.xml.constants import REL_NS, SHEET_MAIN_NS, WORKSHEET_TYPE

from onoma.files.excel import DOUBTFUL_COLOUR
from onoma.files.own_sheet import Styles, add_columns
from onoma.files.sheets import Sheet, own_headings
from onoma.files.table import Table
from onoma.files.xml import add, children, root_of, serialized

_BOOK, _LINKS, _TYPES = "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "[Content_Types].xml"
_STYLES = "xl/styles.xml"
_EMPTY_SHEET = f'<worksheet xmlns="{SHEET_MAIN_NS}"><sheetData/></worksheet>'.encode()


def extend_workbook(stream: IO[bytes], table: Table, sheets: Sequence[Sheet]) -> None:
    """The first sheet goes beside the table, and the others after the user's own sheets."""
    source = table.document.archive()
    present = source.namelist()
    edited = {
        name: root_of(source.read(name))
        for name in (_BOOK, _LINKS, _TYPES, _STYLES)
        if name in present
    }
    styles = _add_styles(edited[_STYLES]) if _STYLES in edited else Styles(0, 0)
    own_part = _part_of(table.grid.sheet, edited[_BOOK], edited[_LINKS])
    new_parts = [_add_sheet(sheet.title, edited, present) for sheet in sheets[1:]]
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as target:
        for name in present:
            if name in edited:
                target.writestr(name, serialized(edited[name]))
            elif name != own_part:
                with source.open(name) as old, target.open(name, "w") as new:
                    shutil.copyfileobj(old, new)
        for name, sheet in reversed(list(zip(new_parts, sheets[1:], strict=True))):
            with target.open(name, "w") as new:
                add_columns(new, _EMPTY_SHEET, sheet, styles, header_row=1, after=0)
        with target.open(own_part, "w") as new:
            old_xml = source.read(own_part)
            add_columns(new, old_xml, sheets[0], styles, table.first, len(table.headings))


def _part_of(title: str, book: minidom.Element, links: minidom.Element) -> str:
    sheet = next(s for s in children(book, "sheets", "sheet") if s.getAttribute("name") == title)
    targets = {
        link.getAttribute("Id"): link.getAttribute("Target")
        for link in children(links, "Relationship")
    }
    path = posixpath.join("/xl", targets[sheet.getAttributeNS(REL_NS, "id")])
    return posixpath.normpath(path).lstrip("/")


def _add_sheet(title: str, parts: dict[str, minidom.Element], present: Sequence[str]) -> str:
    """List a new sheet in the three places that name one. Returns where its cells go."""
    listed = children(parts[_BOOK], "sheets", "sheet")
    (title,) = own_headings([title], [sheet.getAttribute("name") for sheet in listed], "Onoma ")
    number = max(int(sheet.getAttribute("sheetId")) for sheet in listed) + 1
    while (part := f"xl/worksheets/sheet{number}.xml") in present:
        number += 1
    link = f"onoma{number}"
    entry = add(children(parts[_BOOK], "sheets")[0], "sheet", name=title, sheetId=number)
    entry.setAttribute("xmlns:r", REL_NS)
    entry.setAttributeNS(REL_NS, "r:id", link)
    add(parts[_LINKS], "Relationship", Id=link, Type=f"{REL_NS}/worksheet", Target=f"/{part}")
    add(parts[_TYPES], "Override", PartName=f"/{part}", ContentType=WORKSHEET_TYPE)
    return part


def _add_styles(root: minidom.Element) -> Styles:
    lists = [children(root, name) for name in ("fonts", "fills", "cellXfs")]
    if not all(lists):
        return Styles(0, 0)
    fonts, fills, formats = (found[0] for found in lists)

    def last_index(parent: minidom.Element, name: str) -> int:
        count = len(children(parent, name))
        parent.setAttribute("count", str(count))
        return count - 1

    bold = add(fonts, "font")
    add(bold, "b")
    add(bold, "sz", val=11)
    add(add(add(fills, "fill"), "patternFill", patternType="solid"), "fgColor", rgb=DOUBTFUL_COLOUR)
    for font, fill in (last_index(fonts, "font"), 0), (0, last_index(fills, "fill")):
        add(
            formats,
            "xf",
            numFmtId=0,
            fontId=font,
            fillId=fill,
            borderId=0,
            applyFont=1,
            applyFill=1,
        )
    return Styles(last_index(formats, "xf") - 1, last_index(formats, "xf"))
