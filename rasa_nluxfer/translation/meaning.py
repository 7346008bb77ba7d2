"""Whether a translation says what its source says, on a scale that means the same for every encoder."""

from itertools import compress

import numpy as np

from rasa_nluxfer.core.limits import MAX_CHARACTERS
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.encoder.cache import encode_cached, unrelated
from rasa_nluxfer.encoder.encoder import Encoder
from rasa_nluxfer.encoder.loading import load_encoder
from rasa_nluxfer.translation.markers import remove_flags, unmark

RELATED = 0.35  # Below this similarity, an answer is not a translation at all.
SAME_MEANING = 0.5  # Below this, it is too doubtful to train on.

# Model-written. They show how similar an encoder finds a good translation.
_TRANSLATIONS = {
    "my neighbour lost her keys again": "mi vecina ha vuelto a perder las llaves",
    "mañana cierra el museo": "bihar museoa itxiko da",
    "is the soup still warm?": "çorba hâlâ sıcak mı?",
    "wir streichen die Küche gelb": "мы красим кухню в жёлтый цвет",
    "the children are playing in the garden": "孩子们在花园里玩",
    "je n'aime pas attendre": "لا أحب الانتظار",
}


def sentence_vectors(encoder: Encoder, texts: list[str]) -> np.ndarray:
    return np.array([encoding.sentence for encoding in encode_cached(encoder, texts)])


class MeaningScale:
    def __init__(self, encoder: Encoder) -> None:
        self._unrelated = np.mean([encoding.sentence for encoding in unrelated(encoder)], axis=0)
        pairs = (sentence_vectors(encoder, list(side)) for side in zip(*_TRANSLATIONS.items()))
        self._typical = max(float(self._above_chance(*pairs).mean()), 1e-3)

    def similarity(self, sources: np.ndarray, versions: np.ndarray) -> np.ndarray:
        """Of sentence vectors, row by row: 0 is unrelated text, and 1 a typical good translation."""
        return self._above_chance(sources, versions) / self._typical

    def _above_chance(self, sources: np.ndarray, versions: np.ndarray) -> np.ndarray:
        chance = np.maximum(sources @ self._unrelated, versions @ self._unrelated)
        return ((sources * versions).sum(axis=-1) - chance) / np.maximum(1 - chance, 1e-6)


def related_versions(results: dict[str, list[str]], options: EncoderOptions) -> dict[str, list[str]]:
    """For each marked text, those of a translator's versions that resemble it in meaning."""
    encoder = load_encoder(options)
    scale, related = MeaningScale(encoder), {}
    for text, versions in results.items():
        plain = [unmark(remove_flags(marked, text)[0])[0][:MAX_CHARACTERS] for marked in (text, *versions)]
        vectors = sentence_vectors(encoder, [words.encode(errors="replace").decode() for words in plain])
        related[text] = list(compress(versions, scale.similarity(vectors[0], vectors[1:]) >= RELATED))
    return related
