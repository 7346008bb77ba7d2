"""The database file and its transactions."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from rasa_nluxfer.core.errors import UserError

from ..town import BOT_FOLDER

FORMAT = 1
SCHEMA = """
CREATE TABLE cards (
    number TEXT PRIMARY KEY, holder TEXT NOT NULL, fare TEXT NOT NULL, salt BLOB NOT NULL, pin_hash BLOB NOT NULL);
CREATE TABLE attempts (card TEXT NOT NULL, at REAL NOT NULL);
CREATE INDEX attempts_by_card ON attempts (card);
CREATE INDEX attempts_by_time ON attempts (at);
CREATE TABLE sessions (token_hash BLOB PRIMARY KEY, card TEXT NOT NULL, expires REAL NOT NULL);
CREATE TABLE bookings (
    id INTEGER PRIMARY KEY AUTOINCREMENT, card TEXT NOT NULL, facility TEXT NOT NULL, court INTEGER NOT NULL,
    starts TEXT NOT NULL, ends TEXT NOT NULL, request TEXT UNIQUE);
CREATE INDEX bookings_by_facility ON bookings (facility, ends);
CREATE INDEX bookings_by_card ON bookings (card, starts);
CREATE TABLE enrolments (course TEXT NOT NULL, card TEXT NOT NULL, PRIMARY KEY (course, card))
"""


class Refused(Exception):
    """The database's answer is no. `reason` is the response that tells the user why, without `utter_`."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


def database_path() -> Path:
    return Path(os.environ.get("SPORTS_DATABASE") or BOT_FOLDER / "sports.db")


@contextmanager
def transaction() -> Iterator[sqlite3.Connection]:
    """Holds the write lock from the start, so what is checked inside stays true until the commit, in any process."""
    path = database_path()
    if not path.exists():
        path.touch(mode=0o600)  # It holds people's names.
    with closing(sqlite3.connect(path, timeout=30, isolation_level=None)) as database, database:
        database.execute("BEGIN IMMEDIATE")
        found = database.execute("PRAGMA user_version").fetchone()[0]
        if found > FORMAT:
            raise UserError(f"{path} has format {found}, and this bot reads up to {FORMAT}. Upgrade the bot.")
        if not found:
            for statement in [*SCHEMA.split(";"), f"PRAGMA user_version = {FORMAT}"]:
                database.execute(statement)
        yield database
