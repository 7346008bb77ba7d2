"""Finding the workbook's rows in sheets that people have sorted, titled and added to."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.workbook.rows import (
    EXAMPLE,
    FORMAT,
    HELP_ID,
    ID,
    MAX_CELL_LENGTH,
    MAX_LINES,
    MAX_ROWS,
    SHEETS,
    TEST,
    MessageRow,
    NotText,
    Row,
    Workbook,
    clean_cell,
)

Cells = Sequence[str | NotText]
Table = tuple[str, Iterable[Cells]]  # the file and sheet, and its lines from the first
Header = dict[str, tuple[int, str]]  # each column's position, and what its title says in brackets

_TRANSLATION, _REVIEW = ("id", "source", "translation"), ("id", "language", "message", "intent", "checked")
_TITLE = re.compile(rf"\W*(about|xliff notes|{'|'.join(_TRANSLATION + _REVIEW)})[\s_]*(?:\(\s*([\w-]+)\s*\))?\W*")
_HEADER = (
    "`id (v2)`, `source (es)` and `translation (eu)`, with the codes of your languages, "
    "or a review's `id (v2)`, `language`, `message`, `intent` and `checked`"
)


def header_in(cells: Cells) -> Header | None:
    titles = [(position, _TITLE.fullmatch(_plain(str(cell)[:100]))) for position, cell in enumerate(cells) if cell]
    # A title with its brackets outranks a bare one, which may head a column that someone added.
    found = sorted(((bool(m[2]), -position, m[1], m[2] or "") for position, m in titles if m))
    header = {name: (-position, detail) for _, position, name, detail in found}
    return header if header.keys() >= set(_TRANSLATION) or _is_review(header) else None


def _is_review(header: Header) -> bool:
    """Columns that someone added to a translation do not make it a review, nor the reverse."""
    return header.keys() >= set(_REVIEW) and not header.get("translation", (0, ""))[1]


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower()


def parse_tables(path: Path, tables: Iterable[Table], unit: str = "row", first: int = 1) -> Workbook:
    """A line's place is the word `unit` and its number, counted from `first`."""
    workbook, count, passed, has_header = Workbook("", "", []), 0, 0, False
    for name, lines in tables:
        header, width = None, 0
        for number, cells in enumerate(lines, first):
            if (passed := passed + 1) > MAX_LINES:
                raise UserError(f"{name}: there are over {MAX_LINES:,} empty rows. Copy the filled ones to a new file.")
            if not any(cells):
                continue
            place = f"{name}, {unit} {number}"
            if (count := count + 1) > MAX_ROWS:
                raise UserError(f"{place}: a workbook may have {MAX_ROWS:,} rows. Split it into several files.")
            if found := header_in(cells):
                header, width, has_header = found, len(cells), True
                _adopt(header, cells, place, workbook)
            elif header is None:
                if any(ID.fullmatch(_plain(str(cell))) for cell in cells):
                    raise UserError(f"{place} has no header above it. Put back the row with {_HEADER}.")
            elif any(str(cell).strip() for cell in cells[width:]):
                workbook.faults.append(f"{place}: it has more cells than the header. Put its text in double quotes.")
            else:
                (_read_message if _is_review(header) else _read_row)(header, cells, place, workbook)
    if not has_header:
        raise UserError(f"{path} has no header row with {_HEADER}. Name a file from `export` or `review`.")
    return workbook


def _adopt(header: Header, cells: Cells, place: str, workbook: Workbook) -> None:
    if (version := header["id"][1]) not in ("", "v1", f"v{FORMAT}"):
        raise UserError(f"{place}: this workbook is {version}, and this rasa_nluxfer reads v{FORMAT}. Upgrade it.")
    number = int(version[1:] or workbook.format)
    if workbook.rows and number != workbook.format:
        raise UserError(f"{place}: this header has another version than the first. Use one file for each export.")
    workbook.format = number
    if _is_review(header):
        titles = [_plain(str(cell)) for cell in cells]
        if repeated := [name for name in _REVIEW if titles.count(name) > 1]:
            raise UserError(f"{place}: two columns have the title `{repeated[0]}`. Rename the one not to import.")
        return
    source, target = header["source"][1], header["translation"][1]
    if not source or not target:
        raise UserError(f"{place}: the header no longer names the languages. It must have {_HEADER}.")
    if sum(_plain(str(cell)).startswith("translation (") for cell in cells) > 1:
        raise UserError(f"{place}: two columns have the title of the translation. Rename the one not to import.")
    if workbook.language and (workbook.source_language, workbook.language) != (source, target):
        raise UserError(f"{place}: this header has other languages than the first. Use one file for each language.")
    workbook.source_language, workbook.language = source, target


def _read_row(header: Header, cells: Cells, place: str, workbook: Workbook) -> None:
    found = _by_title(header, cells)
    row_id = _plain(_text(found["id"]))
    is_remark = _text(found["translation"]) == "" and not (row_id and found["source"])
    if row_id != HELP_ID and not is_remark and _are_text(found, _TRANSLATION, place, workbook):
        parts = (_text(found.get(name, "")) for name in ("about", "xliff notes", "source", "translation", "checked"))
        if not row_id and not _text(found["source"]) and workbook.format > 1:
            row_id = TEST if f", sheet {SHEETS[TEST]}, " in place else EXAMPLE
        workbook.rows.append(Row(row_id, *parts, place=place))


def _read_message(header: Header, cells: Cells, place: str, workbook: Workbook) -> None:
    found = _by_title(header, cells)
    row_id = _plain(_text(found["id"]))
    found["checked"] = _text(found["checked"])  # A tick box, or a 1, is as good as a word.
    is_remark = not found["checked"] and not (row_id and found["message"])
    if row_id != HELP_ID and not is_remark and _are_text(found, _REVIEW, place, workbook):
        workbook.messages.append(MessageRow(row_id, *(_text(found[name]) for name in _REVIEW[1:]), place=place))


def _by_title(header: Header, cells: Cells) -> dict[str, str | NotText]:
    return {name: cells[position] if position < len(cells) else "" for name, (position, _) in header.items()}


def _text(cell: str | NotText) -> str:
    return clean_cell(cell.value if isinstance(cell, NotText) else cell)


def _are_text(found: dict[str, str | NotText], names: Sequence[str], place: str, workbook: Workbook) -> bool:
    """If one is not, that is noted as a fault."""
    for name in names:
        cell = found[name]
        if isinstance(cell, NotText):
            fault = f"the {name} cell is not text but {cell.kind}. Format the cell as text and type it again."
        elif len(cell) > MAX_CELL_LENGTH:
            fault = f"the {name} cell has over {MAX_CELL_LENGTH:,} characters. Shorten it."
        else:
            continue
        workbook.faults.append(f"{place}: {fault}")
        return False
    return True
