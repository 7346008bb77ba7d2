"""The intent classifier on a tuned encoder of its own."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from rasa_nluxfer.encoding.encoder import Encoding, probes
from rasa_nluxfer.examples import Example
from rasa_nluxfer.finetuning.held_out import hold_out
from rasa_nluxfer.finetuning.settings import Settings
from rasa_nluxfer.finetuning.topics import Topics, sample
from rasa_nluxfer.finetuning.tuned_encoder import TunedEncoder
from rasa_nluxfer.intents.calibration import USUAL_SHARPNESS, Calibration
from rasa_nluxfer.storage import nested, part_of


@dataclass(frozen=True)
class TunedIntents:
    intents: list[str]
    encoder: TunedEncoder
    linear: np.ndarray  # (width + 1, intents): the last row is the bias
    calibration: Calibration
    topics: Topics
    progress: dict[str, Any] = field(default_factory=dict)  # only after `fit`: what `earlier` takes

    @classmethod
    def fit(cls, examples: list[Example], settings: Settings, earlier: Mapping[str, Any] = {}) -> "TunedIntents":
        from rasa_nluxfer.finetuning.continuation import tune
        from rasa_nluxfer.finetuning.heads import IntentHead

        intents = sorted({example.base_intent for example in examples})
        learnt, held = hold_out(examples, settings.held_out, set(earlier.get("seen", ())))
        encoder, progress = tune(head := IntentHead(intents), learnt, settings, None, earlier)

        # From here on it is the served, rounded model that reads.
        unseen, unrelated = [encoder.encode(example.text) for example in held], list(map(encoder.encode, probes()))
        topics = Topics.fit([encoder.encode(example.text) for example in sample(learnt)], unrelated)
        right = np.array([intents.index(example.base_intent) for example in held], int)
        scores = _scores(unseen, head.matrix())
        calibration = Calibration.fit(scores, right, topics.closeness(unseen), topics.closeness(unrelated))
        return cls(intents, encoder, head.matrix(), calibration, topics, progress)

    def probabilities(self, texts: Sequence[str]) -> np.ndarray:
        """(messages, intents). What a row lacks of 1 is the chance that the message is off topic."""
        encodings = list(map(self.encoder.encode, texts))
        readable = np.array([len(encoding) > 0 for encoding in encodings])
        scores = _scores(encodings, self.linear)
        return self.calibration.probabilities(scores, self.topics.closeness(encodings)) * readable[:, None]

    def to_fields(self) -> dict[str, Any]:
        parts = nested(encoder=self.encoder.stored, calibration=asdict(self.calibration), topics=vars(self.topics))
        return {"intents": self.intents, "linear": self.linear, **parts}

    @classmethod
    def from_fields(cls, stored: dict[str, Any]) -> "TunedIntents":
        encoder, calibration = TunedEncoder(part_of(stored, "encoder")), Calibration(**part_of(stored, "calibration"))
        return cls(stored["intents"], encoder, stored["linear"], calibration, Topics(**part_of(stored, "topics")))


def _scores(encodings: list[Encoding], linear: np.ndarray) -> np.ndarray:
    """In the calibration's units, so that with nothing held out it leaves them as they are."""
    rows = np.array([encoding.sentence for encoding in encodings], np.float32).reshape(-1, len(linear) - 1)
    return (rows @ linear[:-1] + linear[-1]) / USUAL_SHARPNESS
