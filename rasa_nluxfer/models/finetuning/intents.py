"""The intent classifier on a tuned encoder: the shared one's top layers, or a whole one of its own."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.storage import nested, part_of
from rasa_nluxfer.encoder.encoder import Encoding, l2_normalize, probes
from rasa_nluxfer.models.finetuning.options import hold_out
from rasa_nluxfer.models.finetuning.serving import TunedEncoder
from rasa_nluxfer.models.intents.calibration import DEFAULT_INVERSE_TEMPERATURE, Calibration
from rasa_nluxfer.models.intents.features import hashed_ngrams
from rasa_nluxfer.models.intents.model import IntentModel
from rasa_nluxfer.models.options import IntentOptions

MOST_NEIGHBOURS = 2_000
SPELLING_SHARE = 0.4


@dataclass(frozen=True)
class Topics:
    """Tuning pulls every [CLS] vector towards some intent, so this reads the sub-words and the letters instead."""

    centre: np.ndarray
    neighbours: np.ndarray

    @classmethod
    def fit(cls, examples: list[Encoding], unrelated: list[Encoding]) -> "Topics":
        # Unrelated texts weigh in a little, so that a lone intent does not sit at the centre.
        centre = 0.9 * _means(examples).mean(axis=0) + 0.1 * _means(unrelated).mean(axis=0)
        return cls(centre, _rows(examples, centre))

    def similarity(self, encodings: list[Encoding]) -> np.ndarray:
        """The cosine to the nearest example."""
        return (_rows(encodings, self.centre) @ self.neighbours.T).max(axis=1) if encodings else np.zeros(0)


def sample(examples: list[Example]) -> list[Example]:
    """Past the limit, the largest intents and languages give up examples first."""
    cells = defaultdict(list)
    for example in sorted(examples, key=lambda example: (bool(example.made_by), example.id)):
        cells[example.base_intent, example.language].append(example)
    turns = {example: turn for cell in cells.values() for turn, example in enumerate(cell)}
    return sorted(turns, key=turns.__getitem__)[:MOST_NEIGHBOURS]


def _means(encodings: list[Encoding]) -> np.ndarray:
    return np.stack([encoding.vectors.sum(axis=0) / max(len(encoding), 1) for encoding in encodings])


def _rows(encodings: list[Encoding], centre: np.ndarray) -> np.ndarray:
    letters = l2_normalize(np.stack([hashed_ngrams(encoding.text) for encoding in encodings]))
    return np.hstack(
        [(1 - SPELLING_SHARE) ** 0.5 * l2_normalize(_means(encodings) - centre), SPELLING_SHARE**0.5 * letters]
    )


@dataclass(frozen=True)
class TunedIntents:
    intents: list[str]
    encoder: TunedEncoder
    linear: np.ndarray  # (width + 1, intents): the last row is the bias
    calibration: Calibration
    topics: Topics
    progress: dict[str, Any] = field(default_factory=dict)  # only after `fit`: what `earlier` takes

    @classmethod
    def fit(cls, examples: list[Example], options: IntentOptions, earlier: Mapping[str, Any] = {}) -> "TunedIntents":
        from rasa_nluxfer.models.finetuning.heads import IntentLayer
        from rasa_nluxfer.models.finetuning.training import finetune

        intents = sorted({example.base_intent for example in examples})
        learnt, held = hold_out(examples, options.held_out, set(earlier.get("seen", ())))
        encoder, progress = finetune(head := IntentLayer(intents), learnt, options, None, earlier)

        # From here on it is the served, rounded model that reads.
        unseen, unrelated = [encoder.encode(example.text) for example in held], list(map(encoder.encode, probes()))
        topics = Topics.fit([encoder.encode(example.text) for example in sample(learnt)], unrelated)
        right = np.array([intents.index(example.base_intent) for example in held], int)
        scores = _scores(unseen, head.matrix())
        calibration = Calibration.fit(scores, right, topics.similarity(unseen), topics.similarity(unrelated))
        return cls(intents, encoder, head.matrix(), calibration, topics, progress)

    def classify(self, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        encodings = list(map(self.encoder.encode, texts))
        readable = np.array([len(encoding) > 0 for encoding in encodings])
        scores = _scores(encodings, self.linear)
        probabilities, relevance = self.calibration.classify(scores, self.topics.similarity(encodings))
        return probabilities * readable[:, None], relevance

    def to_fields(self) -> dict[str, Any]:
        parts = nested(encoder=self.encoder.stored, calibration=self.calibration.to_fields(), topics=vars(self.topics))
        return {"intents": self.intents, "linear": self.linear, **parts}

    @classmethod
    def from_fields(cls, stored: dict[str, Any]) -> "TunedIntents":
        encoder, calibration = (
            TunedEncoder(part_of(stored, "encoder")),
            Calibration.from_fields(part_of(stored, "calibration")),
        )
        return cls(stored["intents"], encoder, stored["linear"], calibration, Topics(**part_of(stored, "topics")))


def _scores(encodings: list[Encoding], linear: np.ndarray) -> np.ndarray:
    """In the calibration's units, so that with nothing held out it leaves them as they are."""
    rows = np.array([encoding.sentence for encoding in encodings], np.float32).reshape(-1, len(linear) - 1)
    return (rows @ linear[:-1] + linear[-1]) / DEFAULT_INVERSE_TEMPERATURE


