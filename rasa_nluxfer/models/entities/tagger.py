"""The BiLSTM-CRF. `training.py` has its gradient."""

from dataclasses import dataclass
from functools import cache

import numpy as np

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
        inputs = linear(linear(features, self.projection), self.gates)
        states = lstm(np.stack([inputs[0], inputs[1, ::-1]], axis=1)[:, :, None], self.recurrence)[0][1:, :, 0]
        hints = features[:, features.shape[1] - len(self.shortcut) :]
        return linear(np.hstack([states[:, 0], states[::-1, 1]]), self.output) + hints @ self.shortcut


def linear(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return rows @ weights[..., :-1, :] + weights[..., -1:, :]


def lstm(inputs: np.ndarray, recurrence: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """From (positions, directions, sentences, 4 * cell): the states and cells, each after a row of zeros, and gates."""
    scales = gate_scales(size := recurrence.shape[1])
    states, cells = np.zeros((2, len(inputs) + 1, *inputs.shape[1:-1], size), inputs.dtype)
    gates, offsets = np.empty_like(inputs), 1 - scales
    enter, forget, new, leave = (gates[..., n * size : (n + 1) * size] for n in range(4))
    for at, given in enumerate(inputs):
        gates[at] = np.tanh((given + states[at] @ recurrence) * scales) * scales + offsets
        cells[at + 1] = forget[at] * cells[at] + enter[at] * new[at]
        states[at + 1] = leave[at] * np.tanh(cells[at + 1])
    return states, cells, gates


@cache
def gate_scales(size: int) -> np.ndarray:
    """One call of tanh serves all four gates, since a sigmoid is tanh(x / 2) / 2 + 1 / 2."""
    return np.repeat(np.array([0.5, 0.5, 1, 0.5], np.float32), size)


class Decoder:
    def __init__(self, start: np.ndarray, transitions: np.ndarray, end: np.ndarray) -> None:
        first, later = barriers(len(start))
        self.start, self.transitions, self.end = start + first, transitions + later, end
        self.potentials = np.exp(self.transitions.astype(np.float64))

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

    def posterior(self, logits: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """From padded (positions, sentences, tags) logits: each tag's marginal probability, `backward` and `totals`.

        Tag b follows tag a at position n with probability `potentials[a, b] * backward[n, b] / totals[n, a]`.
        """
        backward = np.exp(np.maximum(logits - logits.max(axis=2, keepdims=True), -200), dtype=np.float64)
        backward[0] *= np.exp(self.start, dtype=np.float64)
        backward[lengths - 1, np.arange(len(lengths))] *= np.exp(self.end)
        totals, is_token = np.ones_like(backward), (np.arange(len(logits))[:, None] < lengths)[..., None]
        for at in range(len(logits) - 1, 0, -1):
            backward[at] /= backward[at].sum(axis=1, keepdims=True)
            totals[at] = backward[at] @ self.potentials.T
            np.multiply(backward[at - 1], totals[at], out=backward[at - 1], where=is_token[at])
        marginals = backward * is_token
        marginals[0] /= marginals[0].sum(axis=1, keepdims=True)
        for at in range(1, len(logits)):
            marginals[at] *= (marginals[at - 1] / totals[at]) @ self.potentials
        return marginals, backward * is_token, totals

    def confidences(self, logits: np.ndarray, tags: list[int], runs: list[tuple[int, int, int]]) -> list[float]:
        """The probability that each run is an entity with just these edges and this label."""
        marginals, backward, totals = (part[:, 0] for part in self.posterior(logits[:, None], np.array([len(tags)])))

        def follows(at: int, tag: int) -> float:
            return self.potentials[tags[at - 1], tag] * backward[at, tag] / totals[at, tags[at - 1]]

        found = []
        for first, last, label in runs:
            probability = marginals[first, tags[first]]
            for at in range(first + 1, last + 1):
                probability *= follows(at, tags[at])
            if last + 1 < len(tags):
                probability *= 1 - follows(last + 1, 2 * label + 2)
            found.append(min(max(float(probability), 0.0), 1.0))
        return found
