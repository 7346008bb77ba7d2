"""The featurizer that every later component reads."""

import logging
import shutil
from functools import lru_cache
from typing import Any

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.nlu.constants import DENSE_FEATURIZABLE_ATTRIBUTES, TOKENS_NAMES
from rasa.nlu.featurizers.dense_featurizer.dense_featurizer import DenseFeaturizer
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer.components.base import Component, plain_errors
from rasa_nluxfer.components.data_check import check_training_data
from rasa_nluxfer.components.features import as_features
from rasa_nluxfer.encoding import DEFAULT_MODEL
from rasa_nluxfer.encoding.encoder import Encoder, Encoding
from rasa_nluxfer.encoding.loading import configured_encoder, encoder_file, encoder_key, open_encoder
from rasa_nluxfer.encoding.vector_cache import encode_cached
from rasa_nluxfer.errors import UserError
from rasa_nluxfer.limits import MAX_CHARACTERS

ENCODING = "nluxfer_encoding"  # the message's key for what our classifier and extractor read
RECENT_TEXTS = 128  # With end-to-end stories, Rasa featurizes the whole conversation at every turn.

logger = logging.getLogger(__name__)


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=True)
class MultilingualEncoder(Component, DenseFeaturizer):
    """Learns nothing: `train` puts the converted encoder into the archive."""

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {**DenseFeaturizer.get_default_config(), "model": DEFAULT_MODEL, "layers": 0, "small_table": False}

    @classmethod
    def check_options(cls, config: dict[str, Any]) -> None:
        super().check_options(config)
        if config["layers"] < 0:
            raise cls.bad_option("layers", config["layers"], "a count, or 0 for every layer")

    @classmethod
    def validate_config(cls, config: dict[str, Any]) -> None:
        """Rasa's hook, which comes later than `check_options`."""

    @classmethod
    def outside_inputs(cls, config: dict[str, Any]) -> str:
        return encoder_key(str(config["model"]))

    def train(self, training_data: TrainingData) -> Resource:
        with plain_errors():
            check_training_data(training_data)
            source = encoder_file(self.converted().key)
            with self.model_storage.write_to(self.resource) as folder:
                for old in folder.iterdir():
                    old.unlink()
                shutil.copy(source, folder)
        return self.resource

    def converted(self) -> Encoder:
        """The encoder that the options name, from the user's cache."""
        return configured_encoder(self.config)

    def restore(self) -> None:
        DenseFeaturizer.__init__(self, self.context.node_name or "", self.config)
        self.encoder = self.open()
        self._encode = lru_cache(RECENT_TEXTS)(self.encode)

    def open(self) -> Encoder:
        with self.model_storage.read_from(self.resource) as folder:
            if not (files := list(folder.glob("*.safetensors"))):
                raise UserError("The model has no encoder in it. Train it again.")
            return open_encoder(files[0])

    def encode(self, text: str) -> Encoding:
        return self.encoder.encode([text])[0]

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        places = _texts(training_data.training_examples)
        for (message, attribute), encoding in zip(places, encode_cached(self.encoder, [m.get(a) for m, a in places])):
            self._featurize(message, attribute, encoding)
        return training_data

    def process(self, messages: list[Message]) -> list[Message]:
        for message, attribute in _texts(messages):
            text = message.get(attribute)
            if len(text) > MAX_CHARACTERS:
                logger.warning("A message of %d characters was not read: the limit is %d.", len(text), MAX_CHARACTERS)
                text = ""
            self._featurize(message, attribute, self._encode(text))
        return messages

    def _featurize(self, message: Message, attribute: str, encoding: Encoding) -> None:
        if attribute == "text":
            message.set(ENCODING, encoding)
        tokens = message.get(TOKENS_NAMES[attribute]) or []
        for features in as_features(encoding, tokens, attribute, self._identifier):
            message.add_features(features)


def _texts(messages: list[Message]) -> list[tuple[Message, str]]:
    return [(m, key) for m in messages for key in DENSE_FEATURIZABLE_ATTRIBUTES if m.get(key) is not None]
