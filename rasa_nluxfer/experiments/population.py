"""Population Based Training of a fine-tuned head."""

import logging
import random
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from ray import tune
from ray.tune.schedulers import PopulationBasedTraining
from ray.tune.search import BasicVariantGenerator

from rasa_nluxfer.core import storage
from rasa_nluxfer.core.config import encoder_in
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.evaluation.graphs import prepared
from rasa_nluxfer.evaluation.splits import deal_folds, without
from rasa_nluxfer.experiments import search_space
from rasa_nluxfer.experiments.cluster import on_worker
from rasa_nluxfer.experiments.search_space import FOLDS, SearchResult, Task
from rasa_nluxfer.experiments.trials import TrialResult, resources_for, run_trials
from rasa_nluxfer.models.entities.model import taggable
from rasa_nluxfer.models.finetuning.options import SCHEDULED, WHOLE_RATE, TuningOptions, stage_of

MEMORY = 4 * 2**30  # of a member

logger = logging.getLogger(__name__)

FILE = "training.safetensors"


def search_population(task: Task, epochs: tuple[int, int]) -> SearchResult:
    folds = deal_folds(task.data.examples, FOLDS, task.seed)
    held = [example for example in task.data.examples if folds[example] == 0]
    task = replace(task, data=without(task.data, set(held)))
    learnt, validation = prepared(task.config, task.data), [example for example in held if not example.made_by]
    if not task.finds_intents:
        learnt, validation = taggable(learnt), taggable(validation)

    settings = TuningOptions.pick(task.step)
    low, high = (rate * settings.usual_rate / WHOLE_RATE for rate in search_space.RATES)
    changing = {
        "learning_rate": tune.uniform(low, high),
        "batch_size": search_space.BATCH_SIZES,
        "weight_decay": tune.uniform(*search_space.WEIGHT_DECAYS),
    }
    first = changing | {
        "batch_size": tune.choice(search_space.BATCH_SIZES),
        "epochs": tune.randint(epochs[0], epochs[1] + 1),
        "seed": tune.choice(search_space.SEEDS),
    }

    def within_space(options: dict[str, Any]) -> dict[str, Any]:
        rate, decay = (
            min(max(options["learning_rate"], low), high),
            min(options["weight_decay"], search_space.WEIGHT_DECAYS[1]),
        )
        return options | {"learning_rate": rate, "weight_decay": decay}

    def show(report: TrialResult) -> None:
        place = f"member {_number(report['trial_id'])}, stage {len(report['lineage'])} of {search_space.STAGES}"
        origin = f", from member {_number(report['lineage'][-2])}'s checkpoint" if _took_over(report) else ""
        logger.info("%s: %.3f for %s%s.", task.name, report["score"], place, origin)

    random.seed(task.seed)  # Ray's mutations draw from these.
    np.random.seed(task.seed)
    reports = run_trials(
        task,
        tune.with_parameters(Member, task=task, learnt=learnt, validation=validation, stages=search_space.STAGES),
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


def winner(task: Task, reports: list[TrialResult]) -> SearchResult:
    """Each member counts as it last stood."""
    latest = {report["trial_id"]: report for report in reports}.values()
    best = max(latest, key=lambda report: report["fitness"])
    options = best["options"] | {key: _schedule(best["options"][key]) for key in SCHEDULED}
    finished = sum(report["done"] for report in latest) == task.trials
    lineage, exchanges = list(map(_number, best["lineage"])), sum(map(_took_over, reports))
    return SearchResult(task.name, task.place, options, best["score"], len(latest), finished, lineage, exchanges)


def _schedule(values: list[float]) -> float | list[float]:
    """If time ran out, the last value holds for the stages that are left."""
    return values[0] if len(set(values)) == 1 else values + values[-1:] * (search_space.STAGES - len(values))


def _took_over(report: TrialResult) -> bool:
    return len(set(report["lineage"][-2:])) == 2


def _number(trial_id: str) -> int:
    return int(trial_id.rpartition("_")[2]) + 1


class Member(tune.Trainable):
    """Ray may have one worker play several members in turn. It then loads the encoder once for them all."""

    def setup(  # type: ignore[override]
        self, config: dict[str, Any], task: Task, learnt: list[Example], validation: list[Example], stages: int
    ) -> None:
        self.task, self.learnt, self.validation, self.stages = task, learnt, validation, stages
        self.training: Any = None
        self.history: list[dict[str, Any]] = []  # for each stage so far: its options, and the member that ran it

    def reset_config(self, new_config: dict[str, Any]) -> bool:
        self.history = []
        return True

    def step(self) -> TrialResult:
        training, stage = self._training(), len(self.history)
        # Rounded here, so that a config can hold the very values that were used.
        options = {key: type(value)(float(f"{value:.2g}")) for key, value in self.config.items()}
        training.settings = replace(training.settings, **options)
        if not stage:
            training.resume(self.pretrained)
            training.head.draw_weights(options["seed"])
        epochs = options["epochs"]
        training.run(epoch for epoch in range(epochs) if stage_of(epoch, epochs, self.stages) == stage)
        self.history.append(options | {"member": self.trial_id})
        score, loss = training.validate(self.validation)
        return {
            "score": score,
            "loss": loss,
            "fitness": score - loss * 1e-4,  # Few examples make for many ties.
            "options": options | {key: [past[key] for past in self.history] for key in SCHEDULED},
            "lineage": [past["member"] for past in self.history],
            "done": len(self.history) == self.stages,
        }

    def save_checkpoint(self, checkpoint_dir: str) -> None:
        storage.save(Path(checkpoint_dir) / FILE, {**self.training.state(), "history": self.history})

    def load_checkpoint(self, checkpoint_dir: Any) -> None:
        state = storage.load(Path(checkpoint_dir) / FILE)
        self.history = state.pop("history")
        self._training().resume(state)

    def _training(self) -> Any:
        """Not made in `setup`, where Ray would bury a user's error."""
        if self.training is None:
            with on_worker(self.task.config, self.task.shipment) as config:
                self.training = start_training(self.task, config.pipeline, self.learnt, self.validation)
            self.pretrained = {name: value.copy() for name, value in self.training.state().items()}
        return self.training


def start_training(task: Task, pipeline: list[dict[str, Any]], learnt: list[Example], validation: list[Example]) -> Any:
    from rasa_nluxfer.encoder.loading import load_encoder
    from rasa_nluxfer.models.entities.model import EntityModel
    from rasa_nluxfer.models.entities.tokens import labels_in
    from rasa_nluxfer.models.finetuning.heads import CrfLayer, IntentLayer, OutputLayer
    from rasa_nluxfer.models.finetuning.training import Training

    settings, data = TuningOptions.pick(pipeline[task.place]), task.data
    shared = None if settings.model else load_encoder(encoder_in(pipeline))
    # A label that only validation has gets an output too, which learns never to win.
    head: OutputLayer
    if task.finds_intents:
        head = IntentLayer(sorted({example.base_intent for example in learnt + validation}))
    else:
        outline = EntityModel.without_tagger(learnt, data.synonyms, data.lookups, data.regexes)
        head = CrfLayer(replace(outline, labels=labels_in(learnt + validation)))
    return Training(head, learnt, settings, shared, [example.text for example in validation])
