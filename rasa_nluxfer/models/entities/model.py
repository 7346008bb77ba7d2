"""The entity model: tags whole words, then settles each entity's edges and value."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import regex

from rasa_nluxfer.core.examples import Example, Span, example_weights
from rasa_nluxfer.core.storage import nested, part_of
from rasa_nluxfer.core.text import PICTURE, UNSPACED, lookup_key
from rasa_nluxfer.core.threads import side_by_side
from rasa_nluxfer.encoder.cache import encode_cached
from rasa_nluxfer.encoder.encoder import Encoder, Encoding
from rasa_nluxfer.models.entities.batches import Sentence
from rasa_nluxfer.models.entities.copies import WRAPPING, with_copies
from rasa_nluxfer.models.entities.edges import Edges, context_of
from rasa_nluxfer.models.entities.exemplars import Exemplars
from rasa_nluxfer.models.entities.lexicon import Lexicon, is_capitalised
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
from rasa_nluxfer.models.entities.training import train

PARTS: dict[str, Any] = {"lexicon": Lexicon, "edges": Edges, "tagger": Tagger, "exemplars": Exemplars, "linker": Linker}
LISTED_DISCOUNT = 0.5  # The exemplars know nothing of lookup tables, so their vote against a listed name is halved.
# A few words around an unfamiliar name answer a question, though small talk has taught the tagger to doubt them.
LONGEST_ANSWER, NAME_BONUS = 4, 7.0  # in tokens, and in logits
MOST_LINKED = 8  # new wordings in one message. Each costs a pass of the encoder.

_SEAM = regex.compile(f"[-{UNSPACED}]")


class Run(NamedTuple):
    """The tokens of one entity."""

    first: int
    last: int
    label: int
    confidence: float

    def text_in(self, text: str, tokens: np.ndarray) -> str:
        return text[tokens[self.first, 0] : tokens[self.last, 1]]


@dataclass(frozen=True)
class Prediction:
    span: Span
    confidence: float
    origin: str  # of the value, in a few words for people


@dataclass(frozen=True)
class EntityModel:
    labels: list[Label]
    compounds: dict[str, list[int]]
    lexicon: Lexicon
    edges: Edges
    tagger: Tagger | None = None  # These three are None when no example has an entity.
    exemplars: Exemplars | None = None
    linker: Linker | None = None
    name_tags: list[int] = field(default_factory=list)  # of the types whose values are mostly proper names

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
        encoding_of, examples = {e.text: encoding for e, encoding in zip(examples, encodings)}, taggable(examples)
        model = cls.without_tagger(examples, synonyms, lookups, regexes)
        if not model.labels:
            return model

        encoder = encodings[0].encoder
        shown, weights = with_copies(examples, _balanced_weights(examples))
        new = [example.text for example in shown if example.text not in encoding_of]
        encoding_of.update(zip(new, encode_cached(encoder, new)))
        sentences = [model._sentence(example, encoding_of[example.text]) for example in shown]
        kinds: list[object] = [(example.language, example.intent) for example in shown]
        pooled = [(e, tokenize(e.text, model.compounds), s.embeddings) for e, s in zip(shown, sentences)]
        tagger, second_opinion = side_by_side(
            lambda: train(sentences, weights, model.labels, epochs, seed),
            lambda: Exemplars.fit(sentences, kinds, 2 * len(model.labels) + 1) if exemplars else None,
        )
        return replace(
            model,
            edges=Edges.fit(row for row in pooled if row[0].made_by != WRAPPING),
            tagger=tagger,
            exemplars=second_opinion,
            linker=Linker.fit(model.lexicon.wordings(examples), encoder),
            name_tags=_name_tags(examples, model.labels, encoder),
        )

    @classmethod
    def without_tagger(
        cls,
        examples: list[Example],
        synonyms: Mapping[str, str],
        lookups: Mapping[str, Sequence[str]],
        regexes: Mapping[str, Sequence[str]],
    ) -> "EntityModel":
        """The labels and the lexicon, which need only the text."""
        written = [example for example in examples if not example.made_by] or examples
        lexicon = Lexicon.build(written, synonyms, lookups, regexes)
        return cls(labels_in(examples), find_compounds(examples), lexicon, Edges.fit([]))

    def with_edges(self, pairs: list[tuple[Example, Encoding]]) -> "EntityModel":
        tokenized = [(e, tokenize(e.text, self.compounds), encoding) for e, encoding in pairs if e.spans]
        return replace(self, edges=Edges.fit((e, tokens, encoding.pool(tokens)) for e, tokens, encoding in tokenized))

    def _sentence(self, example: Example, encoding: Encoding) -> Sentence:
        text, tokens, lexicon = example.text, tokenize(example.text, self.compounds), self.lexicon
        hints, tags = lexicon.hints(text, tokens, example.spans), to_tags(example.spans, tokens, self.labels)
        return Sentence(encoding.pool(tokens).astype(np.float16), lexicon.shapes(text, tokens), hints, tags)

    def predict(self, encoding: Encoding) -> list[Prediction]:
        text = encoding.text
        if self.tagger is None or not len(encoding) or not len(tokens := tokenize(text, self.compounds)):
            return []
        embeddings = encoding.pool(tokens)
        return self.spans(encoding, tokens, embeddings, self.scores(encoding, tokens, embeddings), self.decoder)

    def scores(self, encoding: Encoding, tokens: np.ndarray, embeddings: np.ndarray) -> np.ndarray:
        """The logits, (tokens, tags)."""
        assert self.tagger is not None
        shapes, hints = self.lexicon.shapes(encoding.text, tokens), self.lexicon.hints(encoding.text, tokens)
        logits = self.tagger.scores(np.hstack([embeddings, shapes, hints]))
        if self.exemplars:
            vote = self.exemplars.scores(embeddings, shapes)
            vote[hints.any(axis=1), 0] *= LISTED_DISCOUNT
            logits += vote
        if self.name_tags and len(tokens) <= LONGEST_ANSWER:
            is_name = [_is_name(encoding.as_read(start, end), encoding.encoder) for start, end in tokens.tolist()]
            logits[np.ix_(is_name & (logits.argmax(axis=1) == 0), self.name_tags)] += NAME_BONUS
        return logits

    def spans(
        self, encoding: Encoding, tokens: np.ndarray, embeddings: np.ndarray, logits: np.ndarray, decoder: Decoder
    ) -> list[Prediction]:
        """Decodes the tokens' logits into entities."""
        text = encoding.text
        if not self.edges.has_pictures:  # It has never seen one, and would guess.
            logits[[bool(PICTURE.match(text, start)) for start in tokens[:, 0].tolist()], 1:] += NEVER
        best = decoder.best_tags(logits)
        longest = [self.edges.max_tokens.get(entity, len(tokens)) for entity, _, _ in self.labels]
        runs = [(first, last, label) for first, last, label in to_runs(best) if last - first < longest[label]]
        if not self.edges.has_wordless:
            runs = [run for run in runs if any(map(str.isalnum, text[tokens[run[0], 0] : tokens[run[1], 1]]))]
        if not runs:
            return []
        scored = [Run(*run, confidence) for run, confidence in zip(runs, decoder.confidences(logits, best, runs))]
        entities = joined(self._with_listed_names(scored, text, tokens), text, tokens, self._is_known, self._is_cut_up)
        limits = [*(int(tokens[run.first, 0]) for run in entities[1:]), len(text)]
        predictions, new = [], set()
        for (first, last, label, confidence), limit in zip(entities, limits):
            entity, role, group = self.labels[label]
            span = Span(int(tokens[first, 0]), int(tokens[last, 1]), entity, None, role, group)
            context = context_of(embeddings, last)
            span, origin = self.edges.settle(span, text[:limit], context, self.lexicon, encoding.encoder)
            words = span.text_in(text)
            if self.linker and entity in self.linker.entities and not (span.value or self._is_known(label, words)):
                new.add(words)
                if len(new) <= MOST_LINKED and (link := self.linker.link(entity, words, encoding.encoder)):
                    span = replace(span, value=link.value)
                    origin = f"linked by meaning to {link.wording!r}, at similarity {link.similarity:.2f}"
            predictions.append(Prediction(span, confidence, origin))
        return predictions

    def _with_listed_names(self, runs: list[Run], text: str, tokens: np.ndarray) -> list[Run]:
        """A listed name of several words is one entity, if the tagger found any part of it."""
        types = {entity for entity, _, _ in self.labels}
        for start, end, table in sorted(self.lexicon.matches(text, tokens), key=lambda match: match[0] - match[1]):
            name = covered(tokens, start, end)
            parts = [run for run in runs if run.first <= name[-1] and run.last >= name[0]]
            own = [run for run in parts if table not in types or self.labels[run.label][0] == table]
            if not own or parts[0].first < name[0] or parts[-1].last > name[-1]:
                continue
            best = max(own, key=lambda run: run.confidence)
            entity = self.labels[best.label][0]
            others = [run for run in parts if self.labels[run.label][0] != entity]
            value = self.lexicon.value(entity, best.text_in(text, tokens))
            # `[savings](account) account` already has the whole name's value; `[red](colour) [wine](drink)` is two.
            if len(parts) == 1 and value and value == self.lexicon.value(entity, text[start:end]):
                continue
            if not any(self._is_known(run.label, run.text_in(text, tokens)) for run in others):
                runs = sorted([*(run for run in runs if run not in parts), best._replace(first=name[0], last=name[-1])])
        return runs

    def _is_known(self, label: int, name: str) -> bool:
        entity = self.labels[label][0]
        return lookup_key(name) in self.edges.seen.get(entity, {}) or self.lexicon.value(entity, name) is not None

    def _is_cut_up(self, label: int) -> bool:
        """Whether each annotation has one word, so that the tagger starts a new entity at every word."""
        return not any(" " in key for key in self.edges.seen.get(self.labels[label][0], {}))

    @cached_property
    def decoder(self) -> Decoder:
        assert self.tagger is not None
        return Decoder(self.tagger.start, self.tagger.transitions, self.tagger.end)

    def to_fields(self) -> dict[str, Any]:
        parts = {name: part for name in PARTS if (part := getattr(self, name))}
        stored = {name: {f.name: getattr(part, f.name) for f in fields(part)} for name, part in parts.items()}
        return {"labels": self.labels, "compounds": self.compounds, "name_tags": self.name_tags, **nested(**stored)}

    @classmethod
    def from_fields(cls, stored: dict[str, Any]) -> "EntityModel":
        labels = [(entity, role, group) for entity, role, group in stored["labels"]]
        # Release 0.1.0 stored thresholds, and no wordings.
        stored = {key: value for key, value in stored.items() if key != "linker.thresholds"}
        if "linker.values" in stored:
            stored.setdefault("linker.wordings", stored["linker.values"])
        parts = {name: kind(**own) for name, kind in PARTS.items() if (own := part_of(stored, name))}
        return cls(labels, stored["compounds"], **parts, name_tags=stored.get("name_tags", []))


