"""The scores of a list of results."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from rasa_nluxfer.evaluation.bootstrap import Resampler, Samples, ratio
from rasa_nluxfer.evaluation.results import Result

BINS = 10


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
