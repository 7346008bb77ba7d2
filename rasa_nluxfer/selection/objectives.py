"""What `coverage` wants of its picks. An objective scores each example's gain, and is told of each pick."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy.special import softmax

from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.encoder.encoder import Encoding, l2_normalize
from rasa_nluxfer.models.intents.features import meanings
from rasa_nluxfer.selection.pool import entity_type


@dataclass(frozen=True)
class View:
    """A sample of examples as the arrays that the objectives read."""

    intents: np.ndarray
    weights: np.ndarray  # every intent weighs the same, however many examples it has
    frequencies: np.ndarray  # how many of the bot's examples each one stands for
    lengths: np.ndarray
    similarity: np.ndarray  # (examples, examples), in meaning and in wording
    mentions: dict[str, tuple[np.ndarray, np.ndarray]]  # by entity type: each entity's example, and its vector

    @classmethod
    def of(
        cls, examples: Sequence[Example], encodings: Sequence[Encoding], sampled: int, sizes: Counter[str]
    ) -> "View":
        """The first `sampled` examples stand for a bot whose intents have these `sizes`. The others weigh nothing."""
        intents = np.unique([example.intent for example in examples], return_inverse=True)[1]
        shares = np.zeros(len(examples), np.float32)
        shares[:sampled] = 1 / np.bincount(intents[:sampled])[intents[:sampled]]
        weights = shares / shares.sum()
        frequencies = shares * np.array([sizes[example.intent] for example in examples], np.float32)

        lengths = np.array([max(len(encoding), 1) for encoding in encodings], np.float32)
        token_means = np.array([e.vectors.sum(axis=0, dtype=np.float32) for e in encodings]) / lengths[:, None]
        parts = np.hsplit(meanings(list(encodings)), [len(encodings[0].sentence)])
        rows = np.hstack([l2_normalize(part - weights @ part) for part in parts])
        mentions = _mentions(examples, encodings, weights @ token_means)
        return cls(intents, weights, frequencies, lengths, rows @ rows.T / 2, mentions)


def _mentions(
    examples: Sequence[Example], encodings: Sequence[Encoding], centre: np.ndarray
) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    rows, vectors = defaultdict(list), defaultdict(list)
    for row, (example, encoding) in enumerate(zip(examples, encodings)):
        ranges = np.array([span.range for span in example.spans]).reshape(-1, 2)
        for span, vector in zip(example.spans, l2_normalize(encoding.pool(ranges) - centre)):
            rows[entity_type(span)].append(row)
            vectors[entity_type(span)].append(vector)
    return {slot: (np.array(rows[slot]), np.array(vectors[slot])) for slot in rows}


class Objective(Protocol):
    def gains(self) -> np.ndarray: ...

    def add(self, picks: list[int]) -> None: ...


class Separation:
    """A classifier that knows only the picks should tell the intents of all the other examples.

    It is a ridge regression, which takes one more example without being fitted again. A gain is the first-order
    fall of its cross-entropy.
    """

    RIDGE = 0.3
    TEMPERATURE = 0.12

    def __init__(self, view: View) -> None:
        self.weights = view.weights[:, None]
        self.targets = np.eye(view.intents.max() + 1, dtype=np.float32)[view.intents]
        self.errors = self.targets - 1 / self.targets.shape[1]
        self.covariance = view.similarity.copy()

    def gains(self) -> np.ndarray:
        gradient = self.weights * (self.targets - softmax((self.targets - self.errors) / self.TEMPERATURE, axis=1))
        return (self.covariance @ gradient * self.errors).sum(axis=1) / (self.covariance.diagonal() + self.RIDGE)

    def add(self, picks: list[int]) -> None:
        among = self.covariance[np.ix_(picks, picks)] + self.RIDGE * np.eye(len(picks), dtype=np.float32)
        coefficients = np.linalg.solve(among, self.covariance[picks]).T
        self.errors -= np.dot(coefficients, self.errors[picks])
        self.covariance -= np.dot(coefficients, self.covariance[picks])


class Herding:
    """Kernel herding: the mean of an intent's picks should be that of all its examples, as the classifier uses it."""

    def __init__(self, view: View) -> None:
        self.same = view.intents[:, None] == view.intents
        self.similarity = view.similarity * self.same
        self.to_mean = self.similarity @ view.weights / np.maximum(self.same @ view.weights, 1e-12)
        self.to_picks, self.counts = np.zeros((2, len(view.intents)))

    def gains(self) -> np.ndarray:
        return self.to_mean - self.to_picks / (self.counts + 1)

    def add(self, picks: list[int]) -> None:
        self.to_picks += self.similarity[picks].sum(axis=0)
        self.counts += self.same[picks].sum(axis=0)


class Nearness:
    """Facility location: every example should be near a pick of its own class."""

    def __init__(self, view: View, classes: list[tuple[np.ndarray, np.ndarray]], costs: np.ndarray) -> None:
        """A class is its rows and their weights."""
        self.classes, self.costs, self.size = classes, costs, len(view.intents)
        # By class: the similarity that each row would add to each other one, if picked.
        self.improvement = [np.maximum(view.similarity[np.ix_(rows, rows)], 0) for rows, _ in classes]

    def gains(self) -> np.ndarray:
        gains = np.zeros(self.size)
        for (rows, weights), improvement in zip(self.classes, self.improvement):
            gains[rows] += improvement @ weights
        return gains / self.costs

    def add(self, picks: list[int]) -> None:
        is_pick = np.isin(np.arange(self.size), picks)
        for (rows, _), improvement in zip(self.classes, self.improvement):
            if (picked := is_pick[rows]).any():
                np.maximum(improvement - improvement[picked].max(axis=0), 0, out=improvement)


def entity_nearness(view: View) -> Nearness:
    """Gains are per sub-word, or the longest examples would win by holding the most types."""
    members = [np.unique(rows) for rows, _ in view.mentions.values()]
    return Nearness(view, [(rows, _damped(view.frequencies[rows])) for rows in members], view.lengths)


class ValueCoverage:
    """Every entity should be similar to one of its type in a pick. A second similar one still helps a little."""

    MAX_PER_TYPE = 300
    MAX_COVER = 0.9  # how far a pick covers an identical entity

    def __init__(self, view: View) -> None:
        blocks, weights = [np.zeros((len(view.intents), 0), np.float32)], [np.zeros(0, np.float32)]
        for rows, vectors in view.mentions.values():
            targets = np.flatnonzero(view.weights[rows])[: self.MAX_PER_TYPE]
            block = np.zeros((len(view.intents), len(targets)), np.float32)
            np.maximum.at(block, rows, self.MAX_COVER * np.maximum(vectors @ vectors[targets].T, 0) ** 2)
            blocks.append(block)
            weights.append(_damped(view.frequencies[rows[targets]]))
        self.covers, self.uncovered, self.costs = np.hstack(blocks), np.concatenate(weights), view.lengths**0.5

    def gains(self) -> np.ndarray:
        return self.covers @ self.uncovered / self.costs

    def add(self, picks: list[int]) -> None:
        for pick in picks:
            self.uncovered *= 1 - self.covers[pick]
            self.uncovered /= self.uncovered.max(initial=1e-12)  # Only proportions matter, and these would underflow.


def _damped(frequencies: np.ndarray) -> np.ndarray:
    """A common entity type counts for more than a rare one, but not in proportion."""
    return frequencies / max(float(frequencies.sum()), 1) ** 0.5


# Each with its weight.
OBJECTIVES: dict[Callable[[View], Objective], float] = {
    Separation: 0.5,
    Herding: 0.4,
    entity_nearness: 1,
    ValueCoverage: 0.35,
}
