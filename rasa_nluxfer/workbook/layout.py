"""A workbook as sheets and columns, which each kind of file writes in its own way."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from babel import Locale, UnknownLocaleError

from rasa_nluxfer.core.languages import base_code
from rasa_nluxfer.workbook.marks import DIGIT, LETTER, MARK
from rasa_nluxfer.workbook.rows import EXAMPLE, FORMAT, MESSAGE, SHEETS, TEST, MessageRow, Workbook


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
# Model-written: the words for "you", and how a language attaches an ending or a preposition to a name.
_ADDRESS = {"ca": "vostè or tu", "de": "Sie or du", "es": "usted or tú", "eu": "zu or hi", "fr": "vous or tu"}
_ADDRESS |= {"gl": "vostede or ti", "hi": "आप or तुम", "it": "Lei or tu", "nl": "u or je", "pl": "Pan/Pani or ty"}
_ADDRESS |= {"pt": "o senhor, você or tu", "ru": "вы or ты", "tr": "siz or sen", "uk": "ви or ти", "zh": "您 or 你"}
_ENDINGS = {"eu": "[Getxo](city)ko", "fi": "[Oulu](city)ssa", "hu": "[Pécs](city)re", "tr": "[Ankara](city)'da"}
_ENDINGS |= {"ar": "ب[دبي](city)", "he": "ב[חיפה](city)", "ja": "[東京](city)で", "ko": "[서울](city)에서"}


def translation_layout(workbook: Workbook) -> Layout:
    """The header carries the format and the languages, so that they survive sorting and saving one sheet as CSV."""
    source, target = workbook.source_language, workbook.language
    columns = [_ID, Column("about", 30), Column("note", 22), Column(f"source ({source})", 55, "plain", source)]
    columns.append(Column(f"translation ({target})", 55, "input", target))
    columns += [Column("checked", 11, "input")] * any(row.is_draft for row in workbook.rows)
    lines: dict[str, list[list[str]]] = {title: [] for title in SHEETS.values()}
    for row in workbook.rows:
        lines[SHEETS[row.kind]].append(row.cells[: len(columns)])
    sheets = [Sheet(title, columns, found) for title, found in lines.items() if found]
    instructions = translation_instructions(workbook)
    return Layout(list(instructions.items()), sheets or [Sheet(next(iter(lines)), columns, [])])


def review_layout(rows: list[MessageRow], intents: Mapping[str, str], labels: Mapping[str, str]) -> Layout:
    """A sheet for each run of one language. `intents` and the entities' `labels` each come with an example."""
    instructions = [*review_instructions(labels.values()).items(), *((f"({name})", e) for name, e in labels.items())]
    choices = range(len(instructions), len(instructions) + len(intents))
    sheets = []
    for language, run in groupby(rows, lambda row: row.language):
        columns = [_ID, Column("language", 12), Column("message", 60, "input", language)]
        columns += [Column("intent", 30, "input", choices=choices), Column("checked", 11, "input")]
        columns += [Column("the bot had said", 40, language=language), Column("note", 45)]
        sheets.append(Sheet(f"{SHEETS[MESSAGE]} {language}", columns, [row.cells for row in run]))
    return Layout([*instructions, *intents.items()], sheets)


def translation_instructions(workbook: Workbook) -> dict[str, str]:
    """Each topic and its text."""
    source, target, code = language_name(workbook.source_language), language_name(workbook.language), workbook.language
    forms, ending = _ADDRESS.get(base_code(code)), _ENDINGS.get(base_code(code))
    marks = _marks_in(row.source for row in workbook.rows if row.kind in (EXAMPLE, TEST))
    instructions = {
        "The job": f'Help a chatbot that speaks {source} learn {target}. Write in the column "translation ({code})". '
        "You may leave rows empty, sort them and add columns of your own.",
        "Drafts": any(row.is_draft for row in workbook.rows)
        and 'A machine has filled some cells. Correct each, or write x under "checked" if it is right as it stands. '
        "A draft that you leave alone is not used.",
        "Formal or informal": f"Should the bot address people formally or informally{f' ({forms})' if forms else ''}? "
        "Ask whoever sent this file, and keep to that in every reply. In the examples, use both, as users will.",
        "Examples": f"Things that users say. Write each as a user would in {target}, not word for word. The most "
        "useful come first, so work from the top and stop when time runs out.",
        "More wordings": "Each line of a cell is an example of its own (Alt+Enter in Excel, Ctrl+Enter elsewhere). "
        'You can also add a row: write its intent under "about", and leave the id and the source empty.',
        "Marks": marks
        and f"{marks} Translate the words in [square brackets], without swapping them for others, and copy the (label) "
        f"unchanged. Leave articles and endings outside{f': {ending}' if ending else ''}. If the natural wording has "
        "no such words, leave the mark out.",
        "Replies": "What the bot says, and its buttons. Please do all of them. Copy each {placeholder} unchanged: "
        "the bot puts a name or a number there. The note shows a sample if there is one.",
        "Glossary": "Single terms, in their dictionary form. If people say one in several ways, separate them with "
        "a semicolon, the usual one first.",
        "Tests": "Do not translate these. Write a new message of your own with the same purpose, and mark it like "
        "the examples. The bot never learns from them; they show how well it understands.",
    }
    return {topic: text for topic, text in instructions.items() if text}


def _marks_in(texts: Iterable[str]) -> str:
    """What a mark means, shown on the bot's own example."""
    match = next(filter(None, map(MARK.search, texts)), None)
    return f"In “{match.string.splitlines()[0]}”, the bot picks out “{match[1]}”." if match else ""


def review_instructions(examples: Iterable[str]) -> dict[str, str]:
    return {
        "The job": "Users wrote these messages, and the chatbot was unsure of them. The intent and the marks are "
        'its guesses. Correct them, then write x under "checked". The bot learns only from rows with an x. Work from '
        'the top, and write "no" beside a message that it should not learn.',
        "Marks": f"{_marks_in(examples)} Add, move or remove marks, and leave endings outside. Keep the user's "
        "spelling. If the language is wrong, correct its code.",
        "Values": "If the marked words are a misspelling or another name for something that the bot knows, write "
        "which: [words](label = value).",
        "Personal data": f"{DIGIT} hides a digit and {LETTER} a letter. Leave them: made-up values take their place. "
        "Names, addresses and passwords are not hidden, so replace those with invented ones.",
        "Labels": "Below are the (labels) for marks, then the intents, each with an example and any values.",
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
