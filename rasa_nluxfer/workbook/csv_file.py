"""The workbook as one CSV table."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.workbook.layout import Layout
from rasa_nluxfer.workbook.rows import HELP_ID, MAX_COLUMNS, clean_cell
from rasa_nluxfer.workbook.tables import Table, header_in

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_AT_RISK = re.compile(r"[=+\-@＝＋－＠].*|\W*\d[\W\dE]*|true|false", re.DOTALL | re.IGNORECASE)


def dump(layout: Layout) -> bytes:
    header = [column.title for column in layout.sheets[0].columns]
    help_lines = [
        [HELP_ID, clean_cell(topic), clean_cell(text)] + [""] * (len(header) - 3) for topic, text in layout.instructions
    ]
    stream = io.StringIO()
    # Quoted throughout, so that a program that splits at semicolons cannot find a formula inside a cell.
    writer = csv.writer(stream, quoting=csv.QUOTE_ALL)
    for line in [header, *help_lines, *(line for sheet in layout.sheets for line in sheet.lines)]:
        writer.writerow(f"'{cell}" if _is_at_risk(cell) else cell for cell in line)
    return stream.getvalue().encode("utf-8-sig")


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _is_at_risk(cell) else cell


def _is_at_risk(cell: str) -> bool:
    return bool(_AT_RISK.fullmatch(cell.lstrip("'")))


def tables(path: Path, text: str) -> list[Table]:
    top = [line[:1000] for line in text[:100_000].replace("\0", "").splitlines() if line]
    fitting = (mark for line in top for mark in ",;\t|" if header_in(next(csv.reader([line], delimiter=mark))))
    return [(str(path), _lines(path, text, next(fitting, ",")))]


def _lines(path: Path, text: str, separator: str) -> Iterator[list[str]]:
    lines = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for cells in lines:
            number += 1
            yield [unguarded(cell) for cell in cells[:MAX_COLUMNS]]
    except csv.Error as error:
        raise UserError(
            f"{path}, row {number + 1}: this is not valid CSV ({error}). "
            'Close each quoted cell, and write a quotation mark inside one as "".'
        ) from error
