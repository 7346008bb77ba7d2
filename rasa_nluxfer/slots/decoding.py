"""The CRF at serving time: the best legal tags, and how sure it is of each entity."""

import numpy as np

from rasa_nluxfer.slots.tags import barriers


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
