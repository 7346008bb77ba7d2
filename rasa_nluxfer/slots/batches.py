"""What the tagger is shown in training: its sentences, cut to size and remixed."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from rasa_nluxfer.slots.tags import to_runs

BATCH = 16
LONGEST = 48  # units: a batch takes as long as its longest sentence
SWAP_CHANCE = 0.4  # of one entity for another of its kind, or the tagger learns its neighbours by heart


@dataclass(frozen=True)
class Sentence:
    """Each array has a row for each unit."""

    vectors: np.ndarray  # float16
    shapes: np.ndarray  # with the matches of regexes
    hints: np.ndarray  # from lookup tables and synonyms
    tags: np.ndarray

    def __len__(self) -> int:
        return len(self.tags)

    def __getitem__(self, part: slice) -> "Sentence":
        return Sentence(*(rows[part] for rows in vars(self).values()))

    def __add__(self, other: "Sentence") -> "Sentence":
        return Sentence(*map(np.concatenate, zip(vars(self).values(), vars(other).values())))


def batches(sentences: list[Sentence], weights: np.ndarray, rng: np.random.Generator) -> Iterator[list[Sentence]]:
    """Without end. Sentences are drawn as often as their weights say."""
    pieces, shares = zip(*(piece for pair in zip(sentences, weights) for piece in _cut(*pair)))
    entities = defaultdict(list)
    for piece in pieces:
        for first, last, label in to_runs(piece.tags.tolist()):
            entities[label].append(piece[first : last + 1])

    def remix(sentence: Sentence) -> Sentence:
        if rng.random() < SWAP_CHANCE and (runs := to_runs(sentence.tags.tolist())):
            first, last, label = runs[rng.integers(len(runs))]
            sentence = sentence[:first] + entities[label][rng.integers(len(entities[label]))] + sentence[last + 1 :]
        return sentence

    while True:
        counts = (shares + rng.random(len(shares))).astype(int)
        # A few hundred at a time: remixed copies of a large bot's whole epoch would double its memory.
        drawn = rng.permutation(np.repeat(np.arange(len(pieces)), counts))
        for part in np.array_split(drawn, len(drawn) // (32 * BATCH) + 1):
            # Like lengths go together, to spare padding.
            remixed = sorted((remix(pieces[n]) for n in part), key=lambda sentence: len(sentence) + 6 * rng.random())
            groups = np.array_split(np.arange(len(remixed)), len(remixed) // BATCH + 1)
            yield from ([remixed[n] for n in groups[g]] for g in rng.permutation(len(groups)) if len(groups[g]))


def _cut(sentence: Sentence, weight: float) -> list[tuple[Sentence, float]]:
    """Pieces of a long sentence, cut outside its entities. Those with no entity are drawn less often."""
    cuts = [0]
    for place in np.flatnonzero(sentence.tags[: -LONGEST // 4] == 0):
        if place - cuts[-1] >= LONGEST:
            cuts.append(place)
    pieces = [sentence[start:end] for start, end in pairwise([*cuts, len(sentence)])]
    return [(piece, weight if piece.tags.any() else weight / len(pieces) ** 0.5) for piece in pieces]
