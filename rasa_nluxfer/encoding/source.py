"""Finding the pretrained model that a name or a folder stands for."""

import hashlib
from pathlib import Path

import huggingface_hub

from rasa_nluxfer.errors import UserError

WEIGHTS = ("model.safetensors", "model.safetensors.index.json", "pytorch_model.bin", "pytorch_model.bin.index.json")


def model_version(name: str) -> str:
    """Changes when the model does. A model that has been downloaded is found without the network."""
    folder = Path(name).expanduser()
    return _folder_version(folder) if folder.is_dir() else _hub_version(name)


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
