"""From a message and its conversation to the language that it is in, and the one to reply in."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rasa_nluxfer.core import storage
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.languages import as_code
from rasa_nluxfer.models.head import MODEL_FILE
from rasa_nluxfer.models.language import ENOUGH_WORDS, LanguageIdentifier, guess_language
from rasa_nluxfer.models.options import LanguageOptions


@dataclass(frozen=True)
class LanguageChoice:
    language: str | None  # of the message
    reason: str
    reply: str | None = None  # None leaves the conversation's language as it is


class LanguageHead:
    OPTIONS = LanguageOptions

    def __init__(self, options: LanguageOptions) -> None:
        self.options = options
        self.model = LanguageIdentifier([], [])

    def fit(self, examples: list[Example], main_language: str | None) -> None:
        """`main_language` is that of unlabelled examples, if others have a label. Without it, it is guessed."""
        labels = {example.language for example in examples}
        languages = list(map(as_code, self.options.languages or []))
        if not languages and None in labels and len(labels) > 1:
            languages = sorted(filter(None, labels))
            if main_language or len(languages) == 1:
                unlabelled = " ".join(example.text for example in examples if not example.language)
                languages.insert(0, as_code(main_language or guess_language(unlabelled) or languages[0]))
        self.model = model = LanguageIdentifier.fit(examples, list(dict.fromkeys(languages)) if examples else [])
        if model.unknown:
            raise UserError(
                f"LanguageDetector cannot tell {', '.join(model.languages)} apart: it does not know them all, and "
                f"{', '.join(model.unknown)} lacks examples. Check that the codes are ISO 639-1, or add examples "
                f"with {ENOUGH_WORDS} different words and `metadata: {{language: {model.unknown[0]}}}`."
            )

    def predict(
        self, text: str, intent: str | None, entities: Iterable[Mapping[str, Any]], slots: Mapping[str, Any] = {}
    ) -> LanguageChoice:
        """`entities` are in Rasa's shape, and `slots` are the conversation's before this message."""
        if not self.model.languages:
            return LanguageChoice(None, "the examples name no languages")
        options, detected = self.options, self.model.detect(text)
        may_ask = options.request_intent in (None, intent)
        asked = [entity["value"] for entity in entities if may_ask and entity["entity"] == options.request_slot]
        reply = self._first_known(*asked, slots.get(options.request_slot), detected)
        reply = reply if len(self.model.languages) > 1 else None
        if not detected and (current := self._first_known(slots.get(options.entity))):
            return LanguageChoice(current, "the message does not show one, so the conversation's holds", reply)
        ranked = sorted(self.model.probabilities(text).items(), key=lambda pair: -pair[1])
        odds = ", ".join(f"{code} {probability:.2f}" for code, probability in ranked)
        reason = "its words show it" if detected else "the best guess, too weak to change a conversation's language"
        return LanguageChoice(ranked[0][0], f"{reason} ({odds})", reply)

    def _first_known(self, *values: Any) -> str | None:
        return next((code for value in values if (code := as_code(value)) in self.model.languages), None)

    def save(self, folder: Path) -> None:
        storage.save(folder / MODEL_FILE, self.model.to_fields())

    def load(self, folder: Path) -> None:
        if stored := storage.load(folder / MODEL_FILE):
            self.model = LanguageIdentifier.from_fields(stored)
            self.model.probabilities("prepare the statistics before the first message")
