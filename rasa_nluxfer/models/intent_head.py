"""From a message to its ranking of intents."""

from pathlib import Path
from typing import Any

import numpy as np

from rasa_nluxfer.core import storage
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.parse import Intent
from rasa_nluxfer.core.threads import one_numpy_thread
from rasa_nluxfer.core.training_data import NluData
from rasa_nluxfer.encoder.cache import encode_cached
from rasa_nluxfer.encoder.encoder import Encoding, l2_normalize
from rasa_nluxfer.models.finetuning.intents import TopIntents, TunedIntents
from rasa_nluxfer.models.finetuning.serving import Input
from rasa_nluxfer.models.head import EncoderHead
from rasa_nluxfer.models.intents.model import IntentModel
from rasa_nluxfer.models.intents.numbers import BareNumbers
from rasa_nluxfer.models.options import IntentOptions

NUMBERS_FILE = "stand_ins.safetensors"


class IntentHead(EncoderHead):
    OPTIONS = IntentOptions
    options: IntentOptions
    numbers = BareNumbers()
    _number_probabilities: np.ndarray | None = None  # the same for every number, so the stand-in is read once

    def predict(self, text: str, encoding: Encoding | None) -> tuple[Intent, ...]:
        """Best first, and empty if there is nothing to read."""
        probabilities = self.probabilities(text, encoding)
        best = np.argsort(-probabilities, kind="stable")[: self.options.ranking_length or None]
        return tuple(Intent(self.model.intents[n], float(probabilities[n])) for n in best)

    def probabilities(self, text: str, encoding: Encoding | None) -> np.ndarray:
        """One for each intent. What they lack of 1 is the probability that the message is off topic."""
        if not self.model or not (given := self.input_for(text, encoding)):
            return np.zeros(0)
        if not self.numbers.applies_to(text):
            return self._classify(given)
        if self.numbers.number is None:
            return self._classify(given) * ~np.isin(self.model.intents, list(self.numbers.idioms.values()))
        if self._number_probabilities is None:
            stand_in = self.numbers.number
            self._number_probabilities = self._classify(
                stand_in if isinstance(given, str) else given.encoder.encode([stand_in])[0]
            )
        return self._number_probabilities

    def similarities(self, text: str, encoding: Encoding | None, examples: list[str]) -> np.ndarray:
        """The cosine of the message's sentence embedding with each example's."""
        if encoding and not self.options.model:
            encodings = [encoding, *encode_cached(encoding.encoder, examples)]
        else:
            encodings = [self.model.encoder.encode(each) for each in (text, *examples)]
        rows = l2_normalize(np.stack([each.sentence for each in encodings]))
        return rows[1:] @ rows[0]

    def _classify(self, given: Input) -> np.ndarray:
        with one_numpy_thread():
            return self.model.probabilities([given])[0].clip(max=1)  # A sum of parts can round past it.

    def _model_type(self) -> type:
        return TunedIntents if self.options.model else TopIntents if self.options.tunes else IntentModel

    def _fit(self, examples: list[Example], inputs: list[Any], data: NluData, progress: dict[str, Any]) -> Any:
        self.numbers, self._number_probabilities = BareNumbers.fit(examples), None
        options = self.options
        if options.model:
            return TunedIntents.fit(examples, options, progress)
        if options.tunes:
            return TopIntents.fit(examples, inputs, options, progress)
        return IntentModel.fit(examples, inputs, options.spelling_weight, options.shrinkage)

    def save(self, folder: Path) -> None:
        super().save(folder)
        storage.save(folder / NUMBERS_FILE, vars(self.numbers))

    def load(self, folder: Path) -> None:
        super().load(folder)
        self.numbers = BareNumbers(**storage.load(folder / NUMBERS_FILE))
