"""Puts each message's language in the parse, and keeps a conversation's language slot up to date."""

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer.components.base import HeadComponent
from rasa_nluxfer.core.training_data import to_nlu_data
from rasa_nluxfer.models.language_head import LanguageHead


# Not an extractor: Rasa would then score its entity in `rasa test nlu`.
@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class LanguageDetector(HeadComponent):
    HEAD, OPTIONS = LanguageHead, LanguageHead.OPTIONS
    head: LanguageHead

    def fit(self, training_data: TrainingData) -> None:
        main = self.context.graph_schema.nodes["nlu_training_data_provider"].config["language"]
        self.head.fit(to_nlu_data(training_data).examples, main)

    def process(self, messages: list[Message], tracker: DialogueStateTracker | None = None) -> list[Message]:
        # `rasa test` and /model/parse give an empty tracker, and would count the entity as a mistake.
        slots = tracker.current_slot_values() if tracker and tracker.events else {}
        name = self.head.options.entity
        for message in messages:
            intent, entities = (message.get("intent") or {}).get("name"), message.get("entities", [])
            choice = self.head.predict(message.get("text") or "", intent, entities, slots)
            message.set("language", choice.language, add_to_output=True)
            # A bot with no such slot has no use for the entity, and its stories would stop matching.
            if choice.reply and name in slots:
                found = {"entity": name, "start": 0, "end": 0, "value": choice.reply, "extractor": type(self).__name__}
                message.set("entities", [*entities, found], add_to_output=True)
        return messages
