"""The slot extractor on tuned layers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from rasa_nluxfer.encoding.encoder import Encoding
from rasa_nluxfer.examples import Example, Span
from rasa_nluxfer.finetuning.settings import Settings
from rasa_nluxfer.finetuning.tuned_encoder import Input, TunedEncoder
from rasa_nluxfer.slots.decoding import Decoder
from rasa_nluxfer.slots.lexicon import Lexicon
from rasa_nluxfer.slots.model import SlotModel, taggable
from rasa_nluxfer.slots.units import split
from rasa_nluxfer.storage import nested, part_of


@dataclass(frozen=True)
class Crf:
    linear: np.ndarray  # (width + 1, tags): the last row is the bias
    shortcut: np.ndarray  # from `lexicon_flags` to the tags
    start: np.ndarray
    transitions: np.ndarray
    end: np.ndarray


@dataclass(frozen=True)
class TunedSlots:
    base: SlotModel  # labels, edges and values. With the shared encoder it has a tagger too, which has half the vote.
    encoder: TunedEncoder | None = None  # None, like the next, when no example has an entity
    crf: Crf | None = None
    progress: dict[str, Any] = field(default_factory=dict)  # only after `fit`: what `earlier` takes

    @classmethod
    def fit(
        cls,
        examples: list[Example],
        inputs: Sequence[Any],
        settings: Settings,
        synonyms: Mapping[str, str] = {},
        lookups: Mapping[str, Sequence[str]] = {},
        regexes: Mapping[str, Sequence[str]] = {},
        earlier: Mapping[str, Any] = {},
    ) -> "TunedSlots":
        """`inputs` has the `Input` of each example."""
        from rasa_nluxfer.finetuning.continuation import tune
        from rasa_nluxfer.finetuning.heads import SlotHead

        learnt = taggable(examples)
        base = SlotModel.outline(learnt, synonyms, lookups, regexes)
        if not base.labels:
            return cls(base)
        shared = None if settings.model else inputs[0].encoder
        encoder, progress = tune(head := SlotHead(base), learnt, settings, shared, earlier)
        if shared:
            base = SlotModel.fit(examples, list(inputs), synonyms, lookups, regexes, settings.seed)
        else:
            base = base.with_edges([(e, encoder.encode(e.text if e.spans else "")) for e in learnt])
        return cls(base, encoder, head.for_serving(), progress)

    def predict(self, message: Input) -> list[tuple[Span, float]]:
        if self.encoder is None or self.crf is None:
            return []
        encoding = self.encoder.encode(message)
        if not len(encoding) or not len(units := split(encoding.text, self.base.compounds)):
            return []
        vectors = encoding.pool(units)
        scores = vectors @ self.crf.linear[:-1] + self.crf.linear[-1]
        scores += lexicon_flags(self.base.lexicon, encoding.text, units) @ self.crf.shortcut
        if isinstance(message, Encoding):
            encoding, vectors = message, message.pool(units)
            scores = (scores + self.base.scores(encoding, units, vectors)) / 2
        return self.base.spans(encoding, units, vectors, scores, self._decoder)

    @cached_property
    def _decoder(self) -> Decoder:
        voters = [self.crf, self.base.decoder] if self.base.tagger else [self.crf]
        return Decoder(
            *(np.mean([getattr(v, part) for v in voters], axis=0) for part in ("start", "transitions", "end"))
        )

    def to_fields(self) -> dict[str, Any]:
        tuned = nested(encoder=self.encoder.stored, crf=vars(self.crf)) if self.encoder else {}
        return nested(base=self.base.to_fields()) | tuned

    @classmethod
    def from_fields(cls, stored: dict[str, Any]) -> "TunedSlots":
        base = SlotModel.from_fields(part_of(stored, "base"))
        if not base.labels:
            return cls(base)
        return cls(base, TunedEncoder(part_of(stored, "encoder")), Crf(**part_of(stored, "crf")))


def lexicon_flags(lexicon: Lexicon, text: str, units: np.ndarray, annotated: Iterable[Span] = ()) -> np.ndarray:
    hints = lexicon.hints(text, units, annotated)
    return np.hstack([hints, lexicon.shapes(text, units)]) if lexicon.regexes else hints
