"""A source's spans, carried onto its translation: by markers, then by their text, then by alignment."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from scipy.optimize import linear_sum_assignment

from rasa_nluxfer.augmentation.grammar import is_basque_ending, starts_with_article, word_around, word_ranges
from rasa_nluxfer.augmentation.values import EntityValues, affixes
from rasa_nluxfer.core.examples import Example, Range, Span, overlap
from rasa_nluxfer.encoder.encoder import Encoder, Encoding
from rasa_nluxfer.translation.markers import Marker

TEMPERATURE = 0.1
SHARE_TO_JOIN = 0.5  # A word joins a span when more than this share of its attention goes there.
FORWARD_WEIGHT = 0.2  # for the span's attention to the word, which matters where one word renders several
MIN_SPAN_SIMILARITY = 0.35  # Below it, the best words are not a translation of the span.
SHALLOW_LAYERS, MIN_SHALLOW_SIMILARITY = 4, 0.25  # The same, for an encoder with at most so many layers.


class Alignment:
    """Which words of a translation match each span of its source, by the encoder's token vectors."""

    def __init__(self, source: Encoding, spans: tuple[Span, ...], target: Encoding, encoder: Encoder) -> None:
        self.words = np.array(word_ranges(target.text)).reshape(-1, 2)
        self._is_word = np.array([target.text[start].isalnum() for start, _ in self.words], bool)
        starts, ends = source.offsets.T
        self._inside = np.array([(starts < span.end) & (span.start < ends) for span in spans])
        # A deep encoder's top layer describes the sentence, so a lower one aligns better. A shallow one needs its top.
        is_shallow, width = max(encoder.kept_layers) <= SHALLOW_LAYERS, encoder.layer_width
        layer = slice(-width, None) if is_shallow else slice(width)
        self._min_similarity = MIN_SHALLOW_SIMILARITY if is_shallow else MIN_SPAN_SIMILARITY
        tokens = _centred(source.vectors[:, layer].astype(np.float32))
        self._similarity = tokens @ _centred(target.pool(self.words)[:, layer]).T
        attention = np.exp(self._similarity / TEMPERATURE)
        backward = self._inside @ (attention / attention.sum(axis=0))
        forward = self._inside @ (attention / attention.sum(axis=1, keepdims=True))
        self._scores = backward - SHARE_TO_JOIN + FORWARD_WEIGHT * np.minimum(forward, 1)

    def support(self, span: int, place: Range) -> float:
        """How well the words at this place render that span. Above 0 is good."""
        inside = self._within(place)
        return float(self._scores[span, inside].mean()) if inside.any() else -1.0

    def find(self, spans: list[int], taken: list[Range]) -> dict[int, Range]:
        """A run of words for each span, the surest first, outside `taken`. Spans that have none are left out."""
        free = ~np.any([self._within(place) for place in taken] or [np.zeros_like(self._is_word)], axis=0)
        found, unplaced = {}, list(spans)
        while unplaced and (free & self._is_word).any():
            _, first, last, span = max((*self._best_run(span, free), span) for span in unplaced)
            unplaced.remove(span)
            matches = self._similarity[self._inside[span], first : last + 1].max(axis=1)
            if self._inside[span].all() or (matches.size and matches.mean() >= self._min_similarity):
                free[first : last + 1] = False
                found[span] = int(self.words[first, 0]), int(self.words[last, 1])
        return found

    def _best_run(self, span: int, free: np.ndarray) -> tuple[float, int, int]:
        sums = np.concatenate([[0], np.cumsum(np.where(free, self._scores[span], -1e3))])
        allowed = np.triu(np.outer(self._is_word, self._is_word))
        totals = np.where(allowed, sums[None, 1:] - sums[:-1, None], -np.inf)
        first, last = divmod(int(totals.argmax()), len(free))
        return totals[first, last] / (last - first + 1), first, last

    def _within(self, place: Range) -> np.ndarray:
        return (self.words[:, 0] < place[1]) & (place[0] < self.words[:, 1])


def _centred(vectors: np.ndarray) -> np.ndarray:
    """Without what all the words of a sentence share, such as its language."""
    vectors = vectors - vectors.mean(axis=0)
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-3)


