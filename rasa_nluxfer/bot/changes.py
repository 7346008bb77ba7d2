"""Edits of several files that all happen or none does, even through a crash or a full disk."""

import difflib
import hashlib
import json
import logging
import os
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from filelock import FileLock

from rasa_nluxfer.bot.yaml_editing import copy_of, rewritten
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.files import cache_folder, drafted, remove_drafts, replace_file
from rasa_nluxfer.core.yaml_file import YamlFile

_log = logging.getLogger(__name__)

# Exists while files are being written. It holds each one's old text (null for a new file) and new text.
JOURNAL = Path(".nluxfer-unfinished")
FORMAT = 2


class Changes:
    def __init__(self) -> None:
        self._drafts: dict[Path, tuple[YamlFile, dict[str, Any]]] = {}

    def edit(self, file: YamlFile) -> dict[str, Any]:
        """The file's data, to be changed in place."""
        key = file.path.resolve()
        if key not in self._drafts:
            self._drafts[key] = file, copy_of(file.data)
        return self._drafts[key][1]

    def texts(self) -> dict[Path, tuple[str, str]]:
        """The old and the new text of each file that changes. Refuses a file that could not be written."""
        changed = [draft for draft in self._drafts.values() if draft[0].data != draft[1]]
        for path in (file.path for file, _ in changed):
            folder = next(filter(Path.exists, path.resolve().parents))
            if locked := next((p for p in (path, folder) if p.exists() and not os.access(p, os.W_OK)), None):
                raise UserError(f"{locked} is read-only, so nothing was written. Make it writable.")
        return {file.path: (file.text, rewritten(file, data)) for file, data in changed}

    def diff(self) -> list[str]:
        return [
            line
            for path, (old, new) in self.texts().items()
            for line in difflib.unified_diff(old.splitlines(), new.splitlines(), str(path), str(path), n=2, lineterm="")
        ]

    def commit(self) -> list[Path]:
        """Write, and return the files that changed."""
        texts = self.texts()
        if not texts:
            return []
        with _lock():
            for path, (old, _) in texts.items():
                if _stored(path) != old:
                    raise UserError(f"{path} changed while this command ran, so nothing was written. Run it again.")
            files = {str(path): (old if path.exists() else None, new) for path, (old, new) in texts.items()}
            try:
                replace_file(JOURNAL, json.dumps({"format": FORMAT, "files": files}).encode())
                with ExitStack() as drafts:  # A full disk shows before any file has changed.
                    for publish in [drafts.enter_context(drafted(p, new.encode())) for p, (_, new) in texts.items()]:
                        publish()
            except BaseException as error:
                _undo(files)
                if isinstance(error, OSError):
                    raise UserError(f"Nothing was written: {error}. Fix that and run this again.") from error
                raise
            JOURNAL.unlink()
        return list(texts)


def undo_unfinished_changes() -> None:
    """Put back what a command had written when it was killed."""
    if not JOURNAL.exists():
        return
    with _lock():
        if JOURNAL.exists():
            files = _read_journal()
            _undo(files)
            _log.warning("An interrupted command was undone in %s. Run it again.", ", ".join(files))


def refuse_unfinished_changes() -> None:
    """For training, which has read the files already."""
    if JOURNAL.exists():
        raise UserError(
            f"A command is changing this bot's files, or was killed while it did ({JOURNAL} exists). "
            "Run `rasa-nluxfer check`, which puts the old files back, and then that command again."
        )


def _read_journal() -> dict[str, tuple[str | None, str]]:
    try:
        journal = json.loads(JOURNAL.read_bytes())
        empty = {1: None, FORMAT: ""}[journal["format"]]  # Format 1 has "" for a new file.
        return {name: (empty if old == "" else old, new) for name, (old, new) in journal["files"].items()}
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    raise UserError(f"{JOURNAL} is damaged or from a newer version. Check the bot's latest changes, then delete it.")


def _undo(files: dict[str, tuple[str | None, str]]) -> None:
    for name, (old, new) in files.items():
        remove_drafts(path := Path(name))
        if not path.is_file() or _stored(path) != new:
            continue  # It was not reached, or someone has edited it since.
        if old is not None:
            replace_file(path, old.encode())
        else:
            path.unlink()
    JOURNAL.unlink(missing_ok=True)


def _stored(path: Path) -> str:
    return path.read_bytes().decode(errors="replace") if path.is_file() else ""


def _lock() -> FileLock:
    folder = cache_folder() / "locks"
    folder.mkdir(parents=True, exist_ok=True)
    return FileLock(folder / hashlib.sha256(bytes(Path.cwd())).hexdigest())
