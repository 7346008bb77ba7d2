"""Whether a candidate still asks for what its source asks."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from rasa_nluxfer.augmentation.report import ONE_WAY, Candidate
from rasa_nluxfer.encoding.encoder import Encoding
from rasa_nluxfer.examples import Example
from rasa_nluxfer.intents.model import IntentModel

LEAST_SIMILARITY = 0.6  # between a translated sentence and its source


class IntentCheck:
    def __init__(self, written: list[Example], encodings: list[Encoding], min_lead: float) -> None:
        self._written, self._encodings, self._min_lead = written, encodings, min_lead
        self._names, self._intents = np.unique([example.intent for example in written], return_inverse=True)
        self._vectors = np.array([encoding.sentence for encoding in encodings])
        self._by_text = {encoding.text: encoding for encoding in encodings}

    def drop_strays(self, candidates: Sequence[Candidate], encodings: Sequence[Encoding]) -> None:
        own = np.searchsorted(self._names, [candidate.example.intent for candidate in candidates])
        similarity = np.array([encoding.sentence for encoding in encodings]) @ self._vectors.T
        similarity[own[:, None] == self._intents] += 1e-4  # Ties go to its own intent.
        rewordings = []
        for candidate, encoding, nearest in zip(candidates, encodings, self._intents[similarity.argmax(axis=1)]):
            if candidate.cause or candidate.is_edited:
                continue
            if self._names[nearest] != candidate.example.intent:
                candidate.drop("moved to another intent", str(self._names[nearest]))
            elif candidate.markers is None:
                continue
            elif encoding.sentence @ self._by_text[candidate.source.text].sentence < LEAST_SIMILARITY:
                candidate.drop("meaning changed")
            elif candidate.example.made_by != ONE_WAY:  # The classifier is less sure of a language that is new to it.
                rewordings.append((candidate, encoding))
        if rewordings and len({example.base_intent for example in self._written}) > 1:
            self._drop_blurred(*map(list, zip(*rewordings)))

    def _drop_blurred(self, candidates: list[Candidate], encodings: list[Encoding]) -> None:
        """`Postpone the alarm` as `put the alarm` hardly moves the sentence vector, but cuts the classifier's lead."""
        sources = list({candidate.source: None for candidate in candidates})
        leads, _ = self._leads(sources, [self._by_text[source.text] for source in sources])
        before = dict(zip(sources, leads))
        for candidate, lead, rival in zip(candidates, *self._leads([c.example for c in candidates], encodings)):
            if lead < self._min_lead * before[candidate.source]:
                candidate.drop("closer to another intent", self._classifier.intents[rival])

    def _leads(self, examples: list[Example], encodings: list[Encoding]) -> tuple[np.ndarray, np.ndarray]:
        """The log odds of each example's intent against its best rival, and that rival."""
        scores = np.log(np.maximum(self._classifier.probabilities(encodings), 1e-300, dtype=float))
        own = np.arange(len(examples)), [self._classifier.intents.index(e.base_intent) for e in examples]
        own_scores, scores[own] = scores[own], -np.inf
        return own_scores - scores.max(axis=1), scores.argmax(axis=1)

    @cached_property
    def _classifier(self) -> IntentModel:
        return IntentModel.fit(self._written, self._encodings)
