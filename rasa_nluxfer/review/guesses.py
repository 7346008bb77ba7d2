"""What the bot's model makes of a message, and the row that shows it to a reviewer."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from rasa_nluxfer.examples import Example, Span
from rasa_nluxfer.project.messages import to_span
from rasa_nluxfer.project.provenance import digest
from rasa_nluxfer.review.messages import Message
from rasa_nluxfer.workbook.contents import guess_digest
from rasa_nluxfer.workbook.marks import label_of
from rasa_nluxfer.workbook.masks import filled
from rasa_nluxfer.workbook.rows import MESSAGE, MessageRow

Parse = Callable[[str], dict[str, Any]]  # as Rasa's, before any fallback

WORTH_SHOWING = 0.1  # the least confidence of another intent in the note


@dataclass(frozen=True)
class Guess:
    message: Message
    example: Example  # with made-up values under the masks, character for character
    ranking: list[tuple[str, float]]
    entity_confidence: float  # of all its entities together

    @classmethod
    def of(cls, message: Message, parse: Parse, labels: Collection[str]) -> "Guess":
        """Entities that the bot's examples never mark, such as Duckling's, are left out."""
        text = filled(message.text, message.text)
        found = parse(text)
        intents = found.get("intent_ranking") or [found.get("intent") or {}]
        ranking = [(intent.get("name") or "", intent.get("confidence") or 0.0) for intent in intents]
        spans: list[Span] = []
        confidences = []
        for entity in sorted(found.get("entities") or [], key=lambda entity: (entity["start"], -entity["end"])):
            span = to_span(entity, text)
            if label_of(span) in labels and (spans[-1].end if spans else 0) <= span.start < span.end:
                spans.append(span)
                confidences.append(entity.get("confidence_entity", 1.0))
        intent = _response_key(found, ranking[0][0]) or ranking[0][0]
        return cls(message, Example(text, intent, tuple(spans)), ranking, math.prod(confidences))

    @property
    def doubt(self) -> float:
        """The chance that something in the guess is wrong."""
        return 1 - self.ranking[0][1] * self.entity_confidence

    def row(self, language: str) -> MessageRow:
        text, intent = self.message.text, self.example.intent
        for span in reversed(self.example.spans):
            text = f"{text[: span.start]}[{span.text_in(text)}]({label_of(span)}){text[span.end :]}"
        others = [f"or {name} ({chance:.0%})" for name, chance in self.ranking[1:3] if chance >= WORTH_SHOWING]
        repeats = [f"sent {self.message.times:,} times"] if self.message.times > 1 else []
        note = ", ".join([f"{self.ranking[0][1]:.0%} sure", *others, *repeats])
        row_id = f"{MESSAGE}-{digest(self.message.text)}.{guess_digest(text, intent)}"
        return MessageRow(row_id, language, text, intent, "", note)


def _response_key(parse: dict[str, Any], intent: str) -> str | None:
    """As in `faq/price`, if a ResponseSelector chose one."""
    choices = (choice for choice in (parse.get("response_selector") or {}).values() if isinstance(choice, dict))
    keys = (choice["response"].get("intent_response_key") or "" for choice in choices)
    return next((key for key in keys if key.startswith(f"{intent}/")), None)
