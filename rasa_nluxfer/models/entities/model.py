"""The slot extractor: tags whole words, then settles each entity's edges and value."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
import regex

from rasa_nluxfer.core.examples import Example, Span, example_weights
from rasa_nluxfer.core.storage import nested, part_of
from rasa_nluxfer.core.text import PICTURE, UNSPACED, lookup_key
from rasa_nluxfer.encoder.cache import encode_cached
from rasa_nluxfer.encoder.encoder import Encoding, l2_normalize
from rasa_nluxfer.models.entities.batches import Sentence
from rasa_nluxfer.models.entities.edges import Edges, Mention
from rasa_nluxfer.models.entities.exemplars import Exemplars
from rasa_nluxfer.models.entities.lexicon import Lexicon
from rasa_nluxfer.models.entities.linking import Linker
from rasa_nluxfer.models.entities.tagger import Decoder, Tagger
from rasa_nluxfer.models.entities.tokens import (
    NEVER,
    Label,
    covered,
    find_compounds,
    labels_in,
    to_runs,
    to_tags,
    tokenize,
)

Pair = tuple[Example, Encoding]
PARTS: dict[str, Any] = {"lexicon": Lexicon, "edges": Edges, "tagger": Tagger, "exemplars": Exemplars, "linker": Linker}
LISTED_DOUBT = 0.5  # The exemplars know nothing of lookup tables, so their vote against a listed name is halved.

Run = tuple[int, int, int, float]  # first unit, last unit, label, confidence

_UNSPACED = regex.compile(f"[{UNSPACED}]")


@dataclass(frozen=True)
class Prediction:
    span: Span
    confidence: float
    origin: str  # of the value, in a few words for people

    def __iter__(self) -> Iterator[Any]:
        """Unpacks as `span, confidence`."""
        return iter((self.span, self.confidence))


@dataclass(frozen=True)
class EntityModel:
    labels: list[Label]
    compounds: dict[str, list[int]]
    lexicon: Lexicon
    edges: Edges
    tagger: Tagger | None = None  # These three are None when no example has an entity.
    exemplars: Exemplars | None = None
    linker: Linker | None = None

    @classmethod
    def fit(
        cls,
        examples: list[Example],
        encodings: list[Encoding],
        synonyms: Mapping[str, str] = {},
        lookups: Mapping[str, Sequence[str]] = {},
        regexes: Mapping[str, Sequence[str]] = {},
        seed: int = 0,
        epochs: int | None = None,
        exemplars: bool = True,
    ) -> "EntityModel":
        encoding_of, examples = dict(zip(examples, encodings)), taggable(examples)
        model = cls.without_tagger(examples, synonyms, lookups, regexes)
        if not model.labels:
            return model

        from rasa_nluxfer.models.entities.training import train  # Serving needs no PyTorch.

        pairs, weights = _with_lower_case([(e, encoding_of[e]) for e in examples], _balanced_weights(examples))
        sentences = [model._sentence(example, encoding) for example, encoding in pairs]
        kinds: list[object] = [(example.language, example.intent) for example, _ in pairs]
        return replace(
            model.with_edges(pairs),
            tagger=train(sentences, weights, model.labels, epochs, seed),
            exemplars=Exemplars.fit(sentences, kinds, 2 * len(model.labels) + 1) if exemplars else None,
            linker=Linker.fit(model.lexicon.wordings(examples), pairs[0][1].encoder),
        )

    @classmethod
    def without_tagger(
        cls,
        examples: list[Example],
        synonyms: Mapping[str, str],
        lookups: Mapping[str, Sequence[str]],
        regexes: Mapping[str, Sequence[str]],
    ) -> "EntityModel":
        """What needs no vectors."""
        written = [example for example in examples if not example.made_by] or examples
        lexicon = Lexicon.build(written, synonyms, lookups, regexes)
        return cls(labels_in(examples), find_compounds(examples), lexicon, Edges.fit([], [], []))

    def with_edges(self, pairs: list[Pair]) -> "EntityModel":
        mentions, parts = [], []
        for example, encoding in (pair for pair in pairs if pair[0].spans):
            text, units = example.text, tokenize(example.text, self.compounds)
            vectors = encoding.pool(units)
            for span in example.spans:
                if inside := covered(units, span.start, span.end):
                    start, end = units[inside[0], 0], units[inside[-1], 1]
                    mentions.append(_mention(span.entity, text[start:end], vectors, inside[-1]))
                    parts.append((text[start : span.start], span.text_in(text).strip(), text[span.end : end]))
        return replace(self, edges=Edges.fit([example for example, _ in pairs], mentions, parts))

    def _sentence(self, example: Example, encoding: Encoding) -> Sentence:
        text, units, lexicon = example.text, tokenize(example.text, self.compounds), self.lexicon
        hints, right = lexicon.hints(text, units, example.spans), to_tags(example.spans, units, self.labels)
        return Sentence(encoding.pool(units).astype(np.float16), lexicon.shapes(text, units), hints, right)

    def predict(self, encoding: Encoding) -> list[Prediction]:
        text = encoding.text
        if self.tagger is None or not len(encoding) or not len(units := tokenize(text, self.compounds)):
            return []
        vectors = encoding.pool(units)
        return self.spans(encoding, units, vectors, self.scores(encoding, units, vectors), self.decoder)

    def scores(self, encoding: Encoding, units: np.ndarray, vectors: np.ndarray) -> np.ndarray:
        """(units, tags)"""
        assert self.tagger is not None
        shapes, hints = self.lexicon.shapes(encoding.text, units), self.lexicon.hints(encoding.text, units)
        scores = self.tagger.scores(np.hstack([vectors, shapes, hints]))
        if self.exemplars:
            second = self.exemplars.scores(vectors, shapes)
            second[hints.any(axis=1), 0] *= LISTED_DOUBT
            scores += second
        return scores

    def spans(
        self, encoding: Encoding, units: np.ndarray, vectors: np.ndarray, scores: np.ndarray, decoder: Decoder
    ) -> list[Prediction]:
        """The entities that the units' tag scores amount to, each with its confidence."""
        text = encoding.text
        if not self.edges.has_pictures:  # It has never seen one, and would guess.
            scores[[bool(PICTURE.match(text, start)) for start in units[:, 0].tolist()], 1:] += NEVER
        best = decoder.best_tags(scores)
        runs = to_runs(best)
        if not self.edges.has_wordless:
            runs = [run for run in runs if any(map(str.isalnum, text[units[run[0], 0] : units[run[1], 1]]))]
        if not runs:
            return []
        scored = ((*run, confidence) for run, confidence in zip(runs, decoder.confidences(scores, best, runs)))
        entities, spans = joined(scored, text, units, self._is_known), []
        limits = [*(int(units[first, 0]) for first, *_ in entities[1:]), len(text)]
        for (first, last, label, confidence), limit in zip(entities, limits):
            entity, role, group = self.labels[label]
            span = Span(int(units[first, 0]), int(units[last, 1]), entity, None, role, group)
            mention = _mention(entity, span.text_in(text), vectors, last)
            span = self.edges.settle(span, mention, self.lexicon, encoding.encoder.piece_count)
            origin = "a synonym or lookup entry"
            if span.value is None and self.linker:
                span = replace(span, value=self.linker.value(entity, span.text_in(text), encoding.encoder))
                origin = "linked by meaning"
            origin = origin if span.value else "the text itself"
            spans.append(Prediction(self.edges.with_marked_ending(span, text, limit), confidence, origin))
        return spans

    def _is_known(self, label: int, name: str) -> bool:
        entity = self.labels[label][0]
        return lookup_key(name) in self.edges.seen.get(entity, {}) or self.lexicon.value(entity, name) is not None

    @cached_property
    def decoder(self) -> Decoder:
        assert self.tagger is not None
        return Decoder(self.tagger.start, self.tagger.transitions, self.tagger.end)

    def to_fields(self) -> dict[str, Any]:
        parts = {name: part for name in PARTS if (part := getattr(self, name))}
        stored = {name: {f.name: getattr(part, f.name) for f in fields(part)} for name, part in parts.items()}
        return {"labels": self.labels, "compounds": self.compounds, **nested(**stored)}

    @classmethod
    def from_fields(cls, stored: dict[str, Any]) -> "EntityModel":
        labels = [(entity, role, group) for entity, role, group in stored["labels"]]
        parts = {name: kind(**own) for name, kind in PARTS.items() if (own := part_of(stored, name))}
        return cls(labels, stored["compounds"], **parts)


