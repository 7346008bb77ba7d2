"""Writing the workbook as an XLSX file, with a sheet for each kind of row."""

import io
import math
from typing import Any

import openpyxl
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from rasa_nluxfer.workbook.instructions import is_right_to_left
from rasa_nluxfer.workbook.layout import Column, Layout, Sheet
from rasa_nluxfer.workbook.rows import tidy

_MAX_HEIGHT = 409
_WRAPPED = Alignment(wrap_text=True, vertical="top")
_RIGHT_TO_LEFT = Alignment(wrap_text=True, vertical="top", horizontal="right", readingOrder=2)
_FONT = {"name": "Calibri", "size": 11}
_FONTS = {"id": Font(name=_FONT["name"], size=8, color="999999"), "faint": Font(color="666666", **_FONT)}


def dump(layout: Layout) -> bytes:
    book = openpyxl.Workbook()
    _write_instructions(book.active, layout.instructions)
    for content in layout.sheets:
        _write_sheet(book.create_sheet(content.title), content)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def _write_instructions(sheet: Any, instructions: list[tuple[str, str]]) -> None:
    sheet.title = "Instructions"
    sheet.sheet_view.showGridLines = False
    for number, (topic, text) in enumerate(instructions, 1):
        heading = _put(sheet, number, 1, tidy(topic))
        heading.font = Font(bold=True, **_FONT)
        heading.alignment = _put(sheet, number, 2, tidy(text)).alignment = _WRAPPED
        sheet.row_dimensions[number].height = min(15 * math.ceil(len(text) / 90 or 1) + 12, _MAX_HEIGHT)
    _lay_out(sheet, [4 + max(len(topic) for topic, _ in instructions), 95])


def _write_sheet(sheet: Any, content: Sheet) -> None:
    to_fill, rule = PatternFill("solid", fgColor="FFF9E0"), Border(bottom=Side("thin", "DDDDDD"))
    for position, column in enumerate(content.columns, 1):
        title = sheet.cell(1, position, column.title)
        title.font, title.fill = Font(bold=True, color="FFFFFF", **_FONT), PatternFill("solid", fgColor="2F4858")
        font, alignment = _FONTS.get(column.look, Font(**_FONT)), _alignment(column)
        for number, line in enumerate(content.lines, 2):
            cell = _put(sheet, number, position, line[position - 1])
            cell.font, cell.alignment, cell.border = font, alignment, rule
            if column.look == "input":
                cell.fill = to_fill
        if column.choices:
            topics = f"Instructions!$A${column.choices.start + 1}:$A${column.choices.stop}"
            choices = DataValidation("list", formula1=topics)
            choices.add(f"{title.column_letter}2:{title.column_letter}{len(content.lines) + 1}")
            sheet.add_data_validation(choices)
    for number, line in enumerate(content.lines, 2):
        sheet.row_dimensions[number].height = _height(line, content.columns)
    sheet.freeze_panes, sheet.print_title_rows = "A2", "1:1"
    sheet.auto_filter.ref = sheet.dimensions
    _lay_out(sheet, [column.width for column in content.columns])


def _put(sheet: Any, row: int, column: int, text: str) -> Any:
    cell = sheet.cell(row, column, text or None)
    cell.number_format = "@"  # What is typed here stays text too.
    if text:
        cell.data_type = "s"
    return cell


def _alignment(column: Column) -> Alignment:
    if column.look == "id":
        return Alignment(vertical="top")
    return _RIGHT_TO_LEFT if column.language and is_right_to_left(column.language) else _WRAPPED


def _height(line: list[str], columns: list[Column]) -> int:
    """In points. LibreOffice does not fit the rows of a sheet with a filter, and a translation may be the longer."""
    wrapped = [(text, column.width) for text, column in zip(line, columns) if column.look != "id"]
    lines = max(sum(1 + int(1.2 * len(part) / width) for part in text.split("\n")) for text, width in wrapped)
    return min(15 * lines + 4, _MAX_HEIGHT)


def _lay_out(sheet: Any, widths: list[int]) -> None:
    for position, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(position)].width = width
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