def project(
    source: Example, target: Example, markers: Sequence[Marker], values: EntityValues, align: Callable[[], Alignment]
) -> list[Span | None]:
    """For each of the source's spans, its counterpart in the target's text, or None where it was lost."""
    align = cache(align)  # Most sentences never need it.
    markers = [marker for marker in markers if any(map(str.isalnum, target.text[marker.start : marker.end]))]
    places = _by_markers(len(source.spans), markers, align)
    for index, span in enumerate(source.spans):
        found = _mentions(source, span, target, values)
        others = [place for other, place in places.items() if other != index]
        found = [place for place in found if not any(overlap(place, other) for other in others)]
        if index in places:
            found = [place for place in found if overlap(place, places[index])]
            # Trust the markers around translated free text. Around a name they may include a preposition.
            is_fixed = _is_name(span.text_in(source.text)) or values.defined(source, span) or _ending(source, span)
            if not is_fixed and source.language != target.language:
                continue
        if len(found) == 1:
            places[index] = found[0]
    if unplaced := [index for index in range(len(source.spans)) if index not in places]:
        places |= align().find(unplaced, list(places.values()))
    return [
        _moved(source, span, target, places[index], values) if index in places else None
        for index, span in enumerate(source.spans)
    ]


def _by_markers(count: int, markers: list[Marker], align: Callable[[], Alignment]) -> dict[int, Range]:
    numbers = [marker.number for marker in markers]
    places = {n - 1: (start, end) for start, end, n in markers if n and n <= count and numbers.count(n) == 1}
    unnumbered = [(start, end) for start, end, _ in markers if (start, end) not in places.values()]
    unplaced = [index for index in range(count) if index not in places]
    if len(unnumbered) == len(unplaced) == 1:
        return places | {unplaced[0]: unnumbered[0]}
    if unnumbered and unplaced:
        support = [[align().support(index, place) for place in unnumbered] for index in unplaced]
        for row, column in zip(*linear_sum_assignment(support, maximize=True)):
            if len(unnumbered) == len(unplaced) or support[row][column] > 0:
                places[unplaced[row]] = unnumbered[column]
    return places


def _mentions(source: Example, span: Span, target: Example, values: EntityValues) -> list[Range]:
    """Where the span's own text, or else a synonym of it, stands in the target."""
    own = span.text_in(source.text)
    # A short word may mean something else in another language.
    usable = source.language == target.language or _is_name(own) or len(own) > 4
    for form in [own] * usable + sorted(values.synonyms_of(values.defined(source, span)), key=len, reverse=True):
        matches = (
            re.finditer(re.escape(form), target.text, re.IGNORECASE) if form.lower() in target.text.lower() else ()
        )
        if found := [place for match in matches if (place := _as_word(target, match, _ending(source, span), values))]:
            return found
    return []


def _as_word(target: Example, match: re.Match[str], own_ending: str, values: EntityValues) -> Range | None:
    form, (start, end) = match[0], match.span()
    first, last = word_around(target.text, start, end)
    ending = target.text[end:last]
    if first < start or not ending:
        return (start, end) if first == start else None
    if ending == own_ending or (target.language == "eu" and is_basque_ending(form, ending.lstrip("-"))):
        return start, end
    if not (ending[0] in "-'’" or (form[0].isupper() and len(ending) <= len(form))):
        return None
    return (start, end) if values.leaves_endings_out(target.language) else (start, last)


def _moved(source: Example, span: Span, target: Example, place: Range, values: EntityValues) -> Span:
    own, new = span.text_in(source.text), target.text[place[0] : place[1]]
    if new.count(" ") == 1 and starts_with_article(new, target.language) and _may_gain_article(source, own, new):
        new = new.partition(" ")[2]
    value = values.defined(source, span)
    if value is None and own[0].isupper() and new.startswith(own) and " " not in new[len(own) :]:
        value = None if values.is_known(new) else own  # a name whose span includes its ending
    return replace(span, start=place[1] - len(new), end=place[1], value=None if value == new else value)


def _may_gain_article(source: Example, own: str, new: str) -> bool:
    """Basque `euria` comes out as `la lluvia`, whose entity is `lluvia`. `La Rioja` stays whole."""
    return own.casefold() != new.casefold() and not new.istitle() and not starts_with_article(own, source.language)


def _is_name(text: str) -> bool:
    return text[0].isupper() or text.isdigit()


def _ending(example: Example, span: Span) -> str:
    return affixes(example, span)[1]
