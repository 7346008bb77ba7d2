"""Where an entity starts and ends inside its words, as in `[Getxo](city)ko`. The tagger finds whole words."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rasa_nluxfer.core.examples import Example, Span
from rasa_nluxfer.core.text import PICTURE, lookup_key, lower_unaccented
from rasa_nluxfer.models.entities.lexicon import SHORTEST_STEM, Lexicon, accents

# The least odds of an ending, by the gate, at which one is taken off a known name and off a new one.
KNOWN_STEM_ODDS, NEW_STEM_ODDS = -2.0, 0.0
MARKED_ENDING = re.compile(r"['’]([^\W\d_]+)")  # as in Ankara'da


@dataclass(frozen=True)
class Mention:
    """The whole words that an entity touches."""

    entity: str
    words: str
    context: np.ndarray  # the vectors of its last word and of its sentence


@dataclass(frozen=True)
class Edges:
    seen: dict[str, dict[str, list[str]]]  # entity, then key of the words: before, inside and after the annotation
    prefixes: list[str]
    endings: list[str]  # each after the last letter of a stem that took it
    marked_endings: list[str]  # those that follow an apostrophe and were left outside an annotation
    inflected: list[str]  # the entity types that are annotated without their endings
    gate: np.ndarray  # weights on a mention's context, then a bias: the odds that it has an ending

    @classmethod
    def fit(cls, examples: list[Example], mentions: list[Mention], parts: list[tuple[str, str, str]]) -> "Edges":
        """`parts` splits each mention's words into what is before, inside and after the annotation."""
        seen: dict[str, dict[str, list[str]]] = {}
        for mention, split in zip(mentions, parts):
            seen.setdefault(mention.entity, {})[lookup_key(mention.words)] = list(split)
        for mention, (_, name, _) in zip(mentions, parts):
            seen[mention.entity].setdefault(lookup_key(name), ["", name, ""])
        inflected = sorted({mention.entity for mention, (_, _, after) in zip(mentions, parts) if after})
        cases = [(m.context, bool(after)) for m, (_, _, after) in zip(mentions, parts) if m.entity in inflected]
        prefixes = sorted({lower_unaccented(before) for before, _, _ in parts if before})
        endings = sorted({lower_unaccented(name)[-1:] + lower_unaccented(after) for _, name, after in parts if after})
        marked = {
            lower_unaccented(m[1]) for e in examples for span in e.spans if (m := MARKED_ENDING.match(e.text, span.end))
        }
        return cls(seen, prefixes, endings, sorted(marked), inflected, _fit_gate(cases))

    @cached_property
    def has_pictures(self) -> bool:
        """Whether any annotation holds an emoji."""
        return any(PICTURE.search(name) for seen in self.seen.values() for _, name, _ in seen.values())

    @cached_property
    def has_wordless(self) -> bool:
        """Whether any annotation is only marks, such as `€`."""
        return not all(any(map(str.isalnum, name)) for seen in self.seen.values() for _, name, _ in seen.values())

    def with_marked_ending(self, span: Span, text: str, limit: int) -> Span:
        """Like any other ending it belongs to the span, unless the bot leaves such out. It is never in the value."""
        end = span.end - (text[span.end - 1] in "'’")
        ending = MARKED_ENDING.match(text, end, limit)
        if not ending or end == span.start:
            return span
        if len(self.marked_endings) > 1 or lower_unaccented(ending[1]) in self.marked_endings:
            return replace(span, end=end)
        return replace(span, end=ending.end(), value=span.value or text[span.start : end])

    def settle(self, span: Span, mention: Mention, lexicon: Lexicon, piece_count: Callable[[str], int]) -> Span:
        """`span`, which covers the mention's words, with the edges and the value that the bot would give it."""
        entity, words = mention.entity, mention.words
        seen = self.seen.get(entity, {})

        def is_known(stem: str) -> bool:
            before, name, after = seen.get(lookup_key(stem), ("", "", ""))
            annotated = name and not before + after and accents(stem) <= accents(name)
            return bool(annotated or lexicon.value(entity, stem, is_stem=True))

        def part(start: int, end: int) -> Span:
            value = lexicon.value(entity, words[start:end])
            return replace(span, start=span.start + start, end=span.start + end, value=value)

        if lookup_key(words) in seen:
            before, _, after = seen[lookup_key(words)]
            return part(_length(words, before), len(words) - _length(words[::-1], after))
        if lexicon.value(entity, words):
            return part(0, len(words))
        for prefix in self.prefixes:
            start = _length(words, prefix)
            shorter = len(words) - start >= SHORTEST_STEM and piece_count(words[start:]) < piece_count(words)
            if lower_unaccented(words[:start]) == prefix and (is_known(words[start:]) or shorter):
                return part(start, len(words))
        stems = list(lexicon.stems(words))
        if entity not in self.inflected:
            values = (lexicon.value(entity, stem, is_stem=True) for stem in stems)
            return replace(span, value=next(filter(None, values), None))
        odds = float(mention.context @ self.gate[:-1] + self.gate[-1])
        if odds > KNOWN_STEM_ODDS and (stem := next(filter(is_known, stems), None)):
            return part(0, len(stem))
        taught = {ending[1:] for ending in self.endings}
        stems = [stem for stem in stems if lower_unaccented(words[len(stem) :]) in taught]
        if odds > NEW_STEM_ODDS and stems:
            # A name tends to be commoner than its pieces: `Tolosa` and `n`, not `Tolos` and `an`.
            stem = min(
                stems, key=lambda s: (piece_count(s), lower_unaccented(words[len(s) - 1 :]) not in self.endings, len(s))
            )
            return replace(span, end=span.start + len(stem))
        return span


def _length(text: str, start: str) -> int:
    """How many characters of `text`, with their accents, make as many bare ones as `start` has."""
    sizes = range(min(len(text), 4 * len(start)) + 1)
    return max(size for size in sizes if len(lower_unaccented(text[:size])) <= len(lower_unaccented(start)))


def _fit_gate(cases: list[tuple[np.ndarray, bool]]) -> np.ndarray:
    from sklearn.linear_model import LogisticRegression

    if not cases:
        return np.zeros(1, np.float32)
    contexts, inflected = np.stack([context for context, _ in cases]), [has_ending for _, has_ending in cases]
    if all(inflected):
        return np.append(np.zeros_like(contexts[0]), np.float32(1))
    gate = LogisticRegression(C=10, class_weight="balanced", max_iter=500).fit(contexts, inflected)
    return np.append(gate.coef_, gate.intercept_).astype(np.float32)
