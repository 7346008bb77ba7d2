"""Which candidates become examples. The checks that need no vectors come first."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property, partial

import numpy as np

from rasa_nluxfer.augmentation.grammar import is_negated
from rasa_nluxfer.augmentation.projection import Alignment, project
from rasa_nluxfer.augmentation.report import ONE_WAY, Candidate
from rasa_nluxfer.augmentation.values import EntityValues
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.core.text import normalized_words
from rasa_nluxfer.encoder.cache import encode_cached
from rasa_nluxfer.encoder.encoder import Encoder, Encoding
from rasa_nluxfer.encoder.loading import load_encoder
from rasa_nluxfer.models.intents.model import IntentModel
from rasa_nluxfer.models.language import SURE, LanguageIdentifier
from rasa_nluxfer.translation.meaning import SAME_MEANING, MeaningScale, sentence_vectors

MIN_VALUE_SIMILARITY = 0.6  # between a new word for a value and the source's
CHUNK = 2000  # candidates whose vectors are in memory at once

_LOOP = re.compile(r"(?<!\S)((?:\S+ ){1,3}?)\1\1")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffd]")

_WORD = re.compile(r"[^\W\d_]+")


def apply_filters(
    candidates: list[Candidate],
    known: Sequence[Example],
    values: EntityValues,
    encoder: EncoderOptions,
    unlabelled: str | None,
    min_lead: float = 0,
) -> None:
    """Give each candidate its spans, or the cause for dropping it."""
    intents = {normalized_words(example.text): example.intent for example in known}
    for candidate in _kept(candidates):
        _check_text(candidate, intents, unlabelled)
    drop_wrong_language([c for c in _kept(candidates) if c.markers is not None], known, unlabelled)
    if kept := _kept(candidates):
        written = list(dict.fromkeys([*values.written, *(candidate.source for candidate in kept)]))
        _check_vectors(kept, written, values, load_encoder(encoder), min_lead)
    # Last, so that a dropped version cannot make a good one with the same text a duplicate.
    seen = set()
    for candidate in _kept(candidates):
        if (key := normalized_words(candidate.example.text)) in seen:
            candidate.drop("duplicate")
        seen.add(key)


def _kept(candidates: list[Candidate]) -> list[Candidate]:
    return [candidate for candidate in candidates if not candidate.cause]


def _check_text(candidate: Candidate, intents: dict[str, str], unlabelled: str | None) -> None:
    source, example = candidate.source, candidate.example
    normalized = normalized_words(example.text)
    if normalized in intents and normalized:
        if intents[normalized] == example.intent or normalized == normalized_words(source.text):
            candidate.drop("duplicate")
        else:
            candidate.drop("moved to another intent", intents[normalized])
    elif candidate.markers is None:
        return
    elif cause := _degenerate_cause(example.text, normalized, source.text):
        candidate.drop(cause)
    elif {is_negated(e.text, e.language or unlabelled) for e in (source, example)} == {True, False}:
        candidate.drop("negation flipped")


def _degenerate_cause(text: str, normalized: str, source: str) -> str | None:
    # In bytes, since a Chinese character says about as much as three Latin letters.
    size, usual = (len(words.encode(errors="replace")) for words in (text, source))
    if not normalized:
        return "empty"
    if _UNPRINTABLE.search(text):
        return "unreadable"
    if size > 2.5 * usual + 20:
        return "too long"
    if _LOOP.search(normalized + " ") and not _LOOP.search(normalized_words(source) + " "):
        return "repetition"
    return "too short" if size < usual / 3 - 5 else None


def _check_vectors(
    candidates: list[Candidate], written: list[Example], values: EntityValues, encoder: Encoder, min_lead: float
) -> None:
    encodings = encode_cached(encoder, [example.text for example in written])
    sources = {encoding.text: encoding for encoding in encodings}
    intents = IntentCheck(written, encodings, MeaningScale(encoder), min_lead)
    for first in range(0, len(candidates), CHUNK):
        chunk = candidates[first : first + CHUNK]
        targets = encode_cached(encoder, [candidate.example.text for candidate in chunk])
        for candidate, target in zip(chunk, targets):
            if candidate.markers is not None and candidate.source.spans:
                _carry_spans(candidate, sources[candidate.source.text], target, values, encoder)
        _check_values(_kept(chunk), values, encoder)
        intents.drop_changed(chunk, targets)


def _carry_spans(
    candidate: Candidate, source: Encoding, target: Encoding, values: EntityValues, encoder: Encoder
) -> None:
    originals = candidate.source.spans
    align = partial(Alignment, source, originals, target, encoder)
    spans = project(candidate.source, candidate.example, candidate.markers or (), values, align)
    if lost := [original.entity for original, span in zip(originals, spans) if span is None]:
        candidate.drop("entity lost", ", ".join(lost))
    else:
        in_order = sorted((span for span in spans if span), key=lambda span: span.start)
        candidate.example = replace(candidate.example, spans=tuple(in_order))


def _check_values(candidates: list[Candidate], values: EntityValues, encoder: Encoder) -> None:
    """A span with a value teaches Rasa a synonym, so a wrong one would change what the bot makes of real words."""
    new_words = []
    for candidate in candidates:
        for span in candidate.example.spans:
            text = span.text_in(candidate.example.text)
            if span.value is None or candidate.markers is None or values.defined_for(text) == span.value:
                continue
            if values.is_known(text):
                candidate.drop("entity changed", f"{text} is not {span.value}")
            else:
                new_words.append((candidate, span, text))
    if not new_words:
        return
    entities = {span.entity for _, span, _ in new_words}
    mentions = [(example, span) for example, span in values.mentions if span.entity in entities]
    words = sorted({(s.text_in(e.text), values.defined(e, s) or s.text_in(e.text)) for e, s in mentions})
    known = sentence_vectors(encoder, [word for word, _ in words])
    similarity = sentence_vectors(encoder, [text for *_, text in new_words]) @ known.T
    for (candidate, span, text), row in zip(new_words, similarity):
        if words[row.argmax()][1] != span.value or row.max() < MIN_VALUE_SIMILARITY:
            candidate.drop("entity changed", f"{text} may not be {span.value}")


class IntentCheck:
    """Whether a candidate still asks for what its source asks."""

    def __init__(self, written: list[Example], encodings: list[Encoding], scale: MeaningScale, min_lead: float) -> None:
        self._written, self._encodings, self._scale, self._min_lead = written, encodings, scale, min_lead
        self._names, self._intents = np.unique([example.intent for example in written], return_inverse=True)
        self._vectors = np.array([encoding.sentence for encoding in encodings])
        self._by_text = {encoding.text: encoding for encoding in encodings}

    def drop_changed(self, candidates: Sequence[Candidate], encodings: Sequence[Encoding]) -> None:
        own = np.searchsorted(self._names, [candidate.example.intent for candidate in candidates])
        similarity = np.array([encoding.sentence for encoding in encodings]) @ self._vectors.T
        similarity[own[:, None] == self._intents] += 1e-4  # Ties go to its own intent.
        rewordings = []
        for candidate, encoding, nearest in zip(candidates, encodings, self._intents[similarity.argmax(axis=1)]):
            if candidate.cause or candidate.is_edited:
                continue
            if self._names[nearest] != candidate.example.intent:
                candidate.drop("moved to another intent", str(self._names[nearest]))
            elif candidate.markers is None:
                continue
            elif (
                self._scale.similarity(self._by_text[candidate.source.text].sentence, encoding.sentence) < SAME_MEANING
            ):
                candidate.drop("meaning changed")
            elif candidate.example.made_by != ONE_WAY:  # The classifier is less sure of a language that is new to it.
                rewordings.append((candidate, encoding))
        if rewordings and len({example.base_intent for example in self._written}) > 1:
            self._drop_ambiguous(*map(list, zip(*rewordings)))

    def _drop_ambiguous(self, candidates: list[Candidate], encodings: list[Encoding]) -> None:
        """`Postpone the alarm` as `put the alarm` hardly moves the sentence vector, but cuts the classifier's lead."""
        sources = list({candidate.source: None for candidate in candidates})
        leads, _ = self._leads(sources, [self._by_text[source.text] for source in sources])
        before = dict(zip(sources, leads))
        for candidate, lead, rival in zip(candidates, *self._leads([c.example for c in candidates], encodings)):
            if lead < self._min_lead * before[candidate.source]:
                candidate.drop("closer to another intent", self._classifier.intents[rival])

    def _leads(self, examples: list[Example], encodings: list[Encoding]) -> tuple[np.ndarray, np.ndarray]:
        """The log odds of each example's intent against its best rival, and that rival."""
        scores = np.log(np.maximum(self._classifier.probabilities(encodings), 1e-300, dtype=float))
        own = np.arange(len(examples)), [self._classifier.intents.index(e.base_intent) for e in examples]
        own_scores, scores[own] = scores[own], -np.inf
        return own_scores - scores.max(axis=1), scores.argmax(axis=1)

    @cached_property
    def _classifier(self) -> IntentModel:
        return IntentModel.fit(self._written, self._encodings)


