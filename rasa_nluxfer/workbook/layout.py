"""A workbook as sheets and columns, which each kind of file writes in its own way."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from rasa_nluxfer.workbook.instructions import review_instructions, translation_instructions
from rasa_nluxfer.workbook.rows import FORMAT, MESSAGE, SHEETS, MessageRow, Workbook


@dataclass(frozen=True)
class Column:
    title: str
    width: int
    look: Literal["id", "faint", "plain", "input"] = "faint"
    language: str = ""
    choices: range | None = None  # the lines of the instructions whose topics a cell offers


@dataclass(frozen=True)
class Sheet:
    title: str
    columns: list[Column]
    lines: list[list[str]]


@dataclass(frozen=True)
class Layout:
    instructions: list[tuple[str, str]]  # each topic and its text
    sheets: list[Sheet] = field(default_factory=list)  # all with the same column titles


_ID = Column(f"id (v{FORMAT})", 14, "id")


def translation_layout(workbook: Workbook) -> Layout:
    """The header carries the format and the languages, so that they survive sorting and saving one sheet as CSV."""
    source, target = workbook.source_language, workbook.language
    columns = [_ID, Column("about", 30), Column("note", 22), Column(f"source ({source})", 55, "plain", source)]
    columns.append(Column(f"translation ({target})", 55, "input", target))
    lines = {title: [row.cells for row in workbook.rows if SHEETS[row.kind] == title] for title in SHEETS.values()}
    sheets = [Sheet(title, columns, found) for title, found in lines.items() if found]
    return Layout(translation_instructions(source, target), sheets or [Sheet(next(iter(lines)), columns, [])])


def review_layout(rows: list[MessageRow], intents: Mapping[str, str], labels: Mapping[str, str]) -> Layout:
    """A sheet for each run of one language. `intents` and the entities' `labels` each come with an example."""
    instructions = [*review_instructions(), *((f"({label})", example) for label, example in labels.items())]
    choices = range(len(instructions), len(instructions) + len(intents))
    sheets = []
    for language, run in groupby(rows, lambda row: row.language):
        columns = [_ID, Column("language", 12), Column("message", 60, "input", language)]
        columns += [Column("intent", 30, "input", choices=choices), Column("checked", 11, "input"), Column("note", 45)]
        sheets.append(Sheet(f"{SHEETS[MESSAGE]} {language}", columns, [row.cells for row in run]))
    return Layout([*instructions, *intents.items()], sheets)
