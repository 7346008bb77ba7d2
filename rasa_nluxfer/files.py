"""Where caches live, and how a file is replaced without ever being half written."""

import os
import shutil
import uuid
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """The user's cache, outside Rasa's, which is small and belongs to one bot."""
    return Path(os.environ.get("NLUXFER_CACHE") or platformdirs.user_cache_dir("rasa_nluxfer"))


def replace_file(path: Path, content: bytes) -> None:
    """Write so that a crash or a full disk leaves the old file or the new one."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
