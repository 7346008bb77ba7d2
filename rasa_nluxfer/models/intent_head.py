"""From a message to its ranking of intents."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from rasa_nluxfer.core import storage
from rasa_nluxfer.core.examples import Example, Range
from rasa_nluxfer.core.parse import Intent, Part
from rasa_nluxfer.core.text import duplicate_key
from rasa_nluxfer.core.threads import one_numpy_thread
from rasa_nluxfer.core.training_data import NluData
from rasa_nluxfer.encoder.cache import encode_cached
from rasa_nluxfer.encoder.encoder import Encoding, l2_normalize
from rasa_nluxfer.models.finetuning.intents import TopIntents, TunedIntents
from rasa_nluxfer.models.finetuning.serving import Input
from rasa_nluxfer.models.head import EncoderHead
from rasa_nluxfer.models.intents.acts import ACTS, REQUEST, UNWILLING, VALUES, ActModel
from rasa_nluxfer.models.intents.clauses import (
    LONGEST_SHORTENED,
    LONGEST_SPLIT,
    SURE,
    Reading,
    choose,
    merge_fragments,
    most_relevant,
    split_clauses,
    with_short_values,
)
from rasa_nluxfer.models.intents.model import IntentModel
from rasa_nluxfer.models.intents.numbers import BareNumbers
from rasa_nluxfer.models.options import IntentOptions

EXTRAS_FILE = "stand_ins.safetensors"
KNOWN_CONFIDENCE = 0.95  # at least, for a message that is one of the examples


@dataclass(frozen=True)
class IntentPrediction:
    ranking: tuple[Intent, ...] = ()  # best first, and empty if there is nothing to read
    parts: tuple[Part, ...] = ()
    reason: str = ""  # how the message was read, if not simply whole
    on_topic: Mapping[Range, bool] = field(default_factory=dict)  # of each part, for the entity head


class IntentHead(EncoderHead):
    OPTIONS = IntentOptions
    options: IntentOptions
    numbers = BareNumbers()
    acts: ActModel | None = None
    known: Mapping[str, int] = {}  # the intent of each example, by the digest of its words. Empty in format 1.

    def predict(self, text: str, encoding: Encoding | None) -> IntentPrediction:
        text, given = self.input_for(text, encoding)
        if not self.model or not given:
            return IntentPrediction()
        is_known = _digest(text) in self.known
        with one_numpy_thread():
            best, parts, reason = self._read_message(text, given, is_known)
        order = np.argsort(-best.probabilities, kind="stable")[: self.options.ranking_length or None]
        ranking = tuple(self._intent(best, number) for number in order)
        found = (Part(*part.range, self._intent(part, int(part.probabilities.argmax()))) for part in parts)
        on_topic = {part.range: part.is_on_topic for part in parts} if self.acts and not is_known else {}
        return IntentPrediction(ranking, tuple(found), reason, on_topic)

    def _intent(self, reading: Reading, number: int) -> Intent:
        return Intent(self.model.intents[number], min(float(reading.probabilities[number]), 1.0))

    def _read_message(self, text: str, given: Input, is_known: bool) -> tuple[Reading, list[Reading], str]:
        """The reading that decides the intent, the message's parts, and the reason in words."""

        @cache
        def read(place: Range) -> Reading:
            if not any(map(str.isalnum, text[: place[0]] + text[place[1] :])):
                return whole
            words = text[slice(*place)] if isinstance(given, str) else given.as_read(*place)
            return self._read(place, text[slice(*place)], _input_like(given, words), is_short)

        is_short = self._rereads(given, LONGEST_SHORTENED)
        best = whole = self._read((0, len(text)), text, given, is_short)
        is_plain = is_known or (whole.confidence >= SURE and whole.act == REQUEST and not whole.is_social)
        is_thanks = whole.is_understood and whole.act == "thanks"
        ranges = split_clauses(text, not is_plain, is_thanks) if self._rereads(given, LONGEST_SPLIT) else []
        clauses = list(map(read, ranges)) if len(ranges) > 1 else []
        is_combined = whole.is_understood and "+" in self.model.intents[whole.probabilities.argmax()]
        if clauses and not is_known and not is_combined:
            best = choose(whole, clauses, read)
        reasons = ["it is a training example"] * is_known
        reasons += [f"it rests on {text[slice(*best.range)]!r}"] * (best is not whole)
        reasons += [f"it sounds like a common {best.act}"] * (best.act != REQUEST)
        return best, merge_fragments(clauses) or [whole], "; ".join(reasons)

    def _read(self, place: Range, text: str, given: Input, is_short: bool) -> Reading:
        if self.numbers.applies_to(text):
            if self.numbers.number is not None:
                return replace(self._classify(place, _input_like(given, self.numbers.number)), act=VALUES[0])
            reading = self._classify(place, given)
            others = ~np.isin(self.model.intents, list(self.numbers.idioms.values()))
            return replace(reading, probabilities=reading.probabilities * others)
        reading = self._classify(place, given)
        if (intent := self.known.get(_digest(text))) is not None:
            if reading.probabilities[intent] < KNOWN_CONFIDENCE:
                probabilities = (1 - KNOWN_CONFIDENCE) * reading.probabilities
                probabilities[intent] += KNOWN_CONFIDENCE
                return replace(reading, probabilities=probabilities, is_social=self._is_social(probabilities))
        elif is_short and reading.confidence < SURE and (shorter := with_short_values(text)) != text:
            second = self._classify(place, _input_like(given, shorter))
            if not reading.is_understood or second.probabilities.argmax() == reading.probabilities.argmax():
                return most_relevant([reading, second])
        return reading

    def _classify(self, place: Range, given: Input) -> Reading:
        [probabilities], [relevance] = self.model.classify([given])
        text = given if isinstance(given, str) else given.text
        reading = Reading(place, probabilities, relevance, words=len(text.split()))
        if self.acts is None or isinstance(given, str):
            return reading
        acts, revised = self.acts.revise(given, probabilities)
        return replace(
            reading,
            probabilities=revised,
            act=ACTS[acts.argmax()],
            is_social=self._is_social(revised),
            task=probabilities[self.acts.is_task].sum(),
            reluctance=acts[UNWILLING].sum(),
        )

    def _rereads(self, given: Input, longest: int) -> bool:
        """A model of format 1 keeps its answers, and one with its own encoder follows the papers."""
        return bool(self.known) and not self.options.model and len(given) <= longest

    def _is_social(self, probabilities: np.ndarray) -> bool:
        return bool(self.acts and self.acts.is_social[probabilities.argmax()])

    def similarities(self, text: str, encoding: Encoding | None, examples: list[str]) -> np.ndarray:
        """The cosine of the message's sentence embedding with each example's."""
        if encoding and not self.options.model:
            encodings = [encoding, *encode_cached(encoding.encoder, examples)]
        else:
            encodings = [self.model.encoder.encode(each) for each in (text, *examples)]
        rows = l2_normalize(np.stack([each.sentence for each in encodings]))
        return rows[1:] @ rows[0]

    def _model_type(self) -> type:
        return TunedIntents if self.options.model else TopIntents if self.options.tunes else IntentModel

    def _fit(self, examples: list[Example], inputs: list[Any], data: NluData, progress: dict[str, Any]) -> Any:
        options = self.options
        model: Any
        if options.model:
            model = TunedIntents.fit(examples, options, progress)
        elif options.tunes:
            model = TopIntents.fit(examples, inputs, options, progress)
        else:
            model = IntentModel.fit(examples, inputs, options.spelling_weight, options.shrinkage)
        self.numbers = BareNumbers.fit(examples)
        self.acts = None if options.model else ActModel.fit(examples, inputs, model.intents)
        intents = defaultdict(set)
        for example in (example for example in examples if not example.made_by):
            intents[_digest(example.text)].add(model.intents.index(example.base_intent))
        self.known = {key: found.pop() for key, found in sorted(intents.items()) if len(found) == 1}
        return model

    def save(self, folder: Path) -> None:
        super().save(folder)
        acts = {each.name: getattr(self.acts, each.name) for each in fields(ActModel)} if self.acts else {}
        storage.save(folder / EXTRAS_FILE, {**vars(self.numbers), "known": self.known, **storage.nested(acts=acts)})

    def load(self, folder: Path) -> None:
        super().load(folder)
        stored = storage.load(folder / EXTRAS_FILE)
        self.numbers, self.known = BareNumbers(stored["number"], stored.get("idioms", {})), stored.get("known", {})
        self.acts = ActModel(**acts) if (acts := storage.part_of(stored, "acts")) else None


def _input_like(given: Input, text: str) -> Input:
    return text if isinstance(given, str) else given.encoder.recall(text)


def _digest(text: str) -> str:
    """The same whatever the capitals, accents and punctuation. The model need not hold the text."""
    return hashlib.sha256(duplicate_key(text).encode(errors="replace")).hexdigest()[:16]
