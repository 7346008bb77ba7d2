"""The value that a new wording means, for entity types whose few values are each said in many ways."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from rasa_nluxfer.core.text import lower_unaccented, name_as_words, normalized_words
from rasa_nluxfer.encoder.cache import encode_cached
from rasa_nluxfer.encoder.encoder import Encoder
from rasa_nluxfer.models.entities.lexicon import MAX_ENDING, MIN_STEM, is_capitalised

MIN_WORDINGS = 2.5  # for each value, on average. A name and its translation do not show that the set is closed.
MAX_WORDINGS = 1_000  # of one type
MAX_DISTANCE_RATIO = 0.27  # of the cosine distances to the nearest value and to the second nearest
MAX_INFLECTED_RATIO = 0.7  # the same, for a wording that differs from one of that value only in its ending
ENOUGH_VALUES = 3  # With fewer, the second nearest tends to be far from any wording, so the ratio must be lower.


class Link(NamedTuple):
    value: str
    wording: str
    similarity: float


@dataclass(frozen=True)
class Linker:
    """Each field has an item for each known wording."""

    entities: list[str]
    values: list[str]
    wordings: list[str]
    vectors: np.ndarray

    @classmethod
    def fit(cls, wordings: Mapping[str, Mapping[str, str]], encoder: Encoder) -> "Linker | None":
        """`wordings` gives, for each entity type, the value of each of its spellings."""
        rows = [
            (entity, value, wording)
            for entity, known in wordings.items()
            if _is_closed(known)
            for wording, value in {**{name_as_words(value): value for value in known.values()}, **known}.items()
        ]
        if not rows:
            return None
        entities, values, texts = map(list, zip(*rows))
        return cls(entities, values, texts, np.stack([encoding.sentence for encoding in encode_cached(encoder, texts)]))

    @cached_property
    def _columns(self) -> tuple[np.ndarray, np.ndarray]:
        return np.array(self.entities, str), np.array(self.values, str)

    @cached_property
    def _endings(self) -> dict[str, set[str]]:
        """For each type, the endings by which the wordings of one value differ, as `o` and `a` in `rojo` and `roja`."""
        wordings = defaultdict(list)
        endings: dict[str, set[str]] = defaultdict(set)
        for entity, value, wording in zip(self.entities, self.values, self.wordings):
            wordings[entity, value].append(normalized_words(wording))
        for (entity, _), same in wordings.items():
            endings[entity].update(e for pair in combinations(same, 2) for e in _differing_endings(*pair))
        return dict(endings)

    def link(self, entity: str, text: str, encoder: Encoder) -> Link | None:
        """A ratio test. No threshold on similarity can do it: `thursday` is as similar to `wednesday` as a
        translation is, but it is nearly as similar to the other days too."""
        entities, values = self._columns
        rows = np.flatnonzero(entities == entity)
        count = len(set(values[rows]))
        if count < 2 or not any(map(str.isalpha, text)) or any(map(str.isdigit, text)):
            return None
        distances = 1 - self.vectors[rows] @ encoder.recall(text).sentence
        nearest = rows[distances.argmin()]
        is_own = values[rows] == values[nearest]
        words, known = normalized_words(text), normalized_words(self.wordings[nearest])
        differences = (_differing_endings(words, normalized_words(self.wordings[row])) for row in rows[is_own])
        is_inflected = any(endings and endings <= self._endings[entity] for endings in differences)
        ratio = (MAX_INFLECTED_RATIO if is_inflected else MAX_DISTANCE_RATIO) * min(1, count / ENOUGH_VALUES) ** 0.5
        if distances.min() >= ratio * distances[~is_own].min():
            return None
        # The encoder overrates a shared word (`debit card`, `credit card`) and a name's shared start (`daniela`).
        shares_word = not is_inflected and words != known and not set(words.split()).isdisjoint(known.split())
        if shares_word or (words[:MIN_STEM] == known[:MIN_STEM] and is_capitalised(text, encoder)):
            return None
        return Link(self.values[nearest], self.wordings[nearest], 1 - float(distances.min()))


def _differing_endings(one: str, other: str) -> set[str]:
    """What follows their common stem. Empty if they have none, or differ by more than the end of a word."""
    stem = commonprefix([one, other])  # noqa: RUF071 (these are words, not paths)
    endings = {one[len(stem) :], other[len(stem) :]}
    is_ending = all(len(ending) <= MAX_ENDING and " " not in ending for ending in endings)
    return endings if is_ending and len(stem.rpartition(" ")[2]) >= MIN_STEM else set()


def _is_closed(known: Mapping[str, str]) -> bool:
    """Never for names, which look alike to an encoder: `Irun` is not `Iruña`."""
    names = {value for spelling, value in known.items() if spelling.istitle()} - {
        value for spelling, value in known.items() if spelling.islower() and not value.istitle()
    }
    # Inflected forms count once.
    distinct = {(lower_unaccented(spelling)[:4], value) for spelling, value in known.items()}
    count = len(set(known.values()))
    return len(known) <= MAX_WORDINGS and len(names) < count / 2 and len(distinct) >= MIN_WORDINGS * count
