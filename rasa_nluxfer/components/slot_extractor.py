"""The slot extractor as a Rasa component."""

from collections import defaultdict
from typing import Any

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.nlu.extractors.extractor import EntityExtractorMixin
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer.components.learner import Learner
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example, to_entity
from rasa_nluxfer.core.threads import one_numpy_thread
from rasa_nluxfer.core.training_data import lookups_of
from rasa_nluxfer.models.entities.model import EntityModel
from rasa_nluxfer.models.finetuning.entities import TunedEntities
from rasa_nluxfer.models.finetuning.options import TuningOptions


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR, is_trainable=True)
class SlotExtractor(Learner, EntityExtractorMixin):
    model: EntityModel | TunedEntities | None

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {**Learner.get_default_config(), "exemplars": True}

    @classmethod
    def check_options(cls, config: dict[str, Any]) -> None:
        super().check_options(config)
        if not config["exemplars"] and TuningOptions.of(config).tunes:
            raise UserError("config.yml: `exemplars: false` is for a SlotExtractor that tunes nothing. Remove it.")

    @property
    def model_type(self) -> type:
        return TunedEntities if self.settings.tunes else EntityModel

    def fit(self, examples: list[Example], inputs: list[Any], data: TrainingData) -> EntityModel | TunedEntities:
        regexes = defaultdict(list)
        for feature in data.regex_features:
            regexes[feature["name"]].append(feature["pattern"])
        synonyms = {str(text): str(value) for text, value in data.entity_synonyms.items()}
        lists = synonyms, lookups_of(data), regexes
        if self.settings.tunes:
            return TunedEntities.fit(examples, inputs, self.settings, *lists, self.earlier())
        return EntityModel.fit(
            examples, inputs, *lists, self.config["seed"], self.frozen_epochs(), self.config["exemplars"]
        )

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            given, entities = self.input_of(message), list(message.get("entities") or [])
            with one_numpy_thread():
                found = self.model.predict(given) if self.model and given else []
            for span, confidence in found:
                entity = {
                    **to_entity(span, message.get("text")),
                    "confidence_entity": confidence,
                    "extractor": self.name,
                }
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
