"""Finding the pretrained model that a name or a folder stands for."""

import hashlib
import json
from pathlib import Path

import huggingface_hub

from rasa_nluxfer.errors import UserError

WEIGHTS = ("model.safetensors", "model.safetensors.index.json", "pytorch_model.bin", "pytorch_model.bin.index.json")
MODULES = ("Transformer", "Pooling", "Dense", "Normalize")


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
