"""What a model made of each message. Every score and finding is computed from these."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from rasa_nluxfer.core.examples import Example, Span
from rasa_nluxfer.core.text import duplicate_key
from rasa_nluxfer.core.training_data import NluData

Extent = tuple[int, int, str, str | None, str | None]


@dataclass(frozen=True)
class Prediction:
    """The parse before any fallback."""

    intent: str | None
    confidence: float
    spans: tuple[Span, ...] = ()
    response: str | None = None  # a ResponseSelector's choice, as in `faq/opening_hours`; None without a selector
    language: str | None = None  # of the reply, if this message opens a conversation


@dataclass(frozen=True)
class Result:
    """Two runs over the same data give their results in the same order, with the same groups, so they pair up."""

    example: Example
    language: str
    group: str  # shared with its translations and repeats, which are no independent evidence
    prediction: Prediction
    values: tuple[str, ...]  # the right value of each of the example's spans
    intent_is_trained: bool | None = None  # None, like the next, when the training data is unknown
    seen: frozenset[Extent] | None = None  # the annotated and predicted spans whose words training had
    noisy: dict[str, "Result"] = field(default_factory=dict, compare=False)  # its versions, by kind of noise

    @property
    def intent_is_right(self) -> bool:
        return self.prediction.intent == self.example.base_intent

    @property
    def response_is_right(self) -> bool | None:
        """None unless both the example and the model have a response key."""
        if self.prediction.response is None or self.example.intent == self.example.base_intent:
            return None
        return self.intent_is_right and self.prediction.response == self.example.intent

    @property
    def wanted_spans(self) -> set[Extent]:
        return set(map(extent, self.example.spans))

    @property
    def found_spans(self) -> set[Extent]:
        return set(map(extent, self.prediction.spans))

    @property
    def wanted_values(self) -> Counter[object]:
        return _values(zip(self.example.spans, self.values))

    @property
    def found_values(self) -> Counter[object]:
        return _values((span, span.value_in(self.example.text)) for span in self.prediction.spans)

    @property
    def entities_are_right(self) -> bool:
        return self.wanted_spans == self.found_spans and self.wanted_values == self.found_values

    @property
    def is_right(self) -> bool:
        return self.intent_is_right and self.response_is_right is not False and self.entities_are_right


def extent(span: Span) -> Extent:
    return span.start, span.end, span.entity, span.role, span.group


def _values(pairs: Iterable[tuple[Span, str]]) -> Counter[object]:
    """Two extractors that agree on a span count once."""
    distinct = {(extent(span), unicodedata.normalize("NFC", value).casefold()) for span, value in pairs}
    return Counter((place[2:], value) for place, value in distinct)


class Grader:
    """Sets predictions beside the right answers, and beside what the model was trained on."""

    def __init__(self, training: NluData | None, synonyms: dict[str, str]) -> None:
        self._synonyms = {text.lower(): str(value) for text, value in synonyms.items()}
        self._knows_training = training is not None
        training = training or NluData()
        self._intents = {example.base_intent for example in training.examples}
        self._names = {(s.entity, _words(s, example)) for example in training.examples for s in example.spans}
        self._names |= {(name, duplicate_key(text)) for name, texts in training.lookups.items() for text in texts}
        self._listed = set(map(duplicate_key, training.listed_synonyms))

    def mark(self, example: Example, language: str, group: str, prediction: Prediction) -> Result:
        values = tuple(
            span.value or self._synonyms.get(span.value_in(example.text).lower(), span.value_in(example.text))
            for span in example.spans
        )
        if not self._knows_training:
            return Result(example, language, group, prediction, values)
        seen = frozenset(extent(span) for span in (*example.spans, *prediction.spans) if self._has_seen(span, example))
        return Result(example, language, group, prediction, values, example.base_intent in self._intents, seen)

    def _has_seen(self, span: Span, example: Example) -> bool:
        words = _words(span, example)
        return (span.entity, words) in self._names or words in self._listed


def _words(span: Span, example: Example) -> str:
    return duplicate_key(span.text_in(example.text))
