"""A Rasa config as data, so that it can be varied and sent to another process."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from rasa.shared.exceptions import RasaException
from rasa.shared.utils.io import read_model_configuration

from rasa_nluxfer.bot.bot import main_language_of
from rasa_nluxfer.core.config import HEADS, Step, is_step
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.yaml_file import YamlFile, read_yaml_files

RASA_DEFAULT = Path(str(files("rasa"))) / "engine/recipes/config_files/default_config.yml"


@dataclass(frozen=True)
class Config:
    path: Path  # for messages
    settings: dict[str, Any]  # as Rasa reads the file, with environment variables filled in
    language: str
    responses: dict[str, Any]  # those of retrieval intents, which a ResponseSelector may train on

    @classmethod
    def read(cls, path: Path, response_paths: Iterable[Path] = ()) -> "Config":
        if not path.is_file():
            raise UserError(f"{path} is not a file. Run this in the bot's folder, or name its config with --config.")
        file = YamlFile.read(path)
        language = main_language_of(file)
        try:
            settings = read_model_configuration(path)
        except RasaException as error:
            raise UserError(f"{path}: {error}") from error
        if settings.get("pipeline") is None:  # Rasa's own way to fill it in rewrites the file.
            settings["pipeline"] = read_model_configuration(RASA_DEFAULT)["pipeline"]
        sections = [f.data.get("responses") for place in response_paths for f in read_yaml_files(place, "responses")]
        responses = {k: v for found in sections if isinstance(found, dict) for k, v in found.items() if "/" in str(k)}
        return cls(path, settings, language, responses)

    @property
    def pipeline(self) -> list[Step]:
        return self.settings["pipeline"]

    @property
    def fine_tunes(self) -> bool:
        heads = (step for step in self.pipeline if is_step(step, *HEADS))
        return any(head.get("model") or head.get("tune_layers") for head in heads)

    def with_pipeline(self, steps: Iterable[Step]) -> "Config":
        return replace(self, settings={**self.settings, "pipeline": list(steps)})
