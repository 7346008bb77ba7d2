"""What intents' names tell: `cancel_booking` is somewhat like `cancel_course`, and like `change_booking`."""

import re

import numpy as np

OWN_SHARE = 0.1  # of an intent's meaning, which the words of its name do not account for


def as_words(name: str) -> str:
    return re.sub(r"[_+./-]+|(?<=[a-z])(?=[A-Z])", " ", name).lower()


def kinship(names: list[str]) -> np.ndarray:
    """(names, names), from 0 to 1, by the words that they share."""
    words = [set(as_words(name).split()) or {name} for name in names]
    shared = np.array([[len(one & other) for other in words] for one in words], float)
    sizes = np.sqrt(shared.diagonal())
    return (1 - OWN_SHARE) * shared / sizes / sizes[:, None] + OWN_SHARE * np.eye(len(names))
