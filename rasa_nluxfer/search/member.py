"""One member of a population: a fine-tuning that advances a stage at a time."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ray import tune

from rasa_nluxfer import storage
from rasa_nluxfer.evaluation.shipping import on_worker
from rasa_nluxfer.examples import Example
from rasa_nluxfer.finetuning.settings import SCHEDULED, Settings, stage_of
from rasa_nluxfer.project.config import is_step
from rasa_nluxfer.search.task import Task
from rasa_nluxfer.search.trials import Report

FILE = "training.safetensors"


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

    def step(self) -> Report:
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
    from rasa_nluxfer.encoding.loading import configured_encoder
    from rasa_nluxfer.finetuning.heads import Head, IntentHead, SlotHead
    from rasa_nluxfer.finetuning.training import Training
    from rasa_nluxfer.slots.model import SlotModel
    from rasa_nluxfer.slots.tags import labels_in

    settings, data = Settings.of(pipeline[task.place]), task.data
    encoder = next((step for step in pipeline if is_step(step, "MultilingualEncoder")), {})
    shared = None if settings.model else configured_encoder(encoder)
    # A label that only validation has gets an output too, which learns never to win.
    head: Head
    if task.finds_intents:
        head = IntentHead(sorted({example.base_intent for example in learnt + validation}))
    else:
        outline = SlotModel.outline(learnt, data.synonyms, data.lookups, data.regexes)
        head = SlotHead(replace(outline, labels=labels_in(learnt + validation)))
    return Training(head, learnt, settings, shared, [example.text for example in validation])
