"""Scores each intent by its prototype, in a space where the ways of saying one thing count for little."""

from dataclasses import dataclass

import numpy as np
import scipy.linalg
import scipy.sparse

SHRINKAGE = 1.5  # plain distance against the within-intent covariance, which few examples estimate badly
NEIGHBOUR_WEIGHT = 0.5
NEIGHBOUR_SHARPNESS = 12.0
MOST_NEIGHBOURS = 5_000


def unit(rows: np.ndarray) -> np.ndarray:
    return rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + np.float32(1e-12))


@dataclass(frozen=True)
class Scorer:
    """Linear discriminant analysis, plus a bonus near an example, for intents that cover unlike sentences."""

    whitener: np.ndarray
    prototypes: np.ndarray
    neighbours: np.ndarray  # examples, sorted by intent
    first_neighbours: np.ndarray  # where each intent's examples start

    @classmethod
    def fit(cls, rows: np.ndarray, intents: np.ndarray, weights: np.ndarray, sentence_width: int) -> "Scorer":
        """`intents` are numbers from 0 up, with none left out."""
        members = scipy.sparse.csr_matrix((weights, (intents, np.arange(len(rows)))))
        means = members @ rows / np.asarray(members.sum(axis=1))
        deviations = (rows - means[intents]) * np.sqrt(weights / weights.sum())[:, None]
        covariance = deviations.T @ deviations
        covariance[np.diag_indices_from(covariance)] += SHRINKAGE * max(covariance.trace(), 0.5) / len(covariance)
        whitener, _ = scipy.linalg.lapack.strtri(scipy.linalg.cholesky(covariance))
        whitener /= np.linalg.norm(means @ whitener, axis=1).mean() + 1e-12
        kept = _fair_share(intents)
        first = np.searchsorted(intents[kept], np.arange(len(means)))
        return cls(np.ascontiguousarray(whitener), means @ whitener, rows[kept, :sentence_width], first)

    def score(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """(rows, intents) scores, and each row's closeness to the training data as a whole."""
        whitened = rows @ self.whitener
        sizes = np.linalg.norm(self.prototypes, axis=1) + 1e-12
        along = whitened @ self.prototypes.T
        cosines = rows[:, : self.neighbours.shape[1]] @ self.neighbours.T
        nearest = np.maximum.reduceat(cosines, self.first_neighbours, axis=1)
        # Distance alone slights intents of one example, whose prototypes lie far out; direction alone is coarser.
        scores = (along - sizes**2 / 2 + along / sizes) / 2
        closeness = (along / sizes).max(axis=1) / (np.linalg.norm(whitened, axis=1) + 1e-12) + nearest.max(axis=1)
        return scores + NEIGHBOUR_WEIGHT * np.exp(NEIGHBOUR_SHARPNESS * (nearest - 1)), closeness / 2


def _fair_share(intents: np.ndarray) -> np.ndarray:
    """Row numbers in order of intent. Past the limit, the largest intents give up rows first."""
    order = np.argsort(intents, kind="stable")
    turn = np.arange(len(order)) - np.searchsorted(intents[order], intents[order])
    return order[np.sort(np.argsort(turn, kind="stable")[: max(MOST_NEIGHBOURS, intents.max() + 1)])]