@dataclass(frozen=True)
class TopIntents:
    """The linear layer that tunes the encoder is dropped: with few examples, our classifier reads its work better."""

    encoder: TunedEncoder
    tuned: IntentModel  # on the tuned layers' [CLS], in place of the sentence vector
    frozen: IntentModel  # It has half the vote, and alone tells that a message is off topic.
    progress: dict[str, Any] = field(default_factory=dict)  # only after `fit`: what `earlier` takes

    @classmethod
    def fit(
        cls,
        examples: list[Example],
        encodings: list[Encoding],
        options: IntentOptions,
        earlier: Mapping[str, Any] = {},
    ) -> "TopIntents":
        from rasa_nluxfer.models.finetuning.heads import IntentLayer
        from rasa_nluxfer.models.finetuning.training import finetune

        frozen = IntentModel.fit(examples, encodings, options.spelling_weight, options.shrinkage)
        learnt, held = hold_out(examples, options.held_out, set(earlier.get("seen", ())))
        encoder, progress = finetune(IntentLayer(frozen.intents), learnt, options, encodings[0].encoder, earlier)
        tuned = IntentModel.fit(
            examples,
            encodings,
            options.spelling_weight,
            options.shrinkage,
            reread=partial(_reread, encoder),
            unseen=set(held),
        )
        return cls(encoder, tuned, frozen, progress)

    @property
    def intents(self) -> list[str]:
        return self.frozen.intents

    def classify(self, encodings: list[Encoding]) -> tuple[np.ndarray, np.ndarray]:
        frozen, relevance = self.frozen.classify(encodings)
        tuned = self.tuned.if_on_topic([_reread(self.encoder, encoding) for encoding in encodings])
        return (frozen + frozen.sum(axis=1, keepdims=True) * tuned) / 2, relevance

    def to_fields(self) -> dict[str, Any]:
        return nested(encoder=self.encoder.stored, tuned=self.tuned.to_fields(), frozen=self.frozen.to_fields())

    @classmethod
    def from_fields(cls, stored: dict[str, Any]) -> "TopIntents":
        tuned, frozen = (IntentModel.from_fields(part_of(stored, name)) for name in ("tuned", "frozen"))
        return cls(TunedEncoder(part_of(stored, "encoder")), tuned, frozen)


def _reread(encoder: TunedEncoder, encoding: Encoding) -> Encoding:
    return replace(encoding, sentence=l2_normalize(encoder.encode(encoding).sentence[None])[0])
