"""Our own method: greedy facility location over every intent and slot type at once."""

import numpy as np

from rasa_nluxfer.selection.pool import Pool, members_by_class
from rasa_nluxfer.selection.settings import Settings


def coverage(pool: Pool, count: int, settings: Settings) -> list[int]:
    from rasa_nluxfer.encoding.loading import load_encoder
    from rasa_nluxfer.encoding.vector_cache import encode_cached

    examples = pool.examples + pool.settled
    encodings = encode_cached(load_encoder(settings.model), [example.text for example in examples])
    vectors = np.array([encoding.sentence for encoding in encodings])
    classes = [np.array(rows) for rows in members_by_class(examples, "both").values()]
    likeness = [np.maximum(vectors[rows] @ vectors[rows[:200]].T, 0) for rows in classes]
    picks = list(range(len(pool.examples), len(examples)))
    for _ in range(count):
        gains = np.zeros(len(examples))
        for rows, like in zip(classes, likeness):
            covered = like[np.isin(rows, picks)].max(axis=0, initial=0)
            gains[rows] += np.maximum(like - covered, 0).mean(axis=1)
        gains[picks] = -1
        picks.append(int(gains.argmax()))
    return picks[len(pool.settled) :]
