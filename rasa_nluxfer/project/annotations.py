"""Rasa's markup of entities, `[Getxo](city)`, read and written."""

import json
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import Any

from rasa.shared.exceptions import RasaException
from rasa.shared.nlu.training_data.entities_parser import ENTITY_REGEX, find_entities_in_training_example

from rasa_nluxfer.errors import UserError
from rasa_nluxfer.examples import Example, Span
from rasa_nluxfer.limits import MAX_ANNOTATED_CHARACTERS, MAX_CHARACTERS
from rasa_nluxfer.project.messages import to_span


def parse_annotated(annotated: str) -> tuple[str, tuple[Span, ...]]:
    """The text without markup, and its spans, as Rasa reads them."""
    if len(annotated) > MAX_ANNOTATED_CHARACTERS:
        raise UserError(f"this text has {len(annotated):,} characters. Shorten it to {MAX_CHARACTERS:,} or fewer.")
    text, spans, position = "", [], 0
    for match in ENTITY_REGEX.finditer(annotated):
        start = len(text) + match.start() - position
        text += annotated[position : match.start()] + match["entity_text"]
        position = match.end()
        for label in _labels(annotated[match.end("entity_text") + 1 : position]):
            value = None if label["value"] == "\0" else label["value"]
            spans.append(to_span({**label, "start": start, "end": len(text), "value": value}, text))
    return text + annotated[position:], tuple(spans)


@lru_cache(maxsize=4096)
def _labels(markup: str) -> list[dict[str, Any]]:
    """Cached because Rasa takes milliseconds to validate each label in JSON, and a bot has few distinct ones."""
    try:
        return find_entities_in_training_example(f"[\0]{markup}")
    except RasaException as error:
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
