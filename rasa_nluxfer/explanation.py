"""Why a message got its parse."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from rasa_nluxfer.core.parse import Intent, Parse
from rasa_nluxfer.core.training_data import LocatedExample
from rasa_nluxfer.encoder.encoder import Encoding
from rasa_nluxfer.models.intent_head import IntentHead

INTENTS_SHOWN = EXAMPLES_SHOWN = 3


@dataclass(frozen=True)
class Neighbour:
    text: str
    similarity: float  # the cosine of the two sentence embeddings
    file: str
    line: int | None  # for a list of examples, the position in it, from 1


@dataclass(frozen=True)
class Explanation:
    parse: Parse  # Each of its entities has the `origin` of its value.
    nearest: dict[Intent, list[Neighbour]]  # for the best few intents, their closest training examples
    corrected: str | None  # the text as the encoder read it, if its spelling was corrected
    reading: str  # how the classifier read it, if not simply whole
    fallback: str | None  # why it fell back
    language: str  # why this language

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        parse = self.parse
        yield f"Intent: {parse.intent.name}" + (f", because {self.fallback}" if self.fallback else "")
        if self.corrected:
            yield f"  Read as {self.corrected!r}"
        if self.reading:
            yield f"  {self.reading[0].upper()}{self.reading[1:]}"
        for intent, neighbours in self.nearest.items():
            yield f"  {intent.name} {intent.confidence:.2f}"
            for near in neighbours:
                place = near.file + (f", line {near.line}" if near.line else "")
                yield f"    {near.similarity:.2f} {near.text!r} ({place})"
        for part in parse.parts if len(parse.parts) > 1 else ():
            yield f"Part {parse.text[part.start : part.end]!r}: {part.intent.name} {part.intent.confidence:.2f}"
        yield "Entities:" + ("" if parse.entities else " none")
        for entity in parse.entities:
            label = " ".join(filter(None, (entity.entity, entity.role, entity.group)))
            words = parse.text[entity.start : entity.end]
            yield f"  {label} {entity.confidence:.2f}: {words!r} has the value {entity.value!r}, from {entity.origin}"
        yield f"Language: {parse.language or 'none'}, because {self.language}"


def explain_intents(
    parse: Parse, head: IntentHead, encoding: Encoding | None, examples: list[LocatedExample]
) -> dict[Intent, list[Neighbour]]:
    nearest = {}
    for intent in parse.intent_ranking[parse.is_fallback :][:INTENTS_SHOWN]:
        places = {e.example.text: e.place for e in reversed(examples) if e.example.base_intent == intent.name}
        texts = list(places)
        similarities = head.similarities(parse.text, encoding, texts) if texts else np.zeros(0)
        nearest[intent] = [
            Neighbour(texts[n], float(similarities[n]), str(places[texts[n]].path), places[texts[n]].line)
            for n in np.argsort(-similarities, kind="stable")[:EXAMPLES_SHOWN]
        ]
    return nearest
