"""What our components share: option checks, the cache key, and users' errors without a traceback."""

import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.exceptions import InvalidConfigException
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

import rasa_nluxfer
from rasa_nluxfer.bot.changes import refuse_unfinished_changes
from rasa_nluxfer.components.pipeline_check import check_pipeline
from rasa_nluxfer.core import storage
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example, to_entity, to_metadata
from rasa_nluxfer.core.options import EncoderOptions, Options
from rasa_nluxfer.core.parse import by_part
from rasa_nluxfer.core.scratch import scratch_folder
from rasa_nluxfer.core.training_data import check_data, labelled_messages, to_nlu_data
from rasa_nluxfer.encoder.loading import encoder_key
from rasa_nluxfer.models.head import MODEL_FILE

ENCODING = "nluxfer_encoding"  # the message's key for the shared encoder's work
ON_TOPIC = "nluxfer_on_topic"  # and for what the intent head tells the entity head


@contextmanager
def plain_errors() -> Iterator[None]:
    """Rasa prints its own exceptions plainly and buries all others in a traceback."""
    try:
        yield
    except (UserError, OSError) as error:
        raise InvalidConfigException(str(error)) from error


@contextmanager
def writing(model_storage: ModelStorage, resource: Resource) -> Iterator[Path]:
    """A resource's folder, which is in Rasa's temporary one. If this training is killed, a later one clears it."""
    with plain_errors(), model_storage.write_to(resource) as folder:
        note = ExitStack()
        note.enter_context(scratch_folder(folder.parent))
        weakref.finalize(model_storage, note.close)
        yield folder


class Component(GraphComponent):
    """A component that stores what it learns in the model archive."""

    OPTIONS: ClassVar[type[Options]]

    def __init__(
        self, config: dict[str, Any], model_storage: ModelStorage, resource: Resource, context: ExecutionContext
    ) -> None:
        self.config = config
        self.model_storage = model_storage
        self.resource = resource
        self.context = context

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> GraphComponent:
        with plain_errors():
            refuse_unfinished_changes()
            check_pipeline(execution_context.graph_schema)
        return cls(config, model_storage, resource, execution_context)

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> GraphComponent:
        component = cls(config, model_storage, resource, execution_context)
        with plain_errors():
            component.restore()
        return component

    def restore(self) -> None:
        """Read all that `train` stored: Rasa deletes the files afterwards."""

    def store(self, fields: dict[str, Any]) -> Resource:
        with writing(self.model_storage, self.resource) as folder:
            storage.save(folder / MODEL_FILE, fields)
        return self.resource

    def stored(self) -> dict[str, Any]:
        with plain_errors(), self.model_storage.read_from(self.resource) as folder:
            return storage.load(folder / MODEL_FILE)

    @classmethod
    def get_default_config(cls) -> dict[str, Any]:
        return cls.OPTIONS.defaults()

    @classmethod
    def check_options(cls, config: dict[str, Any]) -> Any:
        """The typed options. Rasa adds `alias` to a featurizer's."""
        try:
            return cls.OPTIONS.parse({key: value for key, value in config.items() if key != "alias"})
        except UserError as error:
            raise UserError(f"config.yml: {error}") from error

    @cached_property
    def options(self) -> Any:
        return self.check_options(self.config)

    @classmethod
    def fingerprint_addon(cls, config: dict[str, Any]) -> str:
        if config.keys() == {"output"}:  # After a cache hit Rasa asks again, without the options, and drops the answer.
            return ""
        with plain_errors():
            return f"{rasa_nluxfer.__version__} {cls.outside_inputs(cls.check_options(config))}"

    @classmethod
    def outside_inputs(cls, options: Any) -> str:
        """A digest of the files and models that training reads behind Rasa's back."""
        return encoder_key(EncoderOptions(model)) if (model := getattr(options, "model", None)) else ""


class HeadComponent(Component):
    """Trains, stores and loads one of the heads in `models/`."""

    HEAD: ClassVar[Any]

    @cached_property
    def head(self) -> Any:
        return self.HEAD(self.options)

    def train(self, training_data: TrainingData) -> Resource:
        with writing(self.model_storage, self.resource) as folder:
            self.fit(training_data, folder if self.context.is_finetuning else None)
            self.head.save(folder)
        return self.resource

    def fit(self, training_data: TrainingData, earlier: Path | None) -> None:
        data = to_nlu_data(training_data)
        if self.options.model:  # There may be no MultilingualEncoder to have done it.
            check_data(data)
        encodings = {message.get("text"): message.get(ENCODING) for message in labelled_messages(training_data)}
        self.head.fit(data, encodings, earlier)

    def restore(self) -> None:
        with self.model_storage.read_from(self.resource) as folder:
            self.head.load(folder)


def to_message(example: Example) -> Message:
    entities = [to_entity(span, example.text) for span in example.spans]
    return Message.build(example.text, example.intent, entities, example_metadata=to_metadata(example) or None)


def share_entities(message: Message) -> None:
    """Each part lists the message's own dictionaries, so that it sees what EntitySynonymMapper does to them."""
    parts, entities = message.get("parts") or [], message.get("entities") or []
    for part, own in zip(parts, by_part([part["start"] for part in parts], entities, lambda e: e.get("start") or 0)):
        part["entities"] = own
