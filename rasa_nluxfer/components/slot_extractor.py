"""The entity head as a Rasa component."""

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.nlu.extractors.extractor import EntityExtractorMixin
from rasa.shared.nlu.training_data.message import Message

from rasa_nluxfer.components.base import ENCODING, ON_TOPIC, HeadComponent, share_entities
from rasa_nluxfer.models.entity_head import EntityHead


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR, is_trainable=True)
class SlotExtractor(HeadComponent, EntityExtractorMixin):
    HEAD, OPTIONS = EntityHead, EntityHead.OPTIONS
    head: EntityHead

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            entities = list(message.get("entities") or [])
            earlier = {(e.get("entity"), e.get("start"), e.get("end")): e for e in reversed(entities)}
            for found in self.head.predict(message.get("text") or "", message.get(ENCODING), message.get(ON_TOPIC, {})):
                entity = found.to_dict() | {"extractor": self.name}
                if (twin := earlier.get((found.entity, found.start, found.end))) is None:
                    entities.append(entity)
                else:  # An earlier extractor found it, but may know nothing of roles and groups.
                    twin.update({key: entity[key] for key in ("role", "group") if key in entity and key not in twin})
            message.set("entities", entities, add_to_output=True)
            share_entities(message)
        return messages
