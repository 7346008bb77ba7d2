"""The options of a head on the frozen encoder. Each trial is a cross-validation."""

import logging
import random
from itertools import product
from typing import Any

from ray import tune

from rasa_nluxfer.evaluation.bootstrap import Resampler
from rasa_nluxfer.evaluation.runs import cross_validate
from rasa_nluxfer.evaluation.scores import entity_scores, intent_scores
from rasa_nluxfer.evaluation.shipping import on_worker
from rasa_nluxfer.project.config import EXAMPLE_SOURCES, Step, is_step
from rasa_nluxfer.search.space import FROZEN
from rasa_nluxfer.search.task import FOLDS, Finding, Task
from rasa_nluxfer.search.trials import Report, resources_for, run_trials

MEMORY = 2 * 2**30  # of a trial

logger = logging.getLogger(__name__)


def search_frozen(task: Task) -> Finding:
    """The config's own options go first, and win a tie."""
    space = FROZEN[task.name]
    own = {option: task.step.get(option, values[0]) for option, values in space.items()}
    others = [options for values in product(*space.values()) if (options := dict(zip(space, values))) != own]
    candidates = [own, *random.Random(task.seed).sample(others, min(len(others), task.trials - 1))]

    def show(report: Report) -> None:
        options = ", ".join(f"{option} {value}" for option, value in candidates[report["number"]].items())
        logger.info("%s: %.3f with %s.", task.name, report["score"], options)

    trial = tune.with_parameters(_Trial, task=task, candidates=candidates)
    numbers = {"number": tune.grid_search(list(range(len(candidates))))}
    reports = run_trials(task, trial, numbers, show, resources_for(MEMORY, wants_gpu=False))
    best = max(reports, key=lambda report: (report["score"], -report["number"]))
    changed = {option: value for option, value in candidates[best["number"]].items() if value != own[option]}
    return Finding(task.name, task.place, changed, best["score"], len(reports), len(reports) == len(candidates))


class _Trial(tune.Trainable):
    def setup(self, config: dict[str, Any], task: Task, candidates: list[dict[str, Any]]) -> None:  # type: ignore[override]
        self.task, self.candidates = task, candidates

    def step(self) -> Report:
        task, number = self.task, self.config["number"]
        with on_worker(task.config, task.shipment) as config:
            steps = [
                step | self.candidates[number] if place == task.place else step
                for place, step in enumerate(config.pipeline)
                if place == task.place or _feeds_heads(step)
            ]
            results = cross_validate(config.with_pipeline(steps), task.data, FOLDS, task.seed)
        resampler = Resampler([result.group for result in results], task.seed)
        scores = intent_scores(results, resampler) | entity_scores(results, resampler)
        score = scores["intent_accuracy" if task.finds_intents else "slot_f1"].values[0]
        return {"number": number, "score": float(score), "done": True}

    def reset_config(self, new_config: dict[str, Any]) -> bool:
        return True


def _feeds_heads(step: Step) -> bool:
    return is_step(step, *EXAMPLE_SOURCES, "MultilingualEncoder") or step["name"].endswith("Tokenizer")
