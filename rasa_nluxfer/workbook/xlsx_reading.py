"""Reading the workbook as an XLSX file."""

import io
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
from openpyxl.utils.escape import unescape

from rasa_nluxfer.errors import UserError
from rasa_nluxfer.workbook.csv_file import unguarded
from rasa_nluxfer.workbook.rows import MAX_COLUMNS, SHEETS, NotText
from rasa_nluxfer.workbook.tables import Table

MAX_UNPACKED_BYTES = 100_000_000
MAX_TAGS = 3_000_000  # Reading takes time by the tag, and a workbook with the most rows has fewer.
MAX_SHEETS = 100

_NOT_TEXT = {"f": "a formula", "d": "a date or time", "n": "a number", "b": "a truth value", "e": "an error value"}
_DAMAGE = (zipfile.BadZipFile, zlib.error, ParseError, EOFError, LookupError, TypeError, ValueError, RuntimeError)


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
