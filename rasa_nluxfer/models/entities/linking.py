"""The value that a new wording means, for entity types whose few values are each said in many ways."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rasa_nluxfer.core.text import lower_unaccented, name_as_words
from rasa_nluxfer.encoder.cache import encode_cached
from rasa_nluxfer.encoder.encoder import Encoder

LEAST_WORDINGS = 2.5  # for each value, in the mean. A name and its translation do not show that the set is closed.
MOST_WORDINGS = 1_000  # of one type
LEAST_LIKENESS, LEAST_LEAD = 0.62, 0.03
STRANGERS_LINKED = 0.2  # the share of wordings that would get another value, if their own were unknown


@dataclass(frozen=True)
class Linker:
    entities: list[str]  # these two have an item for each row of `vectors`
    values: list[str]
    vectors: np.ndarray
    thresholds: dict[str, float]

    @classmethod
    def fit(cls, wordings: Mapping[str, Mapping[str, str]], encoder: Encoder) -> "Linker":
        """`wordings` gives, for each entity type, the value of each of its spellings."""
        entities: list[str] = []
        values: list[str] = []
        vectors, thresholds = [np.zeros((0, encoder.sentence_width), np.float32)], {}
        for entity, known in wordings.items():
            if _is_closed(known):
                known = {**{name_as_words(value): value for value in known.values()}, **known}
                rows = np.stack([encoding.sentence for encoding in encode_cached(encoder, list(known))])
                own = np.array(list(known.values()))
                strangers = np.max(rows @ rows.T, axis=1, where=own != own[:, None], initial=0)
                thresholds[entity] = max(LEAST_LIKENESS, float(np.quantile(strangers, 1 - STRANGERS_LINKED)))
                entities += [entity] * len(known)
                values += known.values()
                vectors.append(rows)
        return cls(entities, values, np.vstack(vectors), thresholds)

    @cached_property
    def _columns(self) -> tuple[np.ndarray, np.ndarray]:
        return np.array(self.entities), np.array(self.values)

    def value(self, entity: str, text: str, encoder: Encoder) -> str | None:
        if entity not in self.thresholds or not any(map(str.isalpha, text)) or any(map(str.isdigit, text)):
            return None
        entities, values = self._columns
        likeness = self.vectors @ encoder.encode([text])[0].sentence * (entities == entity)
        value = self.values[likeness.argmax()]
        rival = likeness.max(where=values != value, initial=0)
        return value if likeness.max() >= max(self.thresholds[entity], rival + LEAST_LEAD) else None


def _is_closed(known: Mapping[str, str]) -> bool:
    """Never for names, which look alike to an encoder: `Irun` is not `Iruña`."""
    names = {value for spelling, value in known.items() if spelling.istitle()} - {
        value for spelling, value in known.items() if spelling.islower() and not value.istitle()
    }
    unlike = {
        (lower_unaccented(spelling)[:4], value) for spelling, value in known.items()
    }  # Inflected forms count once.
    count = len(set(known.values()))
    return len(known) <= MOST_WORDINGS and len(names) < count / 2 and len(unlike) >= LEAST_WORDINGS * count
