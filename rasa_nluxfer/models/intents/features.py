"""What the intent classifier sees of a message: its meaning, its words and its spelling."""

import zlib

import numpy as np

from rasa_nluxfer.core.text import char_ngrams, normalized_words
from rasa_nluxfer.encoder.encoder import Encoding, l2_normalize
from rasa_nluxfer.encoder.tokenization import preprocess

WORDS_WEIGHT = 0.7  # beside 1 for the sentence vector
SPELLING_WEIGHT = 0.4  # More helps a language that has examples, and harms one that has none.
SPELLING_WIDTH = 1024


def meanings(encodings: list[Encoding]) -> np.ndarray:
    """The sentence vector, then the mean of a middle layer, which knows more of the wording."""
    rows = []
    for encoding in encodings:
        middle = encoding.vectors[:, : encoding.encoder.layer_width].sum(axis=0, dtype=np.float32)
        rows.append(np.concatenate([encoding.sentence, middle / max(len(encoding), 1)]))
    return np.stack(rows)


def features(encodings: list[Encoding], centre: np.ndarray, spelling_weight: float) -> np.ndarray:
    """`centre` is the mean of the bot's `meanings`: what all its messages share tells nothing."""
    sentences, words = np.hsplit(meanings(encodings) - centre, [len(encodings[0].sentence)])
    spellings = np.stack([hashed_ngrams(encoding.as_read()) for encoding in encodings])
    return np.hstack(
        [l2_normalize(sentences), WORDS_WEIGHT * l2_normalize(words), spelling_weight * l2_normalize(spellings)]
    )


def hashed_ngrams(text: str) -> np.ndarray:
    """Hashed letter groups, with signs so that collisions cancel out."""
    groups = (group for word in normalized_words(preprocess(text)).split() for group in char_ngrams(word, (3, 4, 5)))
    hashes = np.array([zlib.crc32(group.encode()) for group in groups], np.int64)
    return np.bincount(hashes % SPELLING_WIDTH, 1 - 2 * (hashes >> 31), SPELLING_WIDTH).astype(np.float32)
