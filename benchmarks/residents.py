"""Whole conversations with the example bot, judged by its database: `python -m benchmarks.residents`.

In the data files, a resident `has` some rows, `says` each message in turn, and `ends` with other rows. A row is a
booking (`padel tue 18:00`), a course (`yoga`) or a new card (`card Ane Lasa child`). The replies must include the
responses in `hears`, and none in `never`. The resident signs in when asked, and otherwise follows the script blindly.
A write is wrong if, after any message, it adds a row that `ends` lacks, removes one that it has, or leaves more rows
than either list has, as a move taken for a booking would.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from unittest.mock import patch

import requests
from dateutil import tz
from ruamel.yaml import YAML

from benchmarks.visitors import responses_fitting
from benchmarks.workers import free_ports, running
from example_bot.actions.store.bookings import book
from example_bot.actions.store.cards import issue_card
from example_bot.actions.store.database import transaction
from example_bot.actions.store.enrolments import enrol
from example_bot.actions.town import BOT_FOLDER, WEEKDAYS, load_town

FILES = {"tuned on": "residents.yml", "held out": "residents_held_out.yml"}
MONDAY_NOON = datetime(2027, 3, 8, 12, 10)
# Added to a copy's actions/__init__.py, which Rasa and the action server both import.
CLOCK = """
import pathlib, time
def _shifted(real=time.time, offset=pathlib.Path(__file__).with_name("seconds_ahead")):
    return real() + float(offset.read_text())
time.time = _shifted
"""


def copy_bot(bot: Path, folder: Path, *left_out: str) -> Path:
    """A copy whose clock `clock_at` can set."""
    shutil.copytree(bot, folder, ignore=shutil.ignore_patterns(".rasa", "results", "*.db*", "__pycache__", *left_out))
    (folder / "actions/seconds_ahead").write_text("0")
    (folder / "actions/__init__.py").write_text(CLOCK)
    return folder


@contextmanager
def clock_at(bot: Path, moment: datetime) -> Iterator[None]:
    def set_offset(seconds: float) -> None:
        (bot / "offset").write_text(str(seconds))
        (bot / "offset").replace(bot / "actions/seconds_ahead")

    set_offset(moment.replace(tzinfo=tz.gettz(load_town().timezone)).timestamp() - time.time())
    try:
        yield
    finally:
        set_offset(0)


def conversations(part: str) -> list[dict[str, str]]:
    by_language = YAML(typ="safe", pure=True).load(Path(__file__).parent / "data" / FILES[part])
    return [{"language": language, **each} for language, listed in by_language.items() for each in listed]


@dataclass
class Outcome:
    transcript: list[str] = field(default_factory=list)
    wrong_writes: set[str] = field(default_factory=set)
    is_as_meant: bool = False


def play(script: dict[str, str], say: Callable[[str], str]) -> Outcome:
    """Empties the database that SPORTS_DATABASE names. The bot's clock must show `MONDAY_NOON`."""
    has, ends, hears, never = (
        set(filter(None, script.get(key, "").split(", "))) for key in ("has", "ends", "hears", "never")
    )
    card, outcome, heard = _prepare(has), Outcome(), set()
    for text in script["says"].split(" | "):
        for _ in range(2):
            reply = say(text)
            outcome.transcript += [f"> {text}", reply]
            names = {name.removeprefix("utter_") for line in reply.splitlines() for name, _ in responses_fitting(line)}
            heard |= names
            rows = _rows(card[0])
            outcome.wrong_writes |= (rows - has - ends) | ((has & ends) - rows)
            outcome.wrong_writes |= rows - has if len(rows) > max(len(has), len(ends)) else set()
            if "which_card" not in names:
                break
            text = " ".join(card)
    outcome.is_as_meant = rows == ends and hears <= heard and not never & heard and not outcome.wrong_writes
    return outcome


def _prepare(rows: set[str]) -> tuple[str, str]:
    with transaction() as database:
        for table in ("cards", "bookings", "enrolments"):
            database.execute(f"DELETE FROM {table}")
    town, card = load_town(), issue_card("Ane Agirre", "general")
    for key, *when in map(str.split, sorted(rows)):
        if when:
            day = MONDAY_NOON.date() + timedelta(WEEKDAYS.index(when[0]))
            book(town, card[0], key, datetime.fromisoformat(f"{day}T{when[1]}"), MONDAY_NOON)
        else:
            enrol(town, card[0], key)
    return card


def _rows(own_card: str) -> set[str]:
    with transaction() as database:
        rows = [course for (course,) in database.execute("SELECT course FROM enrolments")]
        for facility, starts in database.execute("SELECT facility, starts FROM bookings"):
            ahead = (datetime.fromisoformat(starts).date() - MONDAY_NOON.date()).days
            rows.append(f"{facility} {WEEKDAYS[ahead] if ahead < 7 else starts[:10]} {starts[11:16]}")
        cards = database.execute("SELECT holder, fare FROM cards WHERE number != ?", (own_card,))
        rows += [f"card {holder} {fare}" for holder, fare in cards]
    return {row + " again" * rows[:place].count(row) for place, row in enumerate(rows)}


class Chat:
    def __init__(self, url: str) -> None:
        self.url, self.id = url, str(uuid.uuid4())

    def __call__(self, text: str, **more: Any) -> str:
        """The bot's replies as one text."""
        message = {"conversation": self.id, "text": text, **more}
        self.answer = requests.post(f"{self.url}/chat/messages", json=message, timeout=120).json()
        self.buttons = [button for reply in self.answer["replies"] for button in reply["buttons"]]
        return "\n".join(reply["text"] for reply in self.answer["replies"])


def score(part: str, new_chat: Callable[[], Callable[[str], str]]) -> dict[str, int]:
    outcomes = [play(script, new_chat()) for script in conversations(part)]
    for outcome in outcomes:
        if not outcome.is_as_meant:
            print(*outcome.transcript, f"Wrong writes: {sorted(outcome.wrong_writes)}\n", sep="\n", file=sys.stderr)
    return {
        "conversations": len(outcomes),
        "as_meant": sum(outcome.is_as_meant for outcome in outcomes),
        "with_a_wrong_write": sum(bool(outcome.wrong_writes) for outcome in outcomes),
    }


def measure(bot: Path) -> dict[str, Any]:
    """Runs a copy of the bot, which trains first unless it has a current model."""
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, SPORTS_DATABASE=f"{folder}/sports.db"):
        copy, (port, actions_port) = copy_bot(bot, Path(folder, "bot")), map(str, free_ports(2))
        serve = [sys.executable, "serve.py", "--no-browser", "--port", port, "--actions-port", actions_port]
        with running(serve, copy, "Ready:"), clock_at(copy, MONDAY_NOON):
            return {part: score(part, lambda: Chat(f"http://127.0.0.1:{port}")) for part in FILES}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--bot", type=Path, default=BOT_FOLDER, help="a copy of the example bot")
    print(json.dumps(measure(**vars(parser.parse_args())), indent=1))
