"""Which words of a translation say what each span of its source says, by the encoder's vectors."""

import numpy as np

from rasa_nluxfer.augmentation.words import word_ranges
from rasa_nluxfer.encoding.encoder import Encoding
from rasa_nluxfer.examples import Range, Span

TEMPERATURE = 0.1
SHARE_TO_JOIN = 0.5  # A word joins a span when more than this share of its attention goes there.
FORWARD_WEIGHT = 0.2  # for the span's attention to the word, which matters where one word renders several
LEAST_SIMILARITY = 0.35  # Below it, the best words are not a translation of the span.


class Alignment:
    def __init__(self, source: Encoding, spans: tuple[Span, ...], target: Encoding, layer_width: int) -> None:
        self.words = np.array(word_ranges(target.text)).reshape(-1, 2)
        self._is_word = np.array([target.text[start].isalnum() for start, _ in self.words], bool)
        starts, ends = source.offsets.T
        self._inside = np.array([(starts < span.end) & (span.start < ends) for span in spans])
        # The lowest layer kept aligns best: the top one has been trained to describe the sentence.
        pieces = _centred(source.vectors[:, :layer_width].astype(np.float32))
        self._similarity = pieces @ _centred(target.pool(self.words)[:, :layer_width]).T
        attention = np.exp(self._similarity / TEMPERATURE)
        backward = self._inside @ (attention / attention.sum(axis=0))
        forward = self._inside @ (attention / attention.sum(axis=1, keepdims=True))
        self._evidence = backward - SHARE_TO_JOIN + FORWARD_WEIGHT * np.minimum(forward, 1)

    def support(self, span: int, place: Range) -> float:
        """How well the words at this place render that span. Above 0 is good."""
        inside = self._within(place)
        return float(self._evidence[span, inside].mean()) if inside.any() else -1.0

    def find(self, spans: list[int], taken: list[Range]) -> dict[int, Range]:
        """A run of words for each span, the surest first, outside `taken`. Spans that have none are left out."""
        free = ~np.any([self._within(place) for place in taken] or [np.zeros_like(self._is_word)], axis=0)
        found, waiting = {}, list(spans)
        while waiting and (free & self._is_word).any():
            _, first, last, span = max((*self._best_run(span, free), span) for span in waiting)
            waiting.remove(span)
            matches = self._similarity[self._inside[span], first : last + 1].max(axis=1)
            if self._inside[span].all() or (matches.size and matches.mean() >= LEAST_SIMILARITY):
                free[first : last + 1] = False
                found[span] = int(self.words[first, 0]), int(self.words[last, 1])
        return found

    def _best_run(self, span: int, free: np.ndarray) -> tuple[float, int, int]:
        sums = np.concatenate([[0], np.cumsum(np.where(free, self._evidence[span], -1e3))])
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
