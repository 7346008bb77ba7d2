"""Training and running any Rasa pipeline in this process, with no archive and no Rasa cache."""

import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import Any

from rasa.core.channels.channel import UserMessage
from rasa.engine import validation
from rasa.engine.constants import PLACEHOLDER_IMPORTER, PLACEHOLDER_MESSAGE, PLACEHOLDER_TRACKER
from rasa.engine.exceptions import GraphComponentException
from rasa.engine.graph import ExecutionContext, GraphSchema
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.recipes.recipe import Recipe
from rasa.engine.runner.dask import DaskGraphRunner
from rasa.engine.storage.local_model_storage import LocalModelStorage
from rasa.nlu.classifiers.fallback_classifier import FallbackClassifier
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.data import TrainingType
from rasa.shared.exceptions import RasaException
from rasa.shared.utils.io import read_model_configuration

from rasa_nluxfer.components.encoder import MultilingualEncoder
from rasa_nluxfer.components.language_detector import LanguageDetector
from rasa_nluxfer.errors import UserError
from rasa_nluxfer.evaluation.corpus import main_language
from rasa_nluxfer.evaluation.stand_ins import CachedEncoder, MemoryImporter
from rasa_nluxfer.project.nlu import NluData


class Parser:
    """The NLU part of a trained graph. Its fallback is off, so that every message keeps its best guess."""

    def __init__(self, schema: GraphSchema, target: str, storage: LocalModelStorage, context: GraphSchema) -> None:
        nodes = schema.minimal_graph_schema([target]).nodes
        for name, node in nodes.items():
            if issubclass(node.uses, FallbackClassifier):
                nodes[name] = replace(node, config={**node.config, "threshold": 0.0, "ambiguity_threshold": 0.0})
        self._target = target
        self._runner = DaskGraphRunner.create(GraphSchema(nodes), storage, ExecutionContext(context))

    def parse(self, text: str) -> dict[str, Any]:
        inputs = {PLACEHOLDER_MESSAGE: [UserMessage(text)], PLACEHOLDER_TRACKER: DialogueStateTracker("evaluate", [])}
        [message] = self._runner.run(inputs, [self._target])[self._target]
        return message.as_dict(only_output_properties=True)


@contextmanager
def trained(config_path: Path, data: NluData, responses: dict[str, Any]) -> Iterator[Parser]:
    """What `rasa train nlu` would make of this data."""
    with _rasa_at_work(config_path), tempfile.TemporaryDirectory() as folder:
        config = read_model_configuration(config_path)
        if config.get("pipeline") is None:  # Rasa's own way to fill it in rewrites the file.
            config = DefaultV1Recipe.complete_config(config, {"pipeline"})
        model = Recipe.recipe_for_name(config.get("recipe")).graph_config_for_recipe(config, {}, TrainingType.NLU)
        validation.validate(model)
        storage, context = LocalModelStorage(Path(folder)), ExecutionContext(model.train_schema)
        trainer = DaskGraphRunner.create(_with_cached_encoder(model.train_schema), storage, context)
        trainer.run({PLACEHOLDER_IMPORTER: MemoryImporter(config, data, responses)})
        yield Parser(_with_cached_encoder(model.predict_schema), model.nlu_target, storage, model.predict_schema)


@contextmanager
def loaded(archive: Path) -> Iterator[tuple[Parser, str]]:
    """The model, and its main language."""
    with _rasa_at_work(archive), tempfile.TemporaryDirectory() as folder:
        try:
            storage, model = LocalModelStorage.from_model_archive(Path(folder), archive)
        except (tarfile.TarError, EOFError, ValueError, FileNotFoundError) as error:
            raise UserError(f"{archive} is not a whole Rasa model ({error}). Make one with `rasa train`.") from error
        if model.training_type == TrainingType.CORE:
            raise UserError(f"{archive} has no NLU pipeline. Make a model with `rasa train` or `rasa train nlu`.")
        schema = model.predict_schema
        detector = next((node.config for node in schema.nodes.values() if node.uses is LanguageDetector), None)
        yield Parser(schema, model.nlu_target, storage, schema), main_language(detector, model.language)


def _with_cached_encoder(schema: GraphSchema) -> GraphSchema:
    ours = {name: node for name, node in schema.nodes.items() if node.uses is MultilingualEncoder}
    return GraphSchema(schema.nodes | {name: replace(node, uses=CachedEncoder) for name, node in ours.items()})


@contextmanager
def _rasa_at_work(subject: Path) -> Iterator[None]:
    """Keeps standard output for results, and turns a failing pipeline into a plain message."""
    sys.path.insert(1, bot := str(Path.cwd()))  # as `rasa` does, for a bot's own components
    try:
        with redirect_stdout(sys.stderr):
            yield
    except RasaException as error:
        raise UserError(f"{subject}: {str(error).removeprefix('config.yml: ')}") from error
    except GraphComponentException as error:
        raise UserError(f"{subject}: {error} The cause: {error.__cause__!r}") from error
    finally:
        sys.path.remove(bot)
