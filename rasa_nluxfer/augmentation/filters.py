"""Which candidates become examples. The checks that need no vectors come first."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from rasa_nluxfer.augmentation.alignment import Alignment
from rasa_nluxfer.augmentation.intent_check import IntentCheck
from rasa_nluxfer.augmentation.projection import project
from rasa_nluxfer.augmentation.report import Candidate
from rasa_nluxfer.augmentation.values import Values
from rasa_nluxfer.augmentation.words import is_negated
from rasa_nluxfer.augmentation.wrong_language import drop_wrong_language
from rasa_nluxfer.encoding.encoder import Encoder, Encoding
from rasa_nluxfer.encoding.loading import load_encoder
from rasa_nluxfer.encoding.vector_cache import encode_cached
from rasa_nluxfer.examples import Example, fold

LEAST_VALUE_SIMILARITY = 0.6  # between a new word for a value and the source's
CHUNK = 2000  # candidates whose vectors are in memory at once

_LOOP = re.compile(r"(?<!\S)((?:\S+ ){1,3}?)\1\1")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffd]")


def apply_filters(
    candidates: list[Candidate],
    known: Sequence[Example],
    values: Values,
    model: str,
    unlabelled: str | None,
    min_lead: float = 0,
) -> None:
    """Give each candidate its spans, or the cause for dropping it."""
    intents = {fold(example.text): example.intent for example in known}
    for candidate in _alive(candidates):
        _check_text(candidate, intents, unlabelled)
    drop_wrong_language([c for c in _alive(candidates) if c.markers is not None], known, unlabelled)
    if alive := _alive(candidates):
        written = list(dict.fromkeys([*values.written, *(candidate.source for candidate in alive)]))
        _check_vectors(alive, written, values, load_encoder(model), min_lead)
    # Last, so that a version that lost an entity cannot crowd out its twin that kept it.
    seen = set()
    for candidate in _alive(candidates):
        if (key := fold(candidate.example.text)) in seen:
            candidate.drop("duplicate")
        seen.add(key)


def _alive(candidates: list[Candidate]) -> list[Candidate]:
    return [candidate for candidate in candidates if not candidate.cause]


def _check_text(candidate: Candidate, intents: dict[str, str], unlabelled: str | None) -> None:
    source, example = candidate.source, candidate.example
    bare = fold(example.text)
    if bare in intents and bare:
        if intents[bare] == example.intent or bare == fold(source.text):
            candidate.drop("duplicate")
        else:
            candidate.drop("moved to another intent", intents[bare])
    elif candidate.markers is None:
        return
    elif cause := _degeneration(example.text, bare, source.text):
        candidate.drop(cause)
    elif {is_negated(e.text, e.language or unlabelled) for e in (source, example)} == {True, False}:
        candidate.drop("negation flipped")


def _degeneration(text: str, bare: str, source: str) -> str | None:
    # In bytes, since a Chinese character says about as much as three Latin letters.
    size, usual = (len(words.encode(errors="replace")) for words in (text, source))
    if not bare:
        return "empty"
    if _UNPRINTABLE.search(text):
        return "unreadable"
    if size > 2.5 * usual + 20:
        return "too long"
    if _LOOP.search(bare + " ") and not _LOOP.search(fold(source) + " "):
        return "repetition"
    return "too short" if size < usual / 3 - 5 else None


def _check_vectors(
    candidates: list[Candidate], written: list[Example], values: Values, encoder: Encoder, min_lead: float
) -> None:
    encodings = encode_cached(encoder, [example.text for example in written])
    sources, intents = {encoding.text: encoding for encoding in encodings}, IntentCheck(written, encodings, min_lead)
    for first in range(0, len(candidates), CHUNK):
        chunk = candidates[first : first + CHUNK]
        targets = encode_cached(encoder, [candidate.example.text for candidate in chunk])
        for candidate, target in zip(chunk, targets):
            if candidate.markers is not None and candidate.source.spans:
                _carry_spans(candidate, sources[candidate.source.text], target, values, encoder)
        _check_values(_alive(chunk), values, encoder)
        intents.drop_strays(chunk, targets)


def _carry_spans(candidate: Candidate, source: Encoding, target: Encoding, values: Values, encoder: Encoder) -> None:
    originals = candidate.source.spans
    align = partial(Alignment, source, originals, target, encoder.layer_width)
    spans = project(candidate.source, candidate.example, candidate.markers or (), values, align)
    if lost := [original.entity for original, span in zip(originals, spans) if span is None]:
        candidate.drop("entity lost", ", ".join(lost))
    else:
        in_order = sorted((span for span in spans if span), key=lambda span: span.start)
        candidate.example = replace(candidate.example, spans=tuple(in_order))


def _check_values(candidates: list[Candidate], values: Values, encoder: Encoder) -> None:
    """A span with a value teaches Rasa a synonym, so a wrong one would change what the bot makes of real words."""
    doubts = []
    for candidate in candidates:
        for span in candidate.example.spans:
            text = span.text_in(candidate.example.text)
            if span.value is None or candidate.markers is None or values.defined_for(text) == span.value:
                continue
            if values.is_known(text):
                candidate.drop("entity changed", f"{text} is not {span.value}")
            else:
                doubts.append((candidate, span, text))
    if not doubts:
        return
    entities = {span.entity for _, span, _ in doubts}
    mentions = [(example, span) for example, span in values.mentions if span.entity in entities]
    words = sorted({(s.text_in(e.text), values.defined(e, s) or s.text_in(e.text)) for e, s in mentions})
    similarity = _sentences(encoder, [text for *_, text in doubts]) @ _sentences(encoder, [w for w, _ in words]).T
    for (candidate, span, text), row in zip(doubts, similarity):
        if words[row.argmax()][1] != span.value or row.max() < LEAST_VALUE_SIMILARITY:
            candidate.drop("entity changed", f"{text} may not be {span.value}")


def _sentences(encoder: Encoder, texts: list[str]) -> np.ndarray:
    return np.array([encoding.sentence for encoding in encode_cached(encoder, texts)])
