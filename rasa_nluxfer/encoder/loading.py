"""Finding a pretrained model, and keeping one converted copy of it on disk and one in a process."""

import hashlib
import json
import logging
import re
import shutil
import subprocess
import sys
from collections import deque
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import huggingface_hub
from filelock import FileLock

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.files import cache_folder
from rasa_nluxfer.core.options import DEFAULT_ENCODER, EncoderOptions
from rasa_nluxfer.encoder.encoder import Encoder
from rasa_nluxfer.encoder.unpacking import open_unpacked

WEIGHTS = ("model.safetensors", "model.safetensors.index.json", "pytorch_model.bin", "pytorch_model.bin.index.json")
SMALL_FILES = (".json", ".txt", ".model", ".spm", ".codes", "README.md")  # configs, vocabularies and the model card

SPELLING_FILE = "spelling.safetensors"  # lies beside the encoder in a model
CONVERSION = 2  # Raise it when a change to the conversion alters vectors: caches of both kinds depend on it.

logger = logging.getLogger(__name__)
_open: "WeakValueDictionary[str, Encoder]" = WeakValueDictionary()
_latest: deque[Encoder] = deque(maxlen=1)  # Keeps it open while Rasa drops one component and makes the next.


def model_folder(name: str, weights: bool = True) -> Path:
    """The folder of that name, or Hugging Face's copy of that model. Only a model that is not here is asked for."""
    folder = Path(name).expanduser()
    if folder.is_dir():
        if not _has_weights(folder):
            raise UserError(
                f"The model folder {folder} has no weights: looked for {', '.join(WEIGHTS)}. "
                "Set `model` to a folder written by `save_pretrained`, or to a Hugging Face name."
            )
        return folder
    try:
        config = huggingface_hub.try_to_load_from_cache(name, "config.json")
        if not isinstance(config, str) or (weights and not _has_weights(Path(config).parent)):
            return _download(name, weights)
    except Exception as error:  # The client raises a dozen unrelated types.
        raise UserError(
            f"The model {name!r} is not a folder here, and Hugging Face did not give it "
            f"({type(error).__name__}). Check the spelling of `model` and the network, or name a folder."
        ) from error
    folder = Path(config).parent
    # `transformers` fetches files one by one and notes the absent ones, but it never looks for a model's pooling.
    if (folder.parents[1] / ".no_exist").exists() and not huggingface_hub.try_to_load_from_cache(name, "modules.json"):
        with suppress(Exception):
            return _download(name, weights)
    return folder


def model_version(name: str) -> str:
    """Changes when the model does."""
    folder = model_folder(name, weights=False)
    if not Path(name).expanduser().is_dir():
        return folder.name  # the revision
    files = sorted((str(path), path.stat()) for path in folder.resolve().rglob("*") if path.is_file())
    return hashlib.sha256(repr([(path, stat.st_size, stat.st_mtime_ns) for path, stat in files]).encode()).hexdigest()


def model_prompt(name: str) -> str:
    """What the model was trained to read before each text."""
    folder = model_folder(name, weights=False)
    config, card = read_config(folder / "config_sentence_transformers.json"), folder / "README.md"
    prompts = config.get("prompts") or {}
    for key in (config.get("default_prompt_name"), "classification", "Classification", "query"):
        if prompts.get(key):
            return prompts[key]
    # The E5 models give theirs only in their cards.
    is_e5 = re.search(r"(?i)(?<![a-z\d])e5-(small|base|large)(?!.*instruct)", Path(name).expanduser().resolve().name)
    return "query: " if is_e5 or (card.exists() and b'should start with "query: "' in card.read_bytes()) else ""


def read_config(path: Path) -> Any:
    """One of a model's JSON files, or an empty mapping if it has none."""
    try:
        return json.loads(path.read_bytes()) if path.exists() else {}
    except ValueError as error:
        raise UserError(f"{path} is damaged ({error}). Get the model again.") from error


def _has_weights(folder: Path) -> bool:
    return any((folder / file).is_file() for file in WEIGHTS)


def _download(name: str, weights: bool) -> Path:
    """The files that `model_folder` looks for come last, so that an interrupted download is taken up again."""
    listed = huggingface_hub.list_repo_files(name)
    files = [file for file in listed if file.endswith(SMALL_FILES) and file not in WEIGHTS]
    if main := weights and next((file for file in WEIGHTS if file in listed), ""):
        stem, suffix = main.split(".")[:2]  # Shards and dense layers are named like the main file.
        files += [file for file in listed if re.fullmatch(rf"(\w+/)?{stem}(-\d+-of-\d+)?\.{suffix}", file)]
        files += [file for file in listed if file.endswith("Dense/pytorch_model.bin") and file not in files] + [main]
    elif weights:
        raise FileNotFoundError(name)
    with suppress(OSError, huggingface_hub.utils.EntryNotFoundError):  # The cache notes its absence too.
        huggingface_hub.hf_hub_download(name, "modules.json")
    for file in sorted(dict.fromkeys([*files, "config.json"]), key=lambda file: (file == main, file == "config.json")):
        path = huggingface_hub.hf_hub_download(name, file)
    return Path(path).parent


def encoder_key(options: EncoderOptions) -> str:
    described = f"{CONVERSION} {model_version(options.model)} {options.layers} {options.small_table}"
    return hashlib.sha256(f"{described}{model_prompt(options.model)}".encode()).hexdigest()[:20]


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
    encoder = _open.get(path.stem) or open_unpacked(path)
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
    if not (files := [path for path in folder.glob("*.safetensors") if path.name != SPELLING_FILE]):
        raise UserError("The model has no encoder in it. Train it again.")
    return open_encoder(files[0])
