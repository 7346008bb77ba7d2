"""Running trials on Ray Tune, quietly and within a time budget. Call it inside `cluster.connected`."""

import io
import logging
import math
import os
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any
from unittest.mock import patch

import ray
from ray import tune

from rasa_nluxfer.errors import UserError
from rasa_nluxfer.search.task import Task

Report = dict[str, Any]  # what a trial reported, with Ray's `trial_id` and `config`

CHECKPOINTS_KEPT = 2  # of each member: its latest, and the one before, which another may still have to load
TUNE_SETTINGS = {
    "RAY_CHDIR_TO_TRIAL_DIR": "0",  # A config's paths start at the bot's folder.
    "TUNE_DISABLE_AUTO_CALLBACK_LOGGERS": "1",
    "TUNE_DISABLE_SIGINT_HANDLER": "1",  # Ctrl+C would only skip to the next component.
    "TUNE_FORCE_TRIAL_CLEANUP_S": "1",  # Ray would let a trial run ten minutes past the budget.
}


class _Collector(tune.Callback):
    def __init__(self, show: Callable[[Report], None]) -> None:
        self.show = show
        self.reports: list[Report] = []

    def on_trial_result(self, iteration: int, trials: list[Any], trial: Any, result: Report, **info: Any) -> None:
        self.reports.append(dict(result))
        self.show(result)


def run_trials(
    task: Task,
    trainable: Any,
    space: dict[str, Any],
    show: Callable[[Report], None],
    resources: dict[str, float],
    **tune_options: Any,
) -> list[Report]:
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