def drop_wrong_language(candidates: list[Candidate], known: Sequence[Example], unlabelled: str | None) -> None:
    """Translations that stayed in the source's language, came back in the pivot's, or slipped into English."""
    written = [example for example in known if not example.made_by]
    vocabulary = defaultdict(set)
    for example in written:
        vocabulary[example.language or unlabelled].update(_WORD.findall(example.text.lower()))

    @cache
    def identifier(wanted: str, rival: str) -> LanguageIdentifier:
        # Training on the bot's examples would be one-sided unless it has both languages.
        both = vocabulary[wanted] and vocabulary[rival]
        return LanguageIdentifier.fit([e for e in written if both and e.language in (wanted, rival)], [wanted, rival])

    for candidate in candidates:
        source, wanted = candidate.source, candidate.example.language or unlabelled
        # Entities pass through translation unchanged, and say nothing of the language around them.
        names = {word for s in source.spans for word in _WORD.findall(s.text_in(source.text).lower())}
        words = [word for word in _WORD.findall(candidate.example.text.lower()) if word not in names]
        if not wanted or 3 * sum(word in vocabulary[wanted] for word in words) >= 2 * len(words):
            continue
        for rival in dict.fromkeys([source.language or unlabelled, candidate.pivot, "en"]):
            if not rival or rival == wanted or identifier(wanted, rival).unknown:
                continue
            if identifier(wanted, rival).probabilities(" ".join(words))[rival] >= SURE:
                candidate.drop("wrong language", rival)
                break
