"""Scores each intent by its prototype, in a space where the ways of saying one thing count for little."""

from dataclasses import dataclass

import numpy as np

from rasa_nluxfer.core.text import name_as_words

SHRINKAGE = 1e-3  # plain distance against the within-intent covariance, which few examples estimate badly
RARITY_BONUS = 0.4  # The prototype of few examples lies off its true place, and would lose too often.
NOISE = 1.5  # of one example, against the spread of intents: the more, the more a prototype borrows from its kin
MOST_NEIGHBOURS = 5_000

OWN_SHARE = 0.1  # of an intent's meaning, which the words of its name do not account for


@dataclass(frozen=True)
class Discriminant:
    """Linear discriminant analysis with a shrunk covariance."""

    directions: np.ndarray  # (features, intents)
    sizes: np.ndarray  # each prototype's distance from the centre, against the mean of all
    biases: np.ndarray
    neighbours: np.ndarray  # examples' sentence vectors, sorted by intent
    first_neighbours: np.ndarray  # where each intent's examples start

    @classmethod
    def fit(
        cls,
        rows: np.ndarray,
        intents: np.ndarray,
        weights: np.ndarray,
        name_similarity: np.ndarray,
        sentence_width: int,
        shrinkage: float,
    ) -> "Discriminant":
        """`intents` are numbers from 0 up, with none left out. Intents with similar names are expected to be alike."""
        import scipy.sparse  # Slow to import, and serving does not need it.

        shares = (weights / np.bincount(intents, weights)[intents]).astype(np.float32)
        prototypes = scipy.sparse.csr_matrix((shares, (intents, np.arange(len(rows))))) @ rows
        deviations = rows - prototypes[intents]
        deviations *= np.sqrt(weights / weights.sum())[:, None]
        rarity = np.bincount(intents, shares**2)
        # The posterior mean of a Gaussian process, scaled so that an intent with no kin stays as it is.
        borrowed = (
            np.linalg.solve(name_similarity + np.diag(NOISE * rarity), name_similarity).T
            * (1 + NOISE * rarity)[:, None]
        )
        prototypes = borrowed.astype(np.float32) @ prototypes
        directions = _solve_covariance(deviations, prototypes.T, shrinkage)
        sizes = np.sqrt(np.einsum("ij,ji->i", prototypes, directions)) + 1e-6
        directions, sizes = directions / (sizes * sizes.mean()), sizes / sizes.mean()
        biases = RARITY_BONUS * rarity - sizes**2 / 4
        kept = _fair_share(intents)
        first = np.searchsorted(intents[kept], np.arange(len(prototypes)))
        return cls(np.ascontiguousarray(directions), sizes, biases, rows[kept, :sentence_width], first)

    def score(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """(rows, intents) scores, and each row's closeness to the training data as a whole."""
        along = rows @ self.directions
        cosines = rows[:, : self.neighbours.shape[1]] @ self.neighbours.T
        nearest = np.maximum.reduceat(cosines, self.first_neighbours, axis=1)
        # Half by distance to the prototype, half by direction alone.
        scores = along * (1 + self.sizes) / 2 + self.biases
        return scores, (along.max(axis=1) + 2 * nearest.max(axis=1)) / 3


def _solve_covariance(deviations: np.ndarray, columns: np.ndarray, shrinkage: float) -> np.ndarray:
    """`columns` divided by the shrunk covariance, through whichever of its two sides is smaller."""
    import scipy.linalg

    few = len(deviations) < deviations.shape[1]
    square = deviations @ deviations.T if few else deviations.T @ deviations
    ridge = np.float32(shrinkage * max(square.trace(), 0.5))
    square[np.diag_indices_from(square)] += ridge
    factor = scipy.linalg.cho_factor(square, overwrite_a=True)
    if few:
        return (columns - deviations.T @ scipy.linalg.cho_solve(factor, deviations @ columns)) / ridge
    return scipy.linalg.cho_solve(factor, columns)


def _fair_share(intents: np.ndarray) -> np.ndarray:
    """Row numbers in order of intent. Past the limit, the largest intents give up rows first."""
    order = np.argsort(intents, kind="stable")
    turn = np.arange(len(order)) - np.searchsorted(intents[order], intents[order])
    return order[np.sort(np.argsort(turn, kind="stable")[: max(MOST_NEIGHBOURS, intents.max() + 1)])]


def name_similarity(names: list[str]) -> np.ndarray:
    """(names, names), from 0 to 1, by the words that they share."""
    words = [set(name_as_words(name).split()) or {name} for name in names]
    shared = np.array([[len(one & other) for other in words] for one in words], float)
    sizes = np.sqrt(shared.diagonal())
    return (1 - OWN_SHARE) * shared / sizes / sizes[:, None] + OWN_SHARE * np.eye(len(names))
