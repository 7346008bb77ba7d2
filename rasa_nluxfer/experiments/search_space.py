"""What `tune` searches for one component, and what it finds."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rasa_nluxfer.core.config import Step, class_name
from rasa_nluxfer.core.training_data import NluData
from rasa_nluxfer.evaluation.config import Config
from rasa_nluxfer.experiments.cluster import Shipment

# The space of López de Lacalle et al., "Strategies for bilingual intent classification for small datasets scenarios".
RATES = (1e-5, 5e-5)  # of a whole model. A few top layers get rates higher by as much as their default is.
BATCH_SIZES = [4, 8, 16, 32]
WEIGHT_DECAYS = (0.0, 0.3)
SEEDS = [1, 2, 3, 4, 5]

STAGES = 5  # of a training. After each, the worst members take over the best ones' checkpoints.

# By component and option, with the default first. A seed is not among them: the best one is only the luckiest.
FROZEN: dict[str, dict[str, list[Any]]] = {
    "IntentClassifier": {"spelling_weight": [0.4, 0, 0.2, 0.7, 1.0], "shrinkage": [0.001, 0.0003, 0.003, 0.01]},
    "SlotExtractor": {"epochs": [0, 10, 20, 40, 80]},
}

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
class SearchResult:
    component: str
    place: int
    options: dict[str, Any]
    score: float  # on the search's own examples, and so too high
    trials: int  # that reported a score
    finished: bool  # False when time ran out
    lineage: list[int] = field(default_factory=list)  # the member that trained the winner's weights in each stage
    exchanges: int = 0  # how often any member took over another's checkpoint
