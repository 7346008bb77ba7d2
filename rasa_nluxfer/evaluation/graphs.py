"""Training and running any Rasa pipeline in this process, with no archive and no Rasa cache."""

import copy
import sys
import tarfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from rasa.core.channels.channel import UserMessage
from rasa.engine import validation
from rasa.engine.constants import PLACEHOLDER_IMPORTER, PLACEHOLDER_MESSAGE, PLACEHOLDER_TRACKER
from rasa.engine.exceptions import GraphComponentException
from rasa.engine.graph import ExecutionContext, GraphModelConfiguration, GraphSchema
from rasa.engine.recipes.recipe import Recipe
from rasa.engine.runner.dask import DaskGraphRunner
from rasa.engine.storage.local_model_storage import LocalModelStorage
from rasa.nlu.classifiers.fallback_classifier import FallbackClassifier
from rasa.shared.core.domain import Domain
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.core.training_data.structures import StoryGraph
from rasa.shared.data import TrainingType
from rasa.shared.exceptions import RasaException
from rasa.shared.importers.importer import TrainingDataImporter
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer.components.base import plain_errors, to_message
from rasa_nluxfer.components.encoder import MultilingualEncoder
from rasa_nluxfer.components.example_source import ExampleSource
from rasa_nluxfer.components.language_detector import LanguageDetector
from rasa_nluxfer.components.pipeline_check import check_pipeline
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.languages import main_language
from rasa_nluxfer.core.scratch import scratch_folder
from rasa_nluxfer.core.training_data import NluData, labelled_messages, to_example
from rasa_nluxfer.encoder.cache import encode_cached
from rasa_nluxfer.encoder.encoder import Encoder, Encoding
from rasa_nluxfer.encoder.loading import load_encoder
from rasa_nluxfer.evaluation.config import Config
from rasa_nluxfer.evaluation.inputs import with_translation_copies

SEED_OPTIONS = ("seed", "random_seed", "random_state")  # ours, DIET's and scikit-learn's

TEST_SENTENCES_KEPT = 4096

_encode_in_memory = lru_cache(TEST_SENTENCES_KEPT)(lambda encoder, text: encoder.encode([text])[0])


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


def check(config: Config) -> None:
    """Refuses what training would refuse of the config itself."""
    with _rasa_at_work(config.path), plain_errors():
        check_pipeline(_graphs(config).train_schema)


@contextmanager
def trained(config: Config, data: NluData, seed: int | None = None, held_out: bool = False) -> Iterator[Parser]:
    """What `rasa train nlu` would make of this data, with `seed` added to each component's own.

    `held_out` says that the texts to parse are the bot's training examples, whose vectors may be stored.
    """
    encoder = CachedEncoder if held_out else SharedEncoder
    with _training(config, data, encoder, seed) as (model, storage, run):
        run(None)
        yield Parser(_adapted(model.predict_schema, encoder, seed), model.nlu_target, storage, model.predict_schema)


def prepared(config: Config, data: NluData) -> list[Example]:
    """The examples as the selector and the augmenter hand them on."""
    with _training(config, data, SharedEncoder, None) as (model, _, run):
        nodes = model.train_schema.nodes.items()
        steps = [name for name, node in nodes if name.startswith("run_") and issubclass(node.uses, ExampleSource)]
        return list(map(to_example, labelled_messages(run(steps[-1:])[steps[-1]]))) if steps else data.examples


@contextmanager
def _training(
    config: Config, data: NluData, encoder: type, seed: int | None
) -> Iterator[tuple[GraphModelConfiguration, LocalModelStorage, Callable[[list[str] | None], dict[str, Any]]]]:
    """The graphs, where they store, and a function that runs the training graph: whole, or up to some nodes."""
    with _rasa_at_work(config.path), scratch_folder() as folder, scratch_folder() as scratch:
        config = with_translation_copies(config, scratch)
        model, storage = _graphs(config), LocalModelStorage(folder)
        schema = _adapted(model.train_schema, encoder, seed)
        trainer = DaskGraphRunner.create(schema, storage, ExecutionContext(model.train_schema))
        importer = MemoryImporter(config.settings, data, config.responses)
        yield model, storage, partial(trainer.run, {PLACEHOLDER_IMPORTER: importer})


@contextmanager
def loaded(archive: Path) -> Iterator[tuple[Parser, str]]:
    """The model, and its main language."""
    with _rasa_at_work(archive), scratch_folder() as folder:
        try:
            storage, model = LocalModelStorage.from_model_archive(folder, archive)
        except (tarfile.TarError, EOFError, ValueError, FileNotFoundError) as error:
            raise UserError(f"{archive} is not a whole Rasa model ({error}). Make one with `rasa train`.") from error
        if model.training_type == TrainingType.CORE:
            raise UserError(f"{archive} has no NLU pipeline. Make a model with `rasa train` or `rasa train nlu`.")
        schema = model.predict_schema
        detector: dict[str, Any] = next(
            (node.config for node in schema.nodes.values() if node.uses is LanguageDetector), {}
        )
        slot = next((s for s in model.domain.slots if s.name == detector.get("entity", "language")), None)
        language = main_language(slot and slot.initial_value, detector.get("languages"), model.language)
        yield Parser(schema, model.nlu_target, storage, schema), language


def _graphs(config: Config) -> GraphModelConfiguration:
    settings = copy.deepcopy(config.settings)  # The recipe takes it apart.
    model = Recipe.recipe_for_name(settings.get("recipe")).graph_config_for_recipe(settings, {}, TrainingType.NLU)
    validation.validate(model)
    return model


def _adapted(schema: GraphSchema, encoder: type, seed: int | None) -> GraphSchema:
    nodes = {}
    for name, node in schema.nodes.items():
        options = node.uses.get_default_config() | node.config
        seeds = {key: (options[key] or 0) + seed for key in SEED_OPTIONS if key in options} if seed is not None else {}
        uses = encoder if node.uses is MultilingualEncoder else node.uses
        nodes[name] = replace(node, uses=uses, config=node.config | seeds)
    return GraphSchema(nodes)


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


class SharedEncoder(MultilingualEncoder):
    """Stores no copy of the encoder. Test sentences' vectors stay in memory, for the next training."""

    def store_encoder(self, folder: Path) -> None:
        pass

    def open_encoder(self, folder: Path) -> Encoder:
        return load_encoder(self.options)

    def encode(self, text: str) -> Encoding:
        return _encode_in_memory(self.encoder, text)


class CachedEncoder(SharedEncoder):
    """Parses through the vector cache, which the other folds train from."""

    def encode(self, text: str) -> Encoding:
        return encode_cached(self.encoder, [text])[0]


class MemoryImporter(TrainingDataImporter):
    """Hands Rasa one fold. A file that Rasa wrote would spread one example's language over its whole intent."""

    def __init__(self, config: dict[str, Any], data: NluData, responses: dict[str, Any]) -> None:
        self._config = config
        self._data = TrainingData(
            [to_message(example) for example in data.examples],
            dict(data.synonyms),
            [{"name": name, "pattern": pattern} for name, patterns in data.regexes.items() for pattern in patterns],
            [{"name": name, "elements": list(elements)} for name, elements in data.lookups.items()],
            responses,
        )

    def get_config(self) -> dict[str, Any]:
        return self._config

    def get_config_file_for_auto_config(self) -> None:
        return None

    def get_domain(self) -> Domain:
        return Domain.empty()

    def get_stories(self, exclusion_percentage: int | None = None) -> StoryGraph:
        return StoryGraph([])

    def get_nlu_data(self, language: str | None = "en") -> TrainingData:
        return self._data
