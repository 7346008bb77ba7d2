"""The featurizer that every later component reads."""

import json
import shutil
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.nlu.constants import DENSE_FEATURIZABLE_ATTRIBUTES, TOKENS_NAMES
from rasa.nlu.featurizers.dense_featurizer.dense_featurizer import DenseFeaturizer
from rasa.nlu.tokenizers.tokenizer import Token
from rasa.shared.nlu.training_data.features import Features
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer.components.base import ENCODING, Component, writing
from rasa_nluxfer.core.limits import within_limit
from rasa_nluxfer.core.options import DEFAULT_ENCODER, EncoderOptions
from rasa_nluxfer.core.training_data import check_data, to_nlu_data
from rasa_nluxfer.encoder.cache import encode_cached
from rasa_nluxfer.encoder.encoder import Encoder, Encoding
from rasa_nluxfer.encoder.loading import (
    SPELLING_FILE,
    encoder_key,
    load_encoder,
    open_encoder_in,
    store_encoder,
)
from rasa_nluxfer.models.spelling import Speller

RECENT_TEXTS = 128  # With end-to-end stories, Rasa featurizes the whole conversation at every turn.
OPTIONS_FILE = "encoder.json"


@dataclass
class EncoderResource(Resource):
    """Rasa caches a resource for each change of the data. This one only names the encoder, which our cache holds."""

    options: EncoderOptions = DEFAULT_ENCODER

    def to_cache(self, directory: Path, model_storage: ModelStorage) -> None:
        (directory / OPTIONS_FILE).write_text(json.dumps(asdict(self.options)))
        with model_storage.read_from(self) as folder:
            shutil.copy(folder / SPELLING_FILE, directory)

    @classmethod
    def from_cache(cls, node_name: str, directory: Path, model_storage: ModelStorage, fingerprint: str) -> Resource:
        options = EncoderOptions(**json.loads((directory / OPTIONS_FILE).read_bytes()))
        resource = cls(node_name, fingerprint, options)
        with writing(model_storage, resource) as folder:
            store_encoder(load_encoder(options), folder)
            shutil.copy(directory / SPELLING_FILE, folder)
        return resource


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=True)
class MultilingualEncoder(Component, DenseFeaturizer):
    """Sees no label: `train` puts the converted encoder and the bot's words into the archive."""

    OPTIONS = EncoderOptions

    @classmethod
    def get_default_config(cls) -> dict[str, Any]:
        return DenseFeaturizer.get_default_config() | super().get_default_config()

    @classmethod
    def validate_config(cls, config: dict[str, Any]) -> None:
        """Rasa's hook, which comes later than `check_options`."""

    @classmethod
    def outside_inputs(cls, options: EncoderOptions) -> str:
        return encoder_key(options)

    def train(self, training_data: TrainingData) -> Resource:
        with writing(self.model_storage, self.resource) as folder:
            check_data(data := to_nlu_data(training_data))
            self.store_encoder(folder)
            Speller.fit(data.examples).save(folder)
        return EncoderResource(self.resource.name, self.resource.output_fingerprint, self.options)

    def store_encoder(self, folder: Path) -> None:
        store_encoder(load_encoder(self.options), folder)

    def restore(self) -> None:
        DenseFeaturizer.__init__(self, self.context.node_name or "", self.config)
        with self.model_storage.read_from(self.resource) as folder:
            self.encoder, speller = self.open_encoder(folder), Speller.load(folder)
        self._encode = lru_cache(RECENT_TEXTS)(partial(speller.encode, encoder=self.encoder, encode=self.encode))

    def open_encoder(self, folder: Path) -> Encoder:
        return open_encoder_in(folder)

    def encode(self, text: str) -> Encoding:
        return self.encoder.encode([text])[0]

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        places = _texts(training_data.training_examples)
        for (message, attribute), encoding in zip(places, encode_cached(self.encoder, [m.get(a) for m, a in places])):
            self._featurize(message, attribute, encoding)
        return training_data

    def process(self, messages: list[Message]) -> list[Message]:
        for message, attribute in _texts(messages):
            self._featurize(message, attribute, self._encode(within_limit(message.get(attribute))))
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
