"""Entities as translators see them: `[Tolosa](city from)`, a label to copy and nothing to understand."""

import random
import re
import string
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example, Span

# Chinese and Japanese keyboards type wide brackets, and right-to-left editors slip in direction marks.
_MARK = re.compile(r"[\[［【]([^\[\]［］【】]*)[\]］】][\s\u200e\u200f]*[(（]([^()（）]*)[)）]")

DIGIT, LETTER = "•", "¤"  # Windows-1252 has both, and no spreadsheet reads a meaning into them.
ADDRESS = f"{LETTER * 6}@example.com"

_SIGN = re.compile(f"{DIGIT}|{LETTER}(?=({LETTER}*@)?)")


@dataclass(frozen=True)
class Mark:
    start: int
    end: int
    spans: tuple[Span, ...]  # the source's spans that its label stands for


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
    text, position = "", 0
    for label, (span, *_) in labels_of(example).items():
        text += f"{example.text[position : span.start]}[{span.text_in(example.text)}]({label})"
        position = span.end
    return text + example.text[position:]


def read_marks(
    cell: str, source: Example, optional: Mapping[str, tuple[Span, ...]] | None = None
) -> tuple[str, list[Mark]]:
    """The text and its marks. It must have each of the source's labels, unless `optional` offers more to pick from."""
    wanted = labels_of(source)
    known = {_label_key(label): spans for label, spans in {**(optional or {}), **wanted}.items()}
    text, marks, position, found, causes = "", [], 0, set(), []
    for match in _MARK.finditer(cell):
        words, label = match[1], match[2]
        if optional and _label_key(label) not in known:
            label = label.partition("#")[0]  # With no source to match, two of a kind need no numbers.
        text += cell[position : match.start()] + words
        position = match.end()
        found.add(_label_key(label))
        if _label_key(label) not in known:
            causes.append(f"({label}) unknown")
        elif not words.strip():
            causes.append(f"no words in the brackets before ({label})")
        else:
            marks.append(
                Mark(
                    len(text) - len(words.lstrip()),
                    len(text) - len(words) + len(words.rstrip()),
                    known[_label_key(label)],
                )
            )
    text += cell[position:]
    if text.count("[") - text.count("]") not in (0, source.text.count("[") - source.text.count("]")):
        causes = ["unclosed bracket"]
    elif "[" in text and "[" not in source.text:
        causes.append("[square brackets] without a whole (label) after them")
    elif optional is None:
        causes += [f"({label}) missing" for label in wanted if _label_key(label) not in found]
    if causes:
        labels = ", ".join(f"[words]({label})" for label in wanted)
        choices = f"Write [words](label), with one of: {', '.join(optional)}." if optional else "Remove the marks."
        raise UserError(f"{', '.join(causes)}. " + (f"Mark it like the source: {labels}." if labels else choices))
    indent = len(text) - len(text.lstrip())
    return text.strip(), [Mark(mark.start - indent, mark.end - indent, mark.spans) for mark in marks]


def _label_key(label: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKC", label).casefold() if c.isalnum() or c in "#_-+.")


def filled(text: str, seed: str) -> str:
    """With random digits and letters, so that a model learns the shape of a value and never the signs."""
    generator = random.Random(seed)

    def made_up(sign: re.Match[str]) -> str:
        letters = string.ascii_lowercase if sign[1] else string.ascii_uppercase
        return generator.choice(string.digits if sign[0] == DIGIT else letters)

    return _SIGN.sub(made_up, text)
