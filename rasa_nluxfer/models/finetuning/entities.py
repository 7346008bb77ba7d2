"""The slot extractor on tuned layers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.storage import nested, part_of
from rasa_nluxfer.encoder.encoder import Encoding
from rasa_nluxfer.models.entities.model import EntityModel, Prediction, taggable
from rasa_nluxfer.models.entities.tagger import Decoder
from rasa_nluxfer.models.entities.tokens import tokenize
from rasa_nluxfer.models.finetuning.options import TuningOptions
from rasa_nluxfer.models.finetuning.serving import Crf, Input, TunedEncoder, lexicon_flags


@dataclass(frozen=True)
class TunedEntities:
    base: EntityModel  # labels, edges and values. With the shared encoder it has a tagger too, which has half the vote.
    encoder: TunedEncoder | None = None  # None, like the next, when no example has an entity
    crf: Crf | None = None
    progress: dict[str, Any] = field(default_factory=dict)  # only after `fit`: what `earlier` takes

    @classmethod
    def fit(
        cls,
        examples: list[Example],
        inputs: Sequence[Any],
        settings: TuningOptions,
        synonyms: Mapping[str, str] = {},
        lookups: Mapping[str, Sequence[str]] = {},
        regexes: Mapping[str, Sequence[str]] = {},
        earlier: Mapping[str, Any] = {},
    ) -> "TunedEntities":
        """`inputs` has the `Input` of each example."""
        from rasa_nluxfer.models.finetuning.heads import CrfLayer
        from rasa_nluxfer.models.finetuning.training import finetune

        learnt = taggable(examples)
        base = EntityModel.without_tagger(learnt, synonyms, lookups, regexes)
        if not base.labels:
            return cls(base)
        shared = None if settings.model else inputs[0].encoder
        encoder, progress = finetune(head := CrfLayer(base), learnt, settings, shared, earlier)
        if shared:
            base = EntityModel.fit(examples, list(inputs), synonyms, lookups, regexes, settings.seed)
        else:
            base = base.with_edges([(e, encoder.encode(e.text if e.spans else "")) for e in learnt])
        return cls(base, encoder, head.for_serving(), progress)

    def predict(self, message: Input) -> list[Prediction]:
        if self.encoder is None or self.crf is None:
            return []
        encoding = self.encoder.encode(message)
        if not len(encoding) or not len(units := tokenize(encoding.text, self.base.compounds)):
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
    def from_fields(cls, stored: dict[str, Any]) -> "TunedEntities":
        base = EntityModel.from_fields(part_of(stored, "base"))
        if not base.labels:
            return cls(base)
        return cls(base, TunedEncoder(part_of(stored, "encoder")), Crf(**part_of(stored, "crf")))
