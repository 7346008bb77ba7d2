"""Rasa's training messages as examples, and back."""

from typing import Any

from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData
from rasa.shared.utils.io import read_file

from rasa_nluxfer.examples import Example, Span


def labelled_messages(data: TrainingData) -> list[Message]:
    """The messages with a text and an intent, without those that Rasa makes from stories and actions."""
    return [m for m in data.training_examples if not m.is_core_or_domain_message() and m.get("text")]


def lookups_of(data: TrainingData) -> dict[str, list[str]]:
    """In JSON data, a table may name a file with an entry on each line."""
    lookups: dict[str, list[str]] = {}
    for table in data.lookup_tables:
        entries = table["elements"]
        if not isinstance(entries, list):
            entries = [line.strip() for line in read_file(entries).splitlines() if line.strip()]
        lookups.setdefault(table["name"], []).extend(entries)
    return lookups


def to_example(message: Message) -> Example:
    text = message.get("text")
    spans = (to_span(entity, text) for entity in message.get("entities") or [])
    language, source, made_by = (_label(message, key) for key in ("language", "source", "made_by"))
    return Example(
        text=text,
        intent=message.get_full_intent(),
        spans=tuple(sorted(spans, key=lambda span: (span.start, span.end))),
        language=None if language is None else str(language).strip().lower(),
        source=None if source is None else str(source),
        made_by=None if made_by is None else str(made_by),
        spans_known=_label(message, "entities_known") is not False,
    )


def to_message(example: Example) -> Message:
    entities = [to_entity(span, example.text) for span in example.spans]
    return Message.build(example.text, example.intent, entities, example_metadata=to_metadata(example) or None)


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


def _label(message: Message, key: str) -> Any:
    """An example's own metadata outranks its block's. Either may be of any type."""
    metadata = message.get("metadata") or {}
    levels = (metadata.get("example"), metadata.get("intent"))
    return next((level[key] for level in levels if isinstance(level, dict) and key in level), None)
