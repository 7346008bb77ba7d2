"""Entities as translators see them: `[Tolosa](city from)`, a label to copy and nothing to understand."""

import random
import re
import string
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import groupby

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example, Span

# Chinese and Japanese keyboards type wide brackets, and right-to-left editors slip in direction marks.
MARK = re.compile(r"[\[［【]([^\[\]［］【】]*)[\]］】][\s\u200e\u200f]*[(（]([^()（）]*)[)）]")

PLACEHOLDER = re.compile(r"{{|}}|\$?{[^\n{}]+}")  # or a literal brace, which a reply must keep doubled

DIGIT, LETTER = "•", "¤"  # Windows-1252 has both, and no spreadsheet reads a meaning into them.
ADDRESS = f"{LETTER * 6}@example.com"

_SIGN = re.compile(f"{DIGIT}|{LETTER}(?=({LETTER}*@)?)")


@dataclass(frozen=True)
class Mark:
    start: int
    end: int
    spans: tuple[Span, ...]  # the source's spans that its label stands for
    value: str = ""  # as in `[tarjta](account = card)`


def label_of(span: Span) -> str:
    return " ".join(filter(None, (span.entity, span.role, span.group)))


def known_labels(examples: Iterable[Example]) -> dict[str, tuple[Span, ...]]:
    """What a sentence with no source may be marked with. A group is optional."""
    spans = (span for example in examples for span in example.spans)
    kinds = {Span(0, 0, span.entity, None, span.role, group) for span in spans for group in (None, span.group)}
    return {label_of(span): (span,) for span in sorted(kinds, key=label_of)}


def labels_of(example: Example) -> dict[str, tuple[Span, ...]]:
    """Repeated labels are numbered, since a translation may change their order."""
    groups = [tuple(spans) for _, spans in groupby(example.spans, lambda span: span.range)]
    names = [" + ".join(map(label_of, spans)) for spans in groups]
    totals, seen = Counter(map(_label_key, names)), Counter[str]()
    labels = {}
    for name, spans in zip(names, groups):
        seen[_label_key(name)] += 1
        labels[f"{name} #{seen[_label_key(name)]}" if totals[_label_key(name)] > 1 else name] = spans
    return labels


def marked(example: Example) -> str:
    return with_marks(example.text, [(span, label) for label, (span, *_) in labels_of(example).items()])


def with_marks(text: str, labelled: Iterable[tuple[Span, str]]) -> str:
    for span, label in sorted(labelled, key=lambda pair: -pair[0].start):
        text = f"{text[: span.start]}[{span.text_in(text)}]({label}){text[span.end :]}"
    return text


def read_marks(
    cell: str, source: Example, optional: Mapping[str, tuple[Span, ...]] | None = None
) -> tuple[str, list[Mark]]:
    """The text and its marks. They have the source's labels, or those of `optional`, which may be given a value."""
    wanted = labels_of(source)
    known = {_label_key(label): spans for label, spans in {**(optional or {}), **wanted}.items()}
    text, marks, position, causes = "", [], 0, []
    for match in MARK.finditer(cell):
        words, label, value = match[1], match[2], ""
        if optional and _label_key(label) not in known:
            label, value, *_ = *re.split("[=＝:：]", label, maxsplit=1), ""
            label = label.partition("#")[0]  # With no source to match, two of a kind need no numbers.
        text += cell[position : match.start()] + words
        position = match.end()
        if _label_key(label) not in known:
            causes.append(f"({label}) unknown")
        elif not words.strip():
            causes.append(f"no words in the brackets before ({label})")
        else:
            start, end = len(text) - len(words.lstrip()), len(text) - len(words) + len(words.rstrip())
            marks.append(Mark(start, end, known[_label_key(label)], value.strip()))
    text += cell[position:]
    if text.count("[") - text.count("]") not in (0, source.text.count("[") - source.text.count("]")):
        causes = ["unclosed bracket"]
    elif "[" in text and "[" not in source.text:
        causes.append("[square brackets] without a whole (label) after them")
    else:
        stray = (label for label in re.findall(r"[(（]([^()（）]*)[)）]", text) if f"({label})" not in source.text)
        causes += [f"no [square brackets] before ({label})" for label in stray if wanted and _label_key(label) in known]
    if causes:
        labels = ", ".join(f"[words]({label})" for label in wanted)
        choices = f"Write [words](label), with one of: {', '.join(optional)}." if optional else "Remove the marks."
        raise UserError(f"{', '.join(causes)}. " + (f"Mark it like the source: {labels}." if labels else choices))
    indent = len(text) - len(text.lstrip())
    return text.strip(), [replace(mark, start=mark.start - indent, end=mark.end - indent) for mark in marks]


def _label_key(label: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKC", label).casefold() if c.isalnum() or c in "#_-+.")


def filled(text: str, seed: str) -> str:
    """With random digits and letters, so that a model learns the shape of a value and never the signs."""
    generator = random.Random(seed)

    def made_up(sign: re.Match[str]) -> str:
        letters = string.ascii_lowercase if sign[1] else string.ascii_uppercase
        return generator.choice(string.digits if sign[0] == DIGIT else letters)

    return _SIGN.sub(made_up, text)
