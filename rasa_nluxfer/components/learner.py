"""What the components that learn a model share: storing it, and reading it back."""

from abc import abstractmethod
from typing import Any, ClassVar

from rasa.engine.storage.resource import Resource
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer import storage
from rasa_nluxfer.components.base import Component, plain_errors
from rasa_nluxfer.encoding.encoder import is_readable
from rasa_nluxfer.examples import Example
from rasa_nluxfer.project.messages import labelled_messages, to_example

FILE = "model.safetensors"


class Learner(Component):
    model_type: ClassVar[Any]  # has `to_fields` and `from_fields`
    model: Any = None  # stays None when the bot has no examples

    @abstractmethod
    def fit(self, examples: list[Example], messages: list[Message], data: TrainingData) -> Any:
        """A `model_type`. There is at least one example, and each has its message."""

    def train(self, training_data: TrainingData) -> Resource:
        messages = [message for message in labelled_messages(training_data) if is_readable(message.get("text"))]
        with plain_errors():
            self.model = self.fit([to_example(m) for m in messages], messages, training_data) if messages else None
        with self.model_storage.write_to(self.resource) as folder:
            storage.save(folder / FILE, self.model.to_fields() if self.model else {})
        return self.resource

    def restore(self) -> None:
        with self.model_storage.read_from(self.resource) as folder:
            stored = storage.load(folder / FILE)
        self.model = self.model_type.from_fields(stored) if stored else None
