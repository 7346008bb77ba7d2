"""A second opinion on each token's tag, by its similarity to annotated tokens: kernel ridge regression.

It is solved exactly, so it errs elsewhere than the tagger does, and it knows a name from a single example.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from rasa_nluxfer.encoder.encoder import l2_normalize
from rasa_nluxfer.models.entities.batches import Sentence, standard_scale

WIDTH = 128
WHITENING = 0.15  # 0 leaves the principal axes as they are, and 0.5 gives them equal variance
SHAPE_WEIGHT, NEIGHBOUR_WEIGHT = 0.15, 0.2  # beside 1 for the token's own embedding
INVERSE_TEMPERATURE, RIDGE = 1.5, 0.05
RARITY = 0.1  # the power by which a rare tag's score is raised
VOTE = 7.0  # The tagger has weight 1. This falls once not all examples can be kept, as the tagger then does better.
MAX_KEPT, MAX_LEARNT = 2_500, 20_000  # tokens
CHUNK = 200  # sentences


@dataclass(frozen=True)
class Exemplars:
    centre: np.ndarray
    axes: np.ndarray
    kept: np.ndarray  # some sentences, as `_lay_out` gives them
    votes: np.ndarray  # (rows of `kept` but its first and last, tags)

    @classmethod
    def fit(cls, sentences: list[Sentence], kinds: list[object], tag_count: int) -> "Exemplars":
        """Where not all sentences can be kept, each tag and each of their `kinds` gets a fair share."""
        import scipy.linalg  # Slow to import, and serving needs neither.
        from sklearn.utils.extmath import randomized_svd

        sentences = [sentences[number] for number in _most_varied_first(sentences, kinds)]
        before = np.cumsum([0, *map(len, sentences)])
        chosen, learnt = (sentences[: np.searchsorted(before, limit)] for limit in (MAX_KEPT, MAX_LEARNT))
        sample = np.vstack([sentence.embeddings for sentence in learnt[:600]]).astype(np.float32)
        centre, spread = standard_scale(sample)
        _, singular_values, axes = randomized_svd(
            l2_normalize((sample - centre) / spread), WIDTH, n_iter=2, random_state=0
        )
        axes = axes.T / spread[:, None] * (singular_values**2 + 0.1 * np.mean(singular_values**2) + 1e-6) ** -WHITENING

        def laid_out(some: list[Sentence]) -> np.ndarray:
            rows = _rows(np.vstack([s.embeddings for s in some]), np.vstack([s.shapes for s in some]), centre, axes)
            return _lay_out(rows, list(map(len, some)))

        kept = laid_out(chosen)[: 2 * MAX_KEPT]
        is_token = kept[1:-1, -1] == 0

        def kernel(rows: np.ndarray) -> np.ndarray:
            return _kernel(rows, kept)[rows[1:-1, -1] == 0][:, is_token].astype(np.float64)

        gram = RIDGE * kernel(kept) + 1e-5 * np.eye(is_token.sum())
        sums, counts = np.zeros((len(gram), tag_count)), np.zeros(tag_count)
        for start in range(0, len(learnt), CHUNK):
            some = learnt[start : start + CHUNK]
            features, targets = kernel(laid_out(some)), np.eye(tag_count)[np.concatenate([one.tags for one in some])]
            gram += features.T @ features
            sums += features.T @ targets
            counts += targets.sum(axis=0)
        votes = np.zeros((len(is_token), tag_count), np.float32)
        votes[is_token] = scipy.linalg.cho_solve(scipy.linalg.cho_factor(gram, overwrite_a=True), sums)
        votes *= ((counts[0] + 2) / (counts + 2)) ** RARITY * VOTE * (len(gram) / before[-1]) ** 0.3
        return cls(centre, np.ascontiguousarray(axes), kept, votes)

    def scores(self, embeddings: np.ndarray, shapes: np.ndarray) -> np.ndarray:
        rows = _rows(embeddings, shapes, self.centre, self.axes)
        return _kernel(_lay_out(rows, [len(rows)]), self.kept) @ self.votes


def _rows(embeddings: np.ndarray, shapes: np.ndarray, centre: np.ndarray, axes: np.ndarray) -> np.ndarray:
    return l2_normalize(np.hstack([l2_normalize((embeddings - centre) @ axes), SHAPE_WEIGHT * shapes]))


def _lay_out(tokens: np.ndarray, lengths: list[int]) -> np.ndarray:
    """Puts a separator row around each sentence. Only separators have a 1 in the added last column."""
    rows = np.zeros((len(tokens) + len(lengths) + 1, tokens.shape[1] + 1), np.float32)
    rows[np.cumsum([0, *(length + 1 for length in lengths)]), -1] = 1
    rows[rows[:, -1] == 0, :-1] = tokens
    return rows


def _kernel(rows: np.ndarray, kept: np.ndarray) -> np.ndarray:
    """From the cosine similarity of two tokens, and those of their left and of their right neighbours."""
    cosines = (kept @ rows.T).T
    together = cosines[1:-1, 1:-1] + NEIGHBOUR_WEIGHT * (cosines[:-2, :-2] + cosines[2:, 2:])
    return np.exp(INVERSE_TEMPERATURE * (together / (1 + 2 * NEIGHBOUR_WEIGHT) - 1))


def _most_varied_first(sentences: list[Sentence], kinds: list[object]) -> np.ndarray:
    seen: Counter[object] = Counter()
    turns = np.zeros(len(sentences))
    for number in np.random.default_rng(0).permutation(len(sentences)):
        traits = [(kinds[number], tag) for tag in set(sentences[number].tags.tolist())]
        turns[number] = min(seen[trait] for trait in traits)
        seen.update(traits)
    return np.argsort(turns, kind="stable")
