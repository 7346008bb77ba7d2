"""The BiLSTM-CRF at serving time. `training.py` has its PyTorch twin."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from rasa_nluxfer.models.entities.tokens import barriers


@dataclass(frozen=True)
class Tagger:
    """A projection, a bidirectional LSTM, and a layer of tag scores. The last row of each matrix is its bias."""

    projection: np.ndarray
    gates: np.ndarray  # (2 directions, inputs + 1, 4 * memory)
    recurrence: np.ndarray  # (2 directions, memory, 4 * memory)
    output: np.ndarray
    shortcut: np.ndarray  # from the hints, which are the last features, straight to the tags; no bias
    start: np.ndarray  # these three are the CRF's
    transitions: np.ndarray
    end: np.ndarray

    def scores(self, features: np.ndarray) -> np.ndarray:
        projected = features @ self.projection[:-1] + self.projection[-1]
        # Both directions advance together.
        inputs = np.stack([projected, projected[::-1]]) @ self.gates[:, :-1] + self.gates[:, -1:]
        size = self.recurrence.shape[1]
        state = memory = np.zeros((2, 1, size), np.float32)
        states = np.empty((2, len(features), size), np.float32)
        for place in range(len(features)):
            raw = inputs[:, place : place + 1] + state @ self.recurrence
            gates = expit(raw)
            memory = gates[..., size : 2 * size] * memory + gates[..., :size] * np.tanh(raw[..., 2 * size : 3 * size])
            states[:, place : place + 1] = state = gates[..., 3 * size :] * np.tanh(memory)
        hints = features[:, features.shape[1] - len(self.shortcut) :]
        return np.hstack([states[0], states[1, ::-1]]) @ self.output[:-1] + self.output[-1] + hints @ self.shortcut


class Decoder:
    def __init__(self, start: np.ndarray, transitions: np.ndarray, end: np.ndarray) -> None:
        first, later = barriers(len(start))
        self.start, self.transitions, self.end = start + first, transitions + later, end
        self._odds = np.exp(self.transitions.astype(np.float64))

    def best_tags(self, scores: np.ndarray) -> list[int]:
        """Viterbi's search over (units, tags) scores."""
        best, came_from = self.start + scores[0], []
        for row in scores[1:]:
            paths = best[:, None] + self.transitions
            came_from.append(paths.argmax(axis=0))
            best = paths.max(axis=0) + row
        tags = [int((best + self.end).argmax())]
        for step in reversed(came_from):
            tags.append(int(step[tags[-1]]))
        return tags[::-1]

    def confidences(self, scores: np.ndarray, tags: list[int], runs: list[tuple[int, int, int]]) -> list[float]:
        """The probability that each run is an entity with just these edges and this label."""
        odds = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -200), dtype=np.float64)
        odds[0] *= np.exp(self.start, dtype=np.float64)
        odds[-1] *= np.exp(self.end)
        ahead = odds.copy()  # in proportion to the odds of a tag here and of all that follows
        for place in range(len(odds) - 2, -1, -1):
            ahead[place] *= self._odds @ (ahead[place + 1] / ahead[place + 1].sum())
        chances = [ahead[0] / ahead[0].sum()]

        def next_chances(place: int, tag: int) -> np.ndarray:
            row = self._odds[tag] * ahead[place + 1]
            return row / row.sum()

        for place in range(1, len(odds)):
            chances.append((chances[-1] / (self._odds @ ahead[place])) @ self._odds * ahead[place])
        found = []
        for first, last, label in runs:
            chance = chances[first][tags[first]]
            for place in range(first, last):
                chance *= next_chances(place, tags[place])[tags[place + 1]]
            if last + 1 < len(tags):
                chance *= 1 - next_chances(last, tags[last])[2 * label + 2]
            found.append(float(np.clip(chance, 0, 1)))
        return found
