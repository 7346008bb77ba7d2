"""A head's tuned layers and CRF at serving time."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rasa_nluxfer.core.examples import Span
from rasa_nluxfer.encoder.encoder import Encoder, Encoding, Layers
from rasa_nluxfer.models.entities.lexicon import Lexicon

# What a tuned head is given of a message: the shared encoder's work, or the text if it has an encoder of its own.
Input = Encoding | str


class TunedEncoder:
    """Top layers that go on from the shared encoder's pass, or a whole encoder."""

    def __init__(self, stored: dict[str, Any], to_be_saved: bool = False) -> None:
        self.stored = stored if to_be_saved else {}  # A server would hold the weights twice.
        self._first = stored.get("first", 0)
        self._top = Layers(stored["layers"]) if "first" in stored else None
        self._own = None if self._top else Encoder("tuned", stored)

    def encode(self, message: Input) -> Encoding:
        """The top layer: at [CLS] as it is, and at each sub-word."""
        if isinstance(message, str):
            assert self._own
            text, encoder, reading = message, self._own, self._own.read(message, self._own.depth)
            windows = reading.windows
        else:
            assert self._top
            text, encoder = message.text, message.encoder
            reading = encoder.read(message.as_read(), self._first)._replace(offsets=message.offsets)
            windows = list(map(self._top, reading.windows))
        nothing = np.zeros((0, encoder.layer_width), np.float32)
        parts = [window[kept] for window, kept in zip(windows, reading.kept)]
        shares = (window[0] * len(part) / len(reading.offsets) for window, part in zip(windows, parts))
        return Encoding(text, encoder, sum(shares, nothing.sum(axis=0)), reading.offsets, np.vstack([nothing, *parts]))


@dataclass(frozen=True)
class Crf:
    linear: np.ndarray  # (width + 1, tags): the last row is the bias
    shortcut: np.ndarray  # from `lexicon_flags` to the tags
    start: np.ndarray
    transitions: np.ndarray
    end: np.ndarray


def lexicon_flags(lexicon: Lexicon, text: str, units: np.ndarray, annotated: Iterable[Span] = ()) -> np.ndarray:
    hints = lexicon.hints(text, units, annotated)
    return np.hstack([hints, lexicon.shapes(text, units)]) if lexicon.regexes else hints
