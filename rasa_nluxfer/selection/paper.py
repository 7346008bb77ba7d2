"""The methods of López de Lacalle, Saralegi and López, stretched to any budget."""

import heapq
import warnings
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from rasa_nluxfer.errors import UserError
from rasa_nluxfer.selection.pool import Pool, members_by_class
from rasa_nluxfer.selection.representations import Matrix, represent
from rasa_nluxfer.selection.settings import Settings

# Centres are fitted on a sample of this many rows: more would cost time and hardly move them.
CLUSTERED_ROWS = 5000


def at_random(pool: Pool, count: int, settings: Settings) -> list[int]:
    return list(range(count))


def by_class(pool: Pool, count: int, settings: Settings) -> list[int]:
    """One at random from each class in turn."""
    turns = list(islice(_turns(pool, settings.classes), count))
    return _fill([position for _, position in turns], count)


def kmeans(pool: Pool, count: int, settings: Settings) -> list[int]:
    """The example nearest each of `count` centres."""
    vectors = _vectors(pool, settings)
    return _nearest_to_centres(vectors, list(range(vectors.shape[0])), len(pool.examples), count, set(), settings.seed)


def hybrid(pool: Pool, count: int, settings: Settings) -> list[int]:
    """k-means inside each class, with the budget shared equally between the classes."""
    turns = [name for name, _ in islice(_turns(pool, settings.classes), count)]
    vectors = _vectors(pool, settings)
    members = members_by_class(pool.examples + pool.settled, settings.classes)
    taken: set[int] = set()
    picks = {}
    # Small classes choose first, as an example can be in several.
    for name, share in sorted(Counter(turns).items(), key=lambda item: len(members[item[0]])):
        picks[name] = _nearest_to_centres(vectors, members[name], len(pool.examples), share, taken, settings.seed)
        taken.update(picks[name])
    return _fill([picks[name].pop(0) for name in turns if picks[name]], count)


def _turns(pool: Pool, classes: str) -> Iterator[tuple[tuple[str, str], int]]:
    """The class with the fewest so far, the largest among equals, with an example of it that is still free."""
    members = members_by_class(pool.examples, classes)
    settled = members_by_class(pool.settled, classes)
    if not members and not settled:
        raise UserError("No example has an entity, so slot types cannot be the classes. Set `classes` to intents.")
    queue = sorted((len(settled.get(name, ())), -len(rows), name, iter(rows)) for name, rows in members.items())
    taken: set[int] = set()
    while queue:
        had, size, name, rows = heapq.heappop(queue)
        position = next((row for row in rows if row not in taken), None)
        if position is not None:
            taken.add(position)
            heapq.heappush(queue, (had + 1, size, name, rows))
            yield name, position


def _fill(picks: list[int], count: int) -> list[int]:
    """Examples that are in no class come last, at random."""
    return list(dict.fromkeys(chain(picks, range(count))))[:count]


def _vectors(pool: Pool, settings: Settings) -> Matrix:
    return represent([example.text for example in pool.examples + pool.settled], settings)


def _nearest_to_centres(
    vectors: Matrix, rows: list[int], first_settled: int, count: int, taken: set[int], seed: int
) -> list[int]:
    """Largest cluster first. Settled rows get centres too, so that a second round goes where the first did not."""
    members = np.array(rows)
    vectors = vectors[members]
    settled = members >= first_settled
    free = ~settled & ~np.isin(members, list(taken))
    clusters = min(count + int(settled.sum()), len(rows))
    # Threads would add up the centres in an order that changes from run to run.
    with threadpool_limits(1, "openmp"), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # Equal vectors leave clusters empty, which is harmless.
        model = KMeans(clusters, n_init=1, random_state=seed % 2**32).fit(vectors[: max(CLUSTERED_ROWS, clusters)])
        labels = model.predict(vectors)
    order = np.lexsort((-np.bincount(labels, minlength=clusters), np.bincount(labels[settled], minlength=clusters)))
    picks = []
    for centre in model.cluster_centers_[order[: min(count, int(free.sum()))]]:
        nearest = np.where(free, vectors @ centre, -np.inf).argmax()
        free[nearest] = False
        picks.append(int(members[nearest]))
    return picks
