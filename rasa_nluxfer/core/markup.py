"""Rasa's markup of entities, `[Getxo](city)`, read and written."""

import json
import re
from dataclasses import replace
from itertools import groupby
from typing import Any

import msgspec
from typing_extensions import NotRequired, TypedDict

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example, Span, to_span
from rasa_nluxfer.core.limits import MAX_ANNOTATED_CHARACTERS, MAX_CHARACTERS

# The words in brackets, then `(entity)`, `(entity:value)`, one JSON object, or a list of them.
_ANNOTATION = re.compile(r"\[(?P<words>[^\]]+)\](?P<labels>\([^:)]+(?::[^)]+)?\)|\{[^}]+\}|\[.*?\])")


class _Label(TypedDict):
    entity: str
    role: NotRequired[str]
    group: NotRequired[str]
    value: NotRequired[str | int | float]


def parse_annotated(annotated: str) -> tuple[str, tuple[Span, ...]]:
    """The text without markup, and its spans, as Rasa reads them."""
    if len(annotated) > MAX_ANNOTATED_CHARACTERS:
        raise UserError(f"this text has {len(annotated):,} characters. Shorten it to {MAX_CHARACTERS:,} or fewer.")
    text, spans, position = "", [], 0
    for match in _ANNOTATION.finditer(annotated):
        start = len(text) + match.start() - position
        text += annotated[position : match.start()] + match["words"]
        position = match.end()
        spans += [to_span({**label, "start": start, "end": len(text)}, text) for label in _labels(match["labels"])]
    return text + annotated[position:], tuple(spans)


def _labels(markup: str) -> list[_Label] | list[dict[str, Any]]:
    if markup.startswith("("):
        entity, _, value = markup[1:-1].partition(":")
        return [{"entity": entity, "value": value or None}]
    try:
        return [msgspec.convert(json.loads(label), _Label) for label in re.findall(r"\{[^}]+\}", markup)]
    except (ValueError, msgspec.ValidationError) as error:
        raise UserError(f'cannot read {markup}. Write an entity like {{"entity": "city", "role": "to"}}.') from error


def annotate(example: Example) -> str:
    """The example's text with its spans marked."""
    annotated, position = "", 0
    for (start, end), spans in groupby(example.spans, lambda span: (span.start, span.end)):
        annotated += f"{example.text[position:start]}[{example.text[start:end]}]{_markup(list(spans))}"
        position = end
    return annotated + example.text[position:]


def _markup(spans: list[Span]) -> str:
    labels = [{key: getattr(span, key) for key in ("entity", "role", "group", "value")} for span in spans]
    labels = [{key: value for key, value in label.items() if value is not None} for label in labels]
    if len(labels) == len(labels[0]) == 1 and not {":", ")"} & set(spans[0].entity):
        return f"({spans[0].entity})"
    return json.dumps(labels if len(labels) > 1 else labels[0], ensure_ascii=False)


def is_writable(example: Example) -> bool:
    """Whether Rasa would read it back unchanged. Its markup has no escape for a literal `[a](b)`."""
    text = example.text
    spans = tuple(replace(s, value=None) if s.value == s.text_in(text) else s for s in example.spans)
    try:
        return parse_annotated(annotate(example).strip("\r\n ")) == (text, spans)
    except UserError:
        return False
