"""A report as one HTML page, with no script and nothing to fetch."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import jinja2
import numpy as np

from rasa_nluxfer.core.examples import overlap
from rasa_nluxfer.core.training_data import NluData
from rasa_nluxfer.evaluation.report import EvaluationReport
from rasa_nluxfer.evaluation.results import Result, extent
from rasa_nluxfer.evaluation.scores import confidence_bins

SURE = 0.8
FEW_EXAMPLES = 3
MOST_NEEDS = 10


def render_page(report: EvaluationReport) -> bytes:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    languages = [
        {
            "code": code,
            "reliability": reliability(results),
            "needs": needs(results, report.written(code)),
            "confusions": confusions(results),
            "doubts": doubtful_labels(results),
            "entity_mistakes": [
                _entity_mistake(r) for r in results if r.example.spans_known and not r.entities_are_right
            ],
        }
        for code, results in report.by_language.items()
    ]
    places = (report.tests or report.training or NluData()).places
    page = environment.get_template("page.html").render(report=report, languages=languages, places=places)
    return page.encode(errors="replace")


def _entity_mistake(result: Result) -> dict[str, object]:
    wanted = [replace(span, value=value) for span, value in zip(result.example.spans, result.values)]
    return {"example": result.example, "wanted": wanted, "found": result.prediction.spans}


def confusions(results: Sequence[Result]) -> list[tuple[str, str | None, list[Result]]]:
    """The labelled intent, the predicted one and the messages, commonest first."""
    pairs = defaultdict(list)
    for result in sorted(results, key=lambda result: -result.prediction.confidence):
        if not result.intent_is_right:
            pairs[result.example.base_intent, result.prediction.intent].append(result)
        elif result.response_is_right is False:
            pairs[result.example.intent, result.prediction.response].append(result)
    return sorted(((*pair, found) for pair, found in pairs.items()), key=lambda row: -len(row[2]))


def reliability(results: Sequence[Result]) -> list[tuple[float, float, int]]:
    """The mean confidence, the share right and the size of each band of confidence that has messages."""
    confidences = np.array([result.prediction.confidence for result in results])
    right, bins = np.array([result.intent_is_right for result in results]), confidence_bins(confidences)
    bands = (bins == number for number in np.unique(bins))
    return [(float(confidences[band].mean()), float(right[band].mean()), int(band.sum())) for band in bands]


def doubtful_labels(results: Sequence[Result]) -> list[tuple[Result, str]]:
    """Messages where the label is a likelier culprit than usual, each with the reason."""
    doubts = []
    for result in sorted(results, key=lambda result: -result.prediction.confidence):
        example, prediction = result.example, result.prediction
        if not result.intent_is_right and prediction.confidence >= SURE and result.intent_is_trained is not False:
            doubts.append((result, f"The model reads it as {prediction.intent}, at {prediction.confidence:.2f}."))
        for span in prediction.spans if example.spans_known else ():
            is_marked = any(overlap(span.range, other.range) for other in example.spans)
            if not is_marked and extent(span) in (result.seen or ()):
                words = span.text_in(example.text)
                doubts.append((result, f"“{words}” is not marked here, and the training data has it as {span.entity}."))
    return doubts


@dataclass(frozen=True)
class Need:
    intent: str
    examples: int | None  # by people, in this language; None when the training data is unknown
    tested: int
    missed: int

    @property
    def urgency(self) -> float:
        """The share missed, with one more message whose chance of a miss falls as examples grow."""
        return (self.missed + 1 / (1 + (self.examples or 0))) / (self.tested + 1)


def needs(results: Sequence[Result], written: dict[str, int] | None) -> list[Need]:
    """From one language's results, and its count of examples for every intent of the bot."""
    tested = Counter(result.example.base_intent for result in results)
    missed = Counter(result.example.base_intent for result in results if not result.intent_is_right)
    rows = [
        Need(intent, None if written is None else written.get(intent, 0), tested[intent], missed[intent])
        for intent in sorted({*tested, *(written or ())})
    ]
    wanting = [row for row in rows if row.missed or (row.examples is not None and row.examples < FEW_EXAMPLES)]
    return sorted(wanting, key=lambda row: -row.urgency)[:MOST_NEEDS]
