"""The workbook as one CSV table."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

import charset_normalizer

from rasa_nluxfer.errors import UserError
from rasa_nluxfer.workbook.instructions import instructions
from rasa_nluxfer.workbook.rows import HELP_ID, Row, Workbook
from rasa_nluxfer.workbook.tables import Table, header_in

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_AT_RISK = re.compile(r"'*(?:[=+\-@＝＋－＠].*|\W*\d[\W\dE]*|true|false)", re.DOTALL | re.IGNORECASE)


def dump(workbook: Workbook) -> bytes:
    help_rows = [Row(HELP_ID, topic, text, "") for topic, text in instructions(workbook)]
    stream = io.StringIO()
    # Quoted throughout, so that a program that splits at semicolons cannot find a formula inside a cell.
    writer = csv.writer(stream, quoting=csv.QUOTE_ALL)
    writer.writerow(workbook.header)
    for row in [*help_rows, *workbook.rows]:
        writer.writerow(f"'{cell}" if _AT_RISK.fullmatch(cell) else cell for cell in row.cells)
    return stream.getvalue().encode("utf-8-sig")


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _AT_RISK.fullmatch(cell) else cell


def tables(path: Path) -> list[Table]:
    encodings = ["utf_8", "utf_16", "cp1252"]
    decoded = charset_normalizer.from_path(path, cp_isolation=encodings, threshold=1.0, preemptive_behaviour=False)
    # Any bytes pass for Windows-1252, and hardly any for Unicode by chance.
    if (best := min(decoded, key=lambda match: match.encoding == "cp1252", default=None)) is None:
        raise UserError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it as “CSV UTF-8” or as .xlsx.")
    text = str(best)
    top = [line[:1000] for line in text[:100_000].replace("\0", "").splitlines()]
    fitting = (mark for line in top for mark in ",;\t|" if header_in(next(csv.reader([line], delimiter=mark))))
    return [(str(path), _lines(path, text, next(fitting, ",")))]


def _lines(path: Path, text: str, separator: str) -> Iterator[list[str]]:
    lines = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for cells in lines:
            number += 1
            yield [unguarded(cell) for cell in cells]
    except csv.Error as error:
        raise UserError(
            f"{path}, row {number + 1}: this is not valid CSV ({error}). "
            'Close each quoted cell, and write a quotation mark inside one as "".'
        ) from error
