"""What the tagger is shown in training: its sentences, cut to size and remixed."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from rasa_nluxfer.models.entities.tokens import to_runs

BATCH = 16
LONGEST = 48  # units: a batch takes as long as its longest sentence
SWAP_CHANCE = 0.4  # of one entity for another of its kind, or the tagger learns its neighbours by heart
# Another language puts phrases, and the words inside them, in another order, and does without some words.
SHUFFLE_CHANCE, REVERSE_CHANCE, THIN_CHANCE, THINNED_SHARE = 0.3, 0.2, 0.3, 0.3


@dataclass(frozen=True)
class Sentence:
    """Each array has a row for each unit."""

    vectors: np.ndarray  # float16
    shapes: np.ndarray  # with the matches of regexes
    hints: np.ndarray  # from lookup tables and synonyms
    tags: np.ndarray

    def __len__(self) -> int:
        return len(self.tags)

    def __getitem__(self, part: slice | np.ndarray) -> "Sentence":
        return Sentence(*(rows[part] for rows in vars(self).values()))

    def __add__(self, other: "Sentence") -> "Sentence":
        return Sentence(*map(np.concatenate, zip(vars(self).values(), vars(other).values())))


def standard_scale(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The centre and the spread of each column."""
    spread = vectors.std(axis=0)
    return vectors.mean(axis=0), spread + 0.05 * spread.mean() + 1e-3


def batches(
    sentences: list[Sentence], weights: np.ndarray, placed: Collection[int], rng: np.random.Generator
) -> Iterator[list[Sentence]]:
    """Without end. Sentences are drawn as often as their weights say. One with a `placed` label keeps its order."""
    pieces, shares = zip(*(piece for pair in zip(sentences, weights) for piece in _cut(*pair)))
    entities = defaultdict(list)
    for piece in pieces:
        for first, last, label in to_runs(piece.tags.tolist()):
            entities[label].append(piece[first : last + 1])

    def remix(sentence: Sentence) -> Sentence:
        runs = to_runs(sentence.tags.tolist())
        if runs and rng.random() < SWAP_CHANCE:
            first, last, label = runs[rng.integers(len(runs))]
            sentence = sentence[:first] + entities[label][rng.integers(len(entities[label]))] + sentence[last + 1 :]
        return sentence if any(label in placed for _, _, label in runs) else _reordered(sentence, rng)

    while True:
        counts = (shares + rng.random(len(shares))).astype(int)
        # A few hundred at a time: remixed copies of a large bot's whole epoch would double its memory.
        drawn = rng.permutation(np.repeat(np.arange(len(pieces)), counts))
        for part in np.array_split(drawn, len(drawn) // (32 * BATCH) + 1):
            # Like lengths go together, to spare padding.
            remixed = sorted((remix(pieces[n]) for n in part), key=lambda sentence: len(sentence) + 6 * rng.random())
            groups = np.array_split(np.arange(len(remixed)), len(remixed) // BATCH + 1)
            yield from ([remixed[n] for n in groups[g]] for g in rng.permutation(len(groups)) if len(groups[g]))


def _reordered(sentence: Sentence, rng: np.random.Generator) -> Sentence:
    if rng.random() < SHUFFLE_CHANCE:
        phrases = _phrases(sentence.tags)
        sentence = sentence[np.concatenate([phrases[n] for n in rng.permutation(len(phrases))])]
    if rng.random() < THIN_CHANCE:
        kept = (rng.random(len(sentence)) > THINNED_SHARE) | (sentence.tags % 2 == 1)
        sentence = sentence[kept] if kept.any() else sentence
    if rng.random() < REVERSE_CHANCE:
        sentence = replace(sentence[::-1], tags=sentence.tags[np.concatenate(_phrases(sentence.tags)[::-1])])
    return sentence


def _phrases(tags: np.ndarray) -> list[np.ndarray]:
    """The places of each entity, and of each stretch between them."""
    starts = (tags[1:] % 2 == 1) | ((tags[1:] == 0) & (tags[:-1] > 0))
    return np.split(np.arange(len(tags)), np.flatnonzero(starts) + 1)


def _cut(sentence: Sentence, weight: float) -> list[tuple[Sentence, float]]:
    """Pieces of a long sentence, cut outside its entities. Those with no entity are drawn less often."""
    cuts = [0]
    for place in np.flatnonzero(sentence.tags[: -LONGEST // 4] == 0):
        if place - cuts[-1] >= LONGEST:
            cuts.append(place)
    pieces = [sentence[start:end] for start, end in pairwise([*cuts, len(sentence)])]
    return [(piece, weight if piece.tags.any() else weight / len(pieces) ** 0.5) for piece in pieces]
