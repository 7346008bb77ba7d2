"""What a model makes of a message."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, TypeVar

FALLBACK = "nlu_fallback"
T = TypeVar("T")


@dataclass(frozen=True)
class Intent:
    name: str | None  # None when the message has nothing to read
    confidence: float


NO_INTENT = Intent(None, 0.0)


@dataclass(frozen=True)
class Entity:
    """It stands at `text[start:end]` of the message as it came."""

    entity: str
    start: int
    end: int
    value: str
    confidence: float
    role: str | None = None
    group: str | None = None
    origin: str = field(default="", compare=False)  # where the value came from, in words
    is_mapped: bool = field(default=False, repr=False, compare=False)  # by the synonyms, after extraction

    def to_dict(self) -> dict[str, Any]:
        """In Rasa's shape."""
        found = {"entity": self.entity, "start": self.start, "end": self.end, "value": self.value}
        found |= {"confidence_entity": self.confidence, "extractor": "SlotExtractor"}
        for key, label in (("role", self.role), ("group", self.group)):
            if label is not None:
                found |= {key: label, f"confidence_{key}": self.confidence}
        return found | ({"processors": ["EntitySynonymMapper"]} if self.is_mapped else {})


@dataclass(frozen=True)
class Part:
    """A clause of a message, such as its greeting or one of two requests."""

    start: int
    end: int
    intent: Intent  # the best guess, however weak
    entities: tuple[Entity, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        place = {"start": self.start, "end": self.end, "intent": self.intent.name, "confidence": self.intent.confidence}
        return place | {"entities": [entity.to_dict() for entity in self.entities]}


def by_part(starts: Sequence[int], entities: Iterable[T], start_of: Callable[[T], int]) -> list[list[T]]:
    """The entities of each part, from where each starts."""
    groups: list[list[T]] = [[] for _ in starts]
    for entity in entities if starts else ():
        groups[max(bisect_right(starts, start_of(entity)) - 1, 0)].append(entity)
    return groups


@dataclass(frozen=True)
class Parse:
    text: str
    intent_ranking: tuple[Intent, ...] = ()  # best first. After a fallback, `nlu_fallback` comes before the guesses.
    entities: tuple[Entity, ...] = ()
    language: str | None = None  # None when the bot names no languages
    parts: tuple[Part, ...] = ()

    @property
    def intent(self) -> Intent:
        return self.intent_ranking[0] if self.intent_ranking else NO_INTENT

    @property
    def is_fallback(self) -> bool:
        return self.intent.name == FALLBACK

    def to_dict(self) -> dict[str, Any]:
        """In the shape of Rasa's `/model/parse`."""
        return {
            "text": self.text,
            "intent": asdict(self.intent),
            "entities": [entity.to_dict() for entity in self.entities],
            "intent_ranking": [asdict(intent) for intent in self.intent_ranking],
            "language": self.language,
            "parts": [part.to_dict() for part in self.parts],
        }
