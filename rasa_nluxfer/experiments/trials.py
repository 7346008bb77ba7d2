"""Running trials on Ray Tune, quietly and within a time budget. Call it inside `cluster.connected`."""

import io
import logging
import math
import os
import random
from collections.abc import Callable
from contextlib import redirect_stdout
from itertools import product
from typing import Any
from unittest.mock import patch

import ray
from ray import tune

from rasa_nluxfer.core.config import EXAMPLE_SOURCES, Step, is_step
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.evaluation.runs import cross_validate
from rasa_nluxfer.evaluation.scores import Resampler, entity_scores, intent_scores
from rasa_nluxfer.experiments.cluster import on_worker
from rasa_nluxfer.experiments.search_space import FOLDS, FROZEN, SearchResult, Task

TrialResult = dict[str, Any]  # what a trial reported, with Ray's `trial_id` and `config`

CHECKPOINTS_KEPT = 2  # of each member: its latest, and the one before, which another may still have to load
TUNE_SETTINGS = {
    "RAY_CHDIR_TO_TRIAL_DIR": "0",  # A config's paths start at the bot's folder.
    "TUNE_DISABLE_AUTO_CALLBACK_LOGGERS": "1",
    "TUNE_DISABLE_SIGINT_HANDLER": "1",  # Ctrl+C would only skip to the next component.
    "TUNE_FORCE_TRIAL_CLEANUP_S": "1",  # Ray would let a trial run ten minutes past the budget.
}

TRIAL_MEMORY = 2 * 2**30  # of a trial

logger = logging.getLogger(__name__)


class _Collector(tune.Callback):
    def __init__(self, show: Callable[[TrialResult], None]) -> None:
        self.show = show
        self.reports: list[TrialResult] = []

    def on_trial_result(self, iteration: int, trials: list[Any], trial: Any, result: TrialResult, **info: Any) -> None:
        self.reports.append(dict(result))
        self.show(result)


def run_trials(
    task: Task,
    trainable: Any,
    space: dict[str, Any],
    show: Callable[[TrialResult], None],
    resources: dict[str, float],
    **tune_options: Any,
) -> list[TrialResult]:
    """Every report, in order. There is at least one."""
    collector = _Collector(show)
    run = tune.RunConfig(
        name=f"step{task.place}",
        storage_path=str(task.storage),
        callbacks=[collector],
        failure_config=tune.FailureConfig(fail_fast=True),
        verbose=0,
        checkpoint_config=tune.CheckpointConfig(num_to_keep=CHECKPOINTS_KEPT, checkpoint_at_end=False),
    )
    settings = tune.TuneConfig(time_budget_s=task.seconds, reuse_actors=True, **tune_options)
    logging.getLogger("ray.tune").setLevel(logging.CRITICAL)  # A failure is told below, without its tracebacks.
    sized = tune.with_resources(trainable, resources)
    try:
        # Even when told to be silent, it prints tables among our results.
        with patch.dict(os.environ, TUNE_SETTINGS), redirect_stdout(io.StringIO()):
            errors = tune.Tuner(sized, param_space=space, tune_config=settings, run_config=run).fit().errors
    except RuntimeError as error:  # as when Ray kills a worker
        errors = [error]
    if errors:
        raise _explained(errors[0], task)
    if not collector.reports:
        raise UserError(f"Time ran out before the first trial of {task.name} had a score. Raise --minutes.")
    return collector.reports


def resources_for(memory: int, wants_gpu: bool) -> dict[str, float]:
    """A machine with many cores and little memory runs fewer trials, each on more cores."""
    nodes = [node["Resources"] for node in ray.nodes() if node["Alive"] and node["Resources"].get("CPU")]
    gpus = int(wants_gpu and any(node.get("GPU") for node in nodes))
    needs = (math.ceil(node["CPU"] * memory / node.get("memory", memory)) for node in nodes)
    most = min((node["CPU"] for node in nodes), default=1)
    return {"cpu": min(max(needs, default=1), most), "gpu": gpus}


def _explained(error: Exception | str, task: Task) -> Exception:
    if isinstance(cause := getattr(error, "cause", None), UserError):
        return UserError(str(cause))
    if "Unable to set up cluster storage" in str(error):
        return UserError(
            f"A machine of the cluster cannot see {task.storage.parent}. "
            "Give --storage a folder that they all share under the same path."
        )
    if "running low on memory" in str(error):
        return UserError(f"A trial of {task.name} ran out of memory. Run fewer at once, with --cpus.")
    return UserError(f"A trial of {task.name} failed.\n{error}")


def search_frozen(task: Task) -> SearchResult:
    """The config's own options go first, and win a tie."""
    space = FROZEN[task.name]
    own = {option: task.step.get(option, values[0]) for option, values in space.items()}
    others = [options for values in product(*space.values()) if (options := dict(zip(space, values))) != own]
    candidates = [own, *random.Random(task.seed).sample(others, min(len(others), task.trials - 1))]

    def show(report: TrialResult) -> None:
        options = ", ".join(f"{option} {value}" for option, value in candidates[report["number"]].items())
        logger.info("%s: %.3f with %s.", task.name, report["score"], options)

    trial = tune.with_parameters(_Trial, task=task, candidates=candidates)
    numbers = {"number": tune.grid_search(list(range(len(candidates))))}
    reports = run_trials(task, trial, numbers, show, resources_for(TRIAL_MEMORY, wants_gpu=False))
    best = max(reports, key=lambda report: (report["score"], -report["number"]))
    changed = {option: value for option, value in candidates[best["number"]].items() if value != own[option]}
    return SearchResult(task.name, task.place, changed, best["score"], len(reports), len(reports) == len(candidates))


class _Trial(tune.Trainable):
    def setup(self, config: dict[str, Any], task: Task, candidates: list[dict[str, Any]]) -> None:  # type: ignore[override]
        self.task, self.candidates = task, candidates

    def step(self) -> TrialResult:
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
