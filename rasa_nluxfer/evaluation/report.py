"""One evaluation: its results by language, their scores, and what a reader must know to trust them."""

from collections import Counter
from dataclasses import asdict, dataclass
from functools import cached_property

from rasa_nluxfer.core.training_data import NluData
from rasa_nluxfer.evaluation.names import OVERALL, TITLES
from rasa_nluxfer.evaluation.results import Result
from rasa_nluxfer.evaluation.scores import (
    Resampler,
    Score,
    entity_scores,
    fallback_scores,
    intent_scores,
    noise_scores,
    recommend_threshold,
)
from rasa_nluxfer.evaluation.splits import Overlap, find_overlap


@dataclass(frozen=True)
class EvaluationReport:
    subject: str
    results: list[Result]
    main_language: str
    training: NluData | None
    tests: NluData | None = None  # None in cross-validation
    seed: int = 0
    wrong_cost: float = 1.0

    @cached_property
    def by_language(self) -> dict[str, list[Result]]:
        codes = sorted({r.language for r in self.results}, key=lambda code: (code != self.main_language, code))
        return {code: [result for result in self.results if result.language == code] for code in codes}

    @cached_property
    def overlap(self) -> list[Overlap]:
        return find_overlap(self.training, self.tests) if self.training and self.tests else []

    @cached_property
    def scores(self) -> dict[str, dict[str, Score]]:
        """By language, then by name. A score with nothing to count is left out."""
        parts = {**self.by_language, OVERALL: self.results}
        resamplers = {code: Resampler([r.group for r in results], self.seed) for code, results in parts.items()}
        # Rasa has one threshold for all languages.
        threshold = recommend_threshold(self.results, resamplers[OVERALL], self.wrong_cost)
        given_away = {overlap.test.example for overlap in self.overlap}
        scores = {}
        for code, results in parts.items():
            resampler = resamplers[code]
            samples = intent_scores(results, resampler) | entity_scores(results, resampler)
            samples |= {"fallback_threshold": threshold, **fallback_scores(results, resampler, threshold.values[0])}
            samples |= noise_scores(results, threshold.values[0], self.seed)
            if len(self.by_language) > 1:
                replies = [(result.prediction.language, result.language) for result in results]
                samples["reply_language"] = resampler.share([a == b for a, b in replies], [bool(a) for a, _ in replies])
            if any(repeated := [result.example in given_away for result in results]):
                samples["training_overlap"] = resampler.share(repeated, [1] * len(results))
            scores[code] = {name: samples[name].score() for name in TITLES if name in samples and samples[name].count}
        return scores

    def to_json(self) -> dict[str, dict[str, dict[str, float]]]:
        return {code: {name: asdict(score) for name, score in scores.items()} for code, scores in self.scores.items()}

    def table(self) -> tuple[list[str], list[tuple[str, list[Score | None]]]]:
        """The columns, and each score's title with its row. One language needs no column for all."""
        columns = list(self.scores if len(self.by_language) > 1 else self.by_language)
        names = [name for name in TITLES if name in self.scores[OVERALL] and name != "fallback_threshold"]
        return columns, [(TITLES[name], [self.scores[code].get(name) for code in columns]) for name in names]

    def recommendation(self) -> str:
        scores = self.scores[OVERALL]
        threshold, right = scores["fallback_threshold"], scores.get("fallback_right")
        if right is None:
            return "No fallback threshold can be recommended: the best would leave every message unanswered."
        return (
            f"Recommended FallbackClassifier threshold: {threshold.value:.2f} "
            f"(95% interval {threshold.low:.2f} to {threshold.high:.2f}). "
            f"It answers {scores['fallback_answered'].value:.1%} of messages, and {right.value:.1%} of those rightly."
        )

    def written(self, language: str) -> dict[str, int] | None:
        """For every intent, how many training examples people wrote in this language."""
        if self.training is None:
            return None
        examples = self.training.examples
        own = Counter(
            e.base_intent for e in examples if not e.made_by and (e.language or self.main_language) == language
        )
        return {example.base_intent: own[example.base_intent] for example in examples}

    def warnings(self) -> list[str]:
        notes = []
        if self.training is None:
            notes.append("With no training data (--data), seen values and overlap with the tests are unknown.")
        if self.overlap:
            notes.append(f"Test examples that are also in training, and flatter the scores: {len(self.overlap)}.")
        if absent := sorted({r.example.base_intent for r in self.results if r.intent_is_trained is False}):
            where = "the training data" if self.tests else "training when its examples are held out"
            notes.append(f"No model can get an intent right that is absent from {where}: {', '.join(absent)}.")
        translated = [code for code, results in self.by_language.items() if any(r.example.source for r in results)]
        if translated and self.tests is None:
            notes.append(
                f"Do not rank languages by these scores: those of {', '.join(translated)} rest on translated picks. "
                "The first picks are the most typical, so a language with fewer can score higher here and do worse "
                "with real users. Compare on messages that people wrote themselves, with --test."
            )
        if unlabelled := Counter(result.language for result in self.results if not result.example.language):
            counts = ", ".join(f"{count} as {code}" for code, count in unlabelled.items())
            notes.append(f"Examples with no `metadata: {{language: ...}}` were counted: {counts}.")
        return notes
