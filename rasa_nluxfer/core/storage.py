"""Saved models are data: arrays and JSON with a format number and a checksum, in one safetensors file."""

import json
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from rasa_nluxfer.core.errors import UserError

FORMAT = 2
DEFLATED = ".zlib"  # after the name of an array of bytes


def save(path: Path, fields: dict[str, Any]) -> None:
    """Store arrays as they are and every other field as JSON."""
    arrays = {key: np.ascontiguousarray(value) for key, value in fields.items() if isinstance(value, np.ndarray)}
    plain = json.dumps({key: value for key, value in fields.items() if key not in arrays}, ensure_ascii=False)
    # Rasa gzips its archives at the slowest level, which takes half the time over what is already deflated.
    for key in [key for key, array in arrays.items() if array.dtype == np.uint8 and array.ndim == 1]:
        deflater = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
        arrays[key + DEFLATED] = np.frombuffer(deflater.compress(arrays.pop(key).data) + deflater.flush(), np.uint8)
    # JSON goes in as an array, because the size of a safetensors header is capped.
    arrays[".json"] = np.frombuffer(plain.encode(), np.uint8)
    try:
        safetensors.numpy.save_file(arrays, path, metadata={"format": str(FORMAT), "crc32": _checksum(arrays)})
    except safetensors.SafetensorError as error:
        raise UserError(f"Cannot write {path} ({error}). Check the free space there.") from error


def load(path: Path) -> dict[str, Any]:
    try:
        with safetensors.safe_open(path, framework="numpy") as stored:
            header = stored.metadata()
            if (found := int(header["format"])) > FORMAT:
                raise UserError(
                    f"{path.name} has model format {found}, and this rasa_nluxfer reads up to {FORMAT}. "
                    "Upgrade rasa_nluxfer, or train the model again."
                )
            arrays = {key: stored.get_tensor(key) for key in stored.keys()}  # noqa: SIM118 (not a dict)
        if header["crc32"] != _checksum(arrays):
            raise ValueError("wrong checksum")
        for key in [key for key in arrays if key.endswith(DEFLATED)]:
            arrays[key.removesuffix(DEFLATED)] = np.frombuffer(zlib.decompress(arrays.pop(key)), np.uint8)
        return {**json.loads(arrays.pop(".json").tobytes()), **arrays}
    except (safetensors.SafetensorError, FileNotFoundError, KeyError, TypeError, ValueError) as error:
        # Without --force, Rasa would pack its cached copy again, and that may be the damaged one.
        raise UserError(
            f"The model's file {path.name} is damaged ({error}). Train the model again: rasa train --force"
        ) from error


def nested(**parts: dict[str, Any]) -> dict[str, Any]:
    """The fields of a model's parts, in one mapping."""
    return {f"{name}.{key}": value for name, part in parts.items() for key, value in part.items()}


def part_of(stored: dict[str, Any], name: str) -> dict[str, Any]:
    return {key.removeprefix(f"{name}."): value for key, value in stored.items() if key.startswith(f"{name}.")}


def _checksum(arrays: dict[str, np.ndarray]) -> str:
    """safetensors has none, and damaged weights would give wrong answers without an error."""
    crc = 0
    for key, array in sorted(arrays.items()):
        crc = zlib.crc32(array.data, zlib.crc32(f"{key} {array.dtype} {array.shape}".encode(), crc))
    return f"{crc:08x}"