def taggable(examples: list[Example]) -> list[Example]:
    """The order of the files must not matter, and where annotations differ, a person's comes last and wins."""
    kept = (example for example in examples if example.spans_known and len(tokenize(example.text, {})))
    return sorted(kept, key=lambda example: (not example.made_by, example.id, repr(example)))


def _is_name(word: str, encoder: Encoder) -> bool:
    """Whether it is usually written with a capital, or is rare and has one here."""
    has_case = word.isalpha() and word.lower() != word.title()
    return has_case and (is_capitalised(word, encoder) or (word.istitle() and encoder.piece_count(word.lower()) > 2))


def _name_tags(examples: list[Example], labels: list[Label], encoder: Encoder) -> list[int]:
    values = {(span.entity, span.text_in(example.text).strip()) for example in examples for span in example.spans}
    votes: Counter[str] = Counter()
    for entity, text in values:
        votes[entity] += 1 if _is_name(text.rpartition(" ")[2], encoder) else -1
    return [2 * number + edge for number, label in enumerate(labels) if votes[label[0]] > 0 for edge in (1, 2)]


def _balanced_weights(examples: list[Example]) -> np.ndarray:
    """A language with few examples is drawn more often, though not as often as a large one."""
    weights = np.array(example_weights(examples))
    written = Counter(example.language for example in examples if not example.made_by)
    most = max(written.values(), default=1)
    return weights * [1 if e.made_by else min((most / written[e.language]) ** 0.5, 8) for e in examples]


def joined(
    runs: Iterable[Run],
    text: str,
    tokens: np.ndarray,
    is_known: Callable[[int, str], bool],
    is_cut_up: Callable[[int], bool],
) -> list[Run]:
    """Joins the pieces of a new name: characters of a script without spaces, and hyphenated or capitalised words."""
    kept: list[Run] = []
    for run in runs:
        if kept and (previous := kept[-1]).label == run.label:
            one, other = previous.text_in(text, tokens), run.text_in(text, tokens)
            gap = text[tokens[previous.last, 1] : tokens[run.first, 0]]
            known = is_known(run.label, one), is_known(run.label, other)
            if gap == " ":
                is_one = one.istitle() and other.istitle() and not any(known) and is_cut_up(run.label)
            else:
                is_seam = not gap and bool(_SEAM.search(one[-1] + other[0]))
                is_one = is_seam and (not all(known) or is_known(run.label, one + other))
            if is_one:
                kept[-1] = previous._replace(last=run.last, confidence=min(previous.confidence, run.confidence))
                continue
        kept.append(run)
    return kept
