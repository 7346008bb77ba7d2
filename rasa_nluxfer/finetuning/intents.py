"""The intent classifier on tuned layers."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from rasa_nluxfer.encoding.encoder import Encoding, probes
from rasa_nluxfer.examples import Example
from rasa_nluxfer.finetuning.settings import Settings
from rasa_nluxfer.finetuning.topics import Topics, sample
from rasa_nluxfer.finetuning.tuned_encoder import TunedEncoder
from rasa_nluxfer.intents.calibration import USUAL_SHARPNESS, Calibration
from rasa_nluxfer.intents.model import IntentModel
from rasa_nluxfer.storage import nested, part_of

MOST_HELD_OUT = 500


@dataclass(frozen=True)
class TunedIntents:
    intents: list[str]
    encoder: TunedEncoder
    linear: np.ndarray  # (width + 1, intents): the last row is the bias
    calibration: Calibration
    # What tells that a message is off topic. With the shared encoder it is the frozen model, which has half the vote.
    partner: Topics | IntentModel
    progress: dict[str, Any] = field(default_factory=dict)  # only after `fit`: what `earlier` takes

    @classmethod
    def fit(
        cls,
        examples: list[Example],
        inputs: Sequence[Any],
        settings: Settings,
        earlier: Mapping[str, Any] = {},
        **frozen: float,
    ) -> "TunedIntents":
        """`inputs` has the `Input` of each example. `frozen` are options of `IntentModel.fit`."""
        from rasa_nluxfer.finetuning.continuation import tune
        from rasa_nluxfer.finetuning.heads import IntentHead

        shared = None if settings.model else inputs[0].encoder
        intents = sorted({example.base_intent for example in examples})
        learnt, held = hold_out(examples, settings.held_out, set(earlier.get("seen", ())))
        encoder, progress = tune(head := IntentHead(intents), learnt, settings, shared, earlier)

        # From here on it is the served, rounded model that reads.
        input_of = dict(zip(examples, inputs))
        unseen = [encoder.encode(input_of[example]) for example in held]
        partner: Topics | IntentModel
        if shared:
            partner = IntentModel.fit(examples, list(inputs), **frozen)
            closeness, floor = np.zeros(len(held)), np.zeros(1)
        else:
            unrelated = list(map(encoder.encode, probes()))
            partner = Topics.fit([encoder.encode(example.text) for example in sample(learnt)], unrelated)
            closeness, floor = partner.closeness(unseen), partner.closeness(unrelated)
        right = np.array([intents.index(example.base_intent) for example in held], int)
        calibration = Calibration.fit(_scores(unseen, head.matrix()), right, closeness, floor)
        return cls(intents, encoder, head.matrix(), calibration, partner, progress)

    def probabilities(self, inputs: Sequence[Any]) -> np.ndarray:
        """(messages, intents). What a row lacks of 1 is the chance that the message is off topic."""
        encodings = [self.encoder.encode(message) for message in inputs]
        scores = _scores(encodings, self.linear)
        if isinstance(self.partner, Topics):
            readable = np.array([len(encoding) > 0 for encoding in encodings])
            return self.calibration.probabilities(scores, self.partner.closeness(encodings)) * readable[:, None]
        frozen = self.partner.probabilities(list(inputs))
        if_on_topic = self.calibration.probabilities(scores, np.full(len(scores), np.inf))
        return (frozen + frozen.sum(axis=1, keepdims=True) * if_on_topic) / 2

    def to_fields(self) -> dict[str, Any]:
        partner = self.partner
        parts = nested(topics=vars(partner)) if isinstance(partner, Topics) else nested(frozen=partner.to_fields())
        parts |= nested(encoder=self.encoder.stored, calibration=asdict(self.calibration))
        return {"intents": self.intents, "linear": self.linear, **parts}

    @classmethod
    def from_fields(cls, stored: dict[str, Any]) -> "TunedIntents":
        encoder, calibration = TunedEncoder(part_of(stored, "encoder")), Calibration(**part_of(stored, "calibration"))
        topics = part_of(stored, "topics")
        partner = Topics(**topics) if topics else IntentModel.from_fields(part_of(stored, "frozen"))
        return cls(stored["intents"], encoder, stored["linear"], calibration, partner)


def _scores(encodings: list[Encoding], linear: np.ndarray) -> np.ndarray:
    """In the calibration's units, so that with nothing held out it leaves them as they are."""
    rows = np.array([encoding.sentence for encoding in encodings], np.float32).reshape(-1, len(linear) - 1)
    return (rows @ linear[:-1] + linear[-1]) / USUAL_SHARPNESS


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
