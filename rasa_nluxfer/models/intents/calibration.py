"""From scores to probabilities that hold on unseen messages."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rasa_nluxfer.models.regression import softmax

# What a bot with no examples to hold out gets, and what one with few is drawn towards.
DEFAULT_INVERSE_TEMPERATURE = 14.0
DEFAULT_MARGIN = 0.35  # the similarity of an on-topic message above that of an unrelated one
LEAST_MARGIN = 0.1
PRIOR_WEIGHT = 5  # in examples
OFF_TOPIC_MIDPOINT, OFF_TOPIC_SCALE = 0.33, 0.06  # of the sigmoid over relevance


@dataclass(frozen=True)
class Calibration:
    inverse_temperature: float
    unrelated: float  # the similarity of unrelated texts to the training data
    margins: np.ndarray  # for each intent, how far above that its own new messages lie

    @classmethod
    def fit(cls, scores: np.ndarray, right: np.ndarray, similarity: np.ndarray, unrelated: np.ndarray) -> "Calibration":
        """From held-out examples' scores, right intents and similarity, and the similarity of unrelated texts."""
        from scipy.optimize import minimize_scalar  # Slow to import, and serving does not need it.

        def loss(change: float) -> float:
            fitted = softmax(scores * DEFAULT_INVERSE_TEMPERATURE * np.exp(change))[np.arange(len(right)), right]
            return PRIOR_WEIGHT * change**2 - np.log(fitted + 1e-300).sum()

        change = minimize_scalar(loss, bounds=(-3, 3), method="bounded").x
        floor = float(np.median(unrelated))
        seen = max(float(np.median(similarity)) - floor, DEFAULT_MARGIN / 2) if len(right) else 0
        margin = (seen * len(right) + DEFAULT_MARGIN * PRIOR_WEIGHT) / (len(right) + PRIOR_WEIGHT)
        # An intent of bare names or values lies far from its own examples, and so may a new message of it.
        margins = np.full(scores.shape[1], margin)
        for intent, count in zip(*np.unique(right, return_counts=True)):
            own = max(float(np.median(similarity[right == intent])) - floor, LEAST_MARGIN)
            margins[intent] += min(own - margin, 0) * count / (count + PRIOR_WEIGHT)
        return cls(float(DEFAULT_INVERSE_TEMPERATURE * np.exp(change)), floor, margins)

    def classify(self, scores: np.ndarray, similarity: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Probabilities, whose rows sum to that of being on topic, and relevance: 0 if unrelated, 1 if typical."""
        above = similarity.astype(np.float64) - self.unrelated
        logits = (above / self.margins[scores.argmax(axis=1)] - OFF_TOPIC_MIDPOINT) / OFF_TOPIC_SCALE
        return self.if_on_topic(scores) * (1 + np.tanh(logits[:, None] / 2)) / 2, above / self.margins.max()

    def if_on_topic(self, scores: np.ndarray) -> np.ndarray:
        return softmax(scores * self.inverse_temperature)

    def to_fields(self) -> dict[str, Any]:
        return {"sharpness": self.inverse_temperature, "unrelated": self.unrelated, "leads": self.margins}

    @classmethod
    def from_fields(cls, stored: dict[str, Any]) -> "Calibration":
        return cls(stored["sharpness"], stored["unrelated"], stored["leads"])
