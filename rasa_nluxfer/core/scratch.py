"""Temporary folders that a later run clears, if this one is killed."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

PREFIX = "nluxfer-scratch-"
OWNER, RASA_FOLDER = "owner.lock", "rasa-folder.txt"
OUR_RESOURCES = "train_rasa_nluxfer.*"


@contextmanager
def scratch_folder(rasa_folder: Path | None = None) -> Iterator[Path]:
    """Our components' files in `rasa_folder`, where Rasa is training, are cleared with it after a kill."""
    with tempfile.TemporaryDirectory(prefix=PREFIX) as name, FileLock(Path(name, OWNER), thread_local=False):
        own = Path(name)
        # `files` shows that a folder's owner got as far as locking it.
        for other in own.parent.glob(f"{PREFIX}*"):
            with suppress(OSError):  # Its owner still runs.
                if other.lstat().st_uid == own.stat().st_uid and (other / "files").exists():
                    with FileLock(other / OWNER, timeout=0):
                        _clear_rasa_folder(other / RASA_FOLDER)
                    shutil.rmtree(other)
        if rasa_folder and rasa_folder.resolve().is_relative_to(own.parent.resolve()):  # A program may keep its own.
            (own / RASA_FOLDER).write_text(str(rasa_folder.resolve()), "utf-8")
        (own / "files").mkdir()
        yield own / "files"


def _clear_rasa_folder(note: Path) -> None:
    """To pack an archive, Rasa copies that folder to another beside it, with the same times."""
    for own in Path(note.read_text("utf-8")).glob(OUR_RESOURCES) if note.exists() else ():
        for copy in own.parents[1].glob(f"tmp*/components/{own.name}"):
            if copy.stat().st_mtime_ns == own.stat().st_mtime_ns:
                shutil.rmtree(copy)
        shutil.rmtree(own)
