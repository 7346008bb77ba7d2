"""From scores to probabilities that hold on unseen messages."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import expit, log_softmax, softmax

# What a bot with no examples to hold out gets, and what one with few is drawn towards.
USUAL_SHARPNESS = 14.0
USUAL_LEAD = 0.35  # the closeness of an on-topic message above that of an unrelated one
LEAST_LEAD = 0.1
USUAL_WEIGHT = 5  # in examples
# On the way from an unrelated message's closeness to an on-topic one's: where doubt is even, and its width.
EDGE, EDGE_WIDTH = 0.33, 0.06


@dataclass(frozen=True)
class Calibration:
    sharpness: float
    unrelated: float
    leads: np.ndarray  # for each intent

    @classmethod
    def fit(cls, scores: np.ndarray, right: np.ndarray, closeness: np.ndarray, unrelated: np.ndarray) -> "Calibration":
        """From held-out examples' scores, right intents and closeness, and the closeness of unrelated texts."""

        def loss(change: float) -> float:
            fitted = log_softmax(scores * USUAL_SHARPNESS * np.exp(change), axis=1)[np.arange(len(right)), right]
            return USUAL_WEIGHT * change**2 - fitted.sum()

        change = minimize_scalar(loss, bounds=(-3, 3), method="bounded").x
        floor = float(np.median(unrelated))
        seen = max(float(np.median(closeness)) - floor, USUAL_LEAD / 2) if len(right) else 0
        lead = (seen * len(right) + USUAL_LEAD * USUAL_WEIGHT) / (len(right) + USUAL_WEIGHT)
        # An intent of bare names or values lies far from its own examples, and so may a new message of it.
        leads = np.full(scores.shape[1], lead)
        for intent, count in zip(*np.unique(right, return_counts=True)):
            own = max(float(np.median(closeness[right == intent])) - floor, LEAST_LEAD)
            leads[intent] += min(own - lead, 0) * count / (count + USUAL_WEIGHT)
        return cls(float(USUAL_SHARPNESS * np.exp(change)), floor, leads)

    def probabilities(self, scores: np.ndarray, closeness: np.ndarray) -> np.ndarray:
        """A row sums to the chance that its message is on topic at all."""
        way = (closeness.astype(np.float64) - self.unrelated) / self.leads[scores.argmax(axis=1)]
        on_topic = expit((way - EDGE) / EDGE_WIDTH)
        return self.if_on_topic(scores) * on_topic[:, None]

    def if_on_topic(self, scores: np.ndarray) -> np.ndarray:
        return softmax(scores.astype(np.float64) * self.sharpness, axis=1)
