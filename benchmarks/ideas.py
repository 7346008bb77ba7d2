"""What each idea in the default heads is worth: the change on development rows when it alone is turned off."""

import re
import statistics
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import Any
from unittest.mock import patch

from benchmarks.corpora import Corpora, Results, arguments, encode
from rasa_nluxfer.models.entities.model import EntityModel
from rasa_nluxfer.models.intents.model import IntentModel

INTENT_TASKS = {"small": 3, "basco": 5, "hint3": 5, "banking77": 1}  # with their numbers of seeds
INTENT_IDEAS: dict[str, dict[str, Any]] = {
    "all": {},
    "shrunk covariance": {"model.IntentModel.fit": partial(IntentModel.fit, shrinkage=1e3)},
    "a middle layer": {"features.WORDS_WEIGHT": 0},
    "letter groups": {"model.IntentModel.fit": partial(IntentModel.fit, spelling_weight=0)},
    "names as examples": {"model.NAME_WEIGHT": 1e-6},
    "borrowing by name": {"discriminant.NOISE": 1e-6},
    "a bonus for few examples": {"discriminant.RARITY_BONUS": 0},
}
ENTITY_TASKS = {"small": 3, "small-es": 3, "basco": 5, "xsid": 1}
FIXED_ORDER = {f"batches.{name}_PROBABILITY": 0 for name in ("SHUFFLE", "REVERSE", "DROP")}
NO_MARKED_ENDINGS = {"edges.MARKED_ENDING": re.compile("(?!)")}


def changed(package: str, constants: dict[str, Any], work: Callable[[], Any]) -> Any:
    with ExitStack() as patches:
        for name, value in constants.items():
            patches.enter_context(patch(f"rasa_nluxfer.{package}.{name}", value))
        return work()


def intents(corpora: Corpora, task: str, seed: int) -> dict[str, float]:
    train, tests = corpora.task(task, seed, dev=True)
    return {
        idea: statistics.mean(changed("models.intents", off, lambda: corpora.intent_scores(train, tests)).values())
        for idea, off in INTENT_IDEAS.items()
    }


def entities(corpora: Corpora, task: str, seed: int) -> dict[str, float]:
    """Span F1, but value F1 where the task has values."""
    train, tests = corpora.task(task, seed, dev=True)
    rows = [row for test in tests.values() for row in test if row.spans_known]
    synonyms = {span.text_in(e.text): span.value for e in train for span in e.spans if span.value}
    encodings = encode(rows)

    def fit() -> EntityModel:
        return EntityModel.fit(train, encode(train), synonyms)

    def score(model: EntityModel) -> float:
        found = [[entity.span for entity in model.predict(encoding)] for encoding in encodings]
        return corpora.value_f1(rows, found) if synonyms else corpora.slot_f1(rows, found)

    model = fit()
    return {
        "all": score(model),
        "exemplars": score(replace(model, exemplars=None)),
        "other word orders": score(changed("models.entities", FIXED_ORDER, fit)),
        "endings after an apostrophe": changed("models.entities", NO_MARKED_ENDINGS, lambda: score(model)),
        "values by meaning": score(replace(model, linker=None)),
    }


def main() -> None:
    args = arguments(__doc__, "ideas").parse_args()
    corpora, results = Corpora(args.shared), Results(args.results)
    for measure, tasks in ((intents, INTENT_TASKS), (entities, ENTITY_TASKS)):
        runs = [
            [results.get(f"{measure.__name__} {task} {n}", measure, corpora, task, n) for n in range(1, seeds + 1)]
            for task, seeds in tasks.items()
        ]
        print(f"\n| {measure.__name__} |", " | ".join(tasks), "|")
        for idea in runs[0][0]:
            worth = (statistics.mean(run["all"] - run[idea] * (idea != "all") for run in task) for task in runs)
            print(f"| {idea} |", " | ".join(f"{value:+.1f}" for value in worth), "|", flush=True)


if __name__ == "__main__":
    main()
