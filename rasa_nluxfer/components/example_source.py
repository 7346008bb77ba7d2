"""What the selector and the augmenter share: handing changed training data to the components after them."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from rasa.engine.storage.resource import Resource
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer.components.base import Component, plain_errors, to_message
from rasa_nluxfer.core.config import encoder_in
from rasa_nluxfer.core.examples import Example, Span
from rasa_nluxfer.core.options import DEFAULT_ENCODER, EncoderOptions
from rasa_nluxfer.core.training_data import NluData, check_data, labelled_messages, to_example, to_nlu_data
from rasa_nluxfer.encoder.loading import encoder_key


class ExampleSource(Component):
    """Register a subclass as a trainable `MESSAGE_FEATURIZER`: no other kind of component may change the data."""

    @abstractmethod
    def changes(self, data: NluData, encoder: EncoderOptions) -> tuple[Sequence[Example], Sequence[Example]]:
        """The examples to add, and those to leave out."""

    def train(self, training_data: TrainingData) -> Resource:
        with plain_errors():
            return self.store(self._compute(training_data))

    def _compute(self, training_data: TrainingData) -> dict[str, Any]:
        check_data(data := to_nlu_data(training_data))
        added, dropped = self.changes(data, self._pipeline_encoder())
        changes = {"added": [asdict(e) for e in added], "dropped": sorted({_key(e) for e in dropped})}
        return {**changes, "encoder": self._encoder_version()}

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        # Rasa feeds this copy of the node the messages of end-to-end stories, which must stay as they are.
        if (self.context.node_name or "").startswith("e2e_"):
            return training_data
        with plain_errors():
            stored = self.stored()
            # Rasa's cache key for `train` cannot see another component's options, but this step always follows.
            if stored["encoder"] != self._encoder_version():
                stored = self._compute(training_data)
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

    def _pipeline_encoder(self) -> EncoderOptions:
        nodes = self.context.graph_schema.nodes.values()
        return encoder_in([{**node.config, "name": f"{node.uses.__module__}.{node.uses.__name__}"} for node in nodes])

    def _encoder_version(self) -> str:
        """Empty for the default encoder, which a pipeline without ours may never need to download."""
        encoder = self._pipeline_encoder()
        return "" if self.options.model or encoder == DEFAULT_ENCODER else encoder_key(encoder)


def _key(example: Example) -> str:
    return f"{example.id} {example.language}"
