"""The network that scores each unit's tags, at serving time. `training.py` has its PyTorch twin."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit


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
