"""Where caches live, and how a file is replaced without ever being half written."""

import glob
import os
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from rasa_nluxfer.core.errors import UserError


def cache_folder() -> Path:
    """The user's cache, outside Rasa's, which is small and belongs to one bot."""
    return Path(os.environ.get("NLUXFER_CACHE") or platformdirs.user_cache_dir("rasa_nluxfer"))


def replace_file(path: Path, content: bytes) -> None:
    """Write so that a crash or a full disk leaves the old file or the new one."""
    with drafted(path, content) as publish:
        publish()


@contextmanager
def drafted(path: Path, content: bytes) -> Iterator[Callable[[], object]]:
    """Writes beside the file, and gives the step that replaces it, which needs no more space.

    It clears the drafts of killed writers, so those who may write one file at the same time must hold a lock.
    """
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    remove_drafts(target)
    draft = target.with_name(f".{target.name}.{uuid.uuid4().hex}.tmp")
    try:
        _write(draft, content, shown_as=path)
        if target.exists():
            shutil.copymode(target, draft)
        yield lambda: draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def remove_drafts(path: Path) -> None:
    path = path.resolve()
    for draft in path.parent.glob(f".{glob.escape(path.name)}.{'[0-9a-f]' * 32}.tmp"):
        draft.unlink(missing_ok=True)


def _write(draft: Path, content: bytes, shown_as: Path) -> None:
    try:
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(shown_as)) from error


def find_archive(path: Path) -> Path:
    """The file itself, or a folder's newest model."""
    archives = [path] if path.is_file() else list(path.glob("*.tar.gz"))
    if not archives:
        raise UserError(f"There is no model at {path}. Run `rasa train`, or name a model or its folder.")
    return max(archives, key=lambda archive: archive.stat().st_ctime)  # as Rasa chooses
