"""Running a comparison's jobs: in this process, or side by side on Ray."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from itertools import islice

from rasa_nluxfer.errors import UserError
from rasa_nluxfer.evaluation.cluster import connected
from rasa_nluxfer.evaluation.jobs import Job, Outcome
from rasa_nluxfer.evaluation.shipping import Shipment, on_worker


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
