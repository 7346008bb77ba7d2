"""A workbook's rows, whatever the kind of file that holds them."""

import re
from dataclasses import dataclass, field, fields
from typing import ClassVar

FORMAT = 1

# A row's id starts with its kind.
EXAMPLE, REPLY, VALUE, WORD, TEST, MESSAGE = "ex", "re", "va", "wo", "te", "me"
SHEETS = {EXAMPLE: "Examples", REPLY: "Replies", VALUE: "Glossary", WORD: "Glossary", TEST: "Tests", MESSAGE: "Review"}
ID = re.compile(rf"(?:{'|'.join(SHEETS)})-[0-9a-f]{{12}}(?:\.[0-9a-f]{{12}})?")
HELP_ID = "help"

MAX_FILE_BYTES = 20_000_000
MAX_ROWS = 50_000
MAX_LINES = 5_000_000  # with the empty ones: five sheets that are formatted to their end
MAX_COLUMNS = 100
MAX_CELL_LENGTH = 10_000

_UNSTORABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Line:
    """What every kind of row has."""

    DECIDING_CELL: ClassVar[str]  # With nothing in it, the row is not imported.

    id: str  # `kind-digest`, then `.digest` of the translation that the bot had at export, or of our guess
    place: str = field(default="", compare=False, kw_only=True)

    @property
    def key(self) -> str:
        return self.id.partition(".")[0]

    @property
    def kind(self) -> str:
        return self.id.partition("-")[0]

    @property
    def seen(self) -> str:
        return self.id.partition(".")[2]

    @property
    def cells(self) -> list[str]:
        return [clean_cell(getattr(self, part.name)) for part in fields(self) if part.name != "place"]


@dataclass(frozen=True)
class Row(Line):
    """A text to translate."""

    DECIDING_CELL = "the cell"

    about: str  # the intent, response or entity
    note: str
    source: str
    translation: str = ""


@dataclass(frozen=True)
class MessageRow(Line):
    """A user's message to label."""

    DECIDING_CELL = "the cell under `checked`"

    language: str
    message: str  # with its entities marked
    intent: str
    checked: str = ""
    note: str = field(default="", compare=False)


@dataclass
class Workbook:
    source_language: str  # Both languages are empty if it has nothing to translate.
    language: str
    rows: list[Row]
    messages: list[MessageRow] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # of the rows that could not be read
    is_unicode: bool = field(default=True, compare=False)  # If not, saving it may have turned letters into `?`.


@dataclass(frozen=True)
class NotText:
    """A cell that a spreadsheet has turned into something else."""

    kind: str
    value: str


def clean_cell(text: str) -> str:
    """The text as every spreadsheet can hold it."""
    return _UNSTORABLE.sub(" ", re.sub(r"\r+\n?", "\n", text)).strip()


def same_text(first: str, second: str) -> bool:
    return clean_cell(first).split() == clean_cell(second).split()
