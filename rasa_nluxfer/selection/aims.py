"""What `coverage` wants of its picks. An aim tells what each example would gain it, and is told of each pick."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy.special import softmax

from rasa_nluxfer.encoding.encoder import Encoding
from rasa_nluxfer.examples import Example
from rasa_nluxfer.intents.scorer import unit
from rasa_nluxfer.selection.pool import slot_of


@dataclass(frozen=True)
class View:
    """The examples as the aims see them."""

    intents: np.ndarray
    weights: np.ndarray  # every intent weighs the same, however many examples it has
    likeness: np.ndarray  # (examples, examples), in meaning and in wording
    values: dict[str, tuple[np.ndarray, np.ndarray]]  # by slot type: each mention's example, and its vector

    @classmethod
    def of(cls, examples: Sequence[Example], encodings: Sequence[Encoding], sampled: int) -> "View":
        """The first `sampled` examples stand for the bot's messages. The others weigh nothing."""
        intents = np.unique([example.intent for example in examples], return_inverse=True)[1]
        weights = np.zeros(len(examples), np.float32)
        weights[:sampled] = 1 / np.bincount(intents[:sampled])[intents[:sampled]]
        weights /= weights.sum()
        meanings = np.array([encoding.sentence for encoding in encodings])
        wordings = np.array([e.vectors.sum(axis=0, dtype=np.float32) / max(len(e), 1) for e in encodings])
        lowest = wordings[:, : encodings[0].encoder.layer_width]
        rows = np.hstack([unit(part - weights @ part) for part in (meanings, lowest)])

        usual, mentions = weights @ wordings, defaultdict(list)
        for row, (example, encoding) in enumerate(zip(examples, encodings)):
            ranges = np.array([(span.start, span.end) for span in example.spans]).reshape(-1, 2)
            for span, vector in zip(example.spans, unit(encoding.pool(ranges) - usual)):
                mentions[slot_of(span)].append((row, vector))
        values = {slot: (np.array([r for r, _ in m]), np.array([v for _, v in m])) for slot, m in mentions.items()}
        return cls(intents, weights, rows @ rows.T / 2, values)


class Aim(Protocol):
    def gains(self) -> np.ndarray: ...

    def add(self, row: int) -> None: ...


class Separation:
    """A classifier that knows only the picks should tell the intents of all the other examples.

    It is a ridge regression, which takes one more example without being fitted again. A gain is the first-order
    fall of its cross-entropy.
    """

    RIDGE = 0.4
    TEMPERATURE = 0.12

    def __init__(self, view: View) -> None:
        self.weights = view.weights[:, None]
        self.right = np.eye(view.intents.max() + 1, dtype=np.float32)[view.intents]
        self.errors = self.right - 1 / self.right.shape[1]
        self.covariance = view.likeness.copy()

    def gains(self) -> np.ndarray:
        wanted = self.weights * (self.right - softmax((self.right - self.errors) / self.TEMPERATURE, axis=1))
        return (self.covariance @ wanted * self.errors).sum(axis=1) / (self.covariance.diagonal() + self.RIDGE)

    def add(self, row: int) -> None:
        reach = self.covariance[row] / (self.covariance[row, row] + self.RIDGE)
        self.errors -= np.outer(reach, self.errors[row])
        self.covariance -= np.outer(reach, self.covariance[row])


class Sentences:
    """Every example should be near a pick of its own intent: facility location."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.nearest = np.zeros(len(view.intents), np.float32)
        self._gains = (np.maximum(view.likeness, 0) * (view.intents[:, None] == view.intents)) @ view.weights

    def gains(self) -> np.ndarray:
        return self._gains

    def add(self, row: int) -> None:
        rows = np.flatnonzero(self.view.intents == self.view.intents[row])
        self.nearest[rows] = np.maximum(self.nearest[rows], self.view.likeness[row, rows])
        nearer = np.maximum(self.view.likeness[np.ix_(rows, rows)] - self.nearest[rows], 0)
        self._gains[rows] = nearer @ self.view.weights[rows]


class Values:
    """Every entity should be like one in a pick, of its own type. A second one like it still helps a little."""

    MOST_OF_A_TYPE = 300
    TRUST = 0.9  # how much one mention teaches of its exact like
    BALANCE = 0.5

    def __init__(self, view: View) -> None:
        blocks, shares = [np.zeros((len(view.weights), 0), np.float32)], [np.zeros(0, np.float32)]
        for rows, vectors in view.values.values():
            targets = np.flatnonzero(view.weights[rows])[: self.MOST_OF_A_TYPE]
            blocks.append(np.zeros((len(view.weights), len(targets)), np.float32))
            np.maximum.at(blocks[-1], rows, self.TRUST * np.maximum(vectors @ vectors[targets].T, 0) ** 2)
            # A common type counts for more than a rare one, but not in proportion.
            shares.append(
                np.ones(len(targets), np.float32) * view.weights[rows].sum() ** self.BALANCE / max(len(targets), 1)
            )
        self.taught, self.untaught = np.hstack(blocks), np.concatenate(shares)

    def gains(self) -> np.ndarray:
        return self.taught @ self.untaught

    def add(self, row: int) -> None:
        self.untaught *= 1 - self.taught[row]
        self.untaught /= self.untaught.max(initial=1e-12)  # Only proportions matter, and these would reach zero.


class Mentions:
    """The tagger should see many entities, above all of the types that it has seen least."""

    FADE = 0.5

    def __init__(self, view: View) -> None:
        self.holds = np.zeros((len(view.weights), len(view.values)), np.float32)
        for column, (rows, _) in enumerate(view.values.values()):
            self.holds[rows, column] = 1
        self.seen = np.ones(len(view.values), np.float32)

    def gains(self) -> np.ndarray:
        return self.holds @ self.seen**-self.FADE

    def add(self, row: int) -> None:
        self.seen += self.holds[row]
