"""The intent head as a Rasa component."""

from dataclasses import asdict

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.nlu.classifiers import classifier
from rasa.nlu.classifiers.fallback_classifier import FallbackClassifier
from rasa.shared.nlu.training_data.message import Message

from rasa_nluxfer.components.base import ENCODING, ON_TOPIC, HeadComponent, share_entities
from rasa_nluxfer.core.config import MOVE_FALLBACK
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.parse import NO_INTENT
from rasa_nluxfer.models.intent_head import IntentHead


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class IntentClassifier(HeadComponent, classifier.IntentClassifier):
    HEAD, OPTIONS = IntentHead, IntentHead.OPTIONS
    head: IntentHead

    def restore(self) -> None:
        # Rasa trains no FallbackClassifier, so in a config of another name its place first shows now.
        classes = [node.uses for node in self.context.graph_schema.nodes.values()]
        if FallbackClassifier in classes and classes.index(FallbackClassifier) < classes.index(type(self)):
            raise UserError(f"config.yml: {MOVE_FALLBACK}")
        super().restore()

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            found = self.head.predict(message.get("text") or "", message.get(ENCODING))
            ranking = found.ranking
            message.set("intent", asdict(ranking[0] if ranking else NO_INTENT), add_to_output=True)
            message.set("intent_ranking", list(map(asdict, ranking)), add_to_output=True)
            message.set("parts", [part.to_dict() for part in found.parts], add_to_output=True)
            message.set(ON_TOPIC, found.on_topic)
            share_entities(message)
        return messages
