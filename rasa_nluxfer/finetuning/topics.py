"""Whether a message is on a bot's topics, for a classifier with an encoder of its own."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from rasa_nluxfer.encoding.encoder import Encoding
from rasa_nluxfer.examples import Example
from rasa_nluxfer.intents.features import spelling, unit

MOST_NEIGHBOURS = 2_000
SPELLING_SHARE = 0.4


@dataclass(frozen=True)
class Topics:
    """Tuning pulls every [CLS] vector towards some intent, so this reads the sub-words and the letters instead."""

    centre: np.ndarray
    neighbours: np.ndarray

    @classmethod
    def fit(cls, examples: list[Encoding], unrelated: list[Encoding]) -> "Topics":
        # Unrelated texts weigh in a little, so that a lone intent does not sit at the centre.
        centre = 0.9 * _means(examples).mean(axis=0) + 0.1 * _means(unrelated).mean(axis=0)
        return cls(centre, _rows(examples, centre))

    def closeness(self, encodings: list[Encoding]) -> np.ndarray:
        """The cosine to the nearest example."""
        return (_rows(encodings, self.centre) @ self.neighbours.T).max(axis=1) if encodings else np.zeros(0)


def sample(examples: list[Example]) -> list[Example]:
    """Past the limit, the largest intents and languages give up examples first."""
    cells = defaultdict(list)
    for example in sorted(examples, key=lambda example: (bool(example.made_by), example.id)):
        cells[example.base_intent, example.language].append(example)
    turns = {example: turn for cell in cells.values() for turn, example in enumerate(cell)}
    return sorted(turns, key=turns.__getitem__)[:MOST_NEIGHBOURS]


def _means(encodings: list[Encoding]) -> np.ndarray:
    return np.stack([encoding.vectors.sum(axis=0) / max(len(encoding), 1) for encoding in encodings])


def _rows(encodings: list[Encoding], centre: np.ndarray) -> np.ndarray:
    letters = unit(np.stack([spelling(encoding.text) for encoding in encodings]))
    return np.hstack([(1 - SPELLING_SHARE) ** 0.5 * unit(_means(encodings) - centre), SPELLING_SHARE**0.5 * letters])
