"""Reading a mistyped word as the word that the bot's examples have. Only the encoder sees the correction."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

import numpy as np
import regex
from rapidfuzz import process
from rapidfuzz.distance import OSA

from rasa_nluxfer.core import storage
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.text import WORD, Edit, edited, lower_unaccented
from rasa_nluxfer.encoder.encoder import Encoder, Encoding
from rasa_nluxfer.encoder.loading import SPELLING_FILE
from rasa_nluxfer.models.intents.acts import phrases

SHORTEST = 4  # letters. Shorter words are one slip away from too many others.
MOST_WORDS = 200  # that are checked in one message
_WORD = regex.compile(f"(?V1){WORD}")


@dataclass(frozen=True)
class Speller:
    words: list[str] = field(default_factory=list)  # in lower case, the commonest first

    @classmethod
    def fit(cls, examples: Iterable[Example]) -> "Speller":
        counts = Counter(word for example in examples for word in _WORD.findall(example.text.lower()))
        return cls(sorted(counts, key=lambda word: (-counts[word], word)))

    def encode(self, text: str, encoder: Encoder, encode: Callable[[str], Encoding] | None = None) -> Encoding:
        """The encoding of the corrected text, with the text and offsets of the message as it came."""
        edits = tuple(self._corrections(text, encoder.piece_count))
        return _encode_edited(text, edits, encode or (lambda corrected: encoder.encode([corrected])[0]))

    def _corrections(self, text: str, piece_count: Callable[[str], int]) -> Iterable[Edit]:
        for match in islice(_WORD.finditer(text), MOST_WORDS if self.words else 0):
            word, key = match[0], lower_unaccented(match[0])
            may_be_name = word not in (word.lower(), word.upper()) and (match.start() or not word.istitle())
            if may_be_name or word.lower() in self._known:
                continue
            if key in self._by_key and key != word.lower():  # People leave accents out, and seldom add them.
                continue
            # A word that the encoder knows whole is no typo, and a slip makes no word commoner.
            if key not in self._by_key and len(key) >= SHORTEST and (pieces := piece_count(word.lower())) > 1:
                near = process.extractOne(key, self._keys, scorer=OSA.distance, score_cutoff=1)
                key = near[0] if near and piece_count(self._by_key[near[0]]) <= pieces else key
            if new := self._by_key.get(key):
                cased = new.upper() if word.isupper() else new.capitalize() if word.istitle() else new
                yield match.start(), match.end(), cased

    @cached_property
    def _known(self) -> set[str]:
        return {*self.words, *_WORD.findall(" ".join(chain(*phrases().values())).lower())}

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return {lower_unaccented(word): word for word in reversed(self.words)}

    @cached_property
    def _keys(self) -> list[str]:
        return list(dict.fromkeys(map(lower_unaccented, self.words)))

    def save(self, folder: Path) -> None:
        storage.save(folder / SPELLING_FILE, {"words": self.words})

    @classmethod
    def load(cls, folder: Path) -> "Speller":
        """A model of format 1 has none."""
        return cls(**storage.load(folder / SPELLING_FILE)) if (folder / SPELLING_FILE).exists() else cls()


def encode_part(encoding: Encoding, start: int, end: int) -> Encoding:
    """Some whole words of a message, encoded alone with their corrections."""
    edits = encoding.corrections_in(start, end)
    return _encode_edited(encoding.text[start:end], edits, encoding.encoder.recall)


def _encode_edited(text: str, edits: tuple[Edit, ...], encode: Callable[[str], Encoding]) -> Encoding:
    corrected = edited(text, edits)
    encoding = encode(corrected)
    if not edits:
        return encoding
    edges = np.array([(start, end) for start, end, _ in edits])
    growth = np.cumsum([0, *(len(new) - (end - start) for start, end, new in edits)])
    moved = edges + np.stack([growth[:-1], growth[1:]], axis=1)
    offsets = np.interp(encoding.offsets, [0, *moved.flat, len(corrected)], [0, *edges.flat, len(text)])
    offsets = np.stack([np.floor(offsets[:, 0]), np.ceil(offsets[:, 1])], axis=1).astype(np.int32)
    return replace(encoding, text=text, offsets=offsets, corrections=edits)
