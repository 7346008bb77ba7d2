"""Where the messages come from: Rasa's SQL tracker store, or a text file with one on each line."""

import json
import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from sqlalchemy.engine import URL, Engine, make_url

from rasa_nluxfer.bot.bot import Bot
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.yaml_file import EnvText, YamlFile
from rasa_nluxfer.models.language import LanguageIdentifier
from rasa_nluxfer.review.messages import Said
from rasa_nluxfer.workbook.encodings import (
    LOST_LETTERS,
    decode,
    has_lost_letters,
    may_have_lost_letters,
    misread,
)
from rasa_nluxfer.workbook.rows import MAX_FILE_BYTES

_STRUCTURED = (".csv", ".tsv", ".json", ".jsonl", ".yml", ".yaml", ".xlsx", ".xls", ".ods", ".docx", ".rtf", ".html")
_AS_TEXT = "Save the messages alone as a .txt file in UTF-8, one on each line."

BATCH = 500  # rows a query. Each is a transaction of its own, so that Rasa never waits long to write to SQLite.
LONGEST_EVENT = 100_000  # characters
CONNECT_SECONDS = 10

_log = logging.getLogger(__name__)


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
        return source, map(Said, reversed(read_lines(Path(source), bot.languages)))
    return name_of(url), stored_messages(url)


def read_lines(path: Path, languages: list[str]) -> list[str]:
    if path.suffix.lower() in _STRUCTURED:
        raise UserError(f"{path} is not plain text, so its other parts would be taken for messages. {_AS_TEXT}")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise UserError(f"{path} is over {MAX_FILE_BYTES // 10**6} MB. Keep only its newest lines.")
    text, is_unicode = decode(path)
    if "\0" in text:
        raise UserError(f"{path} is not text. {_AS_TEXT}")
    if not is_unicode and (cause := misread(text, languages, is_unicode)):
        raise UserError(f"{path} {cause}. Open it in that encoding, and save it in UTF-8.")
    lines = text.splitlines()
    at_risk = [language for language in languages if may_have_lost_letters(text, [language])]
    identifier = LanguageIdentifier.fit([], languages)
    for number, line in enumerate(lines, 1):
        if is_unicode and (cause := misread(line, languages, is_unicode)):
            raise UserError(f"{path}, line {number} {cause}. Save the messages again from their origin, in UTF-8.")
        # People also write `open?thanks`, so only a line in a language whose letters are missing is suspect.
        if "?" in line and at_risk and has_lost_letters(line, "", [] if is_unicode else at_risk):
            probabilities = identifier.probabilities(line.replace("?", ""))
            if not any(map(str.isalpha, line)) or max(probabilities, key=probabilities.__getitem__) in at_risk:
                raise UserError(f"{path}, line {number} {LOST_LETTERS}")
    return list(filter(None, lines))


def _is_sqlite(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(16) == b"SQLite format 3\0"


def parse_url(text: str) -> URL:
    """Its errors repeat nothing of the text, which may hold a password."""
    try:
        # A second @ would put part of the password into the host's name.
        if text.count("@") < 2:
            return make_url(text.replace("postgres://", "postgresql://"))
    except (sql.exc.ArgumentError, ValueError):
        pass
    raise UserError("Write the database's URL as postgresql://USER:PASSWORD@HOST:PORT/NAME, with %40 for any other @.")


def url_in(endpoints: YamlFile) -> URL:
    """The store that Rasa would open, from the same keys and defaults."""
    written = endpoints.data.get("tracker_store")
    if not isinstance(written, dict) or str(written.get("type")).lower() != "sql":
        raise UserError(
            f"{endpoints.path} has no `tracker_store` of `type: SQL`. "
            "Name a database's URL, an SQLite file or a text file of messages: rasa-nluxfer review SOURCE"
        )
    store = {key: _expanded(value, endpoints, key) for key, value in written.items() if value is not None}
    host = str(store.get("url", ""))
    if "://" in host:
        return parse_url(host)
    dialect, server = str(store.get("dialect", "sqlite")), parse_url(f"any://{host}")
    user, password, name = (str(store.get(key, "")) or None for key in ("username", "password", "db"))
    try:
        port, query = server.port or store.get("port"), store.get("query") or {}
        return URL.create(dialect, user, password, server.host, port, name or "rasa.db", query)
    except (TypeError, ValueError):
        raise UserError(f"{endpoints.place('tracker_store')}: `port` must be a number, and `query` texts.") from None


def _expanded(value: Any, endpoints: YamlFile, key: str) -> Any:
    if isinstance(value, EnvText) and "${" in (value := os.path.expandvars(value)):
        raise UserError(f"{endpoints.place('tracker_store', key)}: set the environment variable that `{key}` names.")
    return value


def name_of(url: URL) -> str:
    return f"{url.database} on {url.host}" if url.host else str(url.database)


def stored_messages(url: URL) -> Iterator[Said]:
    """The newest first."""
    schema = os.environ.get("POSTGRESQL_SCHEMA") if url.get_backend_name() == "postgresql" else None
    events = sql.table("events", *map(sql.column, ("id", "sender_id", "type_name", "data")), schema=schema or None)
    earlier = events.alias()
    turns = earlier.c.sender_id == events.c.sender_id, earlier.c.type_name.in_(["bot", "user", "session_started"])
    before = sql.select(earlier.c.data).where(*turns, earlier.c.id < events.c.id).order_by(earlier.c.id.desc()).limit(1)
    wanted = (events.c.type_name == "user", sql.func.length(events.c.data) <= LONGEST_EVENT)
    columns = sql.select(events.c.id, events.c.data, before.scalar_subquery())
    newest = query = columns.where(*wanted).order_by(events.c.id.desc()).limit(BATCH)
    try:
        engine = read_only_engine(url)
        try:
            while rows := _fetch(engine, query):
                yield from filter(None, (_said(*row) for row in rows))
                query = newest.where(events.c.id < rows[-1].id)
        finally:
            engine.dispose()
    except (sql.exc.SQLAlchemyError, ImportError) as error:
        cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
        for secret in filter(None, (url.password, url.query.get("password"))):
            cause = cause.replace(str(secret), "***")
        raise UserError(
            f"Cannot read Rasa's table `events` in {name_of(url)}: {cause}. "
            "Check that this is the bot's tracker store, and that the user may read it."
        ) from None


def read_only_engine(url: URL) -> Engine:
    if url.get_backend_name() == "sqlite":
        address = f"{Path(url.database or '').absolute().as_uri()}?mode=ro"
        return sql.create_engine("sqlite://", creator=lambda: sqlite3.connect(address, uri=True, timeout=30))
    if url.get_backend_name() == "postgresql":
        options = {"postgresql_readonly": True}
        return sql.create_engine(url, connect_args={"connect_timeout": CONNECT_SECONDS}, execution_options=options)
    return sql.create_engine(url)


def _fetch(engine: Engine, query: Any) -> list[Any]:
    with engine.connect() as connection:
        return connection.execute(query).all()


def _said(number: int, data: str, before: str | None) -> Said | None:
    """Only the texts and the language are taken: the stored entities hold personal data too."""
    try:
        event = json.loads(data)
        text, language = event["text"], (event.get("parse_data") or {}).get("language")
    except (ValueError, LookupError, TypeError, AttributeError):
        _log.warning("Event %s in the store is not a message as Rasa writes them, and is left out.", number)
        return None
    question = ""
    with suppress(ValueError, LookupError, TypeError):
        turn = json.loads(before or "")
        question = str(turn["text"] or "") if turn["event"] == "bot" else ""
    return Said(text, str(language), question) if isinstance(text, str) else None
