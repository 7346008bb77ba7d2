"""Logistic regression, fitted by scikit-learn and served by NumPy alone."""

from collections.abc import Sequence

import numpy as np


def fit_logistic(rows: Sequence[np.ndarray], labels: Sequence[int], inverse_penalty: float) -> np.ndarray:
    """A row of weights for each class, ending in its bias. Classes count alike."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.utils.class_weight import compute_sample_weight

    # Heavier rows weaken the penalty as `C` would, which newer versions of scikit-learn deprecate.
    heavy = inverse_penalty * compute_sample_weight("balanced", labels)
    model = LogisticRegression(max_iter=500).fit(np.array(rows), labels, heavy)
    weights = np.column_stack([model.coef_, model.intercept_]).astype(np.float32)
    return weights if len(weights) > 1 else np.vstack([0 * weights, weights])


def logits(weights: np.ndarray, row: np.ndarray) -> np.ndarray:
    return weights[..., :-1] @ row + weights[..., -1]
