"""The BiLSTM-CRF at serving time. `training.py` has its PyTorch twin."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from rasa_nluxfer.models.entities.tokens import barriers


@dataclass(frozen=True)
class Tagger:
    """A projection, a bidirectional LSTM, and a layer of tag logits. The last row of each matrix is its bias."""

    projection: np.ndarray
    gates: np.ndarray  # (2 directions, inputs + 1, 4 * cell)
    recurrence: np.ndarray  # (2 directions, cell, 4 * cell)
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
        state = cell = np.zeros((2, 1, size), np.float32)
        states = np.empty((2, len(features), size), np.float32)
        for position in range(len(features)):
            raw = inputs[:, position : position + 1] + state @ self.recurrence
            gates = expit(raw)
            cell = gates[..., size : 2 * size] * cell + gates[..., :size] * np.tanh(raw[..., 2 * size : 3 * size])
            states[:, position : position + 1] = state = gates[..., 3 * size :] * np.tanh(cell)
        hints = features[:, features.shape[1] - len(self.shortcut) :]
        return np.hstack([states[0], states[1, ::-1]]) @ self.output[:-1] + self.output[-1] + hints @ self.shortcut


class Decoder:
    def __init__(self, start: np.ndarray, transitions: np.ndarray, end: np.ndarray) -> None:
        first, later = barriers(len(start))
        self.start, self.transitions, self.end = start + first, transitions + later, end
        self._potentials = np.exp(self.transitions.astype(np.float64))

    def best_tags(self, logits: np.ndarray) -> list[int]:
        """Viterbi's search over (tokens, tags) logits."""
        best, backpointers = self.start + logits[0], []
        for row in logits[1:]:
            paths = best[:, None] + self.transitions
            backpointers.append(paths.argmax(axis=0))
            best = paths.max(axis=0) + row
        tags = [int((best + self.end).argmax())]
        for step in reversed(backpointers):
            tags.append(int(step[tags[-1]]))
        return tags[::-1]

    def confidences(self, logits: np.ndarray, tags: list[int], runs: list[tuple[int, int, int]]) -> list[float]:
        """The probability that each run is an entity with just these edges and this label."""
        emissions = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -200), dtype=np.float64)
        emissions[0] *= np.exp(self.start, dtype=np.float64)
        emissions[-1] *= np.exp(self.end)
        backward = emissions.copy()  # the backward pass, scaled
        for position in range(len(emissions) - 2, -1, -1):
            backward[position] *= self._potentials @ (backward[position + 1] / backward[position + 1].sum())
        marginals = [backward[0] / backward[0].sum()]

        def next_probabilities(position: int, tag: int) -> np.ndarray:
            row = self._potentials[tag] * backward[position + 1]
            return row / row.sum()

        for position in range(1, len(emissions)):
            marginals.append(
                (marginals[-1] / (self._potentials @ backward[position])) @ self._potentials * backward[position]
            )
        found = []
        for first, last, label in runs:
            probability = marginals[first][tags[first]]
            for position in range(first, last):
                probability *= next_probabilities(position, tags[position])[tags[position + 1]]
            if last + 1 < len(tags):
                probability *= 1 - next_probabilities(last, tags[last])[2 * label + 2]
            found.append(float(np.clip(probability, 0, 1)))
        return found
