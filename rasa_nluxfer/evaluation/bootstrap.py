"""Intervals, by drawing groups of messages again and again."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy.sparse

RESAMPLES = 1000
TAIL = 0.025  # on each side of a 95% interval


@dataclass(frozen=True)
class Score:
    value: float
    low: float
    high: float
    count: int

    def __str__(self) -> str:
        return f"{self.value:.3f} ({self.low:.2f}-{self.high:.2f}) n={self.count}"


@dataclass(frozen=True)
class Samples:
    """A score on the data itself, then on each resample. NaN where a resample has nothing to score."""

    values: np.ndarray
    count: int

    def score(self) -> Score:
        value = float(self.values[0])
        low, high = np.nanquantile(self.values, [TAIL, 1 - TAIL]).tolist()
        # No resample of 9 right out of 9 holds a mistake, yet 9 messages prove little: take the binomial bound.
        if low == high == 1:
            low = TAIL ** (1 / self.count)
        elif low == high == 0:
            high = 1 - TAIL ** (1 / self.count)
        return Score(value, min(low, value), max(high, value), self.count)


class Resampler:
    """The draws depend only on the groups and the seed, so two runs' samples can be subtracted one by one."""

    def __init__(self, groups: Sequence[str], seed: int) -> None:
        names, self._group = np.unique(groups, return_inverse=True)
        self._draws = np.ones((len(names), 1 + RESAMPLES))
        random = np.random.default_rng(seed)
        for draw in self._draws.T[1:]:
            draw[:] = np.bincount(random.integers(len(names), size=len(names)), minlength=len(names))

    def total(self, amounts: Sequence[float] | np.ndarray) -> np.ndarray:
        """The sum of one amount for each message, in each sample."""
        return np.bincount(self._group, np.asarray(amounts, float)) @ self._draws

    def totals(self, amounts: Sequence[float] | np.ndarray, classes: np.ndarray, count: int) -> np.ndarray:
        """The same for each class of message: (classes, samples)."""
        shape = count, len(self._draws)
        return scipy.sparse.csr_matrix((np.asarray(amounts, float), (classes, self._group)), shape) @ self._draws

    def share(self, parts: Sequence[float] | np.ndarray, wholes: Sequence[float] | np.ndarray) -> Samples:
        return Samples(ratio(self.total(parts), self.total(wholes)), int(np.sum(wholes)))


def ratio(parts: np.ndarray, wholes: np.ndarray) -> np.ndarray:
    return np.divide(parts, wholes, out=np.full(parts.shape, np.nan), where=wholes > 0)
