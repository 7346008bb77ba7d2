"""The workbook as an XLSX file, with a sheet for each kind of row."""

import io
import math
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

import openpyxl
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils.escape import unescape

from rasa_nluxfer.errors import UserError
from rasa_nluxfer.workbook.csv_file import unguarded
from rasa_nluxfer.workbook.instructions import instructions, is_right_to_left
from rasa_nluxfer.workbook.rows import MAX_COLUMNS, SHEETS, NotText, Row, Workbook
from rasa_nluxfer.workbook.tables import Table

MAX_UNPACKED_BYTES = 100_000_000

_WIDTHS = {"A": 14, "B": 30, "C": 22, "D": 55, "E": 55}
_MAX_HEIGHT = 409
_NOT_TEXT = {"f": "a formula", "d": "a date or time", "n": "a number", "b": "a truth value", "e": "an error value"}
_WRAPPED = Alignment(wrap_text=True, vertical="top")
_RIGHT_TO_LEFT = Alignment(wrap_text=True, vertical="top", horizontal="right", readingOrder=2)
_FONT = {"name": "Calibri", "size": 11}
_DAMAGE = (zipfile.BadZipFile, zlib.error, ParseError, EOFError, LookupError, TypeError, ValueError, RuntimeError)


def dump(workbook: Workbook) -> bytes:
    book = openpyxl.Workbook()
    _write_instructions(book.active, workbook)
    for title in dict.fromkeys(SHEETS.values()):
        if rows := [row for row in workbook.rows if SHEETS[row.kind] == title]:
            _write_rows(book.create_sheet(title), workbook, rows)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def _write_instructions(sheet: Any, workbook: Workbook) -> None:
    sheet.title = "Instructions"
    sheet.sheet_view.showGridLines = False
    for number, (topic, text) in enumerate(instructions(workbook), 1):
        sheet.cell(number, 1, topic).font = Font(bold=True, **_FONT)
        sheet.cell(number, 1).alignment = sheet.cell(number, 2, text).alignment = _WRAPPED
        sheet.row_dimensions[number].height = 15 * math.ceil(len(text) / 90) + 12
    _lay_out(sheet, {"A": 12, "B": 95})


def _write_rows(sheet: Any, workbook: Workbook, rows: list[Row]) -> None:
    faint, plain = Font(color="666666", **_FONT), Font(**_FONT)
    fonts = [Font(name=_FONT["name"], size=8, color="999999"), faint, faint, plain, plain]
    languages = (workbook.source_language, workbook.language)
    alignments = [Alignment(vertical="top"), _WRAPPED, _WRAPPED]
    alignments += [_RIGHT_TO_LEFT if is_right_to_left(code) else _WRAPPED for code in languages]
    to_fill, rule = PatternFill("solid", fgColor="FFF9E0"), Border(bottom=Side("thin", "DDDDDD"))
    sheet.append(workbook.header)
    for cell in sheet[1]:
        cell.font, cell.fill = Font(bold=True, color="FFFFFF", **_FONT), PatternFill("solid", fgColor="2F4858")
    for number, row in enumerate(rows, 2):
        for column, (text, font, alignment) in enumerate(zip(row.cells, fonts, alignments), 1):
            cell = sheet.cell(number, column, text or None)
            cell.font, cell.alignment, cell.border = font, alignment, rule
            cell.number_format = "@"  # What is typed here stays text too.
            if text:
                cell.data_type = "s"
        cell.fill = to_fill
        sheet.row_dimensions[number].height = _height(row)
    sheet.freeze_panes, sheet.print_title_rows = "A2", "1:1"
    sheet.auto_filter.ref = sheet.dimensions
    _lay_out(sheet, _WIDTHS)


def _height(row: Row) -> int:
    """In points. LibreOffice does not fit the rows of a sheet with a filter, and a translation may be the longer."""
    columns = zip(row.cells[1:], list(_WIDTHS.values())[1:])
    lines = max(sum(1 + int(1.2 * len(line) / width) for line in text.split("\n")) for text, width in columns)
    return min(15 * lines + 4, _MAX_HEIGHT)


def _lay_out(sheet: Any, widths: dict[str, int]) -> None:
    for column, width in widths.items():
        sheet.column_dimensions[column].width = width
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0


def tables(path: Path) -> Iterator[Table]:
    content = io.BytesIO(path.read_bytes())
    try:
        if sum(part.file_size for part in zipfile.ZipFile(content).infolist()) > MAX_UNPACKED_BYTES:
            raise UserError(f"{path} unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB. Split it into several files.")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and extensions, which we do not read.
            book = openpyxl.load_workbook(content, read_only=True, keep_links=False)
    except (*_DAMAGE, OSError) as error:
        raise _damaged(path, error) from error
    for sheet in book.worksheets:
        yield f"{path}, sheet {sheet.title}", _lines(path, sheet)


def _lines(path: Path, sheet: Any) -> Iterator[list[str | NotText]]:
    sheet.reset_dimensions()  # Some programs record too small a size.
    try:
        for cells in sheet.iter_rows():
            line = [_content(cell) for cell in cells[:MAX_COLUMNS]]
            if sheet.title not in SHEETS.values():  # It began as our CSV, whose guards a spreadsheet keeps.
                line = [unguarded(cell) if isinstance(cell, str) else cell for cell in line]
            yield line + [""] * (MAX_COLUMNS - len(line)) if any(line) else []
    except _DAMAGE as error:
        raise _damaged(path, error) from error


def _content(cell: Any) -> str | NotText:
    if cell.value is None:
        return ""
    return NotText(_NOT_TEXT[cell.data_type]) if cell.data_type in _NOT_TEXT else unescape(cell.value)


def _damaged(path: Path, error: Exception) -> UserError:
    return UserError(f"{path} is not a readable XLSX file ({error}). Open it, and save it as .xlsx with no password.")
