"""The encoder's word vectors, which are most of its weights, with several numbers to a byte."""

from dataclasses import dataclass

import numpy as np

ROWS_AT_ONCE = 4096
SAMPLE = 30_000  # groups of numbers that the code book is fitted to
MOST_CELLS = 3_000_000  # in the grid that speeds up the search of the code book


@dataclass(frozen=True)
class WordTable:
    """Vector quantisation: a row is cut into groups of numbers, and each group is one of 256 in a code book."""

    codes: np.ndarray  # (words, groups), bytes
    book: np.ndarray  # (256, numbers in a group)
    scales: np.ndarray  # (words,)
    centre: np.ndarray  # (width,): each column's mean
    spread: np.ndarray  # and standard deviation

    @classmethod
    def pack(cls, vectors: np.ndarray, group: int) -> "WordTable":
        sample = vectors[:: max(1, len(vectors) // ROWS_AT_ONCE)]
        centre, spread = sample.mean(axis=0), sample.std(axis=0) + 1e-8

        def grouped(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            rows = (rows - centre) / spread
            norms = np.sqrt((rows**2).mean(axis=1)) + 1e-8
            rows = np.pad(rows / norms[:, None], [(0, 0), (0, -len(centre) % group)], "wrap")
            return rows.reshape(len(rows), -1, group), norms

        book, nearest = _code_book(grouped(sample)[0].reshape(-1, group))
        side, limit = len(nearest), np.abs(book).max()
        codes, scales = [], []
        for start in range(0, len(vectors), ROWS_AT_ONCE):
            groups, norms = grouped(vectors[start : start + ROWS_AT_ONCE])
            cells = np.clip((groups + limit) * (side / (2 * limit)), 0, side - 1).astype(np.intp)
            codes.append(nearest[tuple(np.moveaxis(cells, 2, 0))])
            scales.append(norms / np.sqrt((book**2).mean(axis=1)[codes[-1]].mean(axis=1)))  # Rows keep their length.
        return cls(np.concatenate(codes), book, np.concatenate(scales), centre, spread)

    def look_up(self, ids: list[int]) -> np.ndarray:
        rows = self.book.take(self.codes[ids], axis=0).reshape(len(ids), -1)[:, : len(self.centre)]
        return rows * self.scales[ids, None] * self.spread + self.centre


def _code_book(groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The book, and its nearest entry to each cell of a grid: searching it for every group would take minutes."""
    from sklearn.cluster import KMeans  # Serving needs none of it.

    size = groups.shape[1]
    sample = np.random.default_rng(0).choice(groups, SAMPLE)
    clusters = KMeans(256, init="random", n_init=1, max_iter=40, random_state=0).fit(sample)
    book = clusters.cluster_centers_
    side = int(min(8 * 256 ** (1 / size), MOST_CELLS ** (1 / size)))
    middles = ((np.arange(side, dtype=np.float32) + 0.5) * 2 / side - 1) * np.abs(book).max()
    grid = np.stack(np.meshgrid(*[middles] * size, indexing="ij", copy=False), axis=-1)
    return book, clusters.predict(grid.reshape(-1, size)).astype(np.uint8).reshape(grid.shape[:-1])
