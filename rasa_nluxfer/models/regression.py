"""Logistic regression, fitted by scikit-learn and served by NumPy alone."""

from collections.abc import Sequence

import numpy as np


def fit_logistic(rows: Sequence[np.ndarray], labels: Sequence[int], inverse_penalty: float) -> np.ndarray:
    """A row of weights for each class, ending in its bias. Classes count alike."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.utils.class_weight import compute_sample_weight

    # Heavier rows weaken the penalty as `C` would, which newer versions of scikit-learn deprecate.
    heavy = inverse_penalty * compute_sample_weight("balanced", labels)
    given, model = np.array(rows, np.float64), LogisticRegression(max_iter=500)
    if len(given) < given.shape[1]:  # The weights lie in the rows' span, where each step is cheaper.
        coordinates = np.linalg.cholesky(given @ given.T + 1e-8 * np.eye(len(given)))
        slopes = np.linalg.solve(coordinates.T, model.fit(coordinates, labels, heavy).coef_.T).T @ given
    else:
        slopes = model.fit(given, labels, heavy).coef_
    weights = np.column_stack([slopes, model.intercept_]).astype(np.float32)
    return weights if len(weights) > 1 else np.vstack([0 * weights, weights])


def logits(weights: np.ndarray, row: np.ndarray) -> np.ndarray:
    return weights[..., :-1] @ row + weights[..., -1]


def softmax(logits: np.ndarray) -> np.ndarray:
    """Along the last axis. SciPy's is slow to import, and to call."""
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True), dtype=np.float64)
    return odds / odds.sum(axis=-1, keepdims=True)
