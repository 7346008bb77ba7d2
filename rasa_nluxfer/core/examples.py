"""The data that every layer shares."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.languages import as_code

Range = tuple[int, int]  # start and end, as in a slice


@dataclass(frozen=True)
class Span:
    """An entity at `text[start:end]`. `value` is None when it is just that text."""

    start: int
    end: int
    entity: str
    value: str | None = None
    role: str | None = None
    group: str | None = None

    def text_in(self, text: str) -> str:
        return text[self.start : self.end]

    def value_in(self, text: str) -> str:
        return self.text_in(text) if self.value is None else self.value

    @property
    def range(self) -> Range:
        return self.start, self.end


@dataclass(frozen=True)
class Example:
    """One labelled sentence, with its spans in reading order."""

    text: str
    intent: str  # with its retrieval key, as in `faq/opening_hours`
    spans: tuple[Span, ...] = ()
    language: str | None = None
    source: str | None = None  # the id of the example that this one was translated or derived from
    made_by: str | None = None  # the method that derived it; None when a person wrote or translated it
    spans_known: bool = True  # False keeps it from the tagger, which would learn that it has no entities

    @cached_property
    def id(self) -> str:
        return hashlib.sha256(unicodedata.normalize("NFC", self.text).encode()).hexdigest()[:12]

    @property
    def family(self) -> str:
        """Shared by a sentence and all that came from it, so that a split keeps them together."""
        return self.source or self.id

    @property
    def base_intent(self) -> str:
        return self.intent.partition("/")[0]

    def without_entities(self) -> str:
        """Its text, with a space in place of each entity."""
        edges = [0, *(edge for span in self.spans for edge in span.range), len(self.text)]
        return " ".join(self.text[start:end] for start, end in zip(edges[::2], edges[1::2]))

    def between(self, before: str, after: str) -> "Example":
        """With more text on each side, and its spans moved to match."""
        spans = tuple(replace(span, start=span.start + len(before), end=span.end + len(before)) for span in self.spans)
        return replace(self, text=before + self.text + after, spans=spans)


def overlap(first: Range, second: Range) -> bool:
    """Whether they share a character. Takes `span.range`, `match.span()` or any pair."""
    return first[0] < second[1] and second[0] < first[1]


def refuse_overlapping_spans(examples: Iterable[Example]) -> None:
    faults = [
        f"{example.text!r} (intent {example.intent}): {first.entity} {first.start}-{first.end} "
        f"overlaps {second.entity} {second.start}-{second.end}"
        for example in examples
        for first, second in pairwise(example.spans)
        if second.start < first.end
    ]
    if faults:
        raise UserError("\n".join(["Each character can be in one entity only. Keep one annotation of:", *faults]))


def example_weights(examples: list[Example]) -> list[float]:
    """1 for a person's example. All that a machine derived from one example count as one more, between them."""
    derived = Counter(example.family for example in examples if example.made_by)
    return [1 / derived[example.family] if example.made_by else 1.0 for example in examples]


def to_metadata(example: Example) -> dict[str, Any]:
    labels = {"language": example.language, "source": example.source, "made_by": example.made_by}
    return _present({**labels, "entities_known": None if example.spans_known else False})


def to_span(entity: dict[str, Any], text: str) -> Span:
    start, end, value = entity["start"], entity["end"], entity.get("value")
    value = None if value in (None, text[start:end]) else str(value)
    return Span(start, end, entity["entity"], value, entity.get("role"), entity.get("group"))


def to_entity(span: Span, text: str) -> dict[str, Any]:
    place = {"entity": span.entity, "start": span.start, "end": span.end}
    return _present({**place, "value": span.value_in(text), "role": span.role, "group": span.group})


def _present(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None}


def from_metadata(text: str, intent: str, spans: Iterable[Span], *levels: Any) -> Example:
    """`levels` are the example's own metadata, then its block's. Either may be of any type."""
    labels = {key: value for level in reversed(levels) if isinstance(level, dict) for key, value in level.items()}
    language, source, made_by = (labels.get(key) for key in ("language", "source", "made_by"))
    return Example(
        text=text,
        intent=intent,
        spans=tuple(spans),
        language=None if language is None else as_code(language),
        source=None if source is None else str(source),
        made_by=None if made_by is None else str(made_by),
        spans_known=labels.get("entities_known") is not False,
    )
