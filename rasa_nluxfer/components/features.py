"""An encoding as Rasa's `Features`, for DIET, TED and ResponseSelector."""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np
from rasa.nlu.tokenizers.tokenizer import Token
from rasa.shared.nlu.training_data.features import Features

from rasa_nluxfer.encoding.encoder import Encoding


class LazyFeatures(Features):
    """Worked out when a component reads them. In most pipelines none does."""

    def __init__(self, compute: Callable[[], np.ndarray], inputs: str, kind: str, attribute: str, origin: str) -> None:
        self._compute, self._inputs = compute, inputs
        self.type, self.attribute, self.origin = kind, attribute, origin

    @cached_property
    def features(self) -> np.ndarray:
        return self._compute()

    def is_sparse(self) -> bool:
        return False

    def fingerprint(self) -> str:
        return f"{self._inputs} {self.type} {self.attribute} {self.origin}"


def as_features(encoding: Encoding, tokens: list[Token], attribute: str, origin: str) -> list[Features]:
    ranges = [(token.start, token.end) for token in tokens]
    inputs = f"{encoding.fingerprint()} {ranges}"
    return [
        LazyFeatures(partial(_token_rows, encoding, ranges), inputs, "sequence", attribute, origin),
        LazyFeatures(partial(_sentence_row, encoding), inputs, "sentence", attribute, origin),
    ]


def _token_rows(encoding: Encoding, ranges: list[tuple[int, int]]) -> np.ndarray:
    width = encoding.encoder.layer_width
    if len(encoding) and ranges:
        return encoding.pool(np.array(ranges))[:, -width:].copy()
    return np.broadcast_to(np.float32(0), (len(ranges), width))


def _sentence_row(encoding: Encoding) -> np.ndarray:
    """Rasa needs both kinds equally wide, and its models expect numbers of the rows' size."""
    width = encoding.encoder.layer_width
    return np.resize(encoding.sentence, (1, width)) * np.float32(width**0.5)
