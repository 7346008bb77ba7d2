"""When the translation file should make Rasa train again.

Training writes to the file, so its content cannot be the cache key. The user's cache holds a revision instead,
which moves on when anything but training changes the file, or when a translator that was missed has been installed.
"""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock

from rasa_nluxfer.files import cache_folder, replace_file
from rasa_nluxfer.translation.settings import TranslatorSettings
from rasa_nluxfer.translation.store import Entry, with_additions


def revision(path: Path) -> str:
    with _state(path) as state:
        if any(_is_installed(*wanted) for wanted in state["missed"]):
            state.update(revision=_digest(f"{state['revision']} installed".encode()), missed=[])
        return state["revision"]


def add_entries(path: Path, entries: list[Entry], training: bool) -> None:
    with _state(path) as state:
        content = with_additions(path, entries)
        replace_file(path, content)
        if training:
            state["content"] = _digest(content)


def note_missing(path: Path, name: str, source: str, target: str) -> None:
    with _state(path) as state:
        if [name, source, target] not in state["missed"]:
            state["missed"].append([name, source, target])


@contextmanager
def _state(path: Path) -> Iterator[dict[str, Any]]:
    """Also the lock that lets two trainings share one translation file."""
    stored = cache_folder() / "translations" / f"{_digest(bytes(path.resolve()))}.json"
    stored.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(stored.with_suffix(".lock")):
        try:
            before = json.loads(stored.read_bytes())
            state = {"revision": before["revision"], "content": before["content"], "missed": list(before["missed"])}
        except (OSError, ValueError, KeyError, TypeError):
            before, state = None, {"revision": "", "content": None, "missed": []}
        content = _digest(path.read_bytes() if path.is_file() else b"")
        if content != state["content"]:
            state.update(revision=_digest(f"{state['revision']} {content}".encode()), content=content)
        yield state
        if state != before:
            replace_file(stored, json.dumps(state).encode())


def _is_installed(name: str, source: str, target: str) -> bool:
    translator = TranslatorSettings().named("chat" if name.startswith("chat:") else name, source, target)
    return translator is not None and translator.is_installed(source, target)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]
