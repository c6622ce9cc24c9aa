"""Results as Excel workbooks."""

from collections.abc import Sequence
from typing import IO, Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font, PatternFill

from onoma.files.excel import DOUBTFUL_COLOUR, cell_text, check_place, laid_out
from onoma.files.grids import PACKED
from onoma.files.own_workbook import extend_workbook
from onoma.files.sheets import Sheet, beside
from onoma.files.table import Table, column_letter

_BOLD = {"font": Font(bold=True)}
_DOUBTFUL = {"fill": PatternFill("solid", fgColor=DOUBTFUL_COLOUR)}
_LONGEST_NUMBER = 10**15  # Excel rounds away any further digits


def write_workbook(stream: IO[bytes], sheets: Sequence[Sheet], table: Table | None = None) -> None:
    """With `table`, the first sheet holds columns to add beside it.

    The last sheet is filled first, so that an earlier one can sum it up.
    """
    if table and table.grid.sheet and table.document.head().startswith(PACKED):
        extend_workbook(stream, table, sheets)
        return
    book = openpyxl.Workbook(write_only=True)
    sheets = [beside(table, sheets[0]), *sheets[1:]] if table else sheets
    targets = [book.create_sheet(sheet.title) for sheet in sheets]
    try:
        for target, sheet in reversed(list(zip(targets, sheets, strict=True))):
            _fill(target, sheet)
    finally:
        for target in targets:
            target.close()
    book.save(stream)


def _fill(target: Any, sheet: Sheet) -> None:
    def append(number: int, values: Sequence[Any], style: dict[str, Any]) -> None:
        check_place(number, len(values))
        cells = [set_value(WriteOnlyCell(target), value, number) for value in values]
        for attribute, setting in style.items():
            for cell in cells:
                setattr(cell, attribute, setting)
        target.append(cells)

    header_row = len(sheet.above) + 1
    widths, rows = laid_out(sheet, header_row + 1)
    check_place(header_row, len(widths))
    for at, width in enumerate(widths):
        column = target.column_dimensions[column_letter(at)]
        column.width, column.hidden = width, at >= len(widths) - sheet.hidden
    target.freeze_panes = f"A{header_row + 1}"
    for number, title in enumerate(sheet.above, 1):
        append(number, title, {})
    append(header_row, sheet.header, _BOLD)
    for number, row in rows:
        append(number, row.cells, _DOUBTFUL if row.is_doubtful else {})


def set_value(cell: Any, value: Any, row: int) -> Any:
    """Text stays text, whatever it starts with."""
    is_long_number = isinstance(value, int) and abs(value) >= _LONGEST_NUMBER
    if value != "" and (isinstance(value, str | dict | list) or is_long_number):
        cell.value, cell.data_type = cell_text(value, row), "s"
    else:
        cell.value = None if value == "" else value
    return cell
