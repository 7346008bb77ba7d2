"""Translations from the bot's file where it has them, and else from a translator, stored as they come."""

import hashlib
import json
import logging
import time
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.files import cache_folder, replace_file
from rasa_nluxfer.translation.options import TranslatorOptions
from rasa_nluxfer.translation.store import StoredTranslation, read_entries, with_additions
from rasa_nluxfer.translation.translator import NotInstalled, Translator

_log = logging.getLogger(__name__)

SAVE_EVERY_S = 3.0


class Memory:
    def __init__(self, path: Path, training: bool = True) -> None:
        self.path = path
        self.training = training
        self._entries: dict[tuple[str, str, str], list[StoredTranslation]] = {}
        self._remedies: dict[tuple[str, str, str], str] = {}
        self._lacking: dict[tuple[str, str, str], set[str]] = {}
        self._remember(read_entries(path))

    def translate(
        self, texts: Iterable[str], source: str, target: str, translator: Translator | None, n: int = 1
    ) -> dict[str, StoredTranslation]:
        """The best entry for each text that has one. It may hold more than `n` translations."""
        texts = list(dict.fromkeys(texts))
        name = translator.name if translator else ""
        job = name, source, target
        todo = [text for text in texts if not _is_final(self._best(text, *job), name, n)]
        if translator and todo and job not in self._remedies:
            try:
                self._run(translator, todo, source, target, n)
            except NotInstalled as error:
                self._remedies[job] = str(error)
                note_missing(self.path, *job)
        found = {text: entry for text in texts if (entry := self._best(text, *job))}
        if job in self._remedies:
            self._lacking.setdefault(job, set()).update(text for text in texts if text not in found)
        return found

    def warn_of_gaps(self) -> None:
        for job, texts in self._lacking.items():
            if texts:
                count = "1 sentence lacks" if len(texts) == 1 else f"{len(texts)} sentences lack"
                message = "%s a translation from %s to %s; going on with what %s holds. %s"
                _log.warning(message, count, job[1], job[2], self.path, self._remedies[job])

    def _best(self, text: str, name: str, source: str, target: str) -> StoredTranslation | None:
        entries = self._entries.get((source, target, unicodedata.normalize("NFC", text)), [])
        return max(entries, key=lambda entry: (entry.is_edited, entry.by == name, entry.n), default=None)

    def _run(self, translator: Translator, texts: list[str], source: str, target: str, n: int) -> None:
        unsaved: list[StoredTranslation] = []
        saved_at = float("-inf")  # The first result is saved at once, so that an unwritable file shows early.
        try:
            for done, (text, versions) in enumerate(translator.translate(texts, source, target, n), 1):
                unsaved.append(StoredTranslation.made(source, target, text, versions, translator.name, n))
                if time.monotonic() - saved_at > SAVE_EVERY_S or done == len(texts):
                    self._save(unsaved)
                    saved_at = time.monotonic()
                    _log.info("%s, %s to %s: %d of %d sentences.", translator.name, source, target, done, len(texts))
        finally:
            if unsaved:
                self._save(unsaved)

    def _save(self, unsaved: list[StoredTranslation]) -> None:
        try:
            add_entries(self.path, unsaved, self.training)
        except OSError as error:
            remedy = "Make room there, or set `translation_file` to a path that can be written"
            raise UserError(f"Cannot store translations in {self.path} ({error.strerror}). {remedy}.") from error
        self._remember(unsaved)
        unsaved.clear()

    def _remember(self, entries: Iterable[StoredTranslation]) -> None:
        for entry in entries:
            self._entries.setdefault(entry.key, []).append(entry)


def _is_final(entry: StoredTranslation | None, name: str, n: int) -> bool:
    """Another machine's work only stands in until the chosen translator can run."""
    return entry is not None and (entry.is_edited or (entry.by == name and entry.n >= n))


def revision(path: Path) -> str:
    with _state(path) as state:
        if any(_is_installed(*wanted) for wanted in state["missed"]):
            state.update(revision=_digest(f"{state['revision']} installed".encode()), missed=[])
        return state["revision"]


def add_entries(path: Path, entries: list[StoredTranslation], training: bool) -> None:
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
    translator = TranslatorOptions().named("chat" if name.startswith("chat:") else name, source, target)
    return translator is not None and translator.is_installed(source, target)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]
