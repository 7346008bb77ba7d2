"""The intent classifier."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from rasa_nluxfer.core.examples import Example, example_weights
from rasa_nluxfer.core.text import name_as_words
from rasa_nluxfer.encoder.cache import encode_cached, unrelated
from rasa_nluxfer.encoder.encoder import Encoding
from rasa_nluxfer.models.intents.calibration import Calibration
from rasa_nluxfer.models.intents.discriminant import SHRINKAGE, Discriminant, name_similarity
from rasa_nluxfer.models.intents.features import SPELLING_WEIGHT, features, meanings

FOLDS = 5
ENOUGH_HELD_OUT = 500  # Large bots need not run every fold.
FULL_MODEL_GAIN = 1.2  # The model of all examples may be surer than those of the folds.
NAME_WEIGHT = 0.15  # of an intent's name, beside 1 for all its examples in one language
HALF_TRUST = 2  # A language with this many examples of an intent counts half as much as one with very many.
OWN_FIELDS = ("intents", "owners", "centre", "spelling_weight")


@dataclass(frozen=True)
class IntentModel:
    intents: list[str]
    owners: np.ndarray  # each class's intent. Each key of a retrieval intent is a class, as they may share no topic.
    centre: np.ndarray
    discriminant: Discriminant
    calibration: Calibration
    spelling_weight: float

    @classmethod
    def fit(
        cls,
        examples: list[Example],
        encodings: list[Encoding],
        spelling_weight: float = SPELLING_WEIGHT,
        shrinkage: float = SHRINKAGE,
        reread: Callable[[Encoding], Encoding] = lambda encoding: encoding,
        unseen: Collection[Example] | None = None,
    ) -> "IntentModel":
        """With tuned layers, `reread` gives their work on a text, and only examples `unseen` by them calibrate."""
        # The order of the files must not matter, and people's examples come first where room is limited.
        pairs = sorted(zip(examples, encodings), key=lambda pair: (bool(pair[0].made_by), pair[0].id, pair[0].intent))
        examples, encodings = [example for example, _ in pairs], [encoding for _, encoding in pairs]
        names, intents = np.unique([example.intent for example in examples], return_inverse=True)
        encoder = encodings[0].encoder
        # Each name is one more example, which is never held out.
        encodings = list(map(reread, encodings + encode_cached(encoder, [name_as_words(name) for name in names])))
        others, width = list(map(reread, unrelated(encoder))), len(encodings[0].sentence)
        intents = np.append(intents, np.arange(len(names)))
        weights = np.append(balanced_weights(examples), np.full(len(names), NAME_WEIGHT, np.float32))
        folds = np.append(_folds(examples), np.full(len(names), -1))
        real = np.array([not e.made_by and (unseen is None or e in unseen) for e in examples] + [False] * len(names))
        # Unrelated texts weigh in as one more intent, so that a lone intent does not sit at the centre.
        centre = (weights @ meanings(encodings) + meanings(others).mean(axis=0)) / np.float32(weights.sum() + 1)
        rows, off_topic = (features(part, centre, spelling_weight) for part in (encodings, others))
        related = name_similarity(names.tolist())
        discriminant = Discriminant.fit(rows, intents, weights, related, width, shrinkage)

        scores, similarity = np.zeros((len(rows), len(names)), np.float32), np.zeros(len(rows), np.float32)
        scored = np.zeros(len(rows), bool)
        for fold in range(FOLDS):
            # An intent with no example outside this fold stays in training, and is not scored.
            held = (folds == fold) & np.isin(intents, intents[(folds != fold) & (folds >= 0)])
            if (asked := held & real).any() and scored.sum() < ENOUGH_HELD_OUT:
                partial = Discriminant.fit(rows[~held], intents[~held], weights[~held], related, width, shrinkage)
                scores[asked], similarity[asked] = partial.score(rows[asked])
                scored |= asked
        calibration = Calibration.fit(
            scores[scored], intents[scored], similarity[scored], discriminant.score(off_topic)[1]
        )
        calibration = replace(calibration, inverse_temperature=calibration.inverse_temperature * FULL_MODEL_GAIN)
        bases, owners = np.unique([name.partition("/")[0] for name in names], return_inverse=True)
        return cls(bases.tolist(), owners, centre, discriminant, calibration, spelling_weight)

    def classify(self, encodings: list[Encoding]) -> tuple[np.ndarray, np.ndarray]:
        """Each message's probabilities and relevance, as in `Calibration.classify`."""
        rows = features(encodings, self.centre, self.spelling_weight)
        readable = np.array([len(encoding) > 0 for encoding in encodings])
        probabilities, relevance = self.calibration.classify(*self.discriminant.score(rows))
        return self._summed(probabilities) * readable[:, None], relevance

    def probabilities(self, encodings: list[Encoding]) -> np.ndarray:
        """(messages, intents)"""
        return self.classify(encodings)[0] if encodings else np.zeros((0, len(self.intents)))

    def if_on_topic(self, encodings: list[Encoding]) -> np.ndarray:
        """(messages, intents), with rows that sum to 1."""
        scores, _ = self.discriminant.score(features(encodings, self.centre, self.spelling_weight))
        return self._summed(self.calibration.if_on_topic(scores))

    def _summed(self, probabilities: np.ndarray) -> np.ndarray:
        """From each class's to each intent's."""
        return np.stack([np.bincount(self.owners, row) for row in probabilities])

    def to_fields(self) -> dict[str, Any]:
        return {
            **{name: getattr(self, name) for name in OWN_FIELDS},
            **vars(self.discriminant),
            **self.calibration.to_fields(),
        }

    @classmethod
    def from_fields(cls, stored: dict[str, Any]) -> "IntentModel":
        parts = {field.name: stored.get(field.name, field.default) for field in fields(Discriminant)}
        own = {name: stored[name] for name in OWN_FIELDS}
        return cls(discriminant=Discriminant(**parts), calibration=Calibration.from_fields(stored), **own)


def balanced_weights(examples: list[Example]) -> np.ndarray:
    """Intents and languages count about alike, however uneven their examples. Derived rows get half at most."""
    weights = np.array(example_weights(examples), np.float32)
    _, cell = np.unique([f"{example.intent} {example.language}" for example in examples], return_inverse=True)
    weights /= np.bincount(cell, weights)[cell] + HALF_TRUST
    _, intent = np.unique([example.intent for example in examples], return_inverse=True)
    derived = np.array([bool(example.made_by) for example in examples])
    written, added = np.bincount(intent, weights * ~derived), np.bincount(intent, weights * derived)
    excess = np.where(written > 0, added / np.maximum(written, 1e-9), 1)
    weights[derived] /= np.maximum(excess, 1)[intent[derived]]
    return weights


def _folds(examples: list[Example]) -> np.ndarray:
    """Each intent's families are dealt out in turn, so a sentence is held out with all that came from it."""
    dealt: Counter[str] = Counter()
    folds: dict[str, int] = {}
    for example in examples:
        if example.family not in folds:
            folds[example.family] = dealt[example.intent] % FOLDS
            dealt[example.intent] += 1
    return np.array([folds[example.family] for example in examples])
