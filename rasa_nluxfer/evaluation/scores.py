"""The scores of a list of results, with bootstrap intervals."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy.sparse

from rasa_nluxfer.evaluation.results import Result

RESAMPLES = 1000
TAIL = 0.025  # on each side of a 95% interval

BINS = 10

THRESHOLDS = np.arange(1, 20) / 20  # A test set cannot tell finer steps apart.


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


def intent_scores(results: Sequence[Result], resampler: Resampler) -> dict[str, Samples]:
    right, each = np.array([result.intent_is_right for result in results]), np.ones(len(results))
    responses = [result.response_is_right for result in results]
    confidences = np.array([result.prediction.confidence for result in results])
    gaps = resampler.totals(right - confidences, confidence_bins(confidences), BINS)
    return {
        "intent_accuracy": resampler.share(right, each),
        "intent_macro_f1": Samples(_macro_f1(results, right, resampler), len(results)),
        "response_accuracy": resampler.share([r is True for r in responses], [r is not None for r in responses]),
        "calibration_error": Samples(np.abs(gaps).sum(axis=0) / resampler.total(each), len(results)),
    }


def confidence_bins(confidences: np.ndarray) -> np.ndarray:
    return np.clip((confidences * BINS).astype(int), 0, BINS - 1)


def _macro_f1(results: Sequence[Result], right: np.ndarray, resampler: Resampler) -> np.ndarray:
    """Over the intents that are labelled or predicted, as in scikit-learn. No prediction is no intent."""
    labels = [result.example.base_intent for result in results]
    guesses = [result.prediction.intent or label for result, label in zip(results, labels)]
    names, numbers = np.unique(labels + guesses, return_inverse=True)
    labelled, guessed = numbers.reshape(2, -1)
    sizes = resampler.totals(np.ones(len(results)), labelled, len(names))
    sizes += resampler.totals([bool(result.prediction.intent) for result in results], guessed, len(names))
    return np.nanmean(ratio(2 * resampler.totals(right, labelled, len(names)), sizes), axis=0)


def entity_scores(results: Sequence[Result], resampler: Resampler) -> dict[str, Samples]:
    rows = [_tally(result) for result in results]

    def column(name: str) -> np.ndarray:
        return np.array([row[name] for row in rows])

    def f1(hits: str, found: str) -> Samples:
        samples = resampler.share(2 * column(hits), column("wanted") + column(found))
        # With no annotations, false alarms are all there is to count.
        return Samples(samples.values, int(column("wanted").sum()) or samples.count)

    return {
        "slot_f1": f1("hits", "found"),
        "slot_precision": resampler.share(column("hits"), column("found")),
        "slot_recall": resampler.share(column("hits"), column("wanted")),
        "seen_recall": resampler.share(column("seen hits"), column("seen")),
        "unseen_recall": resampler.share(column("unseen hits"), column("unseen")),
        "value_f1": f1("value hits", "values found"),
        "message_accuracy": resampler.share(column("all right"), column("messages")),
    }


def _tally(result: Result) -> Counter[str]:
    if not result.example.spans_known:
        return Counter()
    wanted, found, values = result.wanted_spans, result.found_spans, result.found_values
    tally = Counter(messages=1, wanted=len(wanted), found=len(found), hits=len(wanted & found))
    tally["values found"], tally["value hits"] = values.total(), (values & result.wanted_values).total()
    tally["all right"] = result.is_right
    if result.seen is not None:
        for name, spans in (("seen", wanted & result.seen), ("unseen", wanted - result.seen)):
            tally[name], tally[f"{name} hits"] = len(spans), len(spans & found)
    return tally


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


def noise_scores(results: Sequence[Result], threshold: float, seed: int) -> dict[str, Samples]:
    scores = {}
    for kind in {kind for result in results for kind in result.noisy}:
        noisy = [result.noisy[kind] for result in results if kind in result.noisy]
        resampler = Resampler([result.group for result in noisy], seed)
        scores[f"{kind}_accuracy"] = intent_scores(noisy, resampler)["intent_accuracy"]
        scores[f"{kind}_answered"] = fallback_scores(noisy, resampler, threshold)["fallback_answered"]
        scores[f"{kind}_slot_f1"] = entity_scores(noisy, resampler)["slot_f1"]
    return scores
