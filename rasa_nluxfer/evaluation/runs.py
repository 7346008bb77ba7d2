"""The three ways to get results: from an archive, from a config trained once, and by cross-validation."""

import logging
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rasa_nluxfer.core.examples import Example, to_span
from rasa_nluxfer.core.training_data import NluData
from rasa_nluxfer.evaluation.config import Config
from rasa_nluxfer.evaluation.noise import noisy_versions
from rasa_nluxfer.evaluation.results import Grader, Prediction, Result
from rasa_nluxfer.evaluation.splits import deal_folds, detect_languages, group_examples, without

if TYPE_CHECKING:  # It loads TensorFlow, so it is imported after the input has been checked.
    from rasa_nluxfer.evaluation.graphs import Parser

MOST_NOISY = 200  # examples of each language that are also scored with typos and small talk
PRETRAINED_EXTRACTORS = ("DucklingEntityExtractor", "SpacyEntityExtractor")

logger = logging.getLogger(__name__)


def score_archive(archive: Path, training: NluData | None, tests: NluData) -> tuple[list[Result], str]:
    """The results, and the model's main language."""
    from rasa_nluxfer.evaluation.graphs import loaded

    with loaded(archive) as (parser, language):
        return _score(parser, training, tests, language), language


def score_config(config: Config, training: NluData, tests: NluData) -> list[Result]:
    from rasa_nluxfer.evaluation.graphs import trained

    with trained(config, training) as parser:
        return _score(parser, training, tests, config.language)


def cross_validate(config: Config, data: NluData, count: int, seed: int, noisy: bool = False) -> list[Result]:
    """One result for each example by a person. The whole pipeline is trained anew without each fold."""
    examples = data.examples
    folds, groups, annotated = deal_folds(examples, count, seed), group_examples(examples), entity_names(examples)

    from rasa_nluxfer.evaluation.graphs import trained

    results: dict[Example, Result] = {}
    for fold in range(count):
        logger.info("Fold %d of %d.", fold + 1, count)
        held_out = [example for example in examples if folds[example] == fold]
        training = without(data, set(held_out))
        languages = {example: example.language or config.language for example in held_out if not example.made_by}
        with trained(config, training, held_out=True) as parser:
            grader = Grader(training, data.synonyms)
            results |= _grade(parser, grader, languages, groups, annotated, MOST_NOISY * noisy // count)
    return [results[example] for example in examples if example in results]


def _score(parser: "Parser", training: NluData | None, tests: NluData, language: str) -> list[Result]:
    known, examples = training or NluData(), tests.examples
    annotated, detected = entity_names([*known.examples, *examples]), detect_languages(tests, known, language)
    languages = {example: example.language or detected[example] for example in examples}
    grader, groups = Grader(training, known.synonyms), group_examples(examples)
    return list(_grade(parser, grader, languages, groups, annotated, MOST_NOISY).values())


def _grade(
    parser: "Parser",
    grader: Grader,
    languages: dict[Example, str],
    groups: dict[Example, str],
    annotated: set[str],
    most_noisy: int,
) -> dict[Example, Result]:
    """The first `most_noisy` examples of each language, in a fixed random order, are also scored with noise."""

    def graded(version: Example, example: Example) -> Result:
        prediction = to_prediction(parser.parse(version.text), version, annotated)
        return grader.mark(version, languages[example], groups[example], prediction)

    results, taken = {example: graded(example, example) for example in languages}, Counter[str]()
    for example in sorted(languages, key=lambda example: example.id):
        taken[language := languages[example]] += 1
        for kind, version in noisy_versions(example, language).items() if taken[language] <= most_noisy else ():
            results[example].noisy[kind] = graded(version, example)
    return results


def entity_names(examples: list[Example]) -> set[str]:
    return {span.entity for example in examples for span in example.spans}


def to_prediction(parse: dict[str, Any], example: Example, annotated: Collection[str]) -> Prediction:
    """Leaves out entities with no place in the text, and pretrained kinds that the bot never annotates."""
    spans = [
        to_span(entity, example.text)
        for entity in parse.get("entities") or []
        if (entity.get("start") or 0) < (entity.get("end") or 0)
        and (entity["entity"] in annotated or entity.get("extractor") not in PRETRAINED_EXTRACTORS)
    ]
    intent, selectors = parse.get("intent") or {}, parse.get("response_selector") or {}
    selector = selectors.get(example.base_intent) or selectors.get("default") or {}
    response = (selector.get("response") or {}).get("intent_response_key")
    confidence = min(max(float(intent.get("confidence") or 0), 0.0), 1.0)
    return Prediction(
        intent.get("name") or None, confidence, tuple(dict.fromkeys(spans)), response, parse.get("language")
    )
