"""The search for one component's options, and what it finds."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rasa_nluxfer.evaluation.config import Config
from rasa_nluxfer.evaluation.shipping import Shipment
from rasa_nluxfer.project.config import Step, class_name
from rasa_nluxfer.project.nlu import NluData

FOLDS = 4  # of the examples that the search may see


@dataclass(frozen=True)
class Task:
    config: Config
    place: int  # the component's, in the pipeline
    data: NluData
    trials: int
    seed: int
    seconds: float
    storage: Path  # for Ray's files, where every worker can reach them
    shipment: Shipment | None  # None when the workers are on this machine

    @property
    def step(self) -> Step:
        return self.config.pipeline[self.place]

    @property
    def name(self) -> str:
        return class_name(self.step)

    @property
    def finds_intents(self) -> bool:
        return self.name == "IntentClassifier"


@dataclass(frozen=True)
class Finding:
    component: str
    place: int
    options: dict[str, Any]
    score: float  # on the search's own examples, and so too high
    trials: int  # that reported a score
    finished: bool  # False when time ran out
    lineage: list[int] = field(default_factory=list)  # the member that trained the winner's weights in each stage
    exchanges: int = 0  # how often any member took over another's checkpoint
