"""Population Based Training of a fine-tuned head."""

import logging
import random
from dataclasses import replace
from typing import Any

import numpy as np
from ray import tune
from ray.tune.schedulers import PopulationBasedTraining
from ray.tune.search import BasicVariantGenerator

from rasa_nluxfer.evaluation.corpus import without
from rasa_nluxfer.evaluation.graphs import prepared
from rasa_nluxfer.evaluation.splits import deal_folds
from rasa_nluxfer.finetuning.settings import SCHEDULED, WHOLE_RATE, Settings
from rasa_nluxfer.search import space
from rasa_nluxfer.search.member import Member
from rasa_nluxfer.search.task import FOLDS, Finding, Task
from rasa_nluxfer.search.trials import Report, resources_for, run_trials
from rasa_nluxfer.slots.model import taggable

MEMORY = 4 * 2**30  # of a member

logger = logging.getLogger(__name__)


def search_population(task: Task, epochs: tuple[int, int]) -> Finding:
    folds = deal_folds(task.data.examples, FOLDS, task.seed)
    held = [example for example in task.data.examples if folds[example] == 0]
    task = replace(task, data=without(task.data, set(held)))
    learnt, validation = prepared(task.config, task.data), [example for example in held if not example.made_by]
    if not task.finds_intents:
        learnt, validation = taggable(learnt), taggable(validation)

    settings = Settings.of(task.step)
    low, high = (rate * settings.usual_rate / WHOLE_RATE for rate in space.RATES)
    changing = {
        "learning_rate": tune.uniform(low, high),
        "batch_size": space.BATCH_SIZES,
        "weight_decay": tune.uniform(*space.WEIGHT_DECAYS),
    }
    first = changing | {
        "batch_size": tune.choice(space.BATCH_SIZES),
        "epochs": tune.randint(epochs[0], epochs[1] + 1),
        "seed": tune.choice(space.SEEDS),
    }

    def within_space(options: dict[str, Any]) -> dict[str, Any]:
        rate, decay = (
            min(max(options["learning_rate"], low), high),
            min(options["weight_decay"], space.WEIGHT_DECAYS[1]),
        )
        return options | {"learning_rate": rate, "weight_decay": decay}

    def show(report: Report) -> None:
        place = f"member {_number(report['trial_id'])}, stage {len(report['lineage'])} of {space.STAGES}"
        origin = f", from member {_number(report['lineage'][-2])}'s checkpoint" if _took_over(report) else ""
        logger.info("%s: %.3f for %s%s.", task.name, report["score"], place, origin)

    random.seed(task.seed)  # Ray's mutations draw from these.
    np.random.seed(task.seed)
    reports = run_trials(
        task,
        tune.with_parameters(Member, task=task, learnt=learnt, validation=validation, stages=space.STAGES),
        first,
        show,
        resources_for(MEMORY, wants_gpu=True),
        metric="fitness",
        mode="max",
        num_samples=task.trials,
        search_alg=BasicVariantGenerator(random_state=task.seed),
        # In step, or else with more members than cores the first to start would be copied just for being ahead.
        scheduler=PopulationBasedTraining(
            "training_iteration",
            perturbation_interval=1,
            hyperparam_mutations=changing,
            custom_explore_fn=within_space,
            log_config=False,
            synch=True,
        ),
    )
    return winner(task, reports)


def winner(task: Task, reports: list[Report]) -> Finding:
    """Each member counts as it last stood."""
    latest = {report["trial_id"]: report for report in reports}.values()
    best = max(latest, key=lambda report: report["fitness"])
    options = best["options"] | {key: _schedule(best["options"][key]) for key in SCHEDULED}
    finished = sum(report["done"] for report in latest) == task.trials
    lineage, exchanges = list(map(_number, best["lineage"])), sum(map(_took_over, reports))
    return Finding(task.name, task.place, options, best["score"], len(latest), finished, lineage, exchanges)


def _schedule(values: list[float]) -> float | list[float]:
    """If time ran out, the last value holds for the stages that are left."""
    return values[0] if len(set(values)) == 1 else values + values[-1:] * (space.STAGES - len(values))


def _took_over(report: Report) -> bool:
    return len(set(report["lineage"][-2:])) == 2


def _number(trial_id: str) -> int:
    return int(trial_id.rpartition("_")[2]) + 1
