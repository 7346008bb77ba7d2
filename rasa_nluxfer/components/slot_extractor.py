"""The slot extractor as a Rasa component."""

from collections import defaultdict
from typing import Any

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.nlu.extractors.extractor import EntityExtractorMixin
from rasa.nlu.utils.pattern_utils import read_lookup_table_file
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer.components.encoder import ENCODING
from rasa_nluxfer.components.learner import Learner
from rasa_nluxfer.examples import Example
from rasa_nluxfer.project.messages import to_entity
from rasa_nluxfer.slots.model import SlotModel
from rasa_nluxfer.threads import one_numpy_thread


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR, is_trainable=True)
class SlotExtractor(Learner, EntityExtractorMixin):
    model_type = SlotModel
    model: SlotModel | None

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"epochs": 0, "seed": 0}

    @classmethod
    def check_options(cls, config: dict[str, Any]) -> None:
        super().check_options(config)
        for key in ("epochs", "seed"):
            if config[key] < 0:
                raise cls.bad_option(key, config[key], "a whole number from 0 up")

    def fit(self, examples: list[Example], messages: list[Message], data: TrainingData) -> SlotModel:
        lookups: dict[str, list[str]] = defaultdict(list)
        regexes = defaultdict(list)
        for table in data.lookup_tables:
            entries = table["elements"]
            lookups[table["name"]] += entries if isinstance(entries, list) else read_lookup_table_file(entries)
        for feature in data.regex_features:
            regexes[feature["name"]].append(feature["pattern"])
        encodings = [message.get(ENCODING) for message in messages]
        synonyms = {str(text): str(value) for text, value in data.entity_synonyms.items()}
        return SlotModel.fit(
            examples, encodings, synonyms, lookups, regexes, self.config["seed"], self.config["epochs"]
        )

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            encoding, entities = message.get(ENCODING), list(message.get("entities") or [])
            with one_numpy_thread():
                found = self.model.predict(encoding) if self.model and encoding else []
            for span, confidence in found:
                entity = {**to_entity(span, encoding.text), "confidence_entity": confidence, "extractor": self.name}
                entity.update({f"confidence_{key}": confidence for key in ("role", "group") if key in entity})
                twin = next(
                    (e for e in entities if all(e.get(k) == entity[k] for k in ("entity", "start", "end"))), None
                )
                if twin is None:
                    entities.append(entity)
                else:  # An earlier extractor found it, but may know nothing of roles and groups.
                    twin.update({key: entity[key] for key in ("role", "group") if key in entity and key not in twin})
            message.set("entities", entities, add_to_output=True)
        return messages
