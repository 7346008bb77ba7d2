"""Where the messages come from: a database, or a text file with one on each line."""

from collections.abc import Iterator
from pathlib import Path

from rasa_nluxfer.errors import UserError
from rasa_nluxfer.project.bot import Bot
from rasa_nluxfer.review.messages import Said
from rasa_nluxfer.review.tracker_store import URL, name_of, parse_url, stored_messages, url_in
from rasa_nluxfer.workbook.rows import MAX_FILE_BYTES
from rasa_nluxfer.workbook.text_files import decoded

_STRUCTURED = (".csv", ".tsv", ".json", ".jsonl", ".yml", ".yaml", ".xlsx", ".xls", ".ods", ".docx", ".rtf", ".html")
_AS_TEXT = "Save the messages alone as a .txt file in UTF-8, one on each line."


def open_source(source: str | None, bot: Bot) -> tuple[str, Iterator[Said]]:
    """A name that is safe to print, and the messages, the newest first."""
    if source is None:
        url = url_in(bot.endpoints)
    elif "://" in source:
        url = parse_url(source)
    elif not Path(source).is_file():
        shown = source if {"@", "="}.isdisjoint(source) else "SOURCE"  # A mistyped URL may hold a password.
        raise UserError(f"{shown} is not a file. Name a text or SQLite file, or postgresql://USER:PASSWORD@HOST/NAME.")
    elif _is_sqlite(Path(source)):
        url = URL.create("sqlite", database=source)
    else:
        return source, map(Said, reversed(read_lines(Path(source))))
    return name_of(url), stored_messages(url)


def read_lines(path: Path) -> list[str]:
    if path.suffix.lower() in _STRUCTURED:
        raise UserError(f"{path} is not plain text, so its other parts would be taken for messages. {_AS_TEXT}")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise UserError(f"{path} is over {MAX_FILE_BYTES // 10**6} MB. Keep only its newest lines.")
    if "\0" in (text := decoded(path, _AS_TEXT)):
        raise UserError(f"{path} is not text. {_AS_TEXT}")
    return list(filter(None, text.splitlines()))


def _is_sqlite(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(16) == b"SQLite format 3\0"
