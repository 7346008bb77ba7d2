"""Entities in a text under translation: `piscina de [Getxo](1)`, numbered in the source's reading order."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rasa_nluxfer.core.examples import Example

_MARKER = re.compile(r"\[([^\[\]]*)\](?: ?\((\d{1,3})\))?|[\[\]](?:\(\d{1,3}\))?")
_OWN_BRACKETS = str.maketrans("[]", "()")
_FLAGS = re.compile(r"([*#@]+)(\w*)")


class Marker(NamedTuple):
    start: int
    end: int
    number: int | None = None  # None when the translator kept only the brackets


def mark_spans(example: Example) -> str:
    return mark(example.text, (Marker(span.start, span.end, i) for i, span in enumerate(example.spans, 1)))


def mark(text: str, markers: Iterable[Marker]) -> str:
    """One line, in which the text's own square brackets have become round."""
    text = text.translate(_OWN_BRACKETS)
    marked, position = "", 0
    for start, end, number in markers:
        marked += f"{text[position:start]}[{text[start:end]}]" + ("" if number is None else f"({number})")
        position = end
    return " ".join((marked + text[position:]).split())


def unmark(marked: str) -> tuple[str, list[Marker]]:
    """The bare text and its markers. Stray brackets and spaces are dropped."""
    text, markers, position = "", [], 0
    for match in _MARKER.finditer(marked):
        text = _append(text, marked[position : match.start()])
        text = _append(text, match[1] or "")
        if inside := " ".join((match[1] or "").split()):
            end = len(text.rstrip())
            markers.append(Marker(end - len(inside), end, int(match[2]) if match[2] else None))
        position = match.end()
    return _append(text, marked[position:]).rstrip(), markers


def _append(text: str, more: str) -> str:
    more = re.sub(r"\s+", " ", more)
    return text + (more if text[-1:].strip() else more.lstrip())


def remove_flags(translation: str, source: str) -> tuple[str, int]:
    """Without the `*`, `#` and `@` that Apertium puts on words it cannot handle, and how many words had them."""
    own = {word.casefold(): flags for flags, word in _FLAGS.findall(source)}
    removed = 0

    def clean(match: re.Match[str]) -> str:
        nonlocal removed
        kept = own.get(match[2].casefold(), "")
        kept = kept if kept in match[1] else ""
        removed += kept != match[1]
        return kept + match[2]

    return _FLAGS.sub(clean, translation), removed
