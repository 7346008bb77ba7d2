"""The intent classifier on tuned layers."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from rasa_nluxfer.encoding.encoder import Encoding, probes
from rasa_nluxfer.examples import Example
from rasa_nluxfer.finetuning.settings import Settings
from rasa_nluxfer.finetuning.tuned_encoder import Input, TunedEncoder, nested, part_of
from rasa_nluxfer.intents.calibration import USUAL_SHARPNESS, Calibration
from rasa_nluxfer.intents.features import unit
from rasa_nluxfer.intents.model import IntentModel

MOST_HELD_OUT = 500
PROTOTYPE_EXAMPLES = 20  # of each intent


@dataclass(frozen=True)
class Scorer:
    linear: np.ndarray  # (width + 1, intents): the last row is the bias
    centre: np.ndarray
    prototypes: np.ndarray

    def score(self, encodings: list[Encoding]) -> tuple[np.ndarray, np.ndarray]:
        """Scores in the calibration's units, and each message's closeness to the nearest intent."""
        rows = np.array([encoding.sentence for encoding in encodings], np.float32).reshape(-1, len(self.centre))
        scores = (rows @ self.linear[:-1] + self.linear[-1]) / USUAL_SHARPNESS
        return scores, (unit(rows - self.centre) @ self.prototypes.T).max(axis=1)


@dataclass(frozen=True)
class TunedIntents:
    intents: list[str]
    encoder: TunedEncoder
    scorer: Scorer
    calibration: Calibration
    frozen: IntentModel | None  # with the shared encoder: it has half the vote, and says what is off topic
    progress: dict[str, Any] = field(default_factory=dict)  # only after `fit`: what `earlier` takes

    @classmethod
    def fit(
        cls, examples: list[Example], inputs: Sequence[Any], settings: Settings, earlier: Mapping[str, Any] = {}
    ) -> "TunedIntents":
        """`inputs` has the `Input` of each example."""
        from rasa_nluxfer.finetuning.continuation import tune
        from rasa_nluxfer.finetuning.heads import IntentHead

        shared = None if settings.model else inputs[0].encoder
        intents = sorted({example.base_intent for example in examples})
        learnt, held = hold_out(examples, settings.held_out, set(earlier.get("seen", ())))
        training, progress = tune(head := IntentHead(intents), learnt, settings, shared, earlier)
        encoder, input_of = training.body.for_serving(), dict(zip(examples, inputs))

        # From here on it is the served, rounded model that reads.
        unrelated = [encoder.encode(message) for message in (shared.unrelated if shared else probes())]
        samples = defaultdict(list)
        for example in sorted(learnt, key=lambda example: (bool(example.made_by), example.id)):
            if len(samples[example.base_intent]) < PROTOTYPE_EXAMPLES:
                samples[example.base_intent].append(encoder.encode(input_of[example]).sentence)
        means = np.stack([np.mean(samples[intent], axis=0) for intent in intents])
        # Unrelated texts weigh in as one more intent, so that a lone intent does not sit at the centre.
        centre = np.vstack([means, np.mean([encoding.sentence for encoding in unrelated], axis=0)]).mean(axis=0)
        scorer = Scorer(head.matrix(), centre, unit(means - centre))
        scores, closeness = scorer.score([encoder.encode(input_of[example]) for example in held])
        right = np.array([intents.index(example.base_intent) for example in held], int)
        calibration = Calibration.fit(scores, right, closeness, scorer.score(unrelated)[1])
        frozen = IntentModel.fit(examples, list(inputs)) if shared else None
        return cls(intents, encoder, scorer, calibration, frozen, progress)

    def probabilities(self, inputs: Sequence[Input]) -> np.ndarray:
        """(messages, intents). What a row lacks of 1 is the chance that the message is off topic."""
        encodings = [self.encoder.encode(message) for message in inputs]
        scores, closeness = self.scorer.score(encodings)
        if self.frozen is None:
            readable = np.array([len(encoding) > 0 for encoding in encodings])
            return self.calibration.probabilities(scores, closeness) * readable[:, None]
        first = self.frozen.probabilities([message for message in inputs if isinstance(message, Encoding)])
        second = self.calibration.probabilities(scores, np.full_like(closeness, np.inf))
        return (first + first.sum(axis=1, keepdims=True) * second) / 2

    def to_fields(self) -> dict[str, Any]:
        parts = {"encoder": self.encoder.stored, "scorer": vars(self.scorer), "calibration": asdict(self.calibration)}
        return {"intents": self.intents, **nested(**parts, frozen=self.frozen.to_fields() if self.frozen else {})}

    @classmethod
    def from_fields(cls, stored: dict[str, Any]) -> "TunedIntents":
        frozen = part_of(stored, "frozen")
        return cls(
            stored["intents"],
            TunedEncoder(part_of(stored, "encoder")),
            Scorer(**part_of(stored, "scorer")),
            Calibration(**part_of(stored, "calibration")),
            IntentModel.from_fields(frozen) if frozen else None,
        )


def hold_out(examples: list[Example], share: float, seen: Collection[str] = ()) -> tuple[list[Example], list[Example]]:
    """Those to learn from, and those to calibrate on. A sentence is held out with all that came from it.

    The share is taken from each intent in each mix of languages, so a new language's first few examples all stay.
    No family in `seen`, which earlier weights have learnt, is held out.
    """
    kinds = defaultdict(set)
    for example in examples:
        if not example.made_by:
            kinds[example.family].add((example.base_intent, example.language))
    cells = defaultdict(list)
    for family in sorted(kinds):
        cells[frozenset(kinds[family])].append(family)
    share = min(share, MOST_HELD_OUT / max(len(kinds), 1))
    held: set[str] = set()
    for families in cells.values():
        held.update([family for family in families if family not in seen][: round(share * len(families))])
    written = sorted((example for example in examples if not example.made_by), key=repr)
    return [e for e in examples if e.family not in held], [e for e in written if e.family in held]
