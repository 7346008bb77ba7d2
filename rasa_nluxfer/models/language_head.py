"""From a message and its conversation to the language that it is in, and the one to reply in."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from rasa_nluxfer.core import storage
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example, Range
from rasa_nluxfer.core.languages import as_code, base_code
from rasa_nluxfer.encoder.encoder import Encoding
from rasa_nluxfer.models.head import MODEL_FILE
from rasa_nluxfer.models.language import ENOUGH_WORDS, LanguageIdentifier, guess_language, words_of
from rasa_nluxfer.models.language_cues import REFUSED, WANTED, Cues
from rasa_nluxfer.models.options import LanguageOptions
from rasa_nluxfer.models.regression import softmax

# Measured by benchmarks/conversations.py.
SWITCH = 0.8  # the probability that a switch needs
ENCODER_WEIGHT = 0.7  # of the encoder's logits for the languages, beside those from spelling
KNOWN_WORD = 2.0  # log odds against a name, for each of the bot's own words after the second

Entity = Mapping[str, Any]  # in Rasa's shape


@dataclass(frozen=True)
class Conversation:
    """What is known before a message. By default it is the first."""

    language: str | None = None  # the language slot's value
    is_settled: bool = False  # False while that is only the slot's initial value
    has_begun: bool = False
    requested: str | None = None
    channel_language: str | None = None
    from_button: bool = False


@dataclass(frozen=True)
class LanguageChoice:
    language: str | None  # of the message
    reason: str
    reply: str | None = None  # None leaves the conversation's language as it is
    requested: str | None = None  # what this message asks for


class LanguageHead:
    OPTIONS = LanguageOptions

    def __init__(self, options: LanguageOptions) -> None:
        self.options = options
        self.model = LanguageIdentifier([], [])
        self.cues: Cues | None = None  # None without a shared encoder

    def fit(self, examples: list[Example], main_language: str | None, encodings: Mapping[str, Encoding] = {}) -> None:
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
        if encodings and len(model.languages) > 1:
            self.cues = Cues.fit(examples, encodings, model.languages, self.options.request_slot)

    def predict(
        self,
        text: str,
        intent: str | None,
        entities: Iterable[Entity],
        before: Conversation = Conversation(),
        encoding: Encoding | None = None,
    ) -> LanguageChoice:
        if not self.model.languages:
            return LanguageChoice(None, "the examples name no languages")
        entities, channel = list(entities), self.known(before.channel_language)
        current = (None if before.is_settled else channel) or self.known(before.language)
        spans = [_range(entity) for entity in entities]
        words = [] if before.from_button else words_of(text, spans)
        probabilities = self._probabilities(text, spans if words else [], encoding)
        ranked = sorted(probabilities, key=lambda code: -probabilities[code])
        best = ranked[0]

        if not (before.is_settled or before.has_begun or before.from_button or channel):
            follows = bool(words_of(text))
        else:
            other = 1 - probabilities.get(current or "", 0)
            # The second test runs the encoder again, so the first spares most messages that cost.
            follows = other >= SWITCH and other * self._speech_probability(words, encoding) >= SWITCH
        language = best if follows or not current else current

        may_ask = self.options.request_intent in (None, intent)
        requested = self._request(entities if may_ask else [], language, before.requested or current, encoding)
        fixed = channel if self.options.metadata_is_fixed else None
        reply = fixed or requested or self.known(before.requested) or (best if follows else channel and current)
        odds = ", ".join(f"{code} {probabilities[code]:.2f}" for code in ranked)
        reason = "the most probable" if language == best else "the conversation's, as the message shows no other"
        return LanguageChoice(language, f"{reason} ({odds})", reply if len(ranked) > 1 else None, requested)

    def _probabilities(self, text: str, skipped: list[Range], encoding: Encoding | None) -> dict[str, float]:
        logits = self.model.logits(text, skipped)
        if self.cues and encoding and words_of(text):
            logits += ENCODER_WEIGHT * self.cues.language_logits(encoding, skipped)
        return dict(zip(self.model.languages, softmax(logits).tolist()))

    def _speech_probability(self, words: list[str], encoding: Encoding | None) -> float:
        """That the words say something, and are not a name, a brand or an address."""
        if len("".join(words).encode()) < 3:
            return 0.0
        plain = [word for word in words if not word.istitle()]
        if self.cues and encoding:
            known = sum(map(self.model.knows, plain))
            return 1 / (1 + math.exp(-self.cues.speech_logit(encoding, words) - KNOWN_WORD * max(known - 2, 0)))
        # With no encoder to judge, it takes the bot's own words, or four words without capitals.
        return float(len(plain) >= 4 or 2 * sum(map(self.model.knows, words)) > len(words))

    def _request(
        self, entities: list[Entity], written_in: str, in_use: str | None, encoding: Encoding | None
    ) -> str | None:
        """The named language that is most clearly wanted. To refuse the one in use asks for the message's own."""
        stances = [
            (code, self.cues.stance(encoding, _range(entity)) if self.cues and encoding else {WANTED: 1, REFUSED: 0})
            for entity in entities
            if entity["entity"] == self.options.request_slot and (code := self.known(entity["value"]))
        ]
        if not stances:
            return None
        code, stance = max(stances, key=lambda pair: pair[1][WANTED])
        if stance[WANTED] > 0.5:
            return code
        if any(code == in_use != written_in and stance[REFUSED] > 0.5 for code, stance in stances):
            return written_in
        return None

    def known(self, value: object) -> str | None:
        """The bot's language that a code means: `pt-BR` is `pt-br` if the bot has that, and else any `pt`."""
        wanted = as_code(value).replace("_", "-")
        alike = [code for code in self.model.languages if base_code(code) == base_code(wanted)]
        return min(alike, key=lambda code: (code.replace("_", "-") != wanted, len(code)), default=None)

    def save(self, folder: Path) -> None:
        cues = asdict(self.cues) if self.cues else {}
        storage.save(folder / MODEL_FILE, asdict(self.model) | storage.nested(cues=cues))

    def load(self, folder: Path) -> None:
        if stored := storage.load(folder / MODEL_FILE):
            self.model = LanguageIdentifier(stored["languages"], stored["vocabularies"])
            self.cues = Cues(**cues) if (cues := storage.part_of(stored, "cues")) else None
            self.model.probabilities("prepare the statistics before the first message")


def _range(entity: Entity) -> Range:
    return entity.get("start") or 0, entity.get("end") or 0