def taggable(examples: list[Example]) -> list[Example]:
    """The order of the files must not matter, and where annotations differ, a person's comes last and wins."""
    kept = (example for example in examples if example.spans_known and len(tokenize(example.text, {})))
    return sorted(kept, key=lambda example: (not example.made_by, example.id, repr(example)))


def _mention(entity: str, words: str, vectors: np.ndarray, last: int) -> Mention:
    return Mention(entity, words, l2_normalize(np.stack([vectors[last], vectors.mean(axis=0)])).ravel())


def _with_lower_case(pairs: list[Pair], weights: np.ndarray) -> tuple[list[Pair], np.ndarray]:
    """Bots spell names with capitals and their users often do not, so such examples are shown both ways."""
    named = [
        number
        for number, (example, _) in enumerate(pairs)
        if len(example.text.lower()) == len(example.text)
        and any(letter.isupper() for span in example.spans for letter in example.text[max(1, span.start) : span.end])
    ]
    copies = [replace(pairs[number][0], text=pairs[number][0].text.lower()) for number in named]
    weights[named] /= 2
    encodings = encode_cached(pairs[0][1].encoder, [copy.text for copy in copies])
    return [*zip(copies, encodings), *pairs], np.append(weights[named], weights)


def _balanced_weights(examples: list[Example]) -> np.ndarray:
    """A language with few examples is drawn more often, though not as often as a large one."""
    weights = np.array(example_weights(examples))
    written = Counter(example.language for example in examples if not example.made_by)
    most = max(written.values(), default=1)
    return weights * [1 if e.made_by else min((most / written[e.language]) ** 0.5, 8) for e in examples]


def joined(runs: Iterable[Run], text: str, units: np.ndarray, is_known: Callable[[int, str], bool]) -> list[Run]:
    """Touching runs of one label make one entity, unless the bot knows each as a name of that label."""

    def words(first: int, last: int) -> str:
        return text[units[first, 0] : units[last, 1]]

    def are_two(label: int, one: str, other: str) -> bool:
        return is_known(label, one) and is_known(label, other) and not is_known(label, one + other)

    kept: list[Run] = []
    for first, last, label, confidence in runs:
        if kept and kept[-1][2] == label:
            start, end, _, earlier = kept[-1]
            touches = units[end, 1] == units[first, 0] and _UNSPACED.search(words(end, first))
            if touches and not are_two(label, words(start, end), words(first, last)):
                kept[-1] = start, last, label, min(earlier, confidence)
                continue
        kept.append((first, last, label, confidence))
    return kept
