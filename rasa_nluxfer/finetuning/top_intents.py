"""The intent classifier on tuned top layers of the shared encoder."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from rasa_nluxfer.encoding.encoder import Encoding
from rasa_nluxfer.examples import Example
from rasa_nluxfer.finetuning.held_out import hold_out
from rasa_nluxfer.finetuning.settings import Settings
from rasa_nluxfer.finetuning.tuned_encoder import TunedEncoder
from rasa_nluxfer.intents.features import unit
from rasa_nluxfer.intents.model import IntentModel
from rasa_nluxfer.storage import nested, part_of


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
        settings: Settings,
        earlier: Mapping[str, Any] = {},
        **options: Any,
    ) -> "TopIntents":
        """`options` are those of `IntentModel.fit`."""
        from rasa_nluxfer.finetuning.continuation import tune
        from rasa_nluxfer.finetuning.heads import IntentHead

        frozen = IntentModel.fit(examples, encodings, **options)
        learnt, held = hold_out(examples, settings.held_out, set(earlier.get("seen", ())))
        encoder, progress = tune(IntentHead(frozen.intents), learnt, settings, encodings[0].encoder, earlier)
        tuned = IntentModel.fit(examples, encodings, **options, reread=partial(_reread, encoder), unseen=set(held))
        return cls(encoder, tuned, frozen, progress)

    @property
    def intents(self) -> list[str]:
        return self.frozen.intents

    def probabilities(self, encodings: list[Encoding]) -> np.ndarray:
        """(messages, intents). What a row lacks of 1 is the chance that the message is off topic."""
        frozen = self.frozen.probabilities(encodings)
        tuned = self.tuned.if_on_topic([_reread(self.encoder, encoding) for encoding in encodings])
        return (frozen + frozen.sum(axis=1, keepdims=True) * tuned) / 2

    def to_fields(self) -> dict[str, Any]:
        return nested(encoder=self.encoder.stored, tuned=self.tuned.to_fields(), frozen=self.frozen.to_fields())

    @classmethod
    def from_fields(cls, stored: dict[str, Any]) -> "TopIntents":
        tuned, frozen = (IntentModel.from_fields(part_of(stored, name)) for name in ("tuned", "frozen"))
        return cls(TunedEncoder(part_of(stored, "encoder")), tuned, frozen)


def _reread(encoder: TunedEncoder, encoding: Encoding) -> Encoding:
    return replace(encoding, sentence=unit(encoder.encode(encoding).sentence[None])[0])
