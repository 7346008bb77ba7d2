"""What the selector and the augmenter share: handing changed training data to the components after them."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, fields
from typing import Any, ClassVar

from rasa.engine.storage.resource import Resource
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer.components.base import RASA_KEYS, Component, check_training_data, plain_errors, to_message
from rasa_nluxfer.core.config import HEADS
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example, Span
from rasa_nluxfer.core.options import DEFAULT_ENCODER, EncoderOptions, Options
from rasa_nluxfer.core.training_data import NluData, labelled_messages, to_example, to_nlu_data
from rasa_nluxfer.encoder.loading import encoder_key


class ExampleSource(Component):
    """Register a subclass as a trainable `MESSAGE_FEATURIZER`: no other kind of component may change the data."""

    OPTIONS: ClassVar[type[Options]]

    @abstractmethod
    def changes(self, data: NluData, encoder: EncoderOptions) -> tuple[Sequence[Example], Sequence[Example]]:
        """The examples to add, and those to leave out."""

    @classmethod
    def get_default_config(cls) -> dict[str, Any]:
        return {field.name: field.default for field in fields(cls.OPTIONS)}

    @classmethod
    def check_options(cls, config: dict[str, Any]) -> None:
        cls.parse_options(config)

    @classmethod
    def parse_options(cls, config: dict[str, Any]) -> Any:
        try:
            return cls.OPTIONS.parse({key: value for key, value in config.items() if key not in RASA_KEYS})
        except UserError as error:
            raise UserError(f"config.yml: {error}") from error

    @property
    def options(self) -> Any:
        return self.parse_options(self.config)

    def train(self, training_data: TrainingData) -> Resource:
        with plain_errors():
            check_training_data(training_data)
            return self.store(self._compute(training_data))

    def _compute(self, data: TrainingData) -> dict[str, Any]:
        added, dropped = self.changes(to_nlu_data(data), self._pipeline_encoder() or DEFAULT_ENCODER)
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

    def _pipeline_encoder(self) -> EncoderOptions | None:
        """The shared encoder, or else that of a head that has its own."""
        configs = {node.uses.__name__: node.config for node in self.context.graph_schema.nodes.values()}
        own = (EncoderOptions(configs[head]["model"]) for head in HEADS if configs.get(head, {}).get("model"))
        shared = configs.get("MultilingualEncoder")
        return next(own, None) if shared is None else EncoderOptions.pick(shared)

    def _encoder_version(self) -> str:
        encoder = self._pipeline_encoder()
        return encoder_key(encoder) if encoder and not self.options.model else ""


def _key(example: Example) -> str:
    return f"{example.id} {example.language}"
