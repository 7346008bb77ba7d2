"""In a script without spaces each character is a unit, and a tagger with few such examples cuts words apart."""

from collections.abc import Callable, Iterable

import numpy as np
import regex

from rasa_nluxfer.words import UNSPACED

Run = tuple[int, int, int, float]  # first unit, last unit, label, confidence

_UNSPACED = regex.compile(f"[{UNSPACED}]")


def joined(runs: Iterable[Run], text: str, units: np.ndarray, is_known: Callable[[int, str], bool]) -> list[Run]:
    """Touching runs of one label make one entity, unless the bot knows each as a name of that label."""

    def words(first: int, last: int) -> str:
        return text[units[first, 0] : units[last, 1]]

    def are_two(label: int, one: str, other: str) -> bool:
        return is_known(label, one) and is_known(label, other) and not is_known(label, one + other)

    kept: list[Run] = []
    for first, last, label, confidence in runs:
        if kept and kept[-1][2] == label:
            start, end, _, earlier = kept[-1]
            touches = units[end, 1] == units[first, 0] and _UNSPACED.search(words(end, first))
            if touches and not are_two(label, words(start, end), words(first, last)):
                kept[-1] = start, last, label, min(earlier, confidence)
                continue
        kept.append((first, last, label, confidence))
    return kept
