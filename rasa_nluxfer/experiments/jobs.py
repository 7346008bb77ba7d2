"""The trainings of a comparison, run in this process or side by side on Ray."""

import logging
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from logging.handlers import BufferingHandler

from rasa_nluxfer.core.config import encoder_in
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.training_data import NluData
from rasa_nluxfer.evaluation.config import Config
from rasa_nluxfer.evaluation.results import Prediction
from rasa_nluxfer.evaluation.runs import to_prediction
from rasa_nluxfer.evaluation.splits import without
from rasa_nluxfer.experiments.cluster import Shipment, connected, on_worker
from rasa_nluxfer.experiments.variants import Variant


@dataclass(frozen=True, eq=False)
class Split:
    """One fold of one seed, or the test files."""

    seed: int
    training: NluData
    tests: list[Example]
    held_out: bool  # whether the tests are the bot's training examples
    unlabelled: str  # the language of examples that name none
    annotated: list[str]  # the entities that any example marks

    def language_of(self, example: Example) -> str:
        return example.language or self.unlabelled


@dataclass(frozen=True)
class Outcome:
    predictions: list[Prediction]  # for the split's tests
    gaps: list[str]  # what a translator that is not installed left undone


@dataclass(frozen=True, eq=False)
class Job:
    config: Config  # adapted to the variant
    variant: Variant
    split: Split
    languages: frozenset[str]  # to train on
    target: str | None  # the language that a budget limits

    def run(self) -> Outcome:
        from rasa_nluxfer.evaluation.graphs import trained

        split = self.split
        with _warnings_of("rasa_nluxfer.translation") as records:
            with trained(self.config, self.training(), split.seed, split.held_out) as parser:
                predictions = [to_prediction(parser.parse(e.text), e, split.annotated) for e in split.tests]
            return Outcome(predictions, [record.getMessage() for record in records])

    def training(self) -> NluData:
        """Without the examples that the variant leaves out, and without all that a machine made from them."""
        examples, language_of = self.split.training.examples, self.split.language_of
        written = [example for example in examples if not example.made_by]
        kept = {example for example in written if language_of(example) in self.languages}
        limited = None if self.variant.budget is None else self.target
        if limited:
            kept = {example for example in kept if language_of(example) != limited} | self._picks(written)
        elif len(kept) == len(written):
            return self.split.training
        families, languages = {example.family for example in kept}, self.languages - {limited}
        kept |= {e for e in examples if e.made_by and e.family in families and language_of(e) in languages}
        return without(self.split.training, set(examples) - kept)

    def _picks(self, written: list[Example]) -> set[Example]:
        """The method sees a translation's source, as it would before the translator's work, and any other as it is."""
        from rasa_nluxfer.selection.methods import select

        language_of = self.split.language_of
        sources = {example.id: example for example in written if language_of(example) != self.target}
        pool = {sources.get(e.family, e): e for e in sorted(written, key=repr) if language_of(e) == self.target}
        settings = self.variant.selection(self.config)
        settings = replace(settings, seed=settings.seed + self.split.seed)
        picks = select(pool, self.variant.budget or 0, encoder=encoder_in(self.config.pipeline), **settings.keywords())
        return {pool[pick] for pick in picks}


@contextmanager
def _warnings_of(name: str) -> Iterator[list[logging.LogRecord]]:
    handler = BufferingHandler(capacity=1000)
    handler.setLevel(logging.WARNING)
    logging.getLogger(name).addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logging.getLogger(name).removeHandler(handler)


def run_jobs(
    jobs: dict[str, Job], at_once: int | None, address: str | None
) -> Generator[tuple[str, Outcome], None, None]:
    """Each job's key with its outcome, as it finishes. `at_once` is by default one here, and all CPUs on a cluster."""
    if not address and (at_once or 1) == 1:
        _check(jobs)
        yield from ((key, job.run()) for key, job in jobs.items())
        return
    with connected(address, at_once):
        _check(jobs)
        yield from _on_ray(jobs, at_once, Shipment.of(job.config for job in _each_config(jobs)) if address else None)


def _each_config(jobs: dict[str, Job]) -> list[Job]:
    return list({job.variant: job for job in jobs.values()}.values())


def _check(jobs: dict[str, Job]) -> None:
    from rasa_nluxfer.evaluation.graphs import check

    for job in _each_config(jobs):
        check(job.config)


def _on_ray(jobs: dict[str, Job], at_once: int | None, shipment: Shipment | None) -> Iterator[tuple[str, Outcome]]:
    import ray

    resources = ray.cluster_resources()
    most = at_once or max(1, int(resources.get("CPU", 1)))
    work, shipped, waiting = ray.remote(_work), ray.put(shipment), iter(jobs.items())
    running: dict[ray.ObjectRef, str] = {}
    while True:
        for key, job in islice(waiting, most - len(running)):
            gpus = int("GPU" in resources and job.config.fine_tunes)
            running[work.options(num_gpus=gpus).remote(job, shipped)] = key
        if not running:
            return
        [done], _ = ray.wait(list(running))
        try:
            outcome = ray.get(done)
        except UserError as error:  # Ray's subclass, whose text is the worker's traceback
            raise UserError(str(error.cause)) from None  # type: ignore[attr-defined]
        except (ray.exceptions.OutOfMemoryError, ray.exceptions.WorkerCrashedError) as error:
            remedy = "Finished trainings are kept: run this again with fewer --jobs."
            raise UserError(f"A worker died, most likely for lack of memory. {remedy}") from error
        yield running.pop(done), outcome


def _work(job: Job, shipment: Shipment | None) -> Outcome:
    with on_worker(job.config, shipment) as config:
        return replace(job, config=config).run()
