"""An encoder unpacked in the user's cache, as files that all processes map into memory and so share."""

import hashlib
import json
import logging
import platform
import re
import shutil
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from filelock import FileLock

from rasa_nluxfer.core import storage
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.files import cache_folder
from rasa_nluxfer.encoder.encoder import WEIGHTS_FILE, Encoder, Layers, probes

LEAST_BYTES = 10_000_000  # of an encoder that is worth sharing
MOST_BYTES = 1_000_000_000  # Beyond this, those that were opened longest ago are deleted.
GRAPH, CODES, VOCABULARY, REST, SEAL = "layers.onnx", "codes.npy", "vocabulary.txt", "rest.safetensors", "seal"

logger = logging.getLogger(__name__)


def open_unpacked(path: Path) -> Encoder:
    """From a converted encoder's file. With no cache to write in, the process has a copy of its own."""
    if path.stat().st_size < LEAST_BYTES:
        return Encoder(path.stem, storage.load(path))
    try:
        folder = cache_folder() / "unpacked" / f"{path.stem}-{_checksum(path):08x}-{_platform()}"
        with suppress(Exception):  # It is absent or damaged, and each library has its own errors for that.
            return _open(path.stem, folder)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / "lock"):
            with suppress(Exception):  # Another worker has just done it.
                return _open(path.stem, folder)
            _make_room(folder)
            try:
                return _unpack(path.stem, storage.load(path), folder)
            except BaseException:
                shutil.rmtree(folder, ignore_errors=True)
                raise
    except Exception as error:
        encoder = Encoder(path.stem, storage.load(path))  # It raises again if the fault is the model's.
        logger.info("This process cannot share the encoder with others (%s).", error)
        return encoder


def _open(key: str, folder: Path) -> Encoder:
    files, vectors = json.loads((folder / SEAL).read_bytes())
    if files != _contents(folder) or vectors != _probe(encoder := _mapped(key, folder)):
        raise UserError(f"{folder} is damaged")
    with suppress(OSError):
        (folder / SEAL).touch()
    return encoder


def _mapped(key: str, folder: Path) -> Encoder:
    files = {"graph": folder / GRAPH, "codes": np.asarray(np.load(folder / CODES, mmap_mode="r"))}
    vocabulary = {"vocabulary": folder / VOCABULARY} if (folder / VOCABULARY).exists() else {}
    return Encoder(key, storage.load(folder / REST) | files | vocabulary)


def _unpack(key: str, stored: dict[str, Any], folder: Path) -> Encoder:
    """The seal comes last, so no process opens a folder that is half written."""
    folder.mkdir()
    np.save(folder / CODES, stored.pop("codes"))
    Layers(stored.pop("graph"), threads=1, save_as=folder / GRAPH)
    tokenizer = json.loads(bytes(stored["tokenizer"]))
    model, splitter = tokenizer["model"], tokenizer["pre_tokenizer"] or {}
    # As lines, such a vocabulary loads in half the time and memory. No word has a space, so those lines never match.
    if (model.get("type"), splitter.get("type")) == ("WordPiece", "BertPreTokenizer"):
        pieces = {number: piece for piece, number in model["vocab"].items() if piece.split() == [piece]}
        lines = (pieces.get(number, f" {number}") for number in range(max(pieces) + 1))
        (folder / VOCABULARY).write_bytes("\n".join(lines).encode())
        model["vocab"] = {added["content"]: added["id"] for added in tokenizer["added_tokens"]}
        stored["tokenizer"] = np.frombuffer(json.dumps(tokenizer).encode(), np.uint8)
    storage.save(folder / REST, stored)
    encoder = _mapped(key, folder)
    (folder / SEAL).write_text(json.dumps([_contents(folder), _probe(encoder)]))
    return encoder


def _contents(folder: Path) -> dict[str, int]:
    """The layers' weights have only their size here. `_probe` checks them, by what they compute."""
    files = (file for file in folder.iterdir() if file.name != SEAL)
    return {file.name: file.stat().st_size if file.name == WEIGHTS_FILE else _checksum(file) for file in files}


def _probe(encoder: Encoder) -> int:
    """It also shows weights that were laid out for another processor."""
    return zlib.crc32(encoder.encode(probes()[:1])[0].vectors.data)


def _checksum(path: Path) -> int:
    crc = 0
    with path.open("rb") as stream:
        while chunk := stream.read(2**18):
            crc = zlib.crc32(chunk, crc)
    return crc


def _platform() -> str:
    """ONNX Runtime lays the weights out for one kind of processor, and trusts the layout that it finds."""
    details = Path("/proc/cpuinfo")
    features = re.findall("(?m)^(?:flags|Features).*", details.read_text())[:1] if details.exists() else []
    described = f"{onnxruntime.__version__} {platform.machine()} {features or platform.processor()}"
    return hashlib.sha256(described.encode()).hexdigest()[:8]


def _make_room(new: Path) -> None:
    """A process that has mapped a deleted file keeps reading it."""
    shutil.rmtree(new, ignore_errors=True)
    folders = [folder for folder in new.parent.iterdir() if folder.is_dir()]
    used = {folder: (folder / SEAL).stat().st_mtime for folder in folders if (folder / SEAL).exists()}
    total = 0
    for folder in sorted(folders, key=lambda folder: -used.get(folder, 0)):
        total += sum(file.stat().st_size for file in folder.iterdir())
        if folder not in used or total > MOST_BYTES:
            shutil.rmtree(folder, ignore_errors=True)
