"""What the selector and the augmenter share: handing changed training data to the components after them."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import asdict

from rasa.engine.storage.resource import Resource
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer import storage
from rasa_nluxfer.components.base import Component, plain_errors
from rasa_nluxfer.encoding import DEFAULT_MODEL
from rasa_nluxfer.examples import Example, Span
from rasa_nluxfer.project.messages import labelled_messages, to_example, to_message

FILE = "examples.safetensors"


class ExampleSource(Component):
    """Register a subclass as a trainable `MESSAGE_FEATURIZER`: no other kind of component may change the data."""

    @abstractmethod
    def changes(self, examples: list[Example], data: TrainingData) -> tuple[Sequence[Example], Sequence[Example]]:
        """The examples to add, and those of `examples` to leave out."""

    def train(self, training_data: TrainingData) -> Resource:
        with plain_errors():
            added, dropped = self.changes([to_example(m) for m in labelled_messages(training_data)], training_data)
        with self.model_storage.write_to(self.resource) as folder:
            fields = {"added": [asdict(e) for e in added], "dropped": sorted({_key(e) for e in dropped})}
            storage.save(folder / FILE, fields)
        return self.resource

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        # Rasa feeds this copy of the node the messages of end-to-end stories, which must stay as they are.
        if (self.context.node_name or "").startswith("e2e_"):
            return training_data
        with plain_errors(), self.model_storage.read_from(self.resource) as folder:
            stored = storage.load(folder / FILE)
        added = [Example(**{**row, "spans": tuple(Span(**span) for span in row["spans"])}) for row in stored["added"]]
        keys = set(stored["dropped"])
        dropped = {id(m) for m in labelled_messages(training_data) if keys and _key(to_example(m)) in keys}
        return TrainingData(
            [m for m in training_data.training_examples if id(m) not in dropped] + [to_message(e) for e in added],
            training_data.entity_synonyms,
            training_data.regex_features,
            training_data.lookup_tables,
            training_data.responses,
        )

    def process(self, messages: list[Message]) -> list[Message]:
        return messages

    def encoder_name(self) -> str:
        """The option `model`, or else the pipeline's, so that a process holds one encoder."""
        nodes = self.context.graph_schema.nodes.values()
        models = (node.config.get("model") for node in nodes if node.uses.__name__ == "MultilingualEncoder")
        return self.config["model"] or next(models, None) or DEFAULT_MODEL


def _key(example: Example) -> str:
    return f"{example.id} {example.language}"
