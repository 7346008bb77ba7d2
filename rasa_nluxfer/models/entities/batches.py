"""The tagger's training batches: sentences cut to size, with entities swapped and words reordered."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from rasa_nluxfer.models.entities.tokens import to_runs

BATCH = 16
MAX_TOKENS = 48  # tokens: a batch takes as long as its longest sentence
SWAP_PROBABILITY = 0.4  # of one entity for another of its kind, or the tagger learns its neighbours by heart
# Another language puts phrases, and the words inside them, in another order, and leaves some words out.
SHUFFLE_PROBABILITY, REVERSE_PROBABILITY, DROP_PROBABILITY, DROPPED_SHARE = 0.3, 0.2, 0.3, 0.3


@dataclass(frozen=True)
class Sentence:
    """Each array has a row for each token."""

    embeddings: np.ndarray  # float16
    shapes: np.ndarray  # with the matches of regexes
    hints: np.ndarray  # from lookup tables and synonyms
    tags: np.ndarray

    def __len__(self) -> int:
        return len(self.tags)

    def __getitem__(self, part: slice | np.ndarray) -> "Sentence":
        return Sentence(*(rows[part] for rows in vars(self).values()))

    def __add__(self, other: "Sentence") -> "Sentence":
        return Sentence(*map(np.concatenate, zip(vars(self).values(), vars(other).values())))


def standard_scale(embeddings: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The mean and the smoothed standard deviation of each column."""
    spread = embeddings.std(axis=0)
    return embeddings.mean(axis=0), spread + 0.05 * spread.mean() + 1e-3


def batches(
    sentences: list[Sentence], weights: np.ndarray, ordered: Collection[int], rng: np.random.Generator
) -> Iterator[list[Sentence]]:
    """Endless, with sentences drawn by weight. One with an `ordered` label, such as a role, keeps its word order."""
    pieces, shares = zip(*(piece for pair in zip(sentences, weights) for piece in _cut(*pair)))
    entities = defaultdict(list)
    for piece in pieces:
        for first, last, label in to_runs(piece.tags.tolist()):
            entities[label].append(piece[first : last + 1])

    def remix(sentence: Sentence) -> Sentence:
        runs = to_runs(sentence.tags.tolist())
        if runs and rng.random() < SWAP_PROBABILITY:
            first, last, label = runs[rng.integers(len(runs))]
            sentence = sentence[:first] + entities[label][rng.integers(len(entities[label]))] + sentence[last + 1 :]
        return sentence if any(label in ordered for _, _, label in runs) else _reordered(sentence, rng)

    while True:
        counts = (shares + rng.random(len(shares))).astype(int)
        # A few hundred at a time: remixed copies of a large bot's whole epoch would double its memory.
        drawn = rng.permutation(np.repeat(np.arange(len(pieces)), counts))
        for part in np.array_split(drawn, len(drawn) // (32 * BATCH) + 1):
            # Similar lengths go together, for less padding.
            remixed = sorted((remix(pieces[n]) for n in part), key=lambda sentence: len(sentence) + 6 * rng.random())
            groups = np.array_split(np.arange(len(remixed)), len(remixed) // BATCH + 1)
            yield from ([remixed[n] for n in groups[g]] for g in rng.permutation(len(groups)) if len(groups[g]))


def _reordered(sentence: Sentence, rng: np.random.Generator) -> Sentence:
    if rng.random() < SHUFFLE_PROBABILITY:
        phrases = _phrases(sentence.tags)
        sentence = sentence[np.concatenate([phrases[n] for n in rng.permutation(len(phrases))])]
    if rng.random() < DROP_PROBABILITY:
        kept = (rng.random(len(sentence)) > DROPPED_SHARE) | (sentence.tags % 2 == 1)
        sentence = sentence[kept] if kept.any() else sentence
    if rng.random() < REVERSE_PROBABILITY:
        sentence = replace(sentence[::-1], tags=sentence.tags[np.concatenate(_phrases(sentence.tags)[::-1])])
    return sentence


def _phrases(tags: np.ndarray) -> list[np.ndarray]:
    """The positions of each entity, and of each stretch between them."""
    starts = (tags[1:] % 2 == 1) | ((tags[1:] == 0) & (tags[:-1] > 0))
    return np.split(np.arange(len(tags)), np.flatnonzero(starts) + 1)


def _cut(sentence: Sentence, weight: float) -> list[tuple[Sentence, float]]:
    """Pieces of a long sentence, cut outside its entities. Those with no entity are drawn less often."""
    cuts = [0]
    for position in np.flatnonzero(sentence.tags[: -MAX_TOKENS // 4] == 0):
        if position - cuts[-1] >= MAX_TOKENS:
            cuts.append(position)
    pieces = [sentence[start:end] for start, end in pairwise([*cuts, len(sentence)])]
    return [(piece, weight if piece.tags.any() else weight / len(pieces) ** 0.5) for piece in pieces]
