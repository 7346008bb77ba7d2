"""The workbook as an XLSX file, with a sheet for each kind of row."""

import io
import math
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

import openpyxl
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.datavalidation import DataValidation

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.workbook.csv_file import unguarded
from rasa_nluxfer.workbook.layout import Column, Layout, Sheet, is_right_to_left
from rasa_nluxfer.workbook.rows import MAX_COLUMNS, SHEETS, NotText, clean_cell
from rasa_nluxfer.workbook.tables import Table

MAX_UNPACKED_BYTES = 100_000_000
MAX_TAGS = 3_000_000  # Reading takes time by the tag, and a workbook with the most rows has fewer.
MAX_SHEETS = 100

_NOT_TEXT = {"f": "a formula", "d": "a date or time", "n": "a number", "b": "a truth value", "e": "an error value"}
_DAMAGE = (zipfile.BadZipFile, zlib.error, ParseError, EOFError, LookupError, TypeError, ValueError, RuntimeError)

_MAX_HEIGHT = 409
_WRAPPED = Alignment(wrap_text=True, vertical="top")
_RIGHT_TO_LEFT = Alignment(wrap_text=True, vertical="top", horizontal="right", readingOrder=2)
_FONT = {"name": "Calibri", "size": 11}
_FONTS = {"id": Font(name=_FONT["name"], size=8, color="999999"), "faint": Font(color="666666", **_FONT)}


def tables(path: Path) -> Iterator[Table]:
    content = io.BytesIO(path.read_bytes())
    try:
        _refuse_excess(path, zipfile.ZipFile(content))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and extensions, which we do not read.
            book = openpyxl.load_workbook(content, read_only=True, keep_links=False)
    except (*_DAMAGE, OSError) as error:
        raise _damaged(path, error) from error
    for sheet in book.worksheets:
        yield f"{path}, sheet {sheet.title}", _lines(path, sheet)


def _refuse_excess(path: Path, archive: zipfile.ZipFile) -> None:
    """Before any XML is parsed, since a small archive can hold hours of that."""
    remedy = "Copy the filled rows to a new file, or split it into several."
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise UserError(f"{path} unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB. {remedy}")
    tags = 0
    for part in archive.infolist():
        with archive.open(part) as stream:
            xml = stream.read(part.file_size).replace(b"\0", b"")  # Unsized, it would unpack past a false size.
        if (tags := tags + xml.count(b"<")) > MAX_TAGS:
            raise UserError(f"{path} has too many cells or formats: over {MAX_TAGS:,} XML tags. {remedy}")
        if len(re.findall(rb"[<:]sheet\s", xml)) > MAX_SHEETS:
            raise UserError(f"{path} has over {MAX_SHEETS} sheets. {remedy}")
        if b"<!ENTITY" in xml:
            raise ValueError("it defines XML entities")


def _lines(path: Path, sheet: Any) -> Iterator[list[str | NotText]]:
    sheet.reset_dimensions()  # Some programs record too small a size.
    began_as_csv = sheet.title.partition(" ")[0] not in SHEETS.values()  # A spreadsheet keeps our guards.
    empty = None  # The rows of a gap are all one object.
    try:
        for cells in sheet.iter_rows(max_col=MAX_COLUMNS):
            if cells is empty or not any(map(attrgetter("value"), cells)):
                empty = cells
                yield []
                continue
            line = list(map(_content, cells))
            yield [unguarded(cell) if isinstance(cell, str) else cell for cell in line] if began_as_csv else line
    except _DAMAGE as error:
        raise _damaged(path, error) from error


def _content(cell: Any) -> str | NotText:
    if cell.value is None:
        return ""
    if cell.data_type in _NOT_TEXT:
        return NotText(_NOT_TEXT[cell.data_type], str(cell.value))
    return unescape(cell.value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # Escapes are UTF-16.


def _damaged(path: Path, error: Exception) -> UserError:
    return UserError(f"{path} is not a readable XLSX file ({error}). Open it, and save it as .xlsx with no password.")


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
        heading = _put(sheet, number, 1, clean_cell(topic))
        heading.font = Font(bold=True, **_FONT)
        heading.alignment = _put(sheet, number, 2, clean_cell(text)).alignment = _WRAPPED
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
