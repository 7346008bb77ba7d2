"""Puts each message's language in the parse, and keeps a conversation's language slot up to date."""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.shared.core.events import BotUttered, SlotSet, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer.components.base import ENCODING, HeadComponent
from rasa_nluxfer.core.training_data import labelled_messages, to_nlu_data
from rasa_nluxfer.models.language_head import Conversation, LanguageChoice, LanguageHead

REPLY_LANGUAGE = "nluxfer_reply_language"  # the message's key, for later components
RECENT_EVENTS = 200  # Buttons stay on the screen, and can be pressed turns later.


# Not an extractor: Rasa would then score its entity in `rasa test nlu`.
@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class LanguageDetector(HeadComponent):
    HEAD, OPTIONS = LanguageHead, LanguageHead.OPTIONS
    head: LanguageHead

    def fit(self, training_data: TrainingData, earlier: Path | None) -> None:
        main = self.context.graph_schema.nodes["nlu_training_data_provider"].config["language"]
        encodings = {m.get("text"): m.get(ENCODING) for m in labelled_messages(training_data) if m.get(ENCODING)}
        self.head.fit(to_nlu_data(training_data).examples, main, encodings)

    def process(self, messages: list[Message], tracker: DialogueStateTracker | None = None) -> list[Message]:
        # `rasa test` and /model/parse give an empty tracker, and would count the entity as a mistake.
        # A bot with no such slot has no use for the entity, and its stories would stop matching.
        live = tracker if tracker and tracker.events and self.options.entity in tracker.slots else None
        for message in messages:
            text, intent = message.get("text") or "", (message.get("intent") or {}).get("name")
            before = self._conversation(message, live) if live else Conversation()
            choice = self.head.predict(text, intent, message.get("entities", []), before, message.get(ENCODING))
            message.set("language", choice.language, add_to_output=True)
            message.set(REPLY_LANGUAGE, choice.reply or self.head.known(before.language) or choice.language)
            if live and not text.lstrip().startswith("/"):
                message.set("entities", self._entities(message.get("entities", []), choice), add_to_output=True)
            elif live and choice.reply and choice.reply != before.language:
                # Rasa discards the parse of a payload such as `/start`, and our entity with it.
                live.update(SlotSet(self.options.entity, choice.reply))
        return messages

    def _conversation(self, message: Message, tracker: DialogueStateTracker) -> Conversation:
        slot, text = tracker.slots[self.options.entity], (message.get("text") or "").strip()
        events = list(islice(reversed(tracker.events), RECENT_EVENTS))
        metadata = [message.get("metadata"), *(event.metadata for event in events if isinstance(event, UserUttered))]
        key = self.options.metadata_key
        return Conversation(
            language=slot.value,
            is_settled=slot.has_been_set and slot.value is not None,
            # `/start` says nothing, but what the bot then asks may be answered with a name.
            has_begun=bool(tracker.latest_message and tracker.latest_message.text),
            requested=tracker.current_slot_values().get(self.options.request_slot),
            channel_language=next(filter(None, (_value_at(each, key) for each in metadata)), None) if key else None,
            from_button=any(text in _strings(event.data) for event in events if isinstance(event, BotUttered)),
        )

    def _entities(self, found: list[dict[str, Any]], choice: LanguageChoice) -> list[dict[str, Any]]:
        """With the reply's language, and without languages that are only mentioned: they would fill the slot."""
        request = self.options.request_slot
        kept = [e for e in found if e["entity"] != request or self.head.known(e["value"]) in (None, choice.requested)]
        is_named = any(e["entity"] == request and e["value"] == choice.requested for e in kept)
        added = {request: None if is_named else choice.requested, self.options.entity: choice.reply}
        place = {"start": 0, "end": 0, "extractor": type(self).__name__}
        return kept + [{"entity": name, "value": value, **place} for name, value in added.items() if value]


def _value_at(metadata: Any, key: str) -> Any:
    for part in key.split("."):
        metadata = metadata.get(part) if isinstance(metadata, dict) else None
    return metadata


def _strings(data: Any) -> Iterator[str]:
    """All that a reply's buttons can send, in any channel's layout, also inside a JSON string."""
    if isinstance(data, str):
        yield data.strip()
        with suppress(ValueError):
            yield from _strings(json.loads(data)) if data.lstrip().startswith(("{", "[")) else ()
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _strings(part)
