"""One converted copy of each encoder on disk, and one in a process."""

import hashlib
import logging
import subprocess
import sys
from collections import deque
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from filelock import FileLock

from rasa_nluxfer import storage
from rasa_nluxfer.encoding import DEFAULT_MODEL
from rasa_nluxfer.encoding.encoder import Encoder
from rasa_nluxfer.encoding.source import model_version
from rasa_nluxfer.errors import UserError
from rasa_nluxfer.files import cache_folder

CONVERSION = 2  # Raise it when a change to the conversion alters vectors: caches of both kinds depend on it.

logger = logging.getLogger(__name__)
_open: "WeakValueDictionary[str, Encoder]" = WeakValueDictionary()
_latest: deque[Encoder] = deque(maxlen=1)  # Rasa drops each component before it makes the next.


def encoder_key(name: str, layers: int = 0, small_table: bool = False) -> str:
    return hashlib.sha256(f"{CONVERSION} {model_version(name)} {layers} {small_table}".encode()).hexdigest()[:20]


def encoder_file(key: str) -> Path:
    return cache_folder() / "encoders" / f"{key}.safetensors"


def load_encoder(name: str = DEFAULT_MODEL, layers: int = 0, small_table: bool = False) -> Encoder:
    """The encoder with this Hugging Face name or in this folder, converted on first use. 0 layers means all."""
    path = encoder_file(encoder_key(name, layers, small_table))
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if path.exists():
            try:
                return open_encoder(path)
            except UserError:
                logger.warning("The cached encoder %s is damaged, and will be made again.", path)
        _convert(name, layers, small_table, path)
        return open_encoder(path)


def configured_encoder(options: Mapping[str, Any]) -> Encoder:
    """The one that these options of `MultilingualEncoder` name."""
    return load_encoder(
        options.get("model", DEFAULT_MODEL), options.get("layers", 0), options.get("small_table", False)
    )


def open_encoder(path: Path) -> Encoder:
    """Read a converted encoder, whose file is named after its key."""
    encoder = _open.get(path.stem) or Encoder(path.stem, storage.load(path))
    _open[encoder.key] = encoder
    _latest.append(encoder)
    return encoder


def _convert(name: str, layers: int, small_table: bool, path: Path) -> None:
    """In a process of its own, which gives back the gigabytes that the full-size model takes."""
    print(f"Preparing the encoder {name}. This happens once, and downloads it if needed.", file=sys.stderr)
    draft = path.with_suffix(".tmp")
    try:
        command = [sys.executable, "-m", "rasa_nluxfer.encoding.conversion", name, layers, small_table, draft]
        if status := subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL).returncode:
            raise UserError(
                f"Could not prepare the encoder {name!r} (exit status {status}; any cause is printed above). "
                f"It needs a BERT-like model, free space in {path.parent}, and memory for the model twice over."
            )
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
