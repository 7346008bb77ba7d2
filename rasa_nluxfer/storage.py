"""Saved models are data: arrays and JSON with a format number, in one safetensors file."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from rasa_nluxfer.errors import UserError

FORMAT = 1


def save(path: Path, fields: dict[str, Any]) -> None:
    """Store arrays as they are and every other field as JSON."""
    arrays = {key: np.ascontiguousarray(value) for key, value in fields.items() if isinstance(value, np.ndarray)}
    plain = json.dumps({key: value for key, value in fields.items() if key not in arrays}, ensure_ascii=False)
    # JSON goes in as an array, because the size of a safetensors header is capped.
    arrays[".json"] = np.frombuffer(plain.encode(), np.uint8)
    safetensors.numpy.save_file(arrays, path, metadata={"format": str(FORMAT)})


def load(path: Path) -> dict[str, Any]:
    try:
        with safetensors.safe_open(path, framework="numpy") as stored:
            found = int(stored.metadata()["format"])
            if found > FORMAT:
                raise UserError(
                    f"{path.name} has model format {found}, and this rasa_nluxfer reads up to {FORMAT}. "
                    "Upgrade rasa_nluxfer, or train the model again."
                )
            fields = {key: stored.get_tensor(key) for key in stored.keys()}  # noqa: SIM118 (not a dict)
        return {**json.loads(fields.pop(".json").tobytes()), **fields}
    except (safetensors.SafetensorError, FileNotFoundError, KeyError, TypeError, ValueError) as error:
        raise UserError(f"The model's file {path.name} is damaged ({error}). Train the model again.") from error
