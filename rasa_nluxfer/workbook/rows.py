"""A workbook's rows, whatever the kind of file that holds them."""

import re
from dataclasses import dataclass, field, fields, replace
from typing import ClassVar

from rasa_nluxfer.bot.provenance import digest
from rasa_nluxfer.core.text import lower_unaccented

FORMAT = 2  # In 1, a cell held one example whatever its lines, and there were no drafts or added rows.

# A row's id starts with its kind.
EXAMPLE, REPLY, VALUE, WORD, TEST, MESSAGE = "ex", "re", "va", "wo", "te", "me"
SHEETS = {EXAMPLE: "Examples", REPLY: "Replies", VALUE: "Glossary", WORD: "Glossary", TEST: "Tests", MESSAGE: "Review"}
ID = re.compile(rf"(?:{'|'.join(SHEETS)})-[0-9a-f]{{12}}(?:\.[0-9a-f]{{12}})?(?:~[0-9a-f]{{12}})?")
HELP_ID = "help"

YES = {"x", "yes", "y", "ok", "1", "true", "✓", "✔", "✅", "si", "bai", "oui", "ja", "sim", "verdadero"}
NO = {"no", "n", "-", "0", "false", "ez", "non", "nein", "nao", "falso"}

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

    # `kind-digest`, then `.digest` of the translation that the bot had at export or of our guess, then `~digest` of
    # a machine's draft. A row that the translator added has only its kind.
    id: str
    place: str = field(default="", compare=False, kw_only=True)

    @property
    def key(self) -> str:
        return re.split("[.~]", self.id)[0]

    @property
    def kind(self) -> str:
        return self.id.partition("-")[0]

    @property
    def seen(self) -> str:
        return self.id.partition("~")[0].partition(".")[2]

    @property
    def is_draft(self) -> bool:
        return False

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
    checked: str = ""

    @property
    def is_added(self) -> bool:
        return self.id in (EXAMPLE, TEST) and not self.source

    @property
    def is_draft(self) -> bool:
        """Whether it holds a machine's text that nobody has changed or confirmed."""
        return self.id == self.drafted(self.translation).id and answer_in(self.checked) not in YES

    def drafted(self, text: str) -> "Row":
        draft_id = f"{self.id.partition('~')[0]}~{digest(' '.join(clean_cell(text).split()))}"
        return replace(self, id=draft_id, translation=text)


@dataclass(frozen=True)
class MessageRow(Line):
    """A user's message to label."""

    DECIDING_CELL = "the cell under `checked`"

    language: str
    message: str  # with its entities marked
    intent: str
    checked: str = ""
    question: str = field(default="", compare=False)  # what the bot had said just before
    note: str = field(default="", compare=False)


@dataclass
class Workbook:
    source_language: str  # Both languages are empty if it has nothing to translate.
    language: str
    rows: list[Row]
    messages: list[MessageRow] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # of the rows that could not be read
    is_unicode: bool = field(default=True, compare=False)  # If not, saving it may have turned letters into `?`.
    format: int = field(default=FORMAT, compare=False)


@dataclass(frozen=True)
class NotText:
    """A cell that a spreadsheet has turned into something else."""

    kind: str
    value: str


def clean_cell(text: str) -> str:
    """The text as every spreadsheet can hold it."""
    return _UNSTORABLE.sub(" ", re.sub(r"\r+\n?", "\n", text)).strip()


def answer_in(cell: str) -> str:
    """As in `YES` and `NO`."""
    return lower_unaccented(cell).strip(" .!\ufe0f")


def same_text(first: str, second: str) -> bool:
    return clean_cell(first).split() == clean_cell(second).split()
