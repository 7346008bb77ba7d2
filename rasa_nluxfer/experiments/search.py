"""A whole search: setting examples aside, searching each head, and scoring the winner on what was set aside."""

import logging
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from rasa_nluxfer.core.config import is_step
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.training_data import NluData
from rasa_nluxfer.evaluation.config import Config
from rasa_nluxfer.evaluation.splits import deal_folds, group_examples, without
from rasa_nluxfer.experiments.cluster import Shipment, connected
from rasa_nluxfer.experiments.comparison import Comparison
from rasa_nluxfer.experiments.experiment import Experiment
from rasa_nluxfer.experiments.ledger import Ledger
from rasa_nluxfer.experiments.search_space import FOLDS, SearchResult, Task
from rasa_nluxfer.experiments.variants import Variant
from rasa_nluxfer.models.finetuning.options import TuningOptions

FEWEST_EXAMPLES = 20
FEWEST_WITH_ENTITIES = 10

logger = logging.getLogger(__name__)


def set_aside(data: NluData, seed: int) -> tuple[NluData, NluData]:
    """The examples for the search, and a fifth of people's that it never sees, nor anything that came from them."""
    folds = deal_folds(data.examples, FOLDS + 1, seed)
    aside = {example for example in data.examples if folds[example] == 0}
    tests = [entry for entry in data.entries if entry.example in aside and not entry.example.made_by]
    return without(data, aside), NluData(tests)


def refuse_too_few(data: NluData) -> None:
    groups = group_examples(data.examples)
    if (count := len({groups[example] for example in data.examples if not example.made_by})) < FEWEST_EXAMPLES:
        raise UserError(f"A search needs {FEWEST_EXAMPLES} unrelated examples, and the data has {count}. Add examples.")


@dataclass(frozen=True)
class Search:
    config: Config
    data: NluData
    minutes: float
    trials: int
    epochs: tuple[int, int]
    seed: int
    storage: Path
    cpus: int | None = None
    address: str | None = None

    def run(self) -> list[SearchResult]:
        """Each head gets an equal share of the time that is left."""
        places = self._places()

        from rasa_nluxfer.evaluation.graphs import check

        findings = []
        self.storage.mkdir(parents=True, exist_ok=True)
        with (
            tempfile.TemporaryDirectory(
                prefix="tune", dir=self.storage.resolve(), ignore_cleanup_errors=True
            ) as folder,
            connected(self.address, self.cpus),
        ):
            from rasa_nluxfer.experiments.population import search_population
            from rasa_nluxfer.experiments.trials import search_frozen

            check(self.config)
            shipment = Shipment.of([self.config]) if self.address else None
            end = time.monotonic() + 60 * self.minutes
            for number, place in enumerate(places):
                seconds = max(end - time.monotonic(), 0.001) / (len(places) - number)
                task = Task(self.config, place, self.data, self.trials, self.seed, seconds, Path(folder), shipment)
                logger.info("Searching the options of %s, for up to %.1f minutes.", task.name, seconds / 60)
                tunes = TuningOptions.pick(task.step).tunes
                findings.append(search_population(task, self.epochs) if tunes else search_frozen(task))
        return findings

    def _places(self) -> list[int]:
        """The heads with something to search. Frozen ones come first, because they seldom use up their time."""
        has_entities = sum(bool(e.spans) and not e.made_by for e in self.data.examples) >= FEWEST_WITH_ENTITIES
        places = {
            place: TuningOptions.pick(step).tunes
            for place, step in enumerate(self.config.pipeline)
            if is_step(step, "IntentClassifier") or (is_step(step, "SlotExtractor") and has_entities)
        }
        if not places:
            raise UserError(
                f"{self.config.path} has nothing to search. It needs rasa_nluxfer.IntentClassifier, or "
                f"rasa_nluxfer.SlotExtractor and {FEWEST_WITH_ENTITIES} examples with entities."
            )
        return sorted(places, key=places.__getitem__)

    def score(self, winner: Config, tests: NluData) -> Comparison:
        """The starting config and the winner, each trained anew on all that the search saw."""
        configs = {str(self.config.path): self.config, str(winner.path): winner}
        variants = [Variant(name) for name in configs]
        experiment = Experiment(configs, variants, self.data, tests, self.config.language, seeds=1)
        return Comparison(experiment.run(Ledger()))
