"""What cross-validation puts into Rasa's graph in place of files."""

from functools import lru_cache
from typing import Any

from rasa.engine.storage.resource import Resource
from rasa.shared.core.domain import Domain
from rasa.shared.core.training_data.structures import StoryGraph
from rasa.shared.importers.importer import TrainingDataImporter
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer.components.base import plain_errors
from rasa_nluxfer.components.data_check import check_training_data
from rasa_nluxfer.components.encoder import MultilingualEncoder
from rasa_nluxfer.encoding.encoder import Encoder, Encoding
from rasa_nluxfer.encoding.vector_cache import encode_cached
from rasa_nluxfer.project.messages import to_message
from rasa_nluxfer.project.nlu import NluData

TEST_SENTENCES_KEPT = 4096

_encode_in_memory = lru_cache(TEST_SENTENCES_KEPT)(lambda encoder, text: encoder.encode([text])[0])


class SharedEncoder(MultilingualEncoder):
    """Stores no copy of the encoder. Test sentences' vectors stay in memory, for the next training."""

    def train(self, training_data: TrainingData) -> Resource:
        with plain_errors():
            check_training_data(training_data)
        return self.resource

    def open(self) -> Encoder:
        return self.converted()

    def encode(self, text: str) -> Encoding:
        return _encode_in_memory(self.encoder, text)


class CachedEncoder(SharedEncoder):
    """Parses through the vector cache, which the other folds train from."""

    def encode(self, text: str) -> Encoding:
        return encode_cached(self.encoder, [text])[0]


class MemoryImporter(TrainingDataImporter):
    """Hands Rasa one fold. A file that Rasa wrote would spread one example's language over its whole intent."""

    def __init__(self, config: dict[str, Any], data: NluData, responses: dict[str, Any]) -> None:
        self._config = config
        self._data = TrainingData(
            [to_message(example) for example in data.examples],
            dict(data.synonyms),
            [{"name": name, "pattern": pattern} for name, patterns in data.regexes.items() for pattern in patterns],
            [{"name": name, "elements": list(elements)} for name, elements in data.lookups.items()],
            responses,
        )

    def get_config(self) -> dict[str, Any]:
        return self._config

    def get_config_file_for_auto_config(self) -> None:
        return None

    def get_domain(self) -> Domain:
        return Domain.empty()

    def get_stories(self, exclusion_percentage: int | None = None) -> StoryGraph:
        return StoryGraph([])

    def get_nlu_data(self, language: str | None = "en") -> TrainingData:
        return self._data
