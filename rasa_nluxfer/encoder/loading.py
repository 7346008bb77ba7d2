"""Finding a pretrained model, and keeping one converted copy of it on disk and one in a process."""

import hashlib
import json
import logging
import shutil
import subprocess
import sys
from collections import deque
from dataclasses import astuple
from pathlib import Path
from weakref import WeakValueDictionary

import huggingface_hub
from filelock import FileLock

from rasa_nluxfer.core import storage
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.files import cache_folder
from rasa_nluxfer.core.options import DEFAULT_ENCODER, EncoderOptions
from rasa_nluxfer.encoder.encoder import Encoder

WEIGHTS = ("model.safetensors", "model.safetensors.index.json", "pytorch_model.bin", "pytorch_model.bin.index.json")
MODULES = ("Transformer", "Pooling", "Dense", "Normalize")

CONVERSION = 2  # Raise it when a change to the conversion alters vectors: caches of both kinds depend on it.

logger = logging.getLogger(__name__)
_open: "WeakValueDictionary[str, Encoder]" = WeakValueDictionary()
_latest: deque[Encoder] = deque(maxlen=1)  # Rasa drops each component before it makes the next.


def model_version(name: str) -> str:
    """Changes when the model does. A model that has been downloaded is found without the network."""
    folder = Path(name).expanduser()
    return _folder_version(folder) if folder.is_dir() else _hub_version(name)


def refuse_foreign_code(name: str) -> None:
    """Sentence Transformers imports whatever class a model lists, even when told not to trust it."""
    from transformers.utils import cached_file  # Slow to import, and serving does not need it.

    if listed := cached_file(name, "modules.json", _raise_exceptions_for_missing_entries=False):
        for module in json.loads(Path(listed).read_text("utf-8")):
            path = module["type"].split(".")
            if path[0] != "sentence_transformers" or path[-1] not in MODULES:
                raise UserError(f"The encoder {name!r} would run the code of {module['type']}. Choose another model.")


def _folder_version(folder: Path) -> str:
    if not any((folder / file).is_file() for file in WEIGHTS):
        raise UserError(
            f"The encoder folder {folder} has no weights: looked for {', '.join(WEIGHTS)}. "
            "Set `model` to a folder written by `save_pretrained`, or to a Hugging Face name."
        )
    files = sorted((str(path), path.stat()) for path in folder.resolve().rglob("*") if path.is_file())
    return hashlib.sha256(repr([(path, stat.st_size, stat.st_mtime_ns) for path, stat in files]).encode()).hexdigest()


def _hub_version(name: str) -> str:
    try:
        config = huggingface_hub.try_to_load_from_cache(name, "config.json")
        if not isinstance(config, str):
            config = huggingface_hub.hf_hub_download(name, "config.json")
    except Exception as error:  # The client raises a dozen unrelated types.
        raise UserError(
            f"The encoder {name!r} is not a folder here, and Hugging Face did not give it "
            f"({type(error).__name__}). Check the spelling of `model` and the network, or name a folder."
        ) from error
    return Path(config).parent.name


def encoder_key(options: EncoderOptions) -> str:
    described = f"{CONVERSION} {model_version(options.model)} {options.layers} {options.small_table}"
    return hashlib.sha256(described.encode()).hexdigest()[:20]


def encoder_file(key: str) -> Path:
    return cache_folder() / "encoders" / f"{key}.safetensors"


def load_encoder(options: EncoderOptions = DEFAULT_ENCODER) -> Encoder:
    """Converts it on first use."""
    path = encoder_file(encoder_key(options))
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if path.exists():
            try:
                return open_encoder(path)
            except UserError:
                logger.warning("The cached encoder %s is damaged, and will be made again.", path)
        _convert(options, path)
        return open_encoder(path)


def open_encoder(path: Path) -> Encoder:
    """Read a converted encoder, whose file is named after its key."""
    encoder = _open.get(path.stem) or Encoder(path.stem, storage.load(path))
    _open[encoder.key] = encoder
    _latest.append(encoder)
    return encoder


def _convert(options: EncoderOptions, path: Path) -> None:
    """In a process of its own, which gives back the gigabytes that the full-size model takes."""
    name = options.model
    print(f"Preparing the encoder {name}. This happens once, and downloads it if needed.", file=sys.stderr)
    draft = path.with_suffix(".tmp")
    try:
        command = [sys.executable, "-m", "rasa_nluxfer.encoder.conversion.convert", *astuple(options), draft]
        if status := subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL).returncode:
            raise UserError(
                f"Could not prepare the encoder {name!r} (exit status {status}; any cause is printed above). "
                f"It needs a BERT-like model, free space in {path.parent}, and memory for the model twice over."
            )
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def store_encoder(encoder: Encoder, folder: Path) -> None:
    """Copy its converted file into a model."""
    for old in folder.iterdir():
        old.unlink()
    shutil.copy(encoder_file(encoder.key), folder)


def open_encoder_in(folder: Path) -> Encoder:
    if not (files := list(folder.glob("*.safetensors"))):
        raise UserError("The model has no encoder in it. Train it again.")
    return open_encoder(files[0])
