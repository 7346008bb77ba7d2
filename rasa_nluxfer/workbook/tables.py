"""Finding the workbook's rows in sheets that people have sorted, titled and added to."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from rasa_nluxfer.errors import UserError
from rasa_nluxfer.workbook.rows import FORMAT, HELP_ID, ID, MAX_CELL_LENGTH, MAX_ROWS, NotText, Row, Workbook, tidy

Cells = Sequence[str | NotText]
Table = tuple[str, Iterable[Cells]]  # the file and sheet, and its lines from the first
Header = dict[str, tuple[int, str]]  # each column's position, and what its title says in brackets

_TITLE = re.compile(r"\W*(id|about|source|translation)[\s_]*(?:\(\s*([\w-]+)\s*\))?\W*")
_HEADER = "`id (v1)`, `source (es)` and `translation (eu)`, with the codes of your languages"


def header_in(cells: Cells) -> Header | None:
    titles = [(position, _TITLE.fullmatch(_plain(str(cell)[:100]))) for position, cell in enumerate(cells)]
    # A title with its brackets outranks a bare one, which may head a column that someone added.
    found = sorted(((bool(m[2]), -position, m[1], m[2] or "") for position, m in titles if m))
    header = {name: (-position, detail) for _, position, name, detail in found}
    return header if header.keys() >= {"id", "source", "translation"} else None


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower()


def parse_tables(path: Path, tables: Iterable[Table]) -> Workbook:
    workbook, count = Workbook("", "", []), 0
    for name, lines in tables:
        header, width = None, 0
        for number, cells in enumerate(lines, 1):
            if not any(cells):
                continue
            place = f"{name}, row {number}"
            if (count := count + 1) > MAX_ROWS:
                raise UserError(f"{place}: a workbook may have {MAX_ROWS:,} rows. Split it into several files.")
            if found := header_in(cells):
                header, width = found, len(cells)
                _adopt(header, cells, place, workbook)
            elif header is None:
                if any(ID.fullmatch(_plain(str(cell))) for cell in cells):
                    raise UserError(f"{place} has no header above it. Put back the row with {_HEADER}.")
            elif any(str(cell).strip() for cell in cells[width:]):
                workbook.faults.append(f"{place}: it has more cells than the header. Put its text in double quotes.")
            else:
                _read_row(header, cells, place, workbook)
    if not workbook.language:
        raise UserError(f"{path} has no header row with {_HEADER}. Name a workbook written by `rasa-nluxfer export`.")
    return workbook


def _adopt(header: Header, cells: Cells, place: str, workbook: Workbook) -> None:
    version, source, target = (header[name][1] for name in ("id", "source", "translation"))
    if version not in ("", f"v{FORMAT}"):
        raise UserError(f"{place}: this workbook is {version}, and this rasa_nluxfer reads v{FORMAT}. Upgrade it.")
    if not source or not target:
        raise UserError(f"{place}: the header no longer names the languages. It must have {_HEADER}.")
    if sum(_plain(str(cell)).startswith("translation (") for cell in cells) > 1:
        raise UserError(f"{place}: two columns have the title of the translation. Rename the one not to import.")
    if workbook.language and (workbook.source_language, workbook.language) != (source, target):
        raise UserError(f"{place}: this header has other languages than the first. Use one file for each language.")
    workbook.source_language, workbook.language = source, target


def _read_row(header: Header, cells: Cells, place: str, workbook: Workbook) -> None:
    found = {name: cells[position] if position < len(cells) else "" for name, (position, _) in header.items()}
    text = {name: tidy(cell) for name, cell in found.items() if isinstance(cell, str)}
    row_id = _plain(text.get("id", ""))
    is_remark = text.get("translation") == "" and not (row_id and found["source"])
    if row_id == HELP_ID or is_remark:
        return
    for name in ("id", "source", "translation"):
        cell = found[name]
        if isinstance(cell, NotText):
            fault = f"the {name} cell is not text but {cell.kind}. Format the cell as text and type it again."
        elif len(cell) > MAX_CELL_LENGTH:
            fault = f"the {name} cell has over {MAX_CELL_LENGTH:,} characters. Shorten it."
        else:
            continue
        workbook.faults.append(f"{place}: {fault}")
        return
    workbook.rows.append(Row(row_id, text.get("about", ""), "", text["source"], text["translation"], place))
