"""The featurizer that every later component reads."""

import logging
import shutil
from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.nlu.constants import DENSE_FEATURIZABLE_ATTRIBUTES, TOKENS_NAMES
from rasa.nlu.featurizers.dense_featurizer.dense_featurizer import DenseFeaturizer
from rasa.nlu.tokenizers.tokenizer import Token
from rasa.shared.nlu.training_data.features import Features
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer.components.base import Component, check_training_data, plain_errors
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.limits import MAX_CHARACTERS
from rasa_nluxfer.core.options import DEFAULT_MODEL, EncoderOptions
from rasa_nluxfer.encoder.cache import encode_cached
from rasa_nluxfer.encoder.encoder import Encoder, Encoding
from rasa_nluxfer.encoder.loading import encoder_file, encoder_key, load_encoder, open_encoder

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
        return encoder_key(EncoderOptions(str(config["model"])))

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
        return load_encoder(EncoderOptions.pick(self.config))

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


class LazyFeatures(Features):
    """Worked out when a component reads them. In most pipelines none does."""

    def __init__(self, compute: Callable[[], np.ndarray], inputs: str, kind: str, attribute: str, origin: str) -> None:
        self._compute, self._inputs = compute, inputs
        self.type, self.attribute, self.origin = kind, attribute, origin

    @cached_property
    def features(self) -> np.ndarray:
        return self._compute()

    def is_sparse(self) -> bool:
        return False

    def fingerprint(self) -> str:
        return f"{self._inputs} {self.type} {self.attribute} {self.origin}"


def as_features(encoding: Encoding, tokens: list[Token], attribute: str, origin: str) -> list[Features]:
    ranges = [(token.start, token.end) for token in tokens]
    inputs = f"{encoding.fingerprint()} {ranges}"
    return [
        LazyFeatures(partial(_token_rows, encoding, ranges), inputs, "sequence", attribute, origin),
        LazyFeatures(partial(_sentence_row, encoding), inputs, "sentence", attribute, origin),
    ]


def _token_rows(encoding: Encoding, ranges: list[tuple[int, int]]) -> np.ndarray:
    width = encoding.encoder.layer_width
    if len(encoding) and ranges:
        return encoding.pool(np.array(ranges))[:, -width:].copy()
    return np.broadcast_to(np.float32(0), (len(ranges), width))


def _sentence_row(encoding: Encoding) -> np.ndarray:
    """Rasa needs both kinds equally wide, and its models expect numbers of the rows' size."""
    width = encoding.encoder.layer_width
    return np.resize(encoding.sentence, (1, width)) * np.float32(width**0.5)
