"""Reading and writing a workbook, as the kind of file that its name says."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from rasa_nluxfer.errors import UserError
from rasa_nluxfer.files import replace_file
from rasa_nluxfer.workbook.rows import MAX_CELL_LENGTH, MAX_FILE_BYTES, MAX_ROWS, Workbook
from rasa_nluxfer.workbook.tables import parse_tables

_MODULES = {".xlsx": "xlsx_file", ".csv": "csv_file"}


def kind_of(path: Path) -> ModuleType:
    if path.suffix.lower() not in _MODULES:
        raise UserError(f"{path}: a workbook must be saved as {' or '.join(_MODULES)}, and its name must end that way.")
    return import_module(f"rasa_nluxfer.workbook.{_MODULES[path.suffix.lower()]}")


def write_workbook(path: Path, workbook: Workbook) -> None:
    if len(workbook.rows) > MAX_ROWS - 100:  # Headers and instructions count when it is read.
        raise UserError(f"{len(workbook.rows):,} rows are too many for one workbook. Lower --budget.")
    for row in workbook.rows:
        if len(row.source) > MAX_CELL_LENGTH:
            raise UserError(f"{row.about} has a text of over {MAX_CELL_LENGTH:,} characters. Split it into several.")
    replace_file(path, kind_of(path).dump(workbook))


def read_workbook(path: Path) -> Workbook:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise UserError(f"{path} is over {MAX_FILE_BYTES // 10**6} MB. Remove its pictures, or split it.")
    return parse_tables(path, kind_of(path).tables(path))
