"""A workbook as sheets and columns, which each kind of file writes in its own way."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from babel import Locale, UnknownLocaleError

from rasa_nluxfer.workbook.marks import DIGIT, LETTER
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
    instructions = translation_instructions(source, target)
    return Layout(list(instructions.items()), sheets or [Sheet(next(iter(lines)), columns, [])])


def review_layout(rows: list[MessageRow], intents: Mapping[str, str], labels: Mapping[str, str]) -> Layout:
    """A sheet for each run of one language. `intents` and the entities' `labels` each come with an example."""
    instructions = [*review_instructions().items(), *((f"({label})", example) for label, example in labels.items())]
    choices = range(len(instructions), len(instructions) + len(intents))
    sheets = []
    for language, run in groupby(rows, lambda row: row.language):
        columns = [_ID, Column("language", 12), Column("message", 60, "input", language)]
        columns += [Column("intent", 30, "input", choices=choices), Column("checked", 11, "input"), Column("note", 45)]
        sheets.append(Sheet(f"{SHEETS[MESSAGE]} {language}", columns, [row.cells for row in run]))
    return Layout([*instructions, *intents.items()], sheets)


def translation_instructions(source_code: str, target_code: str) -> dict[str, str]:
    """Each topic and its text."""
    source, target = language_name(source_code), language_name(target_code)
    return {
        "The job": f'Help a chatbot that speaks {source} learn {target}. Write only in the column "translation '
        f'({target_code})". You may leave rows empty, sort them and add columns of your own.',
        "Examples": f"Things that users say. Write each as a user would in {target}, informally if it is informal. "
        "The most useful come first, so work from the top and stop when time runs out.",
        "Marks": "In “to [Getxo](city)”, the bot picks out Getxo. Translate the words in [square brackets], without "
        "swapping them for others, and copy the (label) unchanged. Leave endings outside: [Getxo](city)ko.",
        "Replies": "What the bot says, and its buttons. Please do all of them. Copy each {placeholder} unchanged: "
        "the bot puts a name or a number there.",
        "Glossary": "Single terms, in their dictionary form. If people say one in several ways, separate them with "
        "a semicolon, the usual one first.",
        "Tests": "Do not translate these. Write a new message of your own with the same purpose, and mark it like "
        "the examples. The bot never learns from them; they show how well it understands.",
    }


def review_instructions() -> dict[str, str]:
    return {
        "The job": "Users wrote these messages, and the chatbot was unsure of them. The intent and the marks are "
        'its guesses. Correct them, then write x under "checked". The bot learns only from rows with an x. Work from '
        'the top, and write "no" beside a message that it should not learn.',
        "Marks": "In “to [Getxo](city)”, the bot picks out Getxo. Add, move or remove marks, and leave endings "
        "outside: [Getxo](city)ko. Keep the user's spelling. If the language is wrong, correct its code.",
        "Personal data": f"{DIGIT} hides a digit and {LETTER} a letter. Leave them: made-up values take their place. "
        "Names, addresses and passwords are not hidden, so replace those with invented ones.",
        "Labels": "Below are the (labels) for marks, then the intents, each with an example.",
    }


def language_name(code: str) -> str:
    locale = locale_of(code)
    return locale.english_name or code if locale else code


def is_right_to_left(code: str) -> bool:
    locale = locale_of(code)
    return locale is not None and locale.text_direction == "rtl"


def locale_of(code: str) -> Locale | None:
    try:
        return Locale.parse(code, sep="-")
    except (UnknownLocaleError, ValueError):
        return None
