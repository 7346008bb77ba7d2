"""Reading and writing a workbook, as the kind of file that its name says."""

from collections.abc import Callable
from pathlib import Path

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.files import replace_file
from rasa_nluxfer.workbook import csv_file, xliff_file, xlsx_file
from rasa_nluxfer.workbook.encodings import SAVE_AS_UNICODE, WESTERN, code_pages, decode, misread
from rasa_nluxfer.workbook.layout import Layout, language_name, translation_layout
from rasa_nluxfer.workbook.rows import MAX_CELL_LENGTH, MAX_FILE_BYTES, MAX_ROWS, Workbook
from rasa_nluxfer.workbook.tables import parse_tables

WRITERS = {".xlsx": xlsx_file.dump, ".csv": csv_file.dump, ".xlf": xliff_file.dump, ".xliff": xliff_file.dump}


def _writer(path: Path) -> Callable[[Layout], bytes]:
    if path.suffix.lower() not in WRITERS:
        raise UserError(f"{path}: a workbook must be .xlsx or .csv, or XLIFF (.xlf), and its name must end that way.")
    return WRITERS[path.suffix.lower()]


def check_destination(path: Path, force: bool, is_review: bool = False) -> None:
    if _writer(path) is xliff_file.dump and is_review:
        raise UserError(f"{path}: XLIFF holds only translations. Name an .xlsx or .csv file.")
    if path.exists() and not force:
        raise UserError(f"{path} exists, and may hold someone's work. Name another file with --out, or pass --force.")


def write_workbook(path: Path, workbook: Workbook) -> None:
    for row in workbook.rows:
        if len(row.source) > MAX_CELL_LENGTH:
            raise UserError(f"{row.about} has a text of over {MAX_CELL_LENGTH:,} characters. Split it into several.")
    write_layout(path, translation_layout(workbook))


def write_layout(path: Path, layout: Layout) -> None:
    if (count := len(layout.instructions) + sum(1 + len(sheet.lines) for sheet in layout.sheets)) > MAX_ROWS:
        raise UserError(f"{count:,} rows are too many for one workbook. Lower --budget.")
    replace_file(path, _writer(path)(layout))


def read_workbook(path: Path) -> Workbook:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise UserError(f"{path} is over {MAX_FILE_BYTES // 10**6} MB. Remove its pictures, or split it.")
    if _writer(path) is xliff_file.dump:
        return parse_tables(path, xliff_file.tables(path), "unit", 0)
    if _writer(path) is xlsx_file.dump:
        return parse_tables(path, xlsx_file.tables(path))
    text, is_unicode = decode(path)
    workbook = parse_tables(path, csv_file.tables(path, text))
    workbook.is_unicode = is_unicode
    if is_unicode or text.isascii():
        return workbook
    codes = {workbook.source_language, workbook.language, *(row.language.lower() for row in workbook.messages)}
    languages = sorted(filter(None, codes))
    cause = misread(text, languages, is_unicode)
    if not cause and code_pages(languages):  # Windows can turn `ś` into `s`, which leaves no trace.
        names = " and ".join(language_name(code) for code in languages if code_pages([code]))
        cause = f"is in a code page such as {WESTERN} or {code_pages(languages)[0]}, and may have lost {names} letters"
    if cause:
        raise UserError(f"{path} {cause}. {SAVE_AS_UNICODE}")
    return workbook
