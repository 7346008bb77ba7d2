"""Puts each message's language in the parse, and keeps a conversation's language slot up to date."""

from typing import Any

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer.components.base import Component, plain_errors
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.training_data import labelled_messages, to_example
from rasa_nluxfer.models.language import ENOUGH_WORDS, LanguageIdentifier


# Not an extractor: Rasa would then score its entity in `rasa test nlu`.
@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class LanguageDetector(Component):
    model: LanguageIdentifier | None = None  # stays None when the bot has no examples

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"languages": None, "entity": "language", "request_slot": "requested_language", "request_intent": None}

    @classmethod
    def check_options(cls, config: dict[str, Any]) -> None:
        super().check_options(config)
        codes = config["languages"]
        if codes is not None and not (isinstance(codes, list) and all(isinstance(code, str) for code in codes)):
            raise cls.bad_option("languages", codes, "a list of language codes, such as [es, eu]")
        if not isinstance(config["request_intent"], str | None):
            raise cls.bad_option("request_intent", config["request_intent"], "the name of one intent")

    def train(self, training_data: TrainingData) -> Resource:
        examples = [to_example(message) for message in labelled_messages(training_data)]
        with plain_errors():
            return self.store(self._fit(examples).to_fields() if examples else {})

    def _fit(self, examples: list[Example]) -> LanguageIdentifier:
        model = LanguageIdentifier.fit(examples, self._languages(examples))
        if model.unknown:
            raise UserError(
                f"LanguageDetector cannot tell {', '.join(model.languages)} apart: it does not know them all, and "
                f"{', '.join(model.unknown)} lacks examples. Check that the codes are ISO 639-1, or add examples "
                f"with {ENOUGH_WORDS} different words and `metadata: {{language: {model.unknown[0]}}}`."
            )
        return model

    def _languages(self, examples: list[Example]) -> list[str] | None:
        if self.config["languages"]:
            return list(dict.fromkeys(code.strip().lower() for code in self.config["languages"]))
        labels = {example.language for example in examples}
        if None in labels and len(labels) > 1:  # Only the added languages are labelled.
            own = self.context.graph_schema.nodes["nlu_training_data_provider"].config["language"]
            return list(dict.fromkeys(filter(None, [own, *sorted(filter(None, labels))])))
        return None

    def restore(self) -> None:
        if fields := self.stored():
            self.model = LanguageIdentifier.from_fields(fields)
            self.model.probabilities("prepare the statistics before the first message")

    def process(self, messages: list[Message], tracker: DialogueStateTracker | None = None) -> list[Message]:
        # `rasa test` and /model/parse give an empty tracker, and would count the entity as a mistake.
        slots = tracker.current_slot_values() if tracker and tracker.events else {}
        entity = self.config["entity"]
        for message in messages:
            text = message.get("text") or ""
            detected = self.model.detect(text) if self.model else None
            chances = self.model.probabilities(text) if self.model and not detected else {}
            guess = max(chances, key=chances.__getitem__, default=None)
            message.set("language", detected or self._own(slots.get(entity)) or guess, add_to_output=True)
            chosen = self._request(message) or self._own(slots.get(self.config["request_slot"])) or detected
            # A bot with no such slot has no use for the entity, and its stories would stop matching.
            if chosen and entity in slots and self.model and len(self.model.languages) > 1:
                found = {"entity": entity, "start": 0, "end": 0, "value": chosen, "extractor": type(self).__name__}
                message.set("entities", [*message.get("entities", []), found], add_to_output=True)
        return messages

    def _request(self, message: Message) -> str | None:
        if self.config["request_intent"] not in (None, (message.get("intent") or {}).get("name")):
            return None
        asked = (e["value"] for e in message.get("entities", []) if e["entity"] == self.config["request_slot"])
        return next(filter(None, map(self._own, asked)), None)

    def _own(self, value: Any) -> str | None:
        code = str(value).lower()
        return code if self.model and code in self.model.languages else None
