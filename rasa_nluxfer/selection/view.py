"""A sample of examples as the arrays that `coverage` weighs."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rasa_nluxfer.encoding.encoder import Encoding
from rasa_nluxfer.examples import Example
from rasa_nluxfer.intents.features import meanings, unit
from rasa_nluxfer.selection.pool import slot_of


@dataclass(frozen=True)
class View:
    intents: np.ndarray
    weights: np.ndarray  # every intent weighs the same, however many examples it has
    frequencies: np.ndarray  # how many of the bot's examples each one stands for
    lengths: np.ndarray
    likeness: np.ndarray  # (examples, examples), in meaning and in wording
    mentions: dict[str, tuple[np.ndarray, np.ndarray]]  # by slot type: each entity's example, and its vector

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
        wordings = np.array([e.vectors.sum(axis=0, dtype=np.float32) for e in encodings]) / lengths[:, None]
        parts = np.hsplit(meanings(list(encodings)), [len(encodings[0].sentence)])
        rows = np.hstack([unit(part - weights @ part) for part in parts])
        mentions = _mentions(examples, encodings, weights @ wordings)
        return cls(intents, weights, frequencies, lengths, rows @ rows.T / 2, mentions)


def _mentions(
    examples: Sequence[Example], encodings: Sequence[Encoding], centre: np.ndarray
) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    rows, vectors = defaultdict(list), defaultdict(list)
    for row, (example, encoding) in enumerate(zip(examples, encodings)):
        ranges = np.array([span.range for span in example.spans]).reshape(-1, 2)
        for span, vector in zip(example.spans, unit(encoding.pool(ranges) - centre)):
            rows[slot_of(span)].append(row)
            vectors[slot_of(span)].append(vector)
    return {slot: (np.array(rows[slot]), np.array(vectors[slot])) for slot in rows}
