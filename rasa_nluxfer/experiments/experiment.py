"""A comparison's plan: the same splits for every variant, and the trainings that those take."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.training_data import NluData
from rasa_nluxfer.evaluation.config import Config
from rasa_nluxfer.evaluation.results import Grader, Prediction, Result
from rasa_nluxfer.evaluation.runs import entity_names
from rasa_nluxfer.evaluation.splits import deal_folds, detect_languages, find_overlap, group_examples, without
from rasa_nluxfer.experiments.jobs import Job, Split, run_jobs
from rasa_nluxfer.experiments.ledger import Ledger
from rasa_nluxfer.experiments.variants import Variant

Runs = dict[Variant, list[list[Result]]]  # for each seed, a result for each scored example, always in the same order

logger = logging.getLogger(__name__)


@dataclass
class Experiment:
    configs: dict[str, Config]
    variants: Sequence[Variant]
    data: NluData
    tests: NluData | None  # None cross-validates
    unlabelled: str  # the language of examples that name none
    target: str | None = None  # the only language to score, and the one that a budget limits
    folds: int = 5
    seeds: int = 3
    _notes: list[str] = field(default_factory=list, init=False)

    @cached_property
    def scored(self) -> dict[Example, str]:
        """The examples to score, with their languages."""
        if self.tests:
            detected = detect_languages(self.tests, self.data, self.unlabelled)
            found = {e: e.language or detected[e] for e in self.tests.examples}
        else:
            found = {e: e.language or self.unlabelled for e in self.data.examples if not e.made_by}
        if self.target and self.target not in found.values():
            known = ", ".join(sorted(set(found.values())))
            raise UserError(f"--to names {self.target}, but no example to score has it. Use one of: {known}.")
        return {example: code for example, code in found.items() if self.target in (None, code)}

    def run(self, ledger: Ledger, resume: bool = True, at_once: int | None = None, address: str | None = None) -> Runs:
        plan = [(job, code, ledger.key(job)) for job, code in self._jobs()]
        jobs = {key: job for job, _, key in plan}
        done = {key: stored for key in jobs if resume and (stored := ledger.read(key)) is not None}
        logger.info("%d trainings, of which %d are kept from before in %s.", len(jobs), len(done), ledger.folder)
        gaps: list[str] = []
        if waiting := {key: job for key, job in jobs.items() if key not in done}:
            with closing(run_jobs(waiting, at_once, address)) as outcomes:
                for key, outcome in outcomes:
                    done[key] = outcome.predictions
                    if outcome.gaps:  # Installing the translator would outdate it unseen.
                        gaps = gaps or outcome.gaps
                    else:
                        ledger.write(key, jobs[key], outcome.predictions)
                    logger.info("Trained %d of %d.", len(done), len(jobs))
        self._notes += [f"A translator is missing, so some trainings are not kept. In the first: {gap}" for gap in gaps]
        return self._results(plan, done)

    def describe(self) -> str:
        splits = "On the test files" if self.tests else f"In {self.folds} folds"
        return f"{splits}, the mean of {self.seeds} seed{'s' * (self.seeds > 1)}, with 95% intervals"

    def warnings(self) -> list[str]:
        notes = list(dict.fromkeys(self._notes))
        if self.seeds < 3:
            notes.append("With fewer than 3 seeds, the intervals miss much of the chance in training.")
        if overlap := self.tests and find_overlap(self.data, self.tests):
            notes.append(f"Test examples that are also in training: {len(overlap)}. `evaluate --test` lists them.")
        if count := sum(not (example.language or example.made_by) for example in self.data.examples):
            notes.append(f"Training examples with no `metadata: {{language: ...}}`: {count}, as {self.unlabelled}.")
        return notes

    def _results(self, plan: list[tuple[Job, str, str]], done: dict[str, list[Prediction]]) -> Runs:
        found: dict[tuple[Variant, int], dict[Example, Prediction]] = defaultdict(dict)
        for job, code, key in plan:
            pairs = zip(job.split.tests, done[key], strict=True)
            found[job.variant, job.split.seed] |= {e: guess for e, guess in pairs if self.scored[e] == code}
        grader, groups = Grader(None, self.data.synonyms), group_examples((self.tests or self.data).examples)
        return {
            variant: [
                [grader.mark(e, code, groups[e], found[variant, seed][e]) for e, code in self.scored.items()]
                for seed in range(self.seeds)
            ]
            for variant in self.variants
        }

    def _jobs(self) -> Iterator[tuple[Job, str]]:
        """Each with the language that it is scored in. Every variant comes early, so that a fault shows early."""
        adapted = {variant: variant.adapt(self.configs[variant.config]) for variant in self.variants}
        for split in self._splits():
            counts = Counter(split.language_of(e) for e in split.training.examples if not e.made_by)
            for variant, config in adapted.items():
                for code in sorted({self.scored[example] for example in split.tests}):
                    languages = variant.trains_on(code, counts)
                    if not languages & counts.keys() or (variant.budget and not counts[code]):
                        raise UserError(
                            f"The regime {variant.regime} has nothing to train on or pick for {code}: the training "
                            f"examples are in {', '.join(sorted(counts))}. Add examples, label their languages with "
                            "`metadata: {language: eu}`, or score one language with --to."
                        )
                    if variant.budget and variant.budget > counts[code]:
                        self._notes.append(f"Training has fewer than {variant.budget} {code} examples to pick.")
                    yield Job(config, variant, split, languages, self.target), code

    def _splits(self) -> Iterator[Split]:
        examples = self.data.examples
        annotated = sorted(entity_names([*examples, *self.scored]))
        for seed in range(self.seeds):
            if self.tests:
                yield Split(seed, self.data, list(self.scored), False, self.unlabelled, annotated)
                continue
            folds = deal_folds(examples, self.folds, seed)
            for fold in range(self.folds):
                training = without(self.data, {example for example in examples if folds[example] == fold})
                tests = [example for example in self.scored if folds[example] == fold]
                yield Split(seed, training, tests, True, self.unlabelled, annotated)
