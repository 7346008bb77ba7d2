"""Reading a bot's config.yml, and the presets that come with the package."""

import logging
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.core.yaml_file import YamlFile

_log = logging.getLogger(__name__)
Step = dict[str, Any]  # a component's name and options
Steps = dict[str, dict[str, Any]]  # each component's options, by its name

ENCODER, LANGUAGE = "MultilingualEncoder", "LanguageDetector"
HEADS = INTENTS, ENTITIES = "IntentClassifier", "SlotExtractor"
STOCK_STEPS = SYNONYMS, FALLBACK = "EntitySynonymMapper", "FallbackClassifier"  # Rasa's, which the library mirrors
LIBRARY_STEPS = (ENCODER, *HEADS, LANGUAGE, *STOCK_STEPS)
EXAMPLE_SOURCES = ("ExampleSelector", "BackTranslationAugmenter")
PATH_OPTIONS = ("model", "translator", "paraphraser", "glossary", "vectors")
DEFAULT_FILES = {
    "ExampleSelector": {"translation_file": "translations.jsonl"},
    "BackTranslationAugmenter": {"translation_file": "translations.jsonl", "glossary": "glossary.yml"},
}
DEFAULT_CONFIG = Path("config.yml")
MOVE_FALLBACK = "FallbackClassifier comes before IntentClassifier. Move it to the end of the pipeline."

FOLDER = Path(__file__).parents[1] / "presets"
PRESETS = {path.stem: path for path in sorted(FOLDER.glob("*.yml"))}


def pipeline_of(config: YamlFile) -> list[Step]:
    """Empty when the bot leaves the pipeline to Rasa."""
    steps = config.data.get("pipeline") or []
    if not isinstance(steps, list) or not all(isinstance(s, dict) and isinstance(s.get("name"), str) for s in steps):
        raise UserError(f"{config.place('pipeline')}: `pipeline` must be a list, each item starting with `- name:`.")
    for index, step in enumerate(steps):
        if not isinstance(step.get("featurizers") or [], list):
            raise UserError(f"{config.place('pipeline', index)}: `featurizers` must be a list, such as [words].")
    return steps


def class_name(step: Step) -> str:
    return step["name"].rpartition(".")[2]


def is_ours(step: Step) -> bool:
    return step["name"].startswith("rasa_nluxfer.")


def is_step(step: Step, *names: str) -> bool:
    """Whether it is one of our components of these names."""
    return is_ours(step) and class_name(step) in names


def find(steps: list[Step], name: str) -> Step | None:
    """The step of one of our components."""
    return next((step for step in steps if is_step(step, name)), None)


def misplaced_fallback(config: YamlFile) -> int | None:
    """The index of a FallbackClassifier that stands above our classifier, where it has no intent to judge."""
    steps = pipeline_of(config)
    last = steps.index(ours) if (ours := find(steps, "IntentClassifier")) else 0
    return next((n for n, step in enumerate(steps[:last]) if class_name(step) == "FallbackClassifier"), None)


def options_in(config: YamlFile, name: str) -> dict[str, Any] | None:
    """The options written for one of our components, without defaults. None without that component."""
    step = find(pipeline_of(config), name)
    return None if step is None else _options(step)


def _options(step: Step) -> dict[str, Any]:
    return {k: os.path.expandvars(v) if isinstance(v, str) else v for k, v in step.items() if k != "name"}


def encoder_of(config: YamlFile) -> EncoderOptions:
    steps = pipeline_of(config)
    try:
        return encoder_in(steps)
    except UserError as error:
        raise UserError(f"{config.path}: {error}") from error


def encoder_in(steps: list[Step]) -> EncoderOptions:
    """The pipeline's shared encoder. Without one, that of a head that has its own, or else the default."""
    own = ({"model": step["model"]} for step in steps if is_step(step, *HEADS) and step.get("model"))
    return EncoderOptions.pick(_options(find(steps, ENCODER) or next(own, {})))


def library_steps(preset: str | os.PathLike[str], changes: Mapping[str, Any]) -> tuple[Steps, str | None]:
    """Each component's options in a preset or a bot's config, with some changed, and the bot's `language`."""
    path = PRESETS.get(str(preset), Path(preset))
    if not path.is_file():
        raise UserError(f"{preset} is neither a file nor a preset. Name a config, or one of: {', '.join(PRESETS)}.")
    config = YamlFile.read(path)
    steps = usable_steps(pipeline_of(config), path)
    if str(preset) not in PRESETS:
        steps = {name: _beside(path, name, options) for name, options in steps.items()}
    for name, options in changes.items():
        if options and name not in steps:
            raise UserError(f"{path} has no {name}, so it takes no options for one.")
        if options:
            steps[name] |= options
    return steps, None if str(preset) in PRESETS else config.data.get("language")


def _beside(config: Path, name: str, options: dict[str, Any]) -> dict[str, Any]:
    """Rasa runs in the bot's folder, so a config's relative paths start there."""
    named = {
        key: config.parent / text
        for key, text in (DEFAULT_FILES.get(name, {}) | options).items()
        if isinstance(text, str)
    }
    # The translation file is written too, and any other text may be a model's name.
    paths = {
        key: str(path)
        for key, path in named.items()
        if key == "translation_file" or (key in PATH_OPTIONS and path.exists())
    }
    return options | paths


def usable_steps(pipeline: list[Step], source: Path) -> Steps:
    """The options of the steps that work without Rasa, by name."""
    steps, others = {}, []
    for step in pipeline:
        name = class_name(step)
        if name in steps:
            raise UserError(f"{source} has two of {name}, and the library runs one. Remove one, or run it in Rasa.")
        if is_step(step, *LIBRARY_STEPS, *EXAMPLE_SOURCES) or name in STOCK_STEPS:
            steps[name] = {key: value for key, value in _options(step).items() if key != "alias"}
        elif not name.endswith(("Tokenizer", "Featurizer")):
            others.append(name)
    if steps.keys().isdisjoint(HEADS):
        raise UserError(f"{source} has neither rasa_nluxfer.{INTENTS} nor rasa_nluxfer.{ENTITIES}. Add them.")
    if others:
        _log.warning("%s: only Rasa can run %s, so their results are missing here.", source, ", ".join(others))
    return steps
