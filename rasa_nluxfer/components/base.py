"""What our components share: option checks, the cache key, and users' errors without a traceback."""

import difflib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.exceptions import InvalidConfigException
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

import rasa_nluxfer
from rasa_nluxfer.bot.changes import refuse_unfinished_changes
from rasa_nluxfer.core import storage
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example, to_entity, to_metadata
from rasa_nluxfer.core.training_data import (
    example_faults,
    labelled_messages,
    refuse_too_many,
    regex_faults,
    to_example,
)

FILE = "model.safetensors"
# Rasa adds these to a component's options.
RASA_KEYS = {"finetuning_epoch_fraction", "alias"}


@contextmanager
def plain_errors() -> Iterator[None]:
    """Rasa prints its own exceptions plainly and buries all others in a traceback."""
    try:
        yield
    except (UserError, OSError) as error:
        raise InvalidConfigException(str(error)) from error


class Component(GraphComponent):
    """A component that stores what it learns in the model archive."""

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
        from rasa_nluxfer.components.pipeline_check import check_pipeline  # It imports this module.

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

    def store(self, fields: dict[str, Any], name: str = FILE) -> Resource:
        with plain_errors(), self.model_storage.write_to(self.resource) as folder:
            storage.save(folder / name, fields)
        return self.resource

    def stored(self, name: str = FILE) -> dict[str, Any]:
        with plain_errors(), self.model_storage.read_from(self.resource) as folder:
            return storage.load(folder / name)

    @classmethod
    def check_options(cls, config: dict[str, Any]) -> None:
        """Refuse unknown options and values of another type than their default. Subclasses add their own rules."""
        defaults = cls.get_default_config()
        for key, value in config.items():
            if key in RASA_KEYS:
                continue
            if key not in defaults:
                hint = "".join(f" Did you mean `{near}`?" for near in difflib.get_close_matches(str(key), defaults, 1))
                known = ", ".join(defaults) or "none"
                raise UserError(f"config.yml: {cls.__name__} has no option `{key}`.{hint} Its options are: {known}.")
            kind = type(defaults[key])
            if defaults[key] is not None and type(value) not in ((int, float) if kind is float else (kind,)):
                raise cls.bad_option(key, value, f"a value like the default, {defaults[key]!r}")

    @classmethod
    def bad_option(cls, key: str, value: Any, remedy: str) -> UserError:
        return UserError(f"config.yml: {cls.__name__} cannot use `{key}: {value}`. Set it to {remedy}.")

    @classmethod
    def fingerprint_addon(cls, config: dict[str, Any]) -> str:
        if config.keys() == {"output"}:  # After a cache hit Rasa asks again, without the options, and drops the answer.
            return ""
        with plain_errors():
            return f"{rasa_nluxfer.__version__} {cls.outside_inputs({**cls.get_default_config(), **config})}"

    @classmethod
    def outside_inputs(cls, config: dict[str, Any]) -> str:
        """A digest of the files and models that training reads behind Rasa's back. Options may be unchecked."""
        return ""


def check_training_data(data: TrainingData) -> None:
    examples = [to_example(message) for message in labelled_messages(data)]
    refuse_too_many(sum(not example.made_by for example in examples))
    faults = [fault for example in examples for fault in example_faults(example)]
    faults += [fault for regex in data.regex_features for fault in regex_faults(regex["name"], [regex["pattern"]])]
    if faults:
        raise UserError("\n".join(faults))


def to_message(example: Example) -> Message:
    entities = [to_entity(span, example.text) for span in example.spans]
    return Message.build(example.text, example.intent, entities, example_metadata=to_metadata(example) or None)
