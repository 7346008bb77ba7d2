"""Rasa's Duckling extractor, asking in the conversation's language."""

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.nlu.extractors.duckling_entity_extractor import DucklingEntityExtractor
from rasa.shared.nlu.training_data.message import Message

from rasa_nluxfer.components.language_detector import REPLY_LANGUAGE
from rasa_nluxfer.core.duckling import locale_for


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR, is_trainable=False)
class MultilingualDuckling(DucklingEntityExtractor):
    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            config = self.component_config
            locale = locale_for(message.get(REPLY_LANGUAGE), config["locale"])
            # Rasa's own class puts its name on the entities, by which `rasa test` and bots' actions know them.
            DucklingEntityExtractor(config | {"locale": locale}).process([message])
        return messages
