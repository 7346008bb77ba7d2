"""Recommending the confidence below which a bot should ask again."""

from collections.abc import Sequence

import numpy as np

from rasa_nluxfer.evaluation.bootstrap import Resampler, Samples
from rasa_nluxfer.evaluation.results import Result

THRESHOLDS = np.arange(1, 20) / 20  # A test set cannot tell finer steps apart.


def recommend_threshold(results: Sequence[Result], resampler: Resampler, wrong_cost: float) -> Samples:
    """The threshold with the most right answers, less `wrong_cost` for each wrong one."""
    confidences = np.array([result.prediction.confidence for result in results])
    gains = np.array([1 if result.intent_is_right else -wrong_cost for result in results])
    # Where the messages cannot decide, the threshold nearest to the best for honest confidences wins.
    candidates = THRESHOLDS[np.argsort(np.abs(THRESHOLDS - wrong_cost / (1 + wrong_cost)), kind="stable")]
    totals = np.array([resampler.total(gains * (confidences >= threshold)) for threshold in candidates])
    return Samples(candidates[totals.round(6).argmax(axis=0)], len(results))


def fallback_scores(results: Sequence[Result], resampler: Resampler, threshold: float) -> dict[str, Samples]:
    answered = np.array([result.prediction.confidence >= threshold for result in results])
    right = np.array([result.intent_is_right for result in results])
    return {
        "fallback_answered": resampler.share(answered, np.ones(len(results))),
        "fallback_right": resampler.share(answered & right, answered),
    }
