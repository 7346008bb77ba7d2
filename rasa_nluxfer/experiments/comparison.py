"""Variants' scores, and whether their differences are more than noise."""

from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rasa_nluxfer.evaluation.names import COMPARED, OVERALL
from rasa_nluxfer.evaluation.results import Result
from rasa_nluxfer.evaluation.scores import RESAMPLES, TAIL, Resampler, Samples, Score, entity_scores, intent_scores
from rasa_nluxfer.experiments.experiment import Runs
from rasa_nluxfer.experiments.variants import Variant, name_variants, rivals

FORMAT = 1
# Five tosses of a coin fall alike once in 16 times, yet the bootstrap would put such a gain beyond doubt.
FEWEST_DIFFERENT = 6
BETTER, WORSE, NOISE, SAME = "better", "worse", "noise", "same"


@dataclass(frozen=True)
class Difference:
    variant: str
    against: str
    language: str
    score: str
    value: float
    low: float
    high: float
    count: int
    different: int  # unrelated messages on which the two differ, in any seed
    verdict: str

    @property
    def explained_verdict(self) -> str:
        is_puzzling = self.verdict == NOISE and not self.low <= 0 <= self.high
        return f"{NOISE}: they differ on only {self.different}" if is_puzzling else self.verdict


class Comparison:
    """Each resample draws messages and seeds, the same for every variant, so intervals cover both kinds of chance."""

    def __init__(self, runs: Runs) -> None:
        self.runs = runs
        self.names = name_variants(list(runs))
        first = next(iter(runs.values()))
        codes = sorted({result.language for result in first[0]})
        self.languages = [*codes, OVERALL] if len(codes) > 1 else codes
        draws = np.random.default_rng(1).multinomial(len(first), [1 / len(first)] * len(first), RESAMPLES)
        self._seed_weights = np.vstack([np.ones(len(first)), draws]).T / len(first)
        self._resamplers = {code: Resampler([r.group for r in _part(first[0], code)], 0) for code in self.languages}
        self._samples = {(v, code): self._sample(v, code) for v in runs for code in self.languages}

    def scores(self, variant: Variant, language: str) -> dict[str, Score]:
        return {name: samples.score() for name, samples in self._samples[variant, language].items()}

    def measured(self, scores: Collection[str]) -> list[str]:
        """Those of the scores that have something to count."""
        return [name for name in COMPARED if name in scores and any(name in s for s in self._samples.values())]

    @cached_property
    def differences(self) -> list[Difference]:
        pairs = rivals(list(self.runs))
        return [found for pair in pairs for code in self.languages for found in self._differences(*pair, code)]

    def summary(self, scores: Collection[str]) -> str:
        verdicts = [difference.verdict for difference in self.differences if difference.score in scores]
        clear = sum(verdict in (BETTER, WORSE) for verdict in verdicts)
        if NOISE not in verdicts:
            return "No difference is noise." if clear else "The variants score the same on every message."
        if not clear:
            return "Every difference is noise: these examples cannot tell the variants apart. Keep the simplest."
        return (
            f"Beyond noise: {clear} of {len(verdicts)} differences. The others could be chance, so choose nothing by "
            "them. Even between equal variants, up to one difference in twenty looks real."
        )

    def to_json(self) -> dict[str, Any]:
        def scores(variant: Variant) -> dict[str, Any]:
            return {code: {k: asdict(v) for k, v in self.scores(variant, code).items()} for code in self.languages}

        variants = [{"name": name, **asdict(v), "scores": scores(v)} for v, name in self.names.items()]
        return {"format": FORMAT, "variants": variants, "differences": [asdict(d) for d in self.differences]}

    def _sample(self, variant: Variant, code: str) -> dict[str, Samples]:
        resampler, parts = self._resamplers[code], [_part(results, code) for results in self.runs[variant]]
        seeds = [intent_scores(part, resampler) | entity_scores(part, resampler) for part in parts]
        return {
            name: Samples((self._seed_weights * [seed[name].values for seed in seeds]).sum(axis=0).round(12), count)
            for name in COMPARED
            if (count := min(seed[name].count for seed in seeds))
        }

    def _differences(self, variant: Variant, rival: Variant, code: str) -> Iterator[Difference]:
        ours, theirs = self._samples[variant, code], self._samples[rival, code]
        seeds = zip(self.runs[variant], self.runs[rival])
        pairs = [(a, b) for both in seeds for a, b in zip(*both) if code in (a.language, OVERALL)]
        pairs = [(a, b) for a, b in pairs if a.prediction != b.prediction]
        for name in (name for name in ours if name in theirs):
            gains = ours[name].values - theirs[name].values
            value, (low, high) = float(gains[0]), np.nanquantile(gains, [TAIL, 1 - TAIL]).tolist()
            different = len({a.group for a, b in pairs if _evidence(a, name) != _evidence(b, name)})
            if different < FEWEST_DIFFERENT or low <= 0 <= high:
                verdict = NOISE if different or value else SAME
            else:
                verdict = BETTER if low > 0 else WORSE
            about = self.names[variant], self.names[rival], code, name
            yield Difference(*about, value, min(low, value), max(high, value), ours[name].count, different, verdict)


def _part(results: list[Result], code: str) -> list[Result]:
    return [result for result in results if code in (result.language, OVERALL)]


def _evidence(result: Result, score: str) -> object:
    """What of a result the score counts."""
    if score.startswith("slot"):
        return result.found_spans
    if score == "value_f1":
        return result.found_values
    if score == "message_accuracy":
        return result.is_right
    return result.response_is_right if score == "response_accuracy" else result.intent_is_right
