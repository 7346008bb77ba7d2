"""The data that every layer shares."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from rasa_nluxfer.errors import UserError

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


def overlap(first: Range, second: Range) -> bool:
    """Whether they share a character. Takes `span.range`, `match.span()` or any pair."""
    return first[0] < second[1] and second[0] < first[1]


def bare(text: str) -> str:
    """The text without case or accents."""
    if text.isascii():
        return text.lower()
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))


def fold(text: str) -> str:
    """The text without case, accents or punctuation, for telling whether two texts say the same."""
    return " ".join("".join(c if unicodedata.category(c)[0] in "LMNS" else " " for c in bare(text)).split())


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
