"""A workbook's rows, whatever the kind of file that holds them."""

import re
from dataclasses import dataclass, field

FORMAT = 1

# A row's id starts with its kind.
EXAMPLE, REPLY, VALUE, WORD, TEST = "ex", "re", "va", "wo", "te"
SHEETS = {EXAMPLE: "Examples", REPLY: "Replies", VALUE: "Glossary", WORD: "Glossary", TEST: "Tests"}
ID = re.compile(rf"(?:{'|'.join(SHEETS)})-[0-9a-f]{{12}}(?:\.[0-9a-f]{{12}})?")
HELP_ID = "help"

MAX_FILE_BYTES = 20_000_000
MAX_ROWS = 50_000
MAX_COLUMNS = 100
MAX_CELL_LENGTH = 10_000

_UNSTORABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Row:
    id: str  # `kind-digest`, then `.digest` of the translation that the bot had at export, if it had one
    about: str  # the intent, response or entity
    note: str
    source: str
    translation: str = ""
    place: str = field(default="", compare=False)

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
        return [tidy(text) for text in (self.id, self.about, self.note, self.source, self.translation)]


@dataclass
class Workbook:
    source_language: str
    language: str
    rows: list[Row]
    faults: list[str] = field(default_factory=list)  # of the rows that could not be read

    @property
    def header(self) -> list[str]:
        """It carries the format and the languages, so that they survive sorting and saving one sheet as CSV."""
        return [
            f"id (v{FORMAT})",
            "about",
            "note",
            f"source ({self.source_language})",
            f"translation ({self.language})",
        ]


@dataclass(frozen=True)
class NotText:
    """A cell that a spreadsheet has turned into something else."""

    kind: str


def tidy(text: str) -> str:
    """The text as every spreadsheet can hold it."""
    return _UNSTORABLE.sub(" ", re.sub(r"\r+\n?", "\n", text)).strip()


def same_text(first: str, second: str) -> bool:
    return tidy(first).split() == tidy(second).split()
