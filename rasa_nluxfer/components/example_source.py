"""What the selector and the augmenter share: handing changed training data to the components after them."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from rasa.engine.storage.resource import Resource
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer.components.base import Component, check_training_data, plain_errors, to_message
from rasa_nluxfer.core.examples import Example, Span
from rasa_nluxfer.core.options import DEFAULT_MODEL, EncoderOptions, is_name
from rasa_nluxfer.core.training_data import labelled_messages, to_example
from rasa_nluxfer.encoder.loading import encoder_key


class ExampleSource(Component):
    """Register a subclass as a trainable `MESSAGE_FEATURIZER`: no other kind of component may change the data."""

    @abstractmethod
    def changes(self, examples: list[Example], data: TrainingData) -> tuple[Sequence[Example], Sequence[Example]]:
        """The examples to add, and those of `examples` to leave out."""

    @classmethod
    def check_options(cls, config: dict[str, Any]) -> None:
        super().check_options(config)
        if config.get("model") is not None and not is_name(config["model"]):
            raise cls.bad_option("model", config["model"], "an encoder's name or folder")

    def train(self, training_data: TrainingData) -> Resource:
        with plain_errors():
            check_training_data(training_data)
            return self.store(self._work_out(training_data))

    def _work_out(self, data: TrainingData) -> dict[str, Any]:
        added, dropped = self.changes([to_example(message) for message in labelled_messages(data)], data)
        changes = {"added": [asdict(e) for e in added], "dropped": sorted({_key(e) for e in dropped})}
        return {**changes, "encoder": self._borrowed_version()}

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        # Rasa feeds this copy of the node the messages of end-to-end stories, which must stay as they are.
        if (self.context.node_name or "").startswith("e2e_"):
            return training_data
        with plain_errors():
            stored = self.stored()
            # Rasa's cache key for `train` cannot see another component's options, but this step always follows.
            if stored["encoder"] != self._borrowed_version():
                stored = self._work_out(training_data)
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
        return self.config["model"] or self._borrowed_encoder() or DEFAULT_MODEL

    def _borrowed_encoder(self) -> str | None:
        encoders = (n for n in self.context.graph_schema.nodes.values() if n.uses.__name__ == "MultilingualEncoder")
        names = (node.config.get("model", DEFAULT_MODEL) for node in encoders)
        return None if self.config["model"] else next(names, None)

    def _borrowed_version(self) -> str:
        name = self._borrowed_encoder()
        return encoder_key(EncoderOptions(name)) if name else ""


def _key(example: Example) -> str:
    return f"{example.id} {example.language}"
